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


def _labelled(_: None, labs: Any) -> None:
    for words in vars(labs).values():
        if isinstance(words, str):
            remember(words)


def _coord_made(_: None, coord: Any, *args: object, **kwargs: object) -> None:
    for letter, limits in vars(coord.limits).items():
        _note_limits(letter, limits)


def _shortcut_used(scale: Any, shortcut: Any, plot: Any) -> None:
    """`ylim(...)` makes its scale only once it is added."""
    notes = trail.current()
    remember(limits_key(shortcut.aesthetic, scale.limits), notes.recall(shortcut, "made"))


def _marking(part: Callable[[Any], object]) -> Callable[..., None]:
    """A hook that notes who made an object, on a part that survives the copying of a plot."""
    return lambda _, owner, *args, **kwargs: trail.current().mark(part(owner))


def _hook_plotnine(p9: Any) -> None:
    from plotnine.composition import Compose
    from plotnine.geoms.geom import geom
    from plotnine.layer import Layers, layer
    from plotnine.scales.limits import _lim
    from plotnine.scales.scale import scale
    from plotnine.scales.scale_continuous import scale_continuous
    from plotnine.stats.stat import stat

    trail.around(p9.ggplot, "draw", _draw)
    trail.around(layer, "compute_position", _before_moving)
    trail.around(Layers, "map", _before_mapping)
    afterwards: list[tuple[list[Any], str, Callable[..., None]]] = [
        ([p9.ggplot], "__init__", _marking(lambda plot: plot._build_objs)),
        ([geom, stat], "__init__", _marking(lambda part: part._kwargs)),
        ([_lim], "__init__", _marking(lambda shortcut: shortcut)),
        ([_lim], "get_scale", _shortcut_used),
        ([p9.ggplot], "__iadd__", _made_last),
        ([Compose], "__post_init__", _made_last),
        ([p9.labs], "__post_init__", _labelled),
        ([scale], "__post_init__", lambda _, made: remember(made.name)),
        ([scale_continuous], "__post_init__", lambda _, s: _note_limits(s.aesthetics[0], s.limits)),
        ([p9.coord_cartesian, p9.coord_fixed, p9.coord_trans], "__init__", _coord_made),
        ([p9.guides], "_build", lambda shown, owner: trail.current().note(owner, "shown", shown)),
        ([p9.stat_boxplot, p9.stat_ydensity], "compute_group", _keep_samples),
    ]
    for owners, name, hook in afterwards:
        for owner in owners:
            trail.after(owner, name, hook)


def hooks(watcher: Callable[[], Watcher]) -> Hooks:
    return {"plotnine": _hook_plotnine}
