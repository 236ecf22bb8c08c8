"""Turn a scene's marks into layers of glyphs."""

from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from typing import Any

from msgspec.structs import replace

from visaudit.chart import Origin
from visaudit.readers.grammar import Glyph, Layer, Shape
from visaudit.readers.vegalite import scene
from visaudit.readers.vegalite.engine import Json
from visaudit.readers.vegalite.probes import Mark
from visaudit.readers.vegalite.scales import Scale

_GROUPING = ("fill", "stroke", "shape", "strokeDash", "lane")
_RISERS = {"step": "mid", "step-before": "pre", "step-after": "post"}
_PARTS_OF_OTHERS = ("boxplot-median", "boxplot-ticks", "errorbar-ticks", "errorband-borders")


@dataclass
class Drawn:
    """All that one mark of the specification draws in a panel."""

    mark: Mark
    scales: dict[str, Scale]
    origin: Origin
    paths: list[list[Json]]

    @property
    def type(self) -> str:
        return str(self.mark.definition["type"])

    def has_style(self, *names: str) -> bool:
        return any(name in self.mark.definition.get("style", []) for name in names)

    def scale(self, *channels: str) -> Scale | None:
        found = (self.mark.channels[name] for name in channels if name in self.mark.channels)
        return next((self.scales.get(reference.scale) for reference in found), None)

    def field(self, channel: str) -> str:
        return self.mark.channels[channel].field if channel in self.mark.channels else ""

    def notes(self, item: Json) -> dict[str, Any]:
        return dict(zip(self.mark.notes, item.get("description") or [], strict=False))

    @cached_property
    def _shaded(self) -> tuple[str, Scale] | None:
        scales = ((name, self.scale(name)) for name in ("fill", "stroke"))
        return next(((name, s) for name, s in scales if s and s.kind != "category"), None)

    @property
    def color_scale(self) -> list[str]:
        ends = self._shaded[1].ends if self._shaded else []
        return [scene.paint({"fill": end})[0] for end in ends]

    @cached_property
    def _grouping(self) -> list[str]:
        """The channels that sort rows into groups, one for each field."""
        named = [c for c in _GROUPING if (s := self.scale(c)) and s.kind == "category"]
        by_field = {self.field(name): name for name in named}
        return list(by_field.values()) or [name for name in self.mark.notes if name == "lane"]

    def glyph(self, item: Json, path: int = 0) -> Glyph:
        notes = self.notes(item)
        color, opacity = scene.paint(item, stroked=self.type in ("line", "rule"))
        glyph = Glyph(color=color, opacity=opacity, path=path, text=scene.words(item))
        glyph.name = ", ".join(scene.name_of(notes.get(name)) for name in self._grouping)
        for letter in "xy":
            start, end = (self._coordinate(notes, name) for name in (f"{letter}2", letter))
            if start is not None and (end is None or self._runs_forward(letter)):
                start, end = end, start
            setattr(glyph, f"{letter}0", start)
            setattr(glyph, letter, end)
        if self._shaded and isfinite(shade := self._shaded[1].coordinate(notes[self._shaded[0]])):
            glyph.shade = shade
        if self.type == "symbol":
            glyph.marker, glyph.size = scene.marker(item), float(item.get("size") or 0)
            glyph.opacity *= bool(glyph.size)
            if self._is_continuous("size") and self.field("size"):
                glyph.size = float(notes["size"] or 0)
        elif self.type in ("line", "rule"):
            glyph.dash = scene.dash(item)
        return glyph

    def _coordinate(self, notes: dict[str, Any], channel: str) -> float | None:
        scale = self.scale(channel)
        return scale.coordinate(notes.get(channel)) if scale else None

    def _runs_forward(self, letter: str) -> bool:
        """Whether a script's own range goes from x to x2. Stacks and baselines start at x2."""
        return bool(self.field(f"{letter}2")) and not self._is_stacked(letter)

    def _is_stacked(self, letter: str) -> bool:
        stacks = (
            [name.replace("\\", "") for name in step["as"]]
            for step in self.mark.transforms
            if step["type"] == "stack"
        )
        return [self.field(f"{letter}2"), self.field(letter)] in stacks

    def _is_binned(self, letter: str) -> bool:
        scale = self.scale(letter)
        return bool(scale and "bins" in scale.definition and self.field(f"{letter}2"))

    def _is_continuous(self, letter: str) -> bool:
        scale = self.scale(letter)
        return scale is not None and scale.kind != "category"

    def _value_letter(self) -> str:
        """The axis along which a bar or area grows, if the specification tells."""
        update = self.mark.definition["encode"]["update"]
        ranged = [c for c in "yx" if f"{c}2" in update and self._is_continuous(c)]
        grown = [c for c in ranged if self._is_stacked(c) or not self.field(f"{c}2")]
        free = [c for c in ranged if not self._is_binned(c)]
        return (grown or (free if len(free) == 1 else [""]))[0]

    def _rectangles(self, glyphs: list[Glyph]) -> tuple[Shape, bool]:
        """What they stand for, and whether they lie on their sides."""
        letter = self._value_letter()
        horizontal, other = letter == "x", "y" if letter == "x" else "x"
        across = self.scale(other)
        if not letter:
            gridded = not any(self._is_continuous(c) and not self._is_binned(c) for c in "xy")
            return "cell" if gridded else "block", False
        if self._is_binned(other):
            return "bin", horizontal
        if across and across.kind == "date":
            for glyph in glyphs:  # A month's bar spans the month, and stands for its first day.
                setattr(glyph, other, glyph.across(horizontal)[0])
                setattr(glyph, f"{other}0", None)
            return "bar", horizontal
        spanning = self.has_style("rect") and not across
        ranged = self._is_continuous(other) and self.field(f"{other}2")
        return "block" if spanning or ranged else "bar", horizontal

    def _violins(self) -> list[Glyph]:
        bodies = []
        rows: list[tuple[Any, ...]] = []
        for item in (item for path in self.paths for item in path):
            rows = rows or list(zip(*self.notes(item)["rows"] or [], strict=True))
        for first, *_ in filter(None, self.paths):
            notes = self.notes(first)
            samples = [float(v) for v, *group in rows if group == notes["group"] and v is not None]
            body = replace(self.glyph(first), x=None, y=None, x0=None, y0=None, samples=samples)
            bodies.append(body)
        return bodies

    def _is_violin(self, glyphs: list[Glyph], horizontal: bool) -> bool:
        """A density that is mirrored about a line."""
        middles = [sum(glyph.along(horizontal)) for glyph in glyphs]
        mirrored = bool(middles) and max(middles) - min(middles) <= 1e-6 * abs(max(middles))
        return "rows" in self.mark.notes and mirrored

    def layer(self, axes: tuple[str, str]) -> Layer | None:
        """None for a mark that we can't read."""
        glyphs = [self.glyph(item, i) for i, path in enumerate(self.paths) for item in path]
        layer = Layer("point", glyphs, self.origin, axes=axes, color_scale=self.color_scale)
        update = self.mark.definition["encode"]["update"]
        layer.riser = _RISERS.get(update.get("interpolate", {}).get("value"), "")
        if self.has_style(*_PARTS_OF_OTHERS):
            layer.glyphs = []
        elif self.has_style("tick"):
            for glyph in glyphs:
                glyph.marker = "line-ns" if "xc" in update else "line-ew"
        elif self.type == "rect":
            layer.shape, layer.horizontal = self._rectangles(glyphs)
            layer.dodged = "lane" in self.mark.notes
        elif self.type in ("line", "trail"):
            layer.shape = "step" if layer.riser else "line"
        elif self.type == "area":
            layer.shape = "area"
            layer.horizontal = update.get("orient", {}).get("value") == "horizontal"
            if self._is_violin(glyphs, layer.horizontal):
                layer.shape, layer.horizontal = "violin", not layer.horizontal
                layer.glyphs = self._violins()
        elif self.type in ("rule", "text"):
            stroke: Shape = "error" if self.has_style("errorbar-rule") else "rule"
            layer.shape = "text" if self.type == "text" else stroke
        elif self.type != "symbol":
            return None
        if any(step["type"] in ("regression", "loess") for step in self.mark.transforms):
            layer.role = "fit"
        return layer
