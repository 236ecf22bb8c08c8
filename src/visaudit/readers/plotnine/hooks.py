"""Note which plots each figure holds, and who made each layer, text and limit."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, NamedTuple

from visaudit.readers import trail
from visaudit.readers.library import Hooks, Watcher
from visaudit.readers.origins import remember

UNMAPPED = "unmapped_"
"""Starts the name of a column that holds what a colour or a size stands for."""


class Drawing(NamedTuple):
    plot: Any
    unbuilt: Any
    """A copy from before it was built, if its scales have limits, which discard what they cut."""
    artists: set[int]
    """Those that the figure held once the plot was drawn."""


def drawings(figure: Any) -> list[Drawing]:
    return list(trail.current().recall(figure, "plots", []))


def drew(figure: Any) -> bool:
    return bool(drawings(figure))


def artists_of(figure: Any) -> list[Any]:
    inside = [artist for ax in figure.axes for artist in (*ax._children, *ax.child_axes)]
    return [*figure.axes, *figure.texts, *figure.images, *figure.legends, *inside]


def open_figures() -> list[Any]:
    """The plot of the script's last step, which a notebook would show."""
    last = trail.current().recall(open_figures, "last")
    if last is None:
        return []
    return [last if drew(last) else deepcopy(last).draw()]


def _made_last(result: Any, owner: Any, *_: object) -> None:
    notes = trail.current()
    if not notes.here().via & {"draw", "save"}:
        notes.note(open_figures, "last", owner)


def _draw(original: Any, plot: Any, /, *, show: bool = False) -> Any:
    import matplotlib.pyplot as plt

    notes = trail.current()
    limited = any(s.limits is not None and {"x", "y"} & set(s.aesthetics) for s in plot.scales)
    unbuilt = deepcopy(plot) if limited else None
    figure = original(plot, show=False)
    notes.collect(figure, "plots", Drawing(plot, unbuilt, set(map(id, artists_of(figure)))))
    notes.note(open_figures, "last", figure)
    if show:
        with plt.rc_context(plot.theme.rcParams):
            figure.show()
    return figure


def _before_moving(original: Any, layer: Any, layout: Any) -> None:
    """Dodging and jitter move a mark from the place that it stands for."""
    for name in {"x", "y", "xmin", "xmax"} & set(layer.data):
        layer.data[f"home_{name}"] = layer.data[name]
    original(layer, layout)


def _before_mapping(original: Any, layers: Any, scales: Any) -> None:
    for layer in layers:
        for aesthetic in {"color", "fill", "size"} & set(layer.data):
            layer.data[UNMAPPED + aesthetic] = layer.data[aesthetic]
    original(layers, scales)


def _keep_samples(result: Any, stat: Any, data: Any, *_: object) -> None:
    result["samples"] = [tuple(data["y"])] * len(result)


def _note_limits(letter: str, limits: Any) -> None:
    if limits is not None:
        remember(limits_key(letter, limits))


def limits_key(letter: str, limits: Any) -> str:
    return f"{letter} limits {limits if callable(limits) else [str(end) for end in limits]}"


def _hook_plotnine(p9: Any) -> None:
    from plotnine.composition import Compose
    from plotnine.geoms.geom import geom
    from plotnine.layer import Layers, layer
    from plotnine.scales.limits import _lim
    from plotnine.scales.scale import scale
    from plotnine.scales.scale_continuous import scale_continuous
    from plotnine.stats.stat import stat

    notes = trail.current

    def labelled(_: None, labs: Any) -> None:
        for words in vars(labs).values():
            if isinstance(words, str):
                remember(words)

    def scale_made(_: None, scale: Any) -> None:
        if scale.name:
            remember(scale.name)

    def scale_limited(_: None, scale: Any) -> None:
        _note_limits(scale.aesthetics[0], scale.limits)

    def shortcut_made(_: None, shortcut: Any, *limits: object) -> None:
        notes().mark(shortcut)

    def shortcut_used(scale: Any, shortcut: Any, plot: Any) -> None:
        key = limits_key(shortcut.aesthetic, scale.limits)
        notes().note(remember, key, notes().recall(shortcut, "made"))

    def coord_made(_: None, coord: Any, *args: object, **kwargs: object) -> None:
        for letter, limits in vars(coord.limits).items():
            _note_limits(letter, limits)

    def part_made(_: None, part: Any, *args: object, **kwargs: object) -> None:
        # Of all that a geom or stat holds, only this survives a copy of the plot.
        notes().mark(part._kwargs)

    def guides_built(guides: Any, owner: Any) -> None:
        notes().note(owner, "shown", guides)

    trail.around(p9.ggplot, "draw", _draw)
    trail.after(p9.ggplot, "__iadd__", _made_last)
    trail.after(Compose, "__post_init__", _made_last)
    trail.after(scale_continuous, "__post_init__", scale_limited)
    trail.after(_lim, "__init__", shortcut_made)
    trail.after(_lim, "get_scale", shortcut_used)
    for coord in (p9.coord_cartesian, p9.coord_fixed, p9.coord_trans):
        trail.after(coord, "__init__", coord_made)
    trail.after(p9.labs, "__post_init__", labelled)
    trail.after(scale, "__post_init__", scale_made)
    trail.after(geom, "__init__", part_made)
    trail.after(stat, "__init__", part_made)
    trail.after(p9.guides, "_build", guides_built)
    trail.around(layer, "compute_position", _before_moving)
    trail.around(Layers, "map", _before_mapping)
    trail.after(
        p9.ggplot, "__init__", lambda _, plot, *args, **kwargs: notes().mark(plot._build_objs)
    )
    for summary in (p9.stat_boxplot, p9.stat_ydensity):
        trail.after(summary, "compute_group", _keep_samples)


def hooks(watcher: Callable[[], Watcher]) -> Hooks:
    return {"plotnine": _hook_plotnine}
