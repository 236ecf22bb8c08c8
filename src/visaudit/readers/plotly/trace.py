"""One trace, and what the readers of every kind of trace need from it."""

import math
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import numpy as np

from visaudit.chart import Annotation, Kind, Origin, Position, Series
from visaudit.chart.properties import EPOCH
from visaudit.readers.picture import Label
from visaudit.readers.picture.cover import visible
from visaudit.readers.plotly import style
from visaudit.readers.plotly.frames import FRAMES, PLAIN, POLAR, Frame
from visaudit.readers.plotly.ruler import Ruler, days
from visaudit.readers.plotly.spec import Spec, is_array, is_given, number


@dataclass
class Trace:
    spec: Spec
    layout: Spec
    index: int
    origin: Origin
    default_color: str
    shared: dict[object, Any]
    """What the traces of one figure have agreed on, such as the colour of a slice's label."""
    rulers: dict[str, Ruler] = field(default_factory=dict)
    keys: tuple[str, str] = ("x", "y")
    """The names of its axes within its panel."""
    series: list[Series] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    scale: style.ColorScale | None = None

    @property
    def type(self) -> str:
        return str(self.spec.get("type", "scatter"))

    @property
    def polar(self) -> bool:
        return self.frame is POLAR

    @property
    def frame(self) -> Frame:
        return FRAMES.get(self.type, PLAIN)

    @property
    def subplot(self) -> Spec:
        """The settings of its polar, 3D or other subplot that isn't plain."""
        _, first, chooser, *_ = self.frame
        return self.layout.part(self.spec.get(chooser, first), first)

    @property
    def name(self) -> str:
        return str(self.spec.get("name", f"trace {self.index}"))

    @property
    def horizontal(self) -> bool:
        x, y = self.spec.get("x") is not None, self.spec.get("y") is not None
        if orientation := self.spec.get("orientation"):
            return bool(orientation == "h")
        if self.type == "histogram":
            return y and not x
        return self.type == "funnel" or (self.type in ("bar", "box", "violin") and x and not y)

    def column(self, letter: str) -> list[Any]:
        """Its coordinates along x or y, counted off where it gives none."""
        names = dict(zip("xy", self.frame.columns, strict=False))
        given = self.spec.array(names[letter])
        if given is None and (places := self.spec.array("locations")):
            return places if letter == "x" else [0] * len(places)
        if self.type == "histogram" and (letter == "x") == self.horizontal:
            return []  # They only weigh the samples.
        if given and letter == "x" and self.spec.get("thetaunit") == "radians":
            return [math.degrees(number(angle)) for angle in given]
        if given and is_array(given[0]):
            if self.frame is not PLAIN or self.spec.get("median") is not None:
                return [value for row in given for value in row]
            return [" ".join(map(str, levels)) for levels in zip(*given, strict=False)]
        if given is not None:
            return given
        other = self.spec.array(names["y" if letter == "x" else "x"]) or self.spec.array("open")
        if self.type in ("box", "violin"):
            if len(medians := self.spec.array("median") or []) > 1:
                return list(range(len(medians)))
            return [self.spec.get(f"{letter}0", self.name)] * len(other or [0])
        if self.type == "histogram":
            return []
        if (cells := self.spec.array("z")) and is_array(cells[0]):
            other = cells[0] if (letter == "x") != self.spec.get("transpose", False) else cells
        start, step = self.spec.get(f"{letter}0", 0), self.spec.get(f"d{letter}", 1)
        offsets = [step * i for i in range(len(other or []))]
        if math.isfinite(number(start)) or math.isnan(first := days(start)):
            return [number(start) + offset for offset in offsets]
        return [EPOCH + timedelta(first, milliseconds=offset) for offset in offsets]

    def ruler(self, *, values: bool) -> Ruler:
        return self.rulers[self.keys[int(values != self.horizontal)]]

    def points(self) -> tuple[list[Position], list[float]]:
        across, along = "yx" if self.horizontal else "xy"
        spots = self.column(across)
        values = self.ruler(values=True).numbers(self.column(along))
        values = [v if is_given(spot) else math.nan for spot, v in zip(spots, values, strict=False)]
        return self.ruler(values=False).positions(spots[: len(values)]), values

    def color(self, *paths: str) -> str:
        """The first of these colours that is set, or the next along the figure's cycle."""
        given = (self.spec.get(path) for path in paths)
        return next((css for css in given if isinstance(css, str)), self.default_color)

    def marker_colors(self, series: Series, default: str) -> list[str]:
        """Each marker's colour. Numbers among them put the series on a colour scale."""
        given = self.spec.each("marker.color", len(series.values), default)
        if all(isinstance(css, str) for css in given):
            return given
        series.extras["shade"] = [number(value) for value in given]
        return self.shade(series, self.spec.part("marker"))

    def scale_of(self, owner: Spec, numbers: list[float], prefix: str = "c") -> style.ColorScale:
        """Its colour scale, which spans the numbers of all the traces that share it."""
        shared = self.shared.get(owner.get("coloraxis"), [])
        self.scale = style.ColorScale(owner, self.layout, [*numbers, *shared], prefix)
        return self.scale

    def shade(self, series: Series, owner: Spec, prefix: str = "c") -> list[str]:
        """Put a series on a colour scale by its shades, and return its marks' colours."""
        scale = self.scale_of(owner, series.extras["shade"], prefix)
        series.color_scale = scale.ends
        return scale.of(series.extras["shade"])

    def start(self, kind: Kind, at: list[Position], values: list[float], **fields: Any) -> Series:
        fields.setdefault("horizontal", self.horizontal)
        series = Series(kind, at, values, origin=self.origin, **fields)
        series.x_axis, series.y_axis = self.keys
        series.code_name = series.code_name or self.spec.get("name", "")
        return series

    def add(self, series: Series, colors: list[str], opacity: Any = 1.0) -> Series:
        """Finish a series, less its marks that are missing or invisible."""
        count = len(series.values)
        alphas = np.array([style.rgba(css)[3] for css in colors]) * self.spec.get("opacity", 1.0)
        alphas = np.resize(alphas, count) * np.resize(np.array(opacity, float), count)
        series = visible(series, [style.color(css) for css in colors], alphas)
        if series.values:
            self.series.append(series)
        return series

    def label(self, text: str, anchor: tuple[float, float]) -> None:
        if text.strip() and np.isfinite(anchor).all():
            css = self.spec.get("textfont.color")
            color = style.color(css) if isinstance(css, str) else ""
            note = Annotation(text, at=anchor, color=color, origin=self.origin)
            self.labels.append(Label(note, anchor, self.keys))
