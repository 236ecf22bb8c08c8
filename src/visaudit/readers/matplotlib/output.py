"""Catch figures as they are saved or shown, and skip the layout that reading doesn't need."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib._pylab_helpers import Gcf
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from visaudit.readers import trail
from visaudit.readers.depth import Depth
from visaudit.readers.library import Picture, Watcher, write_placeholder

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
        engine = figure.get_layout_engine()
        figure._layout_engine = None  # type: ignore[attr-defined]
        try:
            figure.draw_without_rendering()
        finally:
            figure._layout_engine = engine  # type: ignore[attr-defined]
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


def unless_pictured(watcher: Callable[[], Watcher]) -> Callable[..., Any]:
    """A hook that skips a function that only moves things about."""

    def hook(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        return original(*args, **kwargs) if watcher().depth is Depth.IMAGE else None

    return hook


def _without_new_ticks(watcher: Callable[[], Watcher]) -> Callable[..., Any]:
    """A hook for what restyles an axis's ticks, and would first make some in order to do so.

    That is a fifth of a read. Ticks that are made later get the same settings.
    """

    def hook(original: Callable[..., Any], axis: Axis, /, *args: Any, **kwargs: Any) -> Any:
        # Only a real tick would refuse a bad colour or size.
        switches = all(isinstance(kwargs[name], bool) for name in kwargs.keys() - {"which"})
        if watcher().depth is not Depth.READ or not switches:
            return original(axis, *args, **kwargs)
        unmade = {"majorTicks", "minorTicks"} - vars(axis).keys()
        vars(axis).update({name: [] for name in unmade})
        try:
            return original(axis, *args, **kwargs)
        finally:
            for name in unmade:
                vars(axis).pop(name, None)

    return hook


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
    trail.around(Figure, "tight_layout", unless_pictured(watcher))
    for name in ("set_tick_params", "set_clip_path"):
        trail.around(Axis, name, _without_new_ticks(watcher))
