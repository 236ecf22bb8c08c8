"""A chart as a person sees it. Colours are `#rrggbb`; dates are days since 1970."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

Position = float | str
"""A place along an axis: a number, or the tick label of a category."""


Swatch = Literal["patch", "line", "marker", "none"]


class Span(Struct, frozen=True, array_like=True):
    """A stretch of the script. Lines count from 1, columns in characters from 0."""

    line: int
    column: int
    end_line: int
    end_column: int


Origin = tuple[Span, ...]
"""The script's calls that were under way when an element was made, innermost first."""


class Text(Struct, omit_defaults=True):
    text: str = ""
    origin: Origin = ()


class Kind(StrEnum):
    LINE = "line"
    STEP = "step"
    AREA = "area"
    SCATTER = "scatter"
    BAR = "bar"
    HISTOGRAM = "histogram"
    BOX = "box"
    VIOLIN = "violin"
    CANDLESTICK = "candlestick"
    OHLC = "ohlc"
    FUNNEL = "funnel"
    HEATMAP = "heatmap"
    CONTOUR = "contour"
    PIE = "pie"
    DONUT = "donut"
    TREEMAP = "treemap"
    SUNBURST = "sunburst"
    ICICLE = "icicle"
    FUNNEL_AREA = "funnel_area"
    FLOW = "flow"
    """Ribbons between named nodes, as in a Sankey diagram. A position is `from → to`."""
    GAUGE = "gauge"
    """One number, printed large or on a dial."""
    BAND = "band"
    """A filled range that doesn't stand on a baseline."""
    SEGMENT = "segment"
    """Separate strokes from `base`, such as stems, rugs and the bars of a dumbbell."""
    SHAPE = "shape"
    """A polygon, ellipse or surface, given by its outline."""
    ARROW = "arrow"
    IMAGE = "image"

    @property
    def is_part(self) -> bool:
        """Whether each series is one slice or tile of a whole."""
        return self in _PARTS

    @property
    def swatch(self) -> Swatch:
        """How a legend usually shows it."""
        if self in (Kind.LINE, Kind.STEP, Kind.SEGMENT):
            return "line"
        return "marker" if self is Kind.SCATTER else "patch"


_PARTS = {Kind.PIE, Kind.DONUT, Kind.TREEMAP, Kind.SUNBURST, Kind.ICICLE, Kind.FUNNEL_AREA}


class Series(Struct, omit_defaults=True):
    """One set of marks. A slice, a tile, a box, a violin and a heatmap's row are one each.

    Every list but `samples` and `outliers` is empty or as long as `values`.
    """

    kind: Kind
    at: list[Position]
    values: list[float]
    """A mark's own size, not the top of its stack; a box's or violin's median."""
    name: str = ""
    """What the legend, a direct label or (for boxes, violins and rows) a tick calls it."""
    named_by: Literal["", "legend", "label", "tick"] = ""
    code_name: str = ""
    """What the code calls it, which the picture may not show."""
    role: Literal["data", "guide", "fit"] = "data"
    horizontal: bool = False
    """Whether values run along the x axis."""
    x_axis: str = "x"
    y_axis: str = "y"
    base: list[float] = []
    """Where each mark starts, if not at zero. A candle's body runs from here by its value."""
    extras: dict[str, list[float]] = {}
    """Further numbers for each mark: `below` and `above` (the lengths of error bars; `before` and
    `after` along the position axis), `size` (a bubble's area), `shade` (its place on a colour
    bar), `low` and `high` (whiskers, wicks, a violin's extremes), `q1`, `q3`, `mean`, and `left`
    and `right` (a bin's edges), `z` (its third coordinate), and `u`, `v` and `w` (an arrow's)."""
    outliers: list[float] = []
    samples: list[float] = []
    """The raw numbers behind a box or violin, where known. Not a property."""
    color: str = ""
    colors: list[str] = []
    """Each mark's colour, where they differ."""
    color_scale: list[str] = []
    """The low, middle and high colours, where colour stands for a number."""
    accents: dict[str, str] = {}
    """The colours of lesser parts: `median`, `error`, `outline` and `marker`."""
    opacity: float = 1.0
    width: float = 0.0
    """A line's, in points, where known. Not a property."""
    marker: str = ""
    dash: str = ""
    hatch: str = ""
    parent: str = ""
    """The tile that holds this one."""
    origin: Origin = ()
    dodged: bool | None = None
    """Whether its bars stand beside the other series' or overlap them, where that is known."""
    banded: bool = False
    """Whether its errors are a shaded band, not bars."""
    riser: str = ""
    """Where a step or a stepped area rises to a value, if known: `post` at its position, `pre` at
    the one before, and `mid` halfway between."""
    details: list[str] = []
    """What else it shows: a box's or violin's `mean` and `points`; a violin's `median`,
    `quartiles` and `whiskers`; `filled` under a step; `open` where a radar's outline has a gap."""

    @property
    def position_axis(self) -> str:
        return self.y_axis if self.horizontal else self.x_axis

    @property
    def value_axis(self) -> str:
        if self.kind in (Kind.HEATMAP, Kind.CONTOUR):
            return "color"
        return self.x_axis if self.horizontal else self.y_axis

    @property
    def tops(self) -> list[float]:
        """Where each mark ends on the value axis."""
        if not self.base:
            return self.values
        return [base + value for base, value in zip(self.base, self.values, strict=True)]

    def color_at(self, index: int) -> str:
        return self.colors[index] if self.colors else self.color

    def paint(self, colors: list[str]) -> None:
        """Give each mark its colour. `color` becomes the commonest."""
        counts = Counter(colors)
        self.color = counts.most_common(1)[0][0] if counts else ""
        self.colors = colors if len(counts) > 1 else []

    def subset(self, marks: Sequence[int]) -> "Series":
        part = replace(
            self,
            at=[self.at[i] for i in marks],
            values=[self.values[i] for i in marks],
            base=[self.base[i] for i in marks] if self.base else [],
            extras={key: [column[i] for i in marks] for key, column in self.extras.items()},
        )
        if self.colors:
            part.paint([self.colors[i] for i in marks])
        return part

    @staticmethod
    def joined(parts: "Sequence[Series]") -> "Series":
        """The marks of all the parts, under the first one's name and style."""

        def column(get: Callable[[Series], list[float] | None]) -> list[float]:
            return [number for part in parts for number in get(part) or [0.0] * len(part.values)]

        keys = dict.fromkeys(key for part in parts for key in part.extras)
        whole = replace(
            parts[0],
            at=[position for part in parts for position in part.at],
            values=column(lambda part: part.values),
            base=column(lambda part: part.base) if any(part.base for part in parts) else [],
            extras={key: column(lambda part: part.extras.get(key)) for key in keys},  # noqa: B023
            code_name=next((part.code_name for part in parts if part.code_name), ""),
        )
        whole.paint([part.color_at(i) for part in parts for i in range(len(part.values))])
        return whole


