"""Read a figure's plots: their panels, legends and titles."""

import warnings
from typing import Any

import numpy as np
from msgspec.structs import replace

from visaudit.chart import Annotation, Chart, Origin, Panel, Text
from visaudit.readers import trail
from visaudit.readers.grammar import Layer, read_panel
from visaudit.readers.grammar.legends import interpret_plots
from visaudit.readers.matplotlib import texts
from visaudit.readers.origins import origin_of, read_text
from visaudit.readers.picture import Label
from visaudit.readers.picture.arrangement import arrange
from visaudit.readers.plotnine import scales, style
from visaudit.readers.plotnine.geoms import READERS, Rows
from visaudit.readers.plotnine.hooks import UNMAPPED, Drawing, artists_of, drawings

_ROW_BY_ROW = ("stat_identity", "stat_count")


def _tables(drawing: Drawing) -> list[Any]:
    """Each layer's rows, with those that a scale's limits cut off: they keep their values."""
    tables = [layer.data for layer in drawing.plot.layers]
    if (whole := drawing.unbuilt) is None:
        return tables
    if not trail.current().recall(whole, "built"):
        for scale in whole.scales:
            if {"x", "y"} & set(scale.aesthetics):
                scale.oob = lambda coordinates, _: coordinates.astype(float)
        with warnings.catch_warnings(action="ignore"):
            whole._build()
        trail.current().note(whole, "built", True)
    return [
        layer.data if len(table) and type(layer.stat).__name__ in _ROW_BY_ROW else table
        for table, layer in zip(tables, whole.layers, strict=True)
    ]


def _flipped(layer: Layer) -> Layer:
    glyphs = [replace(g, x=g.y, y=g.x, x0=g.y0, y0=g.x0) for g in layer.glyphs]
    return replace(layer, glyphs=glyphs, horizontal=not layer.horizontal)


