"""A scene's scales, and the axes and legends that explain them."""

from dataclasses import dataclass, field
from functools import cached_property
from math import isfinite, nan
from typing import Any

from visaudit.chart import Axis, Legend, LegendEntry, Origin
from visaudit.readers.grammar import Ruler
from visaudit.readers.origins import origin_of, read_text
from visaudit.readers.picture.cover import FAINTEST
from visaudit.readers.vegalite import scene
from visaudit.readers.vegalite.engine import Json
from visaudit.readers.vegalite.probes import DISCRETE

DAY = 86_400_000
_KINDS = dict.fromkeys(DISCRETE, "category") | {"time": "date", "utc": "date"}
_LEGEND_KEYS = ("fill", "stroke", "shape", "strokeDash")


@dataclass
class Scale:
    definition: Json
    domain: list[Any] = field(default_factory=list)
    ends: list[Any] = field(default_factory=list)
    """What it makes of its low, middle and high numbers."""
    axes: list[Json] = field(default_factory=list)

    @cached_property
    def kind(self) -> str:
        name = self.definition.get("type", "linear")
        return str(_KINDS.get(name, name))

    @cached_property
    def _places(self) -> dict[Any, float]:
        return {scene.plain_value(value): float(i) for i, value in enumerate(self.domain)}

    def coordinate(self, value: Any) -> float:
        value = scene.plain_value(value)
        if self.kind == "category":
            return self._places.get(value, nan)
        try:
            return float(value) / (DAY if self.kind == "date" else 1)
        except (TypeError, ValueError):
            return nan

    @property
    def limits(self) -> tuple[float, float] | None:
        if self.kind == "category":
            return -0.5, len(self.domain) - 0.5
        ends = [self.coordinate(end) for end in self.domain]
        known = ends and all(map(isfinite, ends)) and min(ends) < max(ends)
        return (min(ends), max(ends)) if known and (self.kind != "log" or min(ends) > 0) else None

    def _is_reversed(self, letter: str) -> bool:
        if self.kind == "category":
            return bool(self.definition.get("reverse")) != (letter == "y")
        start, *_, end = (place or 0 for place in self.ends or [0, 0])
        falling = len(self.domain) > 1 and self.coordinate(self.domain[0]) > self.coordinate(
            self.domain[-1]
        )
        return bool(start != end and (start > end) != (letter == "y")) != falling

    def _limits_origin(self, otherwise: Origin) -> Origin | None:
        """Where the script set the domain, or None if it didn't."""
        domain = self.definition.get("domain")
        given = [self.definition[k] for k in ("domainMin", "domainMax") if k in self.definition]
        if isinstance(domain, list):
            # Vega-Lite itself gives shares their range.
            found = origin_of(" ".join(map(str, domain)))
            return found or (None if domain == [0, 1] and not given else otherwise)
        if isinstance(domain, dict) and "datetime(" in str(domain):
            return otherwise
        return (origin_of(given[0]) or otherwise) if given else None

    def ruler(self, letter: str, origin: Origin) -> Ruler:
        """`origin` is that of the marks, whose fields give an axis its title by default."""
        labels = [label for axis in self.axes for label in scene.parts(axis, "axis-label")]
        ticks = {self.coordinate(label["description"][0]): scene.words(label) for label in labels}
        titles = [title for axis in self.axes for title in scene.parts(axis, "axis-title")]
        shown = (scene.words(title) for title in titles if scene.paint(title)[1] >= FAINTEST)
        axis = Axis(read_text(next(shown, ""), origin), self.kind, self.limits)
        axis.reversed, axis.labelled = self._is_reversed(letter), bool(labels)
        if self.kind == "category":
            axis.categories = [
                ticks.get(i) or scene.name_of(value) for i, value in enumerate(self.domain)
            ]
        elif (found := self._limits_origin(origin)) is not None:
            axis.fixed, axis.limits_origin = True, found
        return Ruler(axis, {at: text for at, text in ticks.items() if isfinite(at)})


def _title(legend: Json) -> str:
    return " ".join(map(scene.words, scene.parts(legend, "legend-title")))


def read_color_bar(legend: Json, scales: dict[str, Scale], origin: Origin) -> Axis | None:
    keys = dict(legend.get("description") or [])
    scale = scales.get(keys.get("fill") or keys.get("stroke") or "")
    if scale is None or scale.kind == "category":
        return None
    return Axis(
        read_text(_title(legend), origin), "log" if scale.kind == "log" else "linear", scale.limits
    )


def read_legend(legend: Json, panel: int | None, origin: Origin) -> Legend | None:
    """A key to sizes or opacities is left out: like ticks, its entries follow from the values."""
    if not any(key in _LEGEND_KEYS for key, _ in legend.get("description") or []):
        return None
    entries = []
    symbols, labels = (scene.nested(legend, f"legend-{part}") for part in ("symbol", "label"))
    for symbol, label in zip(symbols, labels, strict=False):
        color, opacity = scene.paint(symbol)
        entry = LegendEntry(scene.words(label), color, scene.marker(symbol), scene.dash(symbol))
        entry.opacity, entry.swatch = opacity, "marker" if opacity >= FAINTEST else "none"
        entries += [entry] if entry.text.strip() else []
    return Legend(entries, _title(legend), panel, origin) if entries else None
