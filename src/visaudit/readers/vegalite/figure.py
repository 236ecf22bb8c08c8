"""Read a chart: its panels, legends and titles."""

from dataclasses import dataclass
from typing import Any

from visaudit.chart import Annotation, Chart, Origin, Panel
from visaudit.readers import trail
from visaudit.readers.grammar.legends import interpret_plots
from visaudit.readers.origins import read_text
from visaudit.readers.picture import Label
from visaudit.readers.picture.arrangement import arrange
from visaudit.readers.vegalite import engine, scene
from visaudit.readers.vegalite.engine import Json
from visaudit.readers.vegalite.marks import Drawn
from visaudit.readers.vegalite.panel import marks_in, read_frame
from visaudit.readers.vegalite.probes import PROBE, Probes
from visaudit.readers.vegalite.scales import Scale, read_color_bar, read_legend

_HEADERS = ("row-header", "row-footer", "column-header", "column-footer")
_ALIGNED_PIXELS = 1000
"""`arrange` takes fractions of a figure of about this size."""


def _name_marks(spec: Json, shown: Origin) -> dict[str, Origin]:
    """Give each mark a name that its compiled marks start with. Returns their origins."""
    origins = {}
    styles = [part for part in spec.get("config", {}).values() if isinstance(part, dict)]
    for index, view in enumerate(engine.views(spec)):
        if mark := view.get("mark"):
            kind = mark["type"] if isinstance(mark, dict) else mark
            name = view.setdefault("name", f"view{index}")
            origins[f"{name}_"] = tuple(dict.fromkeys((*getattr(kind, "origin", ()), *shown)))
            styles += [mark] if isinstance(mark, dict) else []
    for style in styles:
        # Rounding a stack's corners wraps its bars in groups that take over their positions.
        for key in [key for key in style if key.startswith("cornerRadius")]:
            del style[key]
    return origins


@dataclass
class _Frame:
    panel: Panel
    labels: list[Label]
    corner: tuple[float, float]


class _SceneReader:
    def __init__(self, probes: Probes, origins: dict[str, Origin]) -> None:
        self.chart = Chart("altair")
        self.frames: list[_Frame] = []
        self.legends: list[tuple[Json, dict[str, Scale], list[_Frame]]] = []
        self._probes, self._origins = probes, origins
        self.origin = next(iter(origins.values()), ())

    def _scales(self, group: Json, outer: dict[str, Scale]) -> dict[str, Scale]:
        """The scales in force in a group, with the axes that it and its headers draw."""
        own = {name: Scale(scale) for name, scale in self._probes.scales.items() if not outer}
        reported: set[str] = set()
        for name, entry, ends in (probe["description"] for probe in scene.parts(group, PROBE)):
            if name not in reported:
                reported.add(name)
                own[name] = Scale(self._probes.scales[name], [], ends)
            own[name].domain.append(entry)
        scales = outer | own
        for owner in (group, *scene.parts(group, *_HEADERS)):
            for axis in scene.parts(owner, "axis"):
                scales[axis["description"]].axes.append(axis)
        return scales

    def _drawn(self, group: Json, scales: dict[str, Scale]) -> list[Drawn]:
        found: dict[str, Drawn] = {}
        for mark in marks_in(group):
            if (name := mark.get("name")) in self._probes.marks:
                if name not in found:
                    origin = next(
                        (o for key, o in self._origins.items() if key in name), self.origin
                    )
                    found[name] = Drawn(self._probes.marks[name], scales, origin, [])
                found[name].paths.append(mark.get("items", []))
        return list(found.values())

    def visit(
        self, group: Json, outer: dict[str, Scale], corner: tuple[float, float]
    ) -> list[_Frame]:
        scales = self._scales(group, outer)
        corner = corner[0] + (group.get("y") or 0), corner[1] + (group.get("x") or 0)
        frames = []
        if marks := self._drawn(group, scales):
            frames.append(_Frame(*read_frame(group, marks, self.chart.unread), corner))
            self.frames += frames
        for mark in group.get("items", []):
            if mark.get("role") == "scope" and not mark.get("name", "").endswith("pathgroup"):
                for cell in mark["items"]:
                    inner = self.visit(cell, scales, corner)
                    self._entitle(inner, [scene.title_of(cell), *_headers(group, mark, cell)])
                    frames += inner
        for title in scene.parts(group, "row-title", "column-title"):
            self.note(scene.title_of(title))
        self.note(scene.title_of(group, "title-subtitle"))
        self.legends += [(legend, scales, frames) for legend in scene.parts(group, "legend")]
        return frames

    def _entitle(self, frames: list[_Frame], titles: list[str]) -> None:
        words = ", ".join(filter(None, titles))
        if len(frames) == 1 and not frames[0].panel.title.text:
            frames[0].panel.title = read_text(words, self.origin)
        else:
            self.note(words)

    def note(self, words: str) -> None:
        if (text := read_text(words, self.origin)).text:
            self.chart.annotations.append(Annotation(text.text, origin=text.origin))

    def explain(self, legend: Json, scales: dict[str, Scale], frames: list[_Frame]) -> None:
        if bar := read_color_bar(legend, scales, self.origin):
            shaded = [f.panel for f in frames if any(s.color_scale for s in f.panel.series)]
            for panel in shaded[:1]:
                panel.axes["color"] = bar
            return
        own = [i for i, frame in enumerate(self.frames) if any(frame is f for f in frames)]
        if found := read_legend(legend, own[0] if len(own) == 1 else None, self.origin):
            self.chart.legends.append(found)


def _headers(group: Json, cells: Json, cell: Json) -> list[str]:
    """The labels of a facet's row and column."""
    found = []
    for role in _HEADERS:
        side = "y" if role.startswith("row") else "x"
        places = sorted({other.get(side) or 0 for other in cells["items"]})
        titles = [scene.title_of(header) for header in scene.parts(group, role)]
        if len(titles) == len(places):
            found.append(titles[places.index(cell.get(side) or 0)])
    return found


def read(figure: Any) -> Chart:
    notes = trail.current()
    spec = engine.specification(figure)
    origins = _name_marks(spec, notes.spans(notes.here()))
    vega = engine.compile_spec(spec)
    reader = _SceneReader(Probes(vega), origins)
    root = engine.lay_out(vega)
    notes.note(figure, "laid out", True)
    reader.visit(root, {}, (0, 0))
    chart, frames = reader.chart, reader.frames
    frames.sort(key=lambda frame: frame.corner)
    chart.title = read_text(scene.title_of(root), reader.origin)
    chart.panels = [frame.panel for frame in frames]
    corners = [
        (top / _ALIGNED_PIXELS, left / _ALIGNED_PIXELS) for top, left in (f.corner for f in frames)
    ]
    arrange(chart.panels, corners)
    for legend in reader.legends:
        reader.explain(*legend)
    chart.unread = list(dict.fromkeys(chart.unread))
    return interpret_plots(chart, [frame.labels for frame in frames])
