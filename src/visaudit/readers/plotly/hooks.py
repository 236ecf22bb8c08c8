"""Catch figures as they are saved or shown, and note who set each trace, text and range."""

import sys
from collections.abc import Callable
from typing import Any

from visaudit.chart import Origin
from visaudit.readers import trail
from visaudit.readers.depth import Depth
from visaudit.readers.library import BLANK_PNG, Hooks, Picture, Watcher, write_placeholder

_TRACKED = ("text", "range")


def open_figures() -> list[Any]:
    return list(trail.current().recall(open_figures, "figures", []))


def draw(figure: Any, depth: Depth) -> Picture:
    """plotly validates a figure as it is built, so one that serialises can be drawn."""
    specification = figure.to_json()
    return Picture(plotly=specification if depth is Depth.IMAGE else None)


def _key(value: Any) -> str:
    return value if isinstance(value, str) else str([str(end) for end in value])


def origin_of(value: Any) -> Origin:
    """Where a layout's text or range was first set; plotly copies it about afterwards."""
    return trail.current().origin(origin_of, _key(value))


def _property_set(_: None, owner: Any, name: str, value: Any) -> None:
    notes = trail.current()
    tracked = isinstance(value, str) if name == "text" else isinstance(value, list | tuple)
    if name in _TRACKED and tracked and not notes.recall(origin_of, _key(value)):
        notes.mark(origin_of, _key(value))


def _traces_added(figure: Any, given: Any) -> None:
    """A figure holds copies of the traces that it was given."""
    notes = trail.current()
    given = getattr(given, "data", given) if hasattr(given, "layout") else given
    given = list(given) if isinstance(given, list | tuple) else [given]
    for copy, original in zip(reversed(figure.data), reversed(given), strict=False):
        notes.note(copy, "made", notes.recall(original, "made") or notes.here())


def _hook_types(types: Any) -> None:
    def made(_: None, figure: Any, /, data: Any = None, *args: object, **kwargs: object) -> None:
        trail.current().collect(open_figures, "figures", figure)
        _traces_added(figure, data)

    def added(_: object, figure: Any, /, data: Any, *args: object, **kwargs: object) -> None:
        _traces_added(figure, data)

    def trace_made(_: None, trace: Any, *args: object, **kwargs: object) -> None:
        trail.current().mark(trace)

    trail.after(types.BaseFigure, "__init__", made)
    trail.after(types.BaseFigure, "add_traces", added)
    trail.after(types.BaseTraceType, "__init__", trace_made)
    trail.after(types.BasePlotlyType, "_set_prop", _property_set)


def hooks(watcher: Callable[[], Watcher]) -> Hooks:
    def show(figure: Any) -> None:
        if isinstance(figure, dict):
            figure = sys.modules["plotly.graph_objects"].Figure(figure)
        watcher().show(sys.modules[__package__], figure)

    def save(_: object, /, fig: Any, file: Any, *args: object, **kwargs: object) -> None:
        write_placeholder(file)
        show(fig)

    def returning(result: object) -> Callable[..., object]:
        def hook(_: object, /, fig: Any, *args: object, **kwargs: object) -> object:
            show(fig)
            return result

        return hook

    def hook_io(io: Any) -> None:
        outputs = {"write_image": save, "write_html": save, "show": returning(None)}
        for name, hook in (outputs | {"to_image": returning(BLANK_PNG)}).items():
            trail.around(io, name, hook)

    def hook_offline(offline: Any) -> None:
        trail.around(offline, "plot", returning("temp-plot.html"))

    return {
        "plotly.basedatatypes": _hook_types,
        "plotly.io": hook_io,
        "plotly.offline": hook_offline,
    }