class _PlotReader:
    def __init__(self, drawing: Drawing, chart: Chart) -> None:
        self.plot, self.chart, self._tables = drawing.plot, chart, _tables(drawing)
        self._flip = type(self.plot.coordinates).__name__ == "coord_flip"
        self._origins = [self._origin(layer) for layer in self.plot.layers]
        self.origin = self._origins[0]

    def _origin(self, layer: Any) -> Origin:
        """The geom's or stat's call, then those that made and showed the plot."""
        notes = trail.current()
        made = "from_stat" in notes.via(layer.geom._kwargs)
        own = notes.origin((layer.geom._stat if made else layer.geom)._kwargs)
        outer = notes.origin(self.plot._build_objs), notes.spans(notes.here())
        return tuple(dict.fromkeys(span for part in (own, *outer) for span in part))

    def text(self, target: str) -> Text:
        """One of the figure's texts, as the theme and the script have left it."""
        shown = getattr(self.plot.theme.targets, target)
        words = texts.read_text(shown).text if shown else ""
        return read_text(words, self.origin)

    def _name_groups(self, rows: Rows) -> None:
        """Give the rows what their colours stand for: a number, or the name of a group."""
        for aesthetic in ("color", "fill"):
            scale = self.plot.scales.get_scales(aesthetic)
            given = rows.table.get(UNMAPPED + aesthetic)
            if scale is None or given is None or aesthetic in rows.geom.aes_params:
                continue
            if "identity" in type(scale).__name__:
                continue
            if hasattr(scale, "_trans"):
                rows.color_scale = scales.color_scale(scale)
                for look, shade in zip(rows.looks, scales.numbers(scale, given), strict=True):
                    look.shade = float(shade) if np.isfinite(shade) else None
            else:
                for look, name in zip(rows.looks, given, strict=True):
                    look.name = str(name)

    def _measure_bubbles(self, rows: Rows) -> None:
        """A bubble's size is the number that its legend gives it."""
        scale, given = self.plot.scales.get_scales("size"), rows.table.get(UNMAPPED + "size")
        if hasattr(scale, "_trans") and given is not None and "size" not in rows.geom.aes_params:
            for look, size in zip(rows.looks, scales.numbers(scale, given), strict=True):
                look.size = float(size)

    def _layers(self, number: int, views: dict[str, Any]) -> list[Layer]:
        found = []
        for layer, table, origin in zip(self.plot.layers, self._tables, self._origins, strict=True):
            table = table[table["PANEL"] == number] if len(table) else table
            if not len(table):
                continue
            if read := READERS.get(style.family(layer.geom)):
                self._name_groups(rows := Rows(layer, table, views, origin))
                self._measure_bubbles(rows)
                found += read(rows)
            else:
                self.chart.unread.append(type(layer.geom).__name__)
        return list(map(_flipped, found)) if self._flip else found

    def _strips(self, index: int) -> str:
        """A facet's labels. In a grid, each serves a whole row or column."""
        facet, place = self.plot.facet, self.plot.layout.get_details()[index]

        def serves(strip: Any) -> bool:
            side = "col" if strip.position == "top" else "row"
            in_line = getattr(strip.layout_info, side) == getattr(place, side)
            in_grid = type(facet).__name__ == "facet_grid"
            return bool(in_line if in_grid else strip.layout_info.panel_index == index)

        return ", ".join(strip.label_info.text() for strip in facet.strips if serves(strip))

    def panels(self) -> list[tuple[Any, Panel, list[Label]]]:
        plot, found = self.plot, []
        sides = dict(zip("xy", "yx" if self._flip else "xy", strict=True))
        for index, (ax, view) in enumerate(zip(plot.axs, plot.layout.panel_params, strict=False)):
            views = {letter: getattr(view, side) for letter, side in sides.items()}
            rulers = {
                side: scales.read_ruler(views[c], c, plot, self.text(f"axis_title_{side}"), side)
                for c, side in sorted(sides.items(), key=lambda pair: pair[1])
            }
            panel, labels = read_panel(self._layers(index + 1, views), rulers, origin_of)
            panel.title = read_text(self._strips(index), self.origin)
            found.append((ax, panel, labels))
        return found

    def explain(self, panels: list[Panel], home: int | None) -> None:
        for guide in trail.current().recall(self.plot.guides, "shown", []):
            if hasattr(guide, "bar"):
                scale = self.plot.scales.get_scales(guide.key.columns[0])
                panels[0].axes["color"] = scales.read_color_bar(guide, scale, self.origin)
            elif legend := scales.read_legend(guide, home, self.origin):
                self.chart.legends.append(legend)


def _read_additions(chart: Chart, figure: Any, known: set[int]) -> None:
    """What the script drew on the figure with Matplotlib afterwards."""
    for artist in artists_of(figure):
        if id(artist) in known or not artist.get_visible():
            continue
        if not hasattr(artist, "get_text"):
            chart.unread.append(f"{type(artist).__name__} added to a plotnine figure")
        elif artist is figure._suptitle and not chart.title.text:
            chart.title = texts.read_text(artist)
        elif texts.read_text(artist).text:
            chart.annotations.append(texts.plain_note(artist))


def read(figure: Any) -> Chart:
    chart, labels, corners = Chart("plotnine"), [], []
    plots = drawings(figure)
    for drawing in plots:
        reader = _PlotReader(drawing, chart)
        axes, panels, notes = map(list, zip(*reader.panels(), strict=True))
        reader.explain(panels, len(chart.panels) if len(panels) == 1 else None)
        captions = [reader.text(f"plot_{part}") for part in ("title", "subtitle", "caption", "tag")]
        if len(plots) == 1:
            chart.title = captions.pop(0)
        elif len(panels) == 1:
            panels[0].title = captions.pop(0)
        chart.annotations += [Annotation(c.text, origin=c.origin) for c in captions if c.text]
        chart.panels += panels
        labels += notes
        corners += [(1 - box.y1, box.x0) for box in (ax.get_position(original=True) for ax in axes)]
    arrange(chart.panels, corners)
    _read_additions(chart, figure, plots[-1].artists)
    return interpret_plots(chart, labels)
