"""Catch charts as they are saved or shown, and note who set each mark, text and domain."""

import sys
from collections.abc import Callable
from typing import Any

from visaudit.chart import Origin
from visaudit.readers import trail
from visaudit.readers.library import Hooks, Watcher, write_placeholder
from visaudit.readers.origins import remember

_TRACKED = frozenset({"title", "text", "subtitle", "value", "domain", "domainMin", "domainMax"})
_IMAGES = ("png", "svg", "pdf")


class MarkType(str):
    """A mark's type that carries its origin through Altair's copies, into the specification."""

    origin: Origin = ()


def _size(chart: Any) -> int:
    parts = [chart._get(key, []) for key in ("layer", "hconcat", "vconcat", "concat")]
    inner = [part for group in parts for part in group] + [chart._get("spec", None)]
    return 1 + sum(_size(part) for part in inner if hasattr(part, "_get"))


def open_figures() -> list[Any]:
    """The chart of the script's last step, which a notebook would show."""
    made = trail.current().recall(open_figures, "charts", [])
    last = [chart for calls, chart in reversed(made) if calls == made[-1][0]]
    return [max(last, key=_size)] if last else []


def _note_settings(settings: dict[str, Any]) -> None:
    for name, value in settings.items():
        if type(value) is dict and name != "datasets":
            _note_settings(value)
        elif name in _TRACKED and isinstance(value, list | tuple):
            remember(" ".join(map(str, value)))
        elif name in _TRACKED and isinstance(value, str | int | float):
            remember(value)


def _tag_mark(chart: Any, *_: object, **__: object) -> None:
    """Add the call under way to the origin of a chart's mark."""
    mark = chart._get("mark", None)
    kind = mark if isinstance(mark, str) else getattr(mark, "type", None)
    if isinstance(kind, str):
        notes, tagged = trail.current(), MarkType(kind)
        tagged.origin = (*getattr(kind, "origin", ()), *notes.spans(notes.here()))
        if mark is kind:
            chart.mark = tagged
        else:
            chart.mark = mark.copy(deep=False)
            chart.mark.type = tagged


def _hook_schema(altair: Any) -> None:
    def made(_: None, owner: Any, /, *args: object, **settings: object) -> None:
        _note_settings(settings)
        if isinstance(owner, altair.TopLevelMixin):
            notes = trail.current()
            if "to_dict" not in (steps := notes.here()).via:
                notes.collect(open_figures, "charts", (steps.calls, owner))

    def assigned(_: None, owner: Any, name: str, value: object) -> None:
        _note_settings({name: value})

    trail.after(altair.SchemaBase, "__init__", made)
    for name in ("__setattr__", "__setitem__"):
        trail.after(altair.SchemaBase, name, assigned)
    for name in dir(altair.Chart):
        if name.startswith(("mark_", "transform_")) or name == "encode":
            trail.after(altair.Chart, name, _tag_mark)


def hooks(watcher: Callable[[], Watcher]) -> Hooks:
    def show(_: object, chart: Any, /, *args: object, **kwargs: object) -> None:
        watcher().show(sys.modules[__package__], chart)

    def save(
        original: Any, chart: Any, /, fp: Any, format: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        from altair.utils.save import set_inspect_format_argument

        if set_inspect_format_argument(format, fp, False) in _IMAGES:
            write_placeholder(fp)
        else:
            original(chart, fp, format, *args, **kwargs | {"inline": False})
        show(original, chart)

    def hook_altair(altair: Any) -> None:
        _hook_schema(altair)
        trail.around(altair.TopLevelMixin, "save", save)
        for name in ("show", "display"):
            trail.around(altair.TopLevelMixin, name, show)

    return {"altair": hook_altair}
