"""What the headers and the numbers say of a label, where no phrase of the summary does."""

import re
from collections.abc import Iterator

from visaudit.audit.case import Case
from visaudit.audit.finding import Citation
from visaudit.audit.labels.wording import Labelled, Wording
from visaudit.evidence.summary.qualifiers import unsupported
from visaudit.evidence.summary.senses import rewords
from visaudit.evidence.summary.units import (
    conflict,
    quantities,
    rivals,
    same_unit,
    symbol,
    units_in,
)
from visaudit.evidence.summary.words import (
    among,
    same_words,
    split_unit,
    stems,
)

_VAGUE = frozenset(stems("date day time period category group type name class item label value"))


def defies_header(wording: Wording, axis: Labelled) -> bool:
    header = axis.headers[0]
    (name, unit), (their_name, their_unit) = split_unit(axis.text), split_unit(header.name)
    reworded = not same_words(name, their_name) and rewords(name, their_name)
    if reworded and wording.is_foreign(axis) and not conflict(unit, their_unit):
        return False
    if "position" in axis.sides and _names_other_things(wording, axis):
        return True
    if not header.reads_as_label:
        return False
    if (words := stems(axis.text))[1:] == stems(header.name):
        return unsupported(words[0], wording.known)
    if same_words(name, their_name):
        return conflict(unit, their_unit) and not wording.case.claims.occurrences(axis.text)
    measured = "value" in axis.sides and " " in header.name and not same_unit(unit, their_unit)
    return (
        wording.is_foreign(axis)
        and not header.resembles(axis.text)
        and (measured or _copies(wording, axis))
    )


def _names_other_things(wording: Wording, axis: Labelled) -> bool:
    """Whether a header that the title echoes, or that was written for readers, says what the
    positions are, and the label has other words. "Category" may stand for anything."""
    header, words = axis.headers[0], stems(axis.text)
    title, theirs = stems(wording.case.chart.title.text), stems(header.name)
    if not header.is_words or _VAGUE.issuperset(words) or _VAGUE.issuperset(theirs):
        return False
    known = wording.known.union(title)
    if any(among(word, known) for word in words) or header.resembles(axis.text):
        return False
    periods = rivals(axis.text, header.name)
    return header.name.istitle() or periods or all(among(word, title) for word in theirs)


def _copies(wording: Wording, axis: Labelled) -> bool:
    """Whether the other labels are headers word for word, so that this one should be."""
    others = [other for other in wording.axes if other.text != axis.text]
    return bool(others) and all(
        any(same_words(header.name, other.text) for header in other.headers) for other in others
    )


def in_other_unit(case: Case, axis: Labelled) -> tuple[str, Citation] | None:
    """The label as it should be, if the evidence never has its unit and gives these numbers one."""
    name, unit = split_unit(axis.text)
    name, unit = (name, unit) if unit else ("", name)
    if not symbol(unit):
        return None
    headers = (column.name for table in case.evidence.tables.values() for column in table.columns)
    if symbol(unit) in units_in(" ".join([case.evidence.summary, *headers])):
        return None
    for other, citation in (*_of_headers(axis), *_of_quoted_numbers(case, axis)):
        if rivals(unit, other) and unit.lower() != other.lower():
            return f"{name} ({other})" if name else other.capitalize(), citation
    return None


def counted(wording: Wording, axis: Labelled) -> tuple[str, Citation] | None:
    """The label as it should be, if it is in money, and the evidence only speaks of a count."""
    money, unit = {"£", "$", "€", "¥"}, split_unit(axis.text)[1]
    if money.isdisjoint(units_in(unit)) or not money.isdisjoint(units_in(wording.words)):
        return None
    prose = wording.case.claims.prose
    found = re.search(r"\b(?:show|give|count)s? how many ([a-z]+s)\b", prose.masked)
    alone = sum(other.numeric for other in wording.axes) == 1
    if not (found and alone and "value" in axis.sides and wording.is_foreign(axis)):
        return None
    return f"Number of {found[1]}", wording.case.cite(prose.quote(found.start()))


def named_after_series(wording: Wording, axis: Labelled) -> tuple[str, Citation] | None:
    """The name of an axis's only series, if the other scale is labelled so, and the name says
    its unit ("Hours given") where the label has one that the evidence never uses."""
    own, unit = _only_series(axis), split_unit(axis.text)[1]
    if not (own and symbol(unit) and wording.is_foreign(axis)) or wording.has_unit(unit):
        return None
    twins = (other for other in wording.axes if other.panel is axis.panel and other is not axis)
    copied = any(same_words(other.text, _only_series(other)) for other in twins)
    quote = wording.case.claims.mention(own)
    if not (copied and quote and units_in(own)) or rewords(split_unit(axis.text)[0], own):
        return None
    return own, wording.case.cite(quote)


def _only_series(axis: Labelled) -> str:
    names = [s.name for s in axis.panel.series if s.role == "data" and s.value_axis == axis.key]
    return names[0] if len(names) == 1 else ""


def _of_headers(axis: Labelled) -> Iterator[tuple[str, Citation]]:
    """As in `Wait (min)` or `wait_min`."""
    for header in axis.headers if axis.numeric and len(axis.headers) == 1 else ():
        unit = split_unit(header.name)[1] or header.name.rpartition("_")[2]
        if header.as_it_is and (split_unit(axis.text)[1] or len(unit) > 3):
            yield (
                unit if re.search(r"[(\[]", header.name) or len(unit) > 3 else symbol(unit),
                header.citation,
            )


def _of_quoted_numbers(case: Case, axis: Labelled) -> Iterator[tuple[str, Citation]]:
    """As in "peaks at 112 minutes", where a mark stands at 112. A round number may be chance."""
    drawn = [
        value
        for series in axis.panel.series
        if series.role == "data" and series.value_axis == axis.key
        for value in (*series.values, *series.tops)
    ]
    for number, unit, start in quantities(case.claims.prose.masked):
        telling = len(f"{number.value:g}".replace(".", "").strip("0")) > 1
        if telling and any(abs(value - number.value) <= number.precision for value in drawn):
            yield unit, case.cite(case.claims.prose.quote(start))
