"""Marks as a library has worked them out, after its transforms, statistics and stacking."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import isfinite
from typing import Any, Literal

from msgspec import Struct

from visaudit.chart import Kind, Origin, Series

Shape = Literal[
    "point", "line", "step", "area", "bar", "bin", "block", "cell", "rule", "error", "polygon",
    "box", "violin", "text",
]  # fmt: skip
"""A `block` is a rectangle that doesn't say what it stands for; a `cell` belongs to a grid."""


class Glyph(Struct):
    """One row of a layer. Categories count from 0. A coordinate is None where the mark spans the
    panel, or where nothing places it."""

    x: float | None = None
    y: float | None = None
    x0: float | None = None
    """Where it starts, if it runs along x."""
    y0: float | None = None
    color: str = ""
    opacity: float = 1.0
    marker: str = ""
    dash: str = ""
    size: float | None = None
    shade: float | None = None
    name: str = ""
    """The group that the code puts it in."""
    path: Hashable = 0
    """The line, area or polygon that it is a corner of."""
    text: str = ""
    fraction: tuple[float, float] | None = None
    """The place of a text that isn't pinned to the data."""
    ends: dict[str, float] = {}
    """A box's quartiles and whiskers."""
    outliers: list[float] = []
    samples: list[float] = []

    @property
    def is_placed(self) -> bool:
        return all(c is None or isfinite(c) for c in (self.x, self.y, self.x0, self.y0))

    def along(self, horizontal: bool) -> tuple[float, float]:
        """Its start and end on the value axis."""
        start, end = (self.x0, self.x) if horizontal else (self.y0, self.y)
        return start or 0.0, end or 0.0

    def across(self, horizontal: bool) -> tuple[float, float]:
        """Its lower and upper edge on the position axis."""
        start, end = (self.y0, self.y) if horizontal else (self.x0, self.x)
        end = end or 0.0
        return (end, end) if start is None else (min(start, end), max(start, end))

    def centre(self, horizontal: bool) -> float:
        return tidy(sum(self.across(horizontal)) / 2)


class Layer(Struct):
    shape: Shape
    glyphs: list[Glyph]
    origin: Origin = ()
    horizontal: bool = False
    axes: tuple[str, str] = ("x", "y")
    color_scale: list[str] = []
    role: Literal["data", "guide", "fit"] = "data"
    dodged: bool = False
    """Whether its groups stand side by side."""
    riser: str = ""
    details: list[str] = []

    def series(self, kind: Kind, glyphs: Sequence[Glyph], **fields: Any) -> Series:
        """These glyphs as a series, in the first one's style."""
        first, horizontal = glyphs[0], fields.pop("horizontal", self.horizontal)
        spans = [glyph.along(horizontal) for glyph in glyphs]
        defaults: dict[str, Any] = {
            "at": [glyph.centre(horizontal) for glyph in glyphs],
            "values": [tidy(end - start) for start, end in spans],
            "base": [start for start, _ in spans] if any(start for start, _ in spans) else [],
            "role": self.role,
            "code_name": first.name,
            "opacity": max(glyph.opacity for glyph in glyphs),
            "marker": first.marker,
            "dash": first.dash,
            "riser": self.riser,
            "details": self.details,
        }
        series = Series(kind, horizontal=horizontal, origin=self.origin, **defaults | fields)
        series.x_axis, series.y_axis = self.axes
        series.paint([glyph.color for glyph in glyphs])
        if self.color_scale and all(glyph.shade is not None for glyph in glyphs):
            series.color_scale = self.color_scale
            series.extras = series.extras | {"shade": [glyph.shade or 0.0 for glyph in glyphs]}
        return series


def tidy(number: float) -> float:
    """Without the rounding error that stacking and scales leave."""
    return float(f"{number:.13g}")


def grouped(glyphs: Iterable[Glyph], key: Callable[[Glyph], Hashable]) -> list[list[Glyph]]:
    groups: dict[Hashable, list[Glyph]] = {}
    for glyph in glyphs:
        groups.setdefault(key(glyph), []).append(glyph)
    return list(groups.values())
