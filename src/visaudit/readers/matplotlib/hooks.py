"""Note what a finished figure no longer tells: who made each artist, and from which numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import cbook
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.contour import QuadContourSet
from matplotlib.legend import Legend
from matplotlib.projections.polar import PolarAxes
from matplotlib.text import Text

from visaudit.readers import trail
from visaudit.readers.library import Hooks, Watcher
from visaudit.readers.matplotlib.limits import hold_limits
from visaudit.readers.matplotlib.output import catch_output
from visaudit.readers.matplotlib.shortcuts import take_shortcuts, unless_pictured

_CHOOSES_LIMITS = frozenset(
    {"imshow", "set_extent", "pie", "heatmap", "matshow", "_adjust_cat_axis", "_make_plot"}
    | {"_post_plot_logic", "clear", "autoscale_view", "set_inverted", "apply_aspect"}
)


@dataclass(frozen=True)
class Call:
    """A call that draws one mark out of many artists."""

    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    result: Any
    artists: list[Artist]

    def argument(self, index: int, name: str, default: Any = None) -> Any:
        value = self.args[index] if index < len(self.args) else self.kwargs.get(name, default)
        return (
            self.kwargs["data"][value]
            if isinstance(value, str) and "data" in self.kwargs
            else value
        )


def _record_calls(name: str) -> None:
    def hook(original: Callable[..., Any], ax: Any, /, *args: Any, **kwargs: Any) -> Any:
        before = len(ax._children)
        result = original(ax, *args, **kwargs)
        trail.current().collect(ax, name, Call(args, kwargs, result, ax._children[before:]))
        return result

    trail.around(Axes, name, hook)


def _artist_added(_: None, ax: Axes, artist: Artist) -> None:
    notes = trail.current()
    notes.mark(artist)
    if "plot_violins" in notes.via(artist):
        notes.note(
            artist, "violin", [trail.local_of("plot_violins", n) for n in ("violin", "inner")]
        )


def _text_set(_: None, text: Text, s: object) -> None:
    if s is not None and not (isinstance(s, str) and not s):
        trail.current().mark(text, "worded")


def _limits_set(
    _: object, axis: Axis, *limits: object, auto: bool | None = False, **__: object
) -> None:
    notes = trail.current()
    steps = notes.here()
    # `set_ybound` leaves autoscaling as it was, so its limits hold until that next happens.
    chosen = auto is False or (auto is None and bool(steps.via & {"set_xbound", "set_ybound"}))
    if chosen and not steps.via & _CHOOSES_LIMITS:
        notes.note(axis, "limited", steps)
    elif auto or (chosen and "autoscale_view" in steps.via):
        notes.note(axis, "limited", None)


def _box_samples(stats: list[dict[str, Any]], /, X: Any, *_: object, **__: object) -> None:
    for box, samples in zip(stats, cbook._reshape_2D(X, "X"), strict=True):  # type: ignore[attr-defined]
        trail.current().collect(cbook, "boxes", ((box["q1"], box["med"], box["q3"]), samples))


def _hook_matplotlib() -> None:
    def mark(owner: object, key: str = "made") -> None:
        trail.current().mark(owner, key)

    trail.after(Axes, "_set_artist_props", _artist_added)
    trail.after(Text, "set_text", _text_set)
    trail.after(Legend, "__init__", lambda _, legend, *args, **kwargs: mark(legend))
    trail.after(Axis, "_set_lim", _limits_set)
    for name in ("set_rmin", "set_rmax"):
        trail.after(PolarAxes, name, lambda _, ax, *args, **kwargs: _limits_set(_, ax.yaxis))
    for name in ("bxp", "violinplot", "hist", "pie"):
        _record_calls(name)
    trail.after(cbook, "boxplot_stats", _box_samples)
    trail.after(
        QuadContourSet,
        "_contour_args",
        lambda grid, contours, *args: trail.current().note(contours, "grid", grid),
    )


def _note_names(axis: Axis, names: Any, first: float) -> None:
    """Libraries label only the ticks that have room; the rest still stand for these names."""
    trail.current().note(axis, "names", {first + i: str(name) for i, name in enumerate(names)})


def _hook_pandas(core: Any) -> None:
    def name_ticks(_: None, plot: Any, ax: Axes, data: Any) -> None:
        if plot._need_to_set_index:
            _note_names(ax.xaxis, data.index, 0)

    trail.after(core.LinePlot, "_post_plot_logic", name_ticks)


def _hook_squarify(squarify: Any) -> None:
    def note(areas: list[float], /, sizes: Any, *_: object, **__: object) -> None:
        trail.current().collect(Axes, "tiles", (areas, np.asarray(list(sizes), float)))

    trail.after(squarify, "normalize_sizes", note)


def hooks(watcher: Callable[[], Watcher]) -> Hooks:
    def hook_matplotlib(_: object) -> None:
        _hook_matplotlib()
        hold_limits()
        catch_output(watcher)
        take_shortcuts(watcher)

    def hook_seaborn(seaborn: Any) -> None:
        def name_cells(_: None, heatmap: Any, ax: Axes, *__: object) -> None:
            _note_names(ax.xaxis, heatmap.data.columns, 0.5)
            _note_names(ax.yaxis, heatmap.data.index, 0.5)

        trail.after(seaborn.matrix._HeatMapper, "plot", name_cells)
        for module in (seaborn.matrix, seaborn.axisgrid):
            trail.around(module, "_draw_figure", unless_pictured(watcher))
        trail.around(seaborn.matrix, "axis_ticklabels_overlap", unless_pictured(watcher))

    return {
        "matplotlib": hook_matplotlib,
        "pandas.plotting._matplotlib.core": _hook_pandas,
        "seaborn": hook_seaborn,
        "squarify": _hook_squarify,
    }
