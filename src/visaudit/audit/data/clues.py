"""What a summary says that only a series beyond those drawn would explain."""

import re
from collections.abc import Iterable
from itertools import takewhile
from math import isclose

from visaudit.audit.case import Case
from visaudit.chart.color_words import find_color_words, names_color
from visaudit.chart.model import Kind, Panel
from visaudit.chart.text import numbers
from visaudit.evidence.summary import ColorClaim, Quote
from visaudit.evidence.summary.prose import Stretch
from visaudit.evidence.summary.words import SMALL
from visaudit.evidence.ties import Absent
from visaudit.evidence.ties.names import likeness

_COUNTS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NOT_SERIES = re.compile(
    r"(?:second|minute|hour|day|week|month|quarter|year|decade|time|point|third|fifth|axe)s"
)
_LESSER_PARTS = {"error", "median", "outline"}
_TWIN = re.compile(r"\.twinx\(|secondary_y[\"']?\s*[=:]\s*True|yaxis2")
_ASIDE = re.compile(
    r"\b(?:tables?|tabulated|spreadsheet|workbook|csv|file|appendix|backup|elsewhere|separately"
    r"|for (?:reference|completeness|context|the record)|aside|ignor\w+|skip\w*|disregard\w*"
    r"|(?:another|a separate|the next) (?:chart|figure|slide|plot)|too (?:few|small|short|sparse)"
    r"|divid\w+ by|denominator|weight(?:ed|ing)|used (?:only )?to)\b"
    r"|(?:\bno|\bnot|n['’]t|\bnever) (?:\w+ ){0,3}(?:show|draw|plot|chart|graph|includ|part)",
    re.IGNORECASE,
)
_SELECTIVE = re.compile(r"(?i)\b(?:top|largest|biggest|main|major|leading|selected|only|excl\w*)\b")
_THRESHOLD = re.compile(r"(?:over|above|least|than|under|below|[<>≤≥]) ?\D?(\d[\d,]*(?:\.\d+)?)")
_MEASURED = re.compile(
    r"\d|\b(?:\w{3,}est|most|least|than|half|third|quarter|fifth|tenth|twice|dominat\w+|lead\w*"
    r"|slice|wedge|tile|share|line|bars?|points?|row)\b"
)
_REACH = 45
"""How many characters may stand between a name and its colour."""


def _is_shown(case: Case, claim: ColorClaim) -> bool:
    series = (one for _, one in case.chart.all_series())
    drawn = {
        c for s in series for c in (s.color, *s.colors[:50], *s.color_scale, *s.accents.values())
    }
    drawn |= {
        note.color
        for panel in case.chart.panels
        for note in panel.annotations
        if note.role == "note"
    }
    return any(names_color(claim.word, color) for color in drawn if color)


def unshown_colors(case: Case) -> list[ColorClaim]:
    """The colours that the summary gives to marks, and that nothing on the chart has."""
    stated = (claim for claim in case.claims.colors if not claim.parts & _LESSER_PARTS)
    return [claim for claim in stated if not _is_shown(case, claim)]


def spare_color(case: Case) -> ColorClaim | None:
    """One of those that no repainted series accounts for."""
    data = [series for _, series in case.chart.all_series() if series.role == "data"]
    words = [claim.word for claim in case.claims.colors]
    drawn = {color for series in data for color in (series.color, *series.colors[:50]) if color}
    unstated = {color for color in drawn if not any(names_color(word, color) for word in words)}
    spare = [
        claim
        for claim in unshown_colors(case)
        if "guide" not in claim.parts
        or claim.parts & {"line", "point"}
        or re.match(r"(?:ones?|steps)\b", case.claims.prose.after(claim.place.end))
    ]
    if any(series.color_scale for series in data) or len({c.word for c in spare}) <= len(unstated):
        return None
    # One that is said of a kind of mark that the chart lacks is no repainted series' own.
    kinds = {"point" if s.kind is Kind.SCATTER else s.kind.value for s in data}
    return min(spare, key=lambda claim: (bool(claim.parts & kinds), claim.firm))


def color_beside(case: Case, places: list[Stretch]) -> ColorClaim | None:
    """A colour that nothing has, said of what stands at one of these places."""
    prose, found = case.claims.prose, []
    for claim in unshown_colors(case):
        for place in places:
            start, end = min(place.end, claim.place.end), max(place.start, claim.place.start)
            others = [
                c for c in case.claims.colors if start <= c.place.start and c.place.end <= end
            ]
            is_apart = others or ";" in re.sub(r"\([^)]*", "", prose.masked[start:end])
            if prose.sentence(place.start) == prose.sentence(claim.place.start) and not is_apart:
                found.append((end - start, claim))
    near = [(gap, claim) for gap, claim in found if gap <= (12 if claim.firm else _REACH)]
    return min(near, key=lambda pair: pair[0])[1] if near else None


