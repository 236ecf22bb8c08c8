"""Read the traces that share a subplot into one panel."""

import re
from typing import Any

import numpy as np

from visaudit.chart import Annotation, Axis, Kind, Panel, Series
from visaudit.chart.extent import extent, view
from visaudit.readers.picture import Label
from visaudit.readers.picture.cover import visible
from visaudit.readers.picture.fits import demote_shapes
from visaudit.readers.plotly import style
from visaudit.readers.plotly.frames import PLAIN
from visaudit.readers.plotly.hooks import origin_of
from visaudit.readers.plotly.marks import READERS
from visaudit.readers.plotly.ruler import Ruler, read_text
from visaudit.readers.plotly.spec import Spec, number
from visaudit.readers.plotly.trace import Trace


def axis_settings(layout: Spec, reference: str) -> Spec:
    """The settings of the axis that traces call `x`, `y2` and so on."""
    letter = reference[0]
    settings = layout.part(f"{letter}axis{reference[1:]}", f"{letter}axis")
    shared = {"autotypenumbers": layout.get("autotypenumbers")}
    if (leader := settings.get("matches")) and leader != reference:
        led = layout.part(f"{leader[0]}axis{leader[1:]}")
        shared |= {key: led.get(key) for key in ("range", "type", "autorange")}
    return settings.with_(**{key: v for key, v in shared.items() if settings.get(key) is None})


def references(trace: Trace) -> tuple[str, str]:
    return trace.spec.get("xaxis", "x"), trace.spec.get("yaxis", "y")


