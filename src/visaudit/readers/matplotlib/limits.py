"""Refuse a figure as soon as it outgrows what can be read, rather than when time runs out."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from visaudit.readers import trail

MAX_PANELS = 1_000
MAX_POINTS = 10_000_000
MAX_PIXELS = 100_000_000


class FigureTooLarge(Exception):
    pass


def _limit(count: float, most: int, what: str) -> None:
    if count > most:
        raise FigureTooLarge(what.format(f"{most:,}"))


def _panels(_: object, figure: Figure, *__: object) -> None:
    _limit(len(figure.axes), MAX_PANELS, "a figure may have {} panels at most")
    _limit(
        figure.bbox.width * figure.bbox.height, MAX_PIXELS, "a figure may have {} pixels at most"
    )


def _points(marks: Any, *_: object, **__: object) -> None:
    points = marks.get_xydata() if hasattr(marks, "get_xydata") else marks.get_offsets()
    _limit(len(points), MAX_POINTS, "a series may have {} points at most")


def hold_limits() -> None:
    trail.after(Figure, "_add_axes_internal", _panels)
    trail.after(Axes, "add_line", _points)
    trail.after(Axes, "add_collection", _points)
