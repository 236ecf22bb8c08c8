"""Read a figure: its panels, legends, colour bars and title."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase
from matplotlib.legend import Legend
from matplotlib.text import Text
from msgspec.structs import replace

from visaudit.chart import Axis, Chart, Kind, Panel, Series
from visaudit.readers.matplotlib.legends import read_legend
from visaudit.readers.matplotlib.marks.pasted import read_pasted
from visaudit.readers.matplotlib.panel import PanelReader
from visaudit.readers.matplotlib.texts import plain_note, read_text
from visaudit.readers.picture import interpret
from visaudit.readers.picture.arrangement import arrange


def _all_axes(figure: Figure) -> list[Axes]:
    found = list(figure.axes)
    for ax in found:
        found += [child for child in ax.child_axes if isinstance(child, Axes)]
    return [ax for ax in found if ax.get_visible()]


def _all_figures(figure: Any) -> list[FigureBase]:
    return [figure, *(inner for part in figure.subfigs for inner in _all_figures(part))]


def _twins(axes: list[Axes]) -> list[list[Axes]]:
    groups: list[list[Axes]] = []
    for ax in axes:
        twinned = ax._twinned_axes  # type: ignore[attr-defined]
        group = next((group for group in groups if twinned.joined(group[0], ax)), None)
        if group is None:
            groups.append(group := [])
        group.append(ax)
    # The first y axis is the one on the left, whichever was made first.
    return [sorted(g, key=lambda ax: str(ax.yaxis.get_label_position()) == "right") for g in groups]


def _corner(ax: Axes) -> tuple[float, float]:
    """An Axes' distance from the figure's top and left, as it is before any layout."""
    cell = ax.get_subplotspec()
    if cell is None:
        box = ax.get_position(original=True)
        return 1 - box.y1, box.x0
    top = left = 0.0
    while cell is not None:
        grid: Any = cell.get_gridspec()
        rows, columns = grid.get_geometry()
        cell_of_grid = getattr(grid, "_subplot_spec", None)
        # A colour bar wraps its Axes in a grid of its own, which says nothing of the arrangement.
        if not (cell_of_grid and ax._colorbars):  # type: ignore[attr-defined]
            top, left = (cell.rowspan.start + top) / rows, (cell.colspan.start + left) / columns
        cell = cell_of_grid or (
            getattr(ax.figure, "_subplotspec", None) if grid.figure is ax.figure else None
        )
    return top, left


def _add_color_bar(colorbar: Any, panels: list[tuple[list[Axes], Panel]]) -> None:
    ax = colorbar.ax
    home = getattr(colorbar.mappable, "axes", None)
    parents = [home] if home else getattr(ax, "_colorbar_info", {}).get("parents", [])
    panel = next((p for layers, p in panels if set(layers) & set(parents)), panels[0][1])
    texts = (read_text(text) for text in (ax.yaxis.label, ax.xaxis.label, ax.title))
    label = max(texts, key=lambda text: bool(text.text))
    limits = float(colorbar.vmin), float(colorbar.vmax)
    scale = "log" if "Log" in type(colorbar.norm).__name__ else "linear"
    panel.axes["color"] = Axis(label, scale, limits)


def _read_figure_texts(chart: Chart, figure: Any) -> None:
    shared = {"x": figure._supxlabel, "y": figure._supylabel}
    boxes = [artist for artist in figure.artists if not isinstance(artist, Legend)]
    for text in [*figure.texts, *(text for box in boxes for text in box.findobj(Text))]:
        words = read_text(text)
        key = next((key for key, label in shared.items() if label is text), None)
        bare = [p.axes[key] for p in chart.panels if key in p.axes and not p.axes[key].label.text]
        if text is figure._suptitle and not chart.title.text:
            chart.title = words
        elif bare:
            for axis in bare:
                axis.label = words
        elif words.text:
            chart.annotations.append(
                plain_note(text, text.get_position() if text in figure.texts else None)
            )


def read(figure: Figure) -> Chart:
    chart = Chart("matplotlib")
    axes = _all_axes(figure)
    bars = [ax._colorbar for ax in axes if hasattr(ax, "_colorbar")]
    flat = [ax for ax in axes if not hasattr(ax, "_colorbar")]
    readers: list[tuple[list[Axes], PanelReader]] = []
    legends: list[tuple[Any, int | None]] = []
    for layers in sorted(_twins(flat), key=lambda layers: _corner(layers[0])):
        reader = PanelReader(layers)
        chart.unread += reader.unread
        is_panel = bool(reader.panel.series) or layers[0].axison
        legends += [
            (legend, len(readers) if reader.panel.series else None) for legend in reader.legends
        ]
        if is_panel:
            readers.append((layers, reader))
        else:
            chart.annotations += [label.annotation for label in reader.labels]
    chart.panels = [reader.panel for _, reader in readers]
    arrange(chart.panels, [_corner(layers[0]) for layers, _ in readers])
    for colorbar in bars if readers else []:
        _add_color_bar(colorbar, [(layers, reader.panel) for layers, reader in readers])
    labels, pasted = [reader.labels for _, reader in readers], list[Series]()
    for part in _all_figures(figure):
        _read_figure_texts(chart, part)
        legends += [
            (legend, None)
            for legend in [*part.legends, *part.artists]
            if isinstance(legend, Legend)
        ]
        pasted += read_pasted(part, chart.unread if chart.panels else [])
    if chart.panels:
        chart.panels[0].series += [replace(series, role="guide") for series in pasted]
    elif pictures := [series for series in pasted if series.kind is Kind.IMAGE]:
        chart.panels, labels = [Panel(pictures)], [[]]
    chart.legends = [found for legend, home in legends if (found := read_legend(legend, home))]
    return interpret(chart, labels)
