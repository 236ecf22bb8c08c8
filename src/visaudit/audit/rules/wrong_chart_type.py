"""The data is drawn with other marks than the summary describes.

A type that the summary names must be on the chart, lying and stacked as it says. The marks to
blame are those that the summary has no word for.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from visaudit.audit.case import Case
from visaudit.audit.finding import Doubt, Finding, Remark, Verified
from visaudit.chart.color_words import names_color
from visaudit.chart.compare import Aspect, Difference
from visaudit.chart.flaws import Category
from visaudit.chart.model import Kind, Panel, Series
from visaudit.evidence.summary.chart_types import TypeClaim

CATEGORY = Category.WRONG_CHART_TYPE

# The kinds that each type's name may stand for, where they are more than its own.
_KINDS = {
    "bar": {Kind.BAR, Kind.HISTOGRAM, Kind.FUNNEL},
    "histogram": {Kind.HISTOGRAM, Kind.BAR},
    "bubble": {Kind.SCATTER},
    "area": {Kind.AREA, Kind.BAND},
    "radar": {Kind.LINE, Kind.AREA},
    "rose": {Kind.BAR, Kind.HISTOGRAM},
    "funnel": {Kind.FUNNEL, Kind.FUNNEL_AREA},
    "heatmap": {Kind.HEATMAP},
}
# What the name of a mark may stand for besides: a step chart has lines, and a donut has slices.
_LOOSELY = {
    "line": {Kind.STEP, Kind.AREA, Kind.VIOLIN, Kind.BOX, Kind.SEGMENT, Kind.CONTOUR},
    "bar": {Kind.SEGMENT, Kind.CANDLESTICK, Kind.OHLC, Kind.VIOLIN, Kind.BOX, Kind.HEATMAP},
    "pie": {Kind.DONUT, Kind.SUNBURST},
    "box": {Kind.VIOLIN, Kind.TREEMAP, Kind.CANDLESTICK},
    "treemap": {Kind.HEATMAP},
    "scatter": {Kind.BOX, Kind.VIOLIN},
}
_NEAR_MISSES = {("pie", Kind.DONUT), ("pies", Kind.DONUT), ("boxes", Kind.VIOLIN)}
_FREE_FORM = (Kind.SHAPE, Kind.BAND, Kind.SEGMENT)

Mark = tuple[Panel, Series]


def find(case: Case) -> Iterator[Remark]:
    claims = case.claims.types
    marks = [(panel, series) for panel, series in case.chart.all_series() if series.role == "data"]
    blamed: list[Series] = []
    met = False
    for claim in sorted((c for c in claims if c.firmness), key=lambda claim: -claim.firmness):
        drawn = [mark for mark in case.chart.all_series() if _meets(claim, claims, mark)]
        culprits = (
            _misarranged(claim, drawn)
            if drawn
            else _without_guides(case, _culprits(claim, claims, marks))
        )
        met = met or bool(drawn)
        if culprits and not case.chart.unread and not any(s is culprits[0] for s in blamed):
            blamed += culprits
            yield _finding(case, claim, culprits)
    if met and not blamed:
        yield Verified(CATEGORY, "the type of chart is the summary's")
    elif not blamed:
        yield Doubt(CATEGORY, "no type of chart is stated to compare this one's with")


def _meets(claim: TypeClaim, claims: list[TypeClaim], mark: Mark) -> bool:
    series = mark[1]
    if series.role != "data" and (claim.firmness == 2 or claim.noun.endswith("s")):
        return names_color(claim.color, series.color) if claim.color else False
    # A donut has slices, but is no pie. A violin has a box only if it is called a violin.
    if (claim.noun, series.kind) in _NEAR_MISSES:
        return any(other.type == series.kind for other in claims)
    return _is(claim, mark)


def _is(claim: TypeClaim, mark: Mark) -> bool:
    panel, series = mark
    if claim.type in ("radar", "rose") and claim.firmness == 2 and not panel.polar:
        return series.kind is Kind.SHAPE
    if series.kind in (_KINDS.get(claim.type) or {Kind(claim.type)}):
        return True
    if claim.firmness == 2:
        return series.kind is Kind.SHAPE
    dotted = claim.type == "scatter" and bool(series.marker) and not claim.modifiers
    return dotted or series.kind in _LOOSELY.get(claim.type, ()) or series.kind is Kind.SHAPE


def _culprits(claim: TypeClaim, claims: list[TypeClaim], marks: list[Mark]) -> list[Series]:
    """The series that should have been of the claimed type."""
    rivals = [other for other in claims if other.firmness >= claim.firmness]
    free = [
        series
        for panel, series in marks
        if series.kind not in _FREE_FORM
        and not any(_is(other, (panel, series)) for other in rivals if other.firmness == 2)
    ]
    others = [other for other in claims if other.firmness and other.type != claim.type]
    spoken_for = [s for p, s in marks if any(_meets(c, claims, (p, s)) for c in others)]
    unspoken = [series for series in free if not any(series is other for other in spoken_for)]
    if claim.color:
        painted = [series for series in free if names_color(claim.color, series.color)]
        twins = [c for c in claims if c.color and c.type != claim.type]
        painted = [s for s in painted if not any(names_color(c.color, s.color) for c in twins)]
        if painted and len(unspoken) < len(marks):
            return painted
    return unspoken or (free if claim.firmness == 2 else [])


def _misarranged(claim: TypeClaim, drawn: list[Mark]) -> list[Series]:
    """The bars or areas, if none of them lie or stack as claimed."""
    data = [series for panel, series in drawn if series.role == "data" and not panel.polar]
    if claim.type not in ("bar", "area") or any(s.kind not in (Kind.BAR, Kind.AREA) for s in data):
        return []
    lying = {"horizontal" if series.horizontal else "vertical" for series in data}
    wanted = claim.modifiers & {"horizontal", "vertical"}
    if wanted and not wanted & lying:
        return data
    together = any(a[0] is b[0] for a, b in combinations(drawn, 2))
    stacked = any(any(series.base) for series in data)
    opposed = len({value > 0 for series in data for value in series.values if value}) > 1
    arrangement = claim.modifiers & {"stacked", "grouped"}
    if together and not opposed and arrangement == {"grouped" if stacked else "stacked"}:
        return data
    return []


def _without_guides(case: Case, culprits: list[Series]) -> list[Series]:
    """Beside the wrong marks, a fitted line is read as data. The summary's words tell it apart."""
    dashed = [claim for claim in case.claims.colors if "guide" in claim.parts]
    fitted = re.search(
        r"\b(?:trend|fit(?:ted)?|regression|diagonal|identity|target)\b", case.claims.text
    )

    def is_guide(series: Series) -> bool:
        # "The dashed green line is Rome" describes data, and "the dashed line" a guide.
        described = any(
            names_color(claim.word, series.color) and (fitted or not claim.firm) for claim in dashed
        )
        return series.kind is Kind.LINE and (described or bool(fitted and series.dash))

    return [series for series in culprits if not is_guide(series)] or culprits


