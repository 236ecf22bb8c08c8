"""Which marks a summary's word for a type of chart may mean."""

import re
from dataclasses import replace

from visaudit.audit.case import Case
from visaudit.audit.headers import headers
from visaudit.chart.color_words import names_color
from visaudit.chart.model import Kind, Panel, Series
from visaudit.evidence.summary.chart_types import TypeClaim
from visaudit.evidence.summary.placing import Cue
from visaudit.evidence.summary.words import same_words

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
_NEAR_MISSES = {
    ("pie", Kind.DONUT),
    ("pies", Kind.DONUT),
    ("boxes", Kind.VIOLIN),
    ("bar chart", Kind.FUNNEL),
    ("bar graph", Kind.FUNNEL),
}
_LYING = re.compile(
    r"\b(?:horizontal(?! axis)|sideways|rotated|flipped|on (?:its|their) sides?"
    r"|bar (?:chart|graph))",
    re.IGNORECASE,
)
WAYS = {"vertical": "x", "horizontal": "y"}


Mark = tuple[Panel, Series]


def oriented(case: Case, claim: TypeClaim) -> TypeClaim:
    """Columns stand. So do bars if the summary puts their categories on the x-axis, and they lie
    if on the y-axis."""
    # Bare "columns" may be the table's.
    columns = claim.noun.startswith("column") and (claim.firmness == 2 or claim.modifiers)
    if columns and not _LYING.search(case.claims.text):
        return replace(claim, modifiers=claim.modifiers | {"vertical"})
    bars = [mark for mark in case.chart.all_series() if mark[1].kind is Kind.BAR]
    if (
        claim.type != "bar"
        or len(case.chart.panels) > 1
        or not bars
        or claim.modifiers & WAYS.keys()
    ):
        return claim
    panel, series = bars[0]
    if panel.polar or not isinstance(series.at[0], str):
        return claim
    names = headers(case, panel, series.position_axis)
    sides = {
        label.side
        for label in case.claims.labels
        if label.cue >= Cue.PLACED and any(same_words(label.text, name.name) for name in names)
    }
    ways = {way for way, side in WAYS.items() if sides == {side}}
    return replace(claim, modifiers=claim.modifiers | ways)


def is_turned(case: Case) -> bool:
    """Whether the bars lie where the summary has them stand, or the reverse."""
    bars = [series for _, series in case.chart.all_series() if series.kind is Kind.BAR]
    drawn = {"horizontal" if series.horizontal else "vertical" for series in bars}
    stated = {way for claim in case.claims.types for way in oriented(case, claim).modifiers}
    return bool(drawn and stated & WAYS.keys()) and stated.isdisjoint(drawn)


def meets(claim: TypeClaim, claims: list[TypeClaim], mark: Mark) -> bool:
    series = mark[1]
    if series.role != "data" and (claim.firmness == 2 or claim.noun.endswith("s")):
        return names_color(claim.color, series.color) if claim.color else False
    # A donut has slices, but is no pie. A violin has a box only if it is called a violin.
    if (claim.noun, series.kind) in _NEAR_MISSES:
        return any(other.type == series.kind for other in claims)
    return is_of_type(claim, mark)


def is_of_type(claim: TypeClaim, mark: Mark) -> bool:
    panel, series = mark
    if claim.type in ("radar", "rose") and claim.firmness == 2 and not panel.polar:
        return series.kind is Kind.SHAPE
    if series.kind in (_KINDS.get(claim.type) or {Kind(claim.type)}):
        return True
    # Filled steps are both steps and an area.
    filled = series.kind is Kind.AREA and re.search("fill|shad|area", claim.quote.text)
    if {"step": series.riser and filled, "area": "filled" in series.details}.get(claim.type):
        return True
    if claim.firmness == 2:
        return series.kind is Kind.SHAPE
    dotted = claim.type == "scatter" and bool(series.marker) and not claim.modifiers
    return dotted or series.kind in _LOOSELY.get(claim.type, ()) or series.kind is Kind.SHAPE


def implies(claim: TypeClaim, other: TypeClaim) -> bool:
    """Steps and areas have lines too, so that "the blue line" is no word against them."""
    return other.firmness < 2 and other.type == "line" and claim.type in ("step", "area")