class Axis(Struct, omit_defaults=True):
    label: Text = field(default_factory=Text)
    scale: str = "linear"
    """`linear`, `log`, `date`, `category`, or a library's name for another."""
    limits: tuple[float, float] | None = None
    """Low, then high; categories count from 0. None where only a browser would work them out."""
    fixed: bool = False
    """Whether the script set the limits."""
    reversed: bool = False
    categories: list[str] = []
    """In order. On a continuous axis, any words that stand at its ticks."""
    labelled: bool = True
    """Whether it shows tick labels."""
    limits_origin: Origin = ()


class Annotation(Struct, omit_defaults=True):
    text: str
    at: tuple[float, float] | None = None
    """Its place in the units of the panel's limits."""
    fraction: tuple[float, float] | None = None
    """Its place as a fraction of the panel, or of the figure."""
    role: Literal["note", "value", "name"] = "note"
    """`value` prints a mark's number; `name` is a series' direct label."""
    series: int | None = None
    """The index in its panel of the series that it stands by, and of the mark."""
    mark: int | None = None
    color: str = ""
    origin: Origin = ()


class LegendEntry(Struct, omit_defaults=True):
    text: str
    color: str = ""
    marker: str = ""
    dash: str = ""
    hatch: str = ""
    swatch: Swatch = "patch"
    opacity: float = 1.0
    series: list[tuple[int, int]] = []
    """The (panel, series) indexes of what its swatch points to."""


class Legend(Struct, omit_defaults=True):
    entries: list[LegendEntry]
    title: str = ""
    panel: int | None = None
    """The panel that it belongs to, or None for the whole figure."""
    origin: Origin = ()


class Panel(Struct, omit_defaults=True):
    series: list[Series] = []
    axes: dict[str, Axis] = {}
    """By name: `x`, `y`, twins `x2`, `y2`, ..., and `color`. On a polar panel x is the angle in
    degrees and y the radius. A pie or treemap has none."""
    title: Text = field(default_factory=Text)
    annotations: list[Annotation] = []
    polar: bool = False
    projection: str = ""
    """`3d`, `map`, `ternary` or `smith`, where x and y aren't plain or polar."""
    row: int = 0
    column: int = 0


class Chart(Struct, omit_defaults=True):
    library: str
    panels: list[Panel] = []
    title: Text = field(default_factory=Text)
    """The figure's title, or its only panel's."""
    legends: list[Legend] = []
    annotations: list[Annotation] = []
    unread: list[str] = []
    """The visible marks that the reader didn't understand."""

    def all_series(self) -> Iterator[tuple[Panel, Series]]:
        return ((panel, series) for panel in self.panels for series in panel.series)

    def properties(self) -> dict[str, Any]:
        """Everything that a person sees, by name, as JSON values."""
        from visaudit.chart.properties import properties

        return properties(self)