def _finding(case: Case, claim: TypeClaim, culprits: list[Series]) -> Finding:
    first = culprits[0]
    drawn = [first.kind.replace("_", " ")]
    if first.kind is Kind.BAR:
        stacked = any(any(series.base) for series in culprits)
        drawn = ["horizontal"] * first.horizontal + ["stacked"] * stacked + drawn
    said = [*sorted(claim.modifiers), claim.type]
    return Finding(
        CATEGORY,
        f"the {claim.type} marks",
        f"the data is drawn as {_a_chart(drawn)}, but the summary describes {_a_chart(said)}",
        first.origin,
        (case.cite(claim.quote),),
        detail=(claim, culprits),
    )


def _a_chart(words: list[str]) -> str:
    return f"{'an' if words[0][0] in 'ao' else 'a'} {' '.join(words)} chart"


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.audit.redrawing import redrawings

    return redrawings(case, *finding.detail)


def intends(case: Case, finding: Finding, change: Difference) -> bool:
    """Much follows from a change of type, but other series keep theirs."""
    if change.aspect is Aspect.KIND and change.panel is not None and change.series is not None:
        series = case.chart.panels[change.panel].series[change.series]
        return any(series is culprit for culprit in finding.detail[1])
    return change.aspect not in (Aspect.TITLE, Aspect.PANELS)
