"""A mark shows another number than the table gives.

A series is first tied to the columns and rows that give its other marks, so a wrong value is one
that breaks an otherwise exact derivation. A series that can't be tied is a doubt, not a finding.
"""

import re
from collections.abc import Iterator
from statistics import median
from typing import TYPE_CHECKING

from visaudit.audit.case import Case
from visaudit.audit.data import citing
from visaudit.audit.data.accounts import Misaccount, misaccounts
from visaudit.audit.data.exchanges import exchanges
from visaudit.audit.finding import Doubt, Finding, Remark, Verified
from visaudit.chart.flaws import Category
from visaudit.chart.model import Origin
from visaudit.chart.text import numbers

if TYPE_CHECKING:
    from visaudit.chart.compare import Difference
    from visaudit.evidence.ties import Tie

CATEGORY = Category.VALUE_PERTURBATION
_CLIP = re.compile(r"\b(?:clip|minimum|maximum|min|max)\((.*)\)")
_CORRECTED = re.compile(
    r"correct|revis|adjust|amend|restat|re-?(?:measur|count|test)|repeat|updat|typo|erro"
)


def find(case: Case) -> Iterator[Remark]:
    if not case.ties:
        yield Doubt(CATEGORY, "There is no table to check the values against.")
        return
    yield from misaccounts(case)
    swapped = {id(series) for found in exchanges(case) for series in found.involved}
    tied = list(citing.all_ties(case))
    following = set(_following([tie for _, tie in tied]))
    for table, tie in tied:
        name = citing.run_name(case, tie.shown)
        if any(id(series) in swapped for series in tie.shown.series) and (
            tie.is_shuffled or not tie.shown.is_main
        ):
            continue
        if tie in following:
            continue
        if tie.wrong and _is_documented(case, tie):
            yield Doubt(CATEGORY, f"The summary, but not {table}, has one of {name}.")
        elif tie.wrong and _is_clipped(case, tie):
            yield Doubt(CATEGORY, f"The script holds some of {name} within a limit.")
        elif tie.wrong:
            yield _finding(case, table, tie)
        elif unsure := len(tie.doubtful) + len(tie.unmatched):
            yield Doubt(CATEGORY, f"{table} doesn't account for {unsure} of {name}.")
        else:
            yield Verified(CATEGORY, f"{name[0].upper()}{name[1:]} are {tie.derivation}.")
    known = {citing.identity(tie.shown) for _, tie in tied}
    places = {(tie.shown.panel, place) for _, tie in tied for place in tie.shown.places}
    for shown in next(iter(case.ties.values())).untied:
        summarised = shown.channel == "samples" and (shown.panel, shown.places[0]) in places
        if citing.identity(shown) not in known and shown.channel != "position" and not summarised:
            yield Doubt(CATEGORY, f"Nothing in the table gives {citing.run_name(case, shown)}.")


def _following(tied: "list[Tie]") -> "Iterator[Tie]":
    """One wrong part of a whole shifts the shares of all the others, by one factor."""
    stacks: dict[object, list[tuple[float, Tie]]] = {}
    for tie in tied:
        if len(tie.wrong) == 1 and tie.shown.at and tie.expected[mark := tie.wrong[0]]:
            place = tie.shown.panel, tie.shown.channel, tie.shown.at[mark]
            stacks.setdefault(place, []).append((tie.shown.values[mark] / tie.expected[mark], tie))
    for stack in stacks.values():
        middle = median(ratio for ratio, _ in stack)
        excess = [tie.shown.values[tie.wrong[0]] - tie.expected[tie.wrong[0]] for _, tie in stack]
        if len(stack) > 2 and abs(sum(excess)) < 0.05 * sum(map(abs, excess)):
            yield from (tie for _, tie in sorted(stack, key=lambda one: abs(one[0] - middle))[:-1])


def _is_documented(case: Case, tie: "Tie") -> bool:
    """Whether the summary gives the chart's number as a correction of the table's."""
    prose, got = case.claims.prose, tie.shown.values[tie.wrong[0]]
    sentences = (prose.words(sentence) for sentence in prose.sentences)
    stated = (
        [number.value for number in numbers(text)] for text in sentences if _CORRECTED.search(text)
    )
    return (
        len(tie.wrong) == 1 and not tie.derivation.steps and any(got in found for found in stated)
    )


def _is_clipped(case: Case, tie: "Tie") -> bool:
    """Whether the wrong marks are the highest or lowest, at a limit that the script sets."""
    values = tie.shown.values
    limits = {n.value for call in _CLIP.findall(case.code) for n in numbers(call.replace(",", " "))}
    return set(values[tie.wrong]) <= limits & {values.min(), values.max()}


def _finding(case: Case, table: str, tie: "Tie") -> Finding:
    shown, mark = tie.shown, tie.wrong[0]
    name = citing.run_name(case, shown)
    got, wanted = citing.number(shown.values[mark]), citing.number(tie.expected[mark])
    placed = shown.at and shown.channel != "position"
    spot = f" at {citing.position(shown.at[mark], shown.dated)}" if placed else ""
    more = f", and {len(tie.wrong) - 1} more differ" if len(tie.wrong) > 1 else ""
    message = f"Among {name}, the chart shows {got}{spot} where the table gives {wanted}{more}."
    citation = citing.cite(table, tie, f"{tie.derivation} gives {wanted}", mark)
    origin = shown.series_at(mark).origin
    if case.code:
        origin = (*_cause(case, tie), *origin)
    return Finding(CATEGORY, name, message, origin, (citation,), detail=tie)


def _cause(case: Case, tie: "Tie") -> Origin:
    from visaudit.edits.correcting import suspect

    return suspect(case.program, tie)


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.edits.correcting import correct, reaggregate

    if isinstance(finding.detail, Misaccount):
        words = finding.detail.words
        return reaggregate(case.program, finding.origin, *words) if words else iter(())
    stated = [number.value for number in numbers(case.evidence.summary)]
    return correct(case.program, finding.detail, stated)


def intends(case: Case, finding: Finding, change: "Difference") -> bool:
    from visaudit.audit.data.changes import follows_values

    return follows_values(case, change)