class PanelReader:
    def __init__(self, traces: list[Trace], home: tuple[str, str]) -> None:
        """`home` names the axes that any others overlay."""
        self.traces = traces
        self.frame = traces[0].frame
        self.panel = Panel(polar=traces[0].polar, projection=self.frame.projection)
        self._keys: dict[str, str] = {}
        self._rulers: dict[str, Ruler] = {}
        if self.frame.axes:
            self._make_rulers(home)
        for types, read in READERS.items():
            read(family := [trace for trace in traces if trace.type in types])
            self.panel.series += [series for trace in family for series in trace.series]
        demote_shapes(self.panel.series)
        self.labels = [label for trace in traces for label in trace.labels]
        self._read_axes()

    def _make_rulers(self, home: tuple[str, str]) -> None:
        layout = self.traces[0].layout
        used = [*home, *(name for trace in self.traces for name in references(trace))]
        used += [
            name[0] + name[5:]
            for name in layout.keys()  # noqa: SIM118
            if name[1:5] == "axis" and layout.get(f"{name}.overlaying") in home
        ]
        # The first y axis is the one on the left, whichever overlays the other.
        used.sort(key=lambda name: axis_settings(layout, name).get("side") == "right")
        for reference in dict.fromkeys(used):
            letter = reference[0]
            twins = sum(key.startswith(letter) for key in self._rulers)
            key = self._keys[reference] = f"{letter}{twins + 1}" if twins else letter
            settings = axis_settings(layout, reference)
            if self.frame is not PLAIN:
                settings = self.traces[0].subplot.part(self.frame.axes[letter == "y"])
                settings = settings.with_(autotypenumbers=layout.get("autotypenumbers"))
            users = [trace for trace in self.traces if reference in references(trace)]
            # An axis that holds only the widths of funnels is hidden unless asked for.
            if users and all(t.type == "funnel" and t.horizontal == (letter == "x") for t in users):
                settings = settings.with_(visible=settings.get("visible", False))
            self._rulers[key] = Ruler(settings, [trace.column(letter) for trace in users])
        for trace in self.traces:
            x, y = references(trace)
            trace.rulers, trace.keys = self._rulers, (self._keys[x], self._keys[y])

    def _read_axes(self) -> None:
        panel = self.panel
        for key, ruler in self._rulers.items():
            placed = [series for series in panel.series if series.position_axis == key]
            ruler.sort_by_totals([m for s in placed for m in zip(s.at, s.values, strict=True)])
            top_down = any(series.kind is Kind.FUNNEL and series.horizontal for series in placed)
            panel.axes[key] = ruler.axis()
            panel.axes[key] = ruler.axis(extent(panel, key), top_down)
        for name in self.frame.axes[2:]:
            panel.axes["z"] = Axis(read_text(self.traces[0].subplot.get(f"{name}.title.text")))
        for trace in self.traces:
            if trace.scale and trace.scale.shown:
                label = read_text(trace.scale.settings.get("colorbar.title.text"))
                panel.axes["color"] = Axis(label, limits=trace.scale.limits)

    def owns(self, item: Spec) -> bool:
        """Whether a shape or annotation is placed on this panel's axes."""
        names = [item.get(f"{letter}ref", letter).split()[0] for letter in "xy"]
        placed = [name for name in names if name != "paper"]
        return bool(placed) and self.frame is PLAIN and all(name in self._keys for name in placed)

    def _place(self, item: Spec, letter: str, value: Any, logged: bool) -> tuple[str, float, bool]:
        """The axis, the coordinate on it, and whether it was given in the data's units."""
        reference = item.get(f"{letter}ref", letter)
        key = self._keys.get(reference.split()[0], letter)
        if reference in self._keys:
            ruler = self._rulers[key]
            return key, ruler.layout_number(value) if logged else ruler.numbers([value])[0], True
        low, high = view(self.panel, key) or (0.0, 1.0)
        return key, low + number(value) * (high - low), False

    def add_annotation(self, item: Spec) -> None:
        (x_key, x, x_data), (y_key, y, y_data) = (
            self._place(item, letter, item.get(letter, 0.5), logged=True) for letter in "xy"
        )
        if np.isfinite([x, y]).all():
            note = annotation(item)
            note.at = x, y
            self.labels.append(Label(note, (x, y) if x_data or y_data else None, (x_key, y_key)))

    def _add_path(self, item: Spec, path: str) -> None:
        corners = re.findall(r"([^\s,A-Z]+)[\s,]+([^\s,A-Z]+)", path)
        x, y = (
            [self._place(item, c, p[i], logged=False)[1] for p in corners]
            for i, c in enumerate("xy")
        )
        css = item.get("fillcolor") or item.get("line.color", "#444444")
        shape = Series(Kind.SHAPE, list(x), y, role="guide")
        self.panel.series.append(visible(shape, [style.color(css)], item.get("opacity", 1)))

    def add_shape(self, item: Spec) -> None:
        (x_key, x0, x_data), (_, x1, _), (y_key, y0, _), (_, y1, _) = (
            self._place(item, key[0], item.get(key), logged=False)
            for key in ("x0", "x1", "y0", "y1")
        )
        if not item.get("visible", True):
            return
        if path := item.get("path"):
            self._add_path(item, path)
        if not np.isfinite([x0, x1, y0, y1]).all():
            return
        is_line = item.get("type") == "line"
        upright = x0 == x1 if is_line else x_data and item.get("yref", "y") not in self._keys
        at, values = ([y0, y1], [x0, x1]) if upright else ([x0, x1], [y0, y1])
        series = Series(Kind.LINE, list(at), values, role="guide", horizontal=upright)
        series.x_axis, series.y_axis, series.code_name = x_key, y_key, item.get("name", "")
        css = item.get("line.color", "#444444")
        if is_line:
            series.dash = style.dash(item.get("line.dash"))
        else:
            series.kind, css = Kind.BAND, item.get("fillcolor", css)
            series.base, series.values = [min(values)] * 2, [abs(values[1] - values[0])] * 2
        series.color, series.opacity = style.color(css), style.rgba(css)[3] * item.get("opacity", 1)
        self.panel.series.append(series)
        if words := item.get("label.text"):
            self.labels.append(Label(Annotation(words, origin=origin_of(words))))


def annotation(item: Spec) -> Annotation:
    words = read_text(item.get("text"))
    css = item.get("font.color")
    note = Annotation(words.text, color=style.color(css) if css else "", origin=words.origin)
    if all(
        "paper" in item.get(f"{letter}ref", "paper") or "domain" in item.get(f"{letter}ref")
        for letter in "xy"
    ):
        place = number(item.get("x", 0.5)), number(item.get("y", 0.5))
        note.fraction = place if np.isfinite(place).all() else None
    return note
