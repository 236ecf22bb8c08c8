"""Everything on a chart that has a colour, and which of it a colour claim could mean."""

from collections.abc import Iterator
from dataclasses import dataclass

from visaudit.chart.color import distance
from visaudit.chart.color_words import RANGES, color_for, find_color_words, names_color
from visaudit.chart.model import Chart, Kind, Panel, Series
from visaudit.evidence.summary import ColorClaim
from visaudit.evidence.summary.claims import sole_label

NEARLY = 17.0
"""People may still use a word at this CIEDE2000 distance from its typical colour."""

_PARTS = {
    Kind.BAR: "bar", Kind.HISTOGRAM: "bar", Kind.FUNNEL: "bar",
    Kind.LINE: "line", Kind.STEP: "line", Kind.SCATTER: "point",
}  # fmt: skip
_SIGNED = (Kind.BAR, Kind.CANDLESTICK, Kind.OHLC)


@dataclass(frozen=True, eq=False)
class Painted:
    """The marks of one series that share a colour, or a lesser part of them."""

    panel: Panel
    series: Series
    color: str
    parts: frozenset[str]
    """What it is, in the terms of `ColorClaim.parts`."""
    accent: str = ""
    categories: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.series.name or self.series.code_name

    def goes_by(self, name: str) -> bool:
        own = self.name or sole_label(self.panel, self.series)
        return name in (own, self.series.parent, self.panel.title.text, *self.categories)


def painted(chart: Chart) -> list[Painted]:
    items = [
        item
        for panel, series in chart.all_series()
        if not series.color_scale
        for item in _of_series(panel, series)
        if item.color
    ]
    # A swatch speaks for a name that no marks answer to.
    for legend in chart.legends:
        for entry in legend.entries:
            if entry.color and not any(item.goes_by(entry.text) for item in items):
                swatch = Series(Kind.SHAPE, [], [], entry.text, role="guide", origin=legend.origin)
                items.append(Painted(chart.panels[0], swatch, entry.color, frozenset(["swatch"])))
    return items


def _of_series(panel: Panel, series: Series) -> Iterator[Painted]:
    parts = {_PARTS.get(series.kind, "mark")}
    if series.role != "data" or series.dash:
        parts.add("guide")
    if panel.polar and series.kind in (Kind.LINE, Kind.AREA):
        parts |= {"outline", "line"}
    signed = series.kind in _SIGNED and min(series.values, default=0) < 0
    groups: dict[tuple[str, str], list[str]] = {} if series.colors else {(series.color, ""): []}
    for color, at, value in zip(series.colors, series.at, series.values, strict=False):
        way = ("rising" if value > 0 else "falling") if signed and value else ""
        groups.setdefault((color, way), []).extend([at] if isinstance(at, str) else [])
    for (color, way), categories in groups.items():
        yield Painted(panel, series, color, frozenset(parts | {way}), "", tuple(categories))
    for accent, color in series.accents.items():
        part = "point" if accent == "marker" else accent
        yield Painted(panel, series, color, frozenset([part]), accent)


def could_be(word: str, color: str) -> bool:
    """Whether anyone might call the colour that. "Teal green" is met by a teal or by a green."""
    if names_color(word, color):
        return True
    hues = [part for part in word.replace("ish ", " ").split() if find_color_words(part)]
    samples = [RANGES[hue].typical for hue in hues if hue in RANGES] or [color_for(word)]
    samples += [color_for(word)] * (word not in RANGES)
    return any(names_color(hue, color) for hue in hues) or any(
        distance(sample, color) <= NEARLY for sample in samples
    )


def meant_by(
    claim: ColorClaim, claims: list[ColorClaim], items: list[Painted]
) -> tuple[list[Painted], bool]:
    """What a claim may be about, and whether that is certain."""
    for accent in ("error", "median"):
        if accent in claim.parts and (
            not claim.firm or "guide" in claim.parts or accent == "error"
        ):
            return [item for item in items if item.accent == accent], False
    marks = [item for item in items if not item.accent]
    named = [item for item in marks if claim.subject and item.goes_by(claim.subject)]
    # A name with two colours has borrowed one of them from something that the summary paraphrases.
    borrowed = any(
        other is not claim
        and other.firm
        and other.subject == claim.subject
        and could_be(other.word, item.color)
        for other in claims
        for item in named
    )
    if claim.firm and (not borrowed or any(could_be(claim.word, item.color) for item in named)):
        return named, True
    way = claim.parts & {"rising", "falling"}
    if len(way) == 1 and (going := [item for item in marks if way <= item.parts]):
        return going, True
    if "guide" in claim.parts:
        return [item for item in marks if "guide" in item.parts], False
    if kinds := claim.parts & {"bar", "line", "point", "outline"}:
        pool = [item for item in items if kinds & item.parts and item.accent != "outline"]
    else:
        pool = [item for item in marks if item.series.role == "data"]
    return sorted(pool, key=lambda item: item not in named), False
