"""Catch figures as they are saved or shown."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib._pylab_helpers import Gcf
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from visaudit.readers import trail
from visaudit.readers.depth import Depth
from visaudit.readers.library import Picture, Watcher, write_placeholder
from visaudit.readers.matplotlib.shortcuts import without_layout

IMAGE_DPI = 100
LONGEST_SIDE = 2000

_savefig = Figure.savefig


def open_figures() -> list[Figure]:
    return [manager.canvas.figure for manager in Gcf.get_all_fig_managers()]


def draw(figure: Figure, depth: Depth) -> Picture:
    # A fixed aspect widens the limits when drawn, and the figure may yet be read again.
    views = [(ax, ax.viewLim.get_points().copy()) for ax in figure.axes]
    # Nor may our drawing start an animation or wake a widget.
    with figure.canvas.callbacks.blocked(signal="draw_event"):
        picture = _draw(figure, depth)
    for ax, corners in views:
        ax.viewLim.set_points(corners)
    return picture


def _draw(figure: Figure, depth: Depth) -> Picture:
    if depth is Depth.DRAW:
        with without_layout(figure):
            figure.draw_without_rendering()
        return Picture()
    png = io.BytesIO()
    dpi = min(IMAGE_DPI, LONGEST_SIDE / max(figure.get_size_inches()))
    _savefig(figure, png, format="png", dpi=dpi, bbox_inches="tight", metadata={"Software": None})
    return Picture(png.getvalue())


def _write(figure: Figure, target: Any, image_format: str | None) -> None:
    if image_format is None and isinstance(target, str | os.PathLike):
        if not Path(target).suffix:
            target = f"{os.fspath(target)}.{mpl.rcParams['savefig.format']}"
        image_format = Path(target).suffix[1:]
    if image_format and image_format.lower() not in figure.canvas.get_supported_filetypes():
        raise ValueError(f"Format {image_format!r} is not supported")
    if not hasattr(target, "savefig"):  # PdfPages keeps its own file.
        write_placeholder(target)


def catch_output(watcher: Callable[[], Watcher]) -> None:
    def show(figure: Figure) -> None:
        watcher().show(sys.modules[__package__], figure)

    def save(savefig: Callable[..., None], figure: Figure, /, fname: Any, **options: Any) -> None:
        show(figure)
        if isinstance(fname, io.BytesIO | io.StringIO):  # The script means to use the bytes.
            savefig(figure, fname, **options)
        else:
            _write(figure, fname, options.get("format"))

    def show_all(*_: object, **__: object) -> None:
        for figure in open_figures():
            show(figure)

    trail.around(Figure, "savefig", save)
    trail.around(Figure, "show", lambda _, figure, *args, **kwargs: show(figure))
    trail.around(plt, "show", show_all)
    trail.around(FigureCanvasAgg, "draw_idle", lambda *args, **kwargs: None)