def lists_colors(case: Case, names: Iterable[str]) -> bool:
    """Whether the summary gives each of these its colour, and has no colour to spare."""
    colored = {claim.subject for claim in case.claims.colors}
    drawn = [color for _, series in case.chart.all_series() if (color := series.color)]
    said = [mention.word for mention in find_color_words(case.claims.prose.masked)]
    used = {color for color in drawn if any(names_color(word, color) for word in said)}
    return colored >= set(names) and len(set(said)) <= len(used)


def is_aside(case: Case, place: Stretch) -> bool:
    """Whether a mention is of what the table holds, or of what the chart doesn't."""
    prose = case.claims.prose
    sentence = prose.sentence(place.start)
    before, after = (
        prose.masked[sentence.start : place.start],
        prose.masked[place.end : sentence.end],
    )
    return bool(_ASIDE.search(f"{before.rpartition(';')[2]} {after.partition(';')[0]}"))


def is_selective(case: Case) -> bool:
    """Whether the title owns up to showing only some, or the summary to the script's threshold."""
    thresholds = (found.replace(",", "") for found in _THRESHOLD.findall(case.claims.prose.masked))
    return bool(_SELECTIVE.search(case.chart.title.text)) or any(
        re.search(rf"[<>]=? *{re.escape(number)}\b", case.code) for number in thresholds
    )


def lists_without(case: Case, names: list[str], places: list[Stretch]) -> bool:
    """Whether the sentence that first names any of these names them all, and none of the places."""
    prose, each = case.claims.prose, [case.claims.occurrences(name) for name in names]
    if len(names) < 2 or not all(each):
        return False
    first = prose.sentence(min(found[0].start for found in each))
    is_whole = all(any(map(first.overlaps, found)) for found in each)
    return is_whole and not any(place.start < first.end for place in places)


def is_measured(case: Case, place: Stretch, names: list[str]) -> bool:
    """Whether a mention comes with a number, a comparison or one of these other names."""
    sentence = case.claims.prose.sentence(place.start)
    others = (found for name in names if name for found in case.claims.occurrences(name))
    return bool(_MEASURED.search(case.claims.prose.words(sentence))) or any(
        map(sentence.overlaps, others)
    )


def is_explained(case: Case, label: str) -> bool:
    """Whether a comment in the script gives a reason at the place that leaves it out."""
    spelt = rf"""(?:!=|drop\w*\(|~|not in).*["']{re.escape(label)}["']"""
    return bool(re.search(rf"(?m){spelt}.*#|^\s*#.*{re.escape(label)}.*\n.*{spelt}", case.code))


def count_of(case: Case, absent: Absent, number: int, before: int | None = None) -> Quote | None:
    """Where the summary counts so many series, and can't mean positions or panels."""
    prose, shown = case.claims.prose, absent.siblings[0][0].shown
    spelt = "|".join([*_COUNTS[number - 1 : number], str(number)])
    is_free = number not in (len(case.chart.panels), 0 if shown.is_joined else len(shown.values))
    sorts = [absent.label.key, *(legend.title for legend in case.chart.legends)]
    axis = case.chart.panels[shown.panel].axes.get(shown.series[0].position_axis)
    sorts += [axis.label.text] if axis and shown.channel == "samples" else []
    pattern = rf"(?i)(?<![\w.,-])(?:{spelt})(?=((?: [\w-]+){{1,3}}))"
    for found in re.finditer(pattern, prose.masked[:before]):
        after = list(takewhile(lambda word: word not in SMALL, found[1].lower().split()))
        plural = next((word for word in after if word.endswith("s")), "")
        of_key = any(likeness(word, sort) > 0.5 for word in after for sort in sorts)
        of_rows = plural == "rows" and shown.series[0].value_axis == "color"
        if (
            of_key
            or of_rows
            or (plural and is_free and found[0].isalpha() and not _NOT_SERIES.fullmatch(plural))
        ):
            return prose.quote(found.start())
    return None


def value_of(case: Case, absent: Absent) -> Quote | None:
    """Where the summary gives the value that a missing mark would have, and no other mark has."""
    tie, prose = absent.siblings[0][0], case.claims.prose
    frame, how = tie.frame, tie.derivation
    if how.aggregate or how.steps or how.columns not in frame.names:
        return None
    own = frame.data[frame.names.index(how.columns)][frame.rows_of([*how.where, absent.label])]
    for sentence in prose.sentences if len(own) == 1 else ():
        for said in numbers(prose.words(sentence)):
            is_own = isclose(said.value, own[0] * how.scale) and said.value not in tie.shown.values
            if is_own and not is_aside(case, Stretch(sentence.start, sentence.start)):
                return prose.quote(sentence.start)
    return None


def empty_axis(case: Case, panel: Panel) -> str:
    """Of a panel's two value axes, the one that nothing is drawn against."""
    used = {series.y_axis for series in panel.series if series.role == "data"}
    twinned = "y2" in panel.axes or (len(case.chart.panels) == 1 and _TWIN.search(case.code))
    return "y" if used == {"y2"} else "y2" if used == {"y"} and twinned else ""
