"""Skip the work that only places things on the page, unless a picture is wanted."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from matplotlib import cbook
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from visaudit.readers import trail
from visaudit.readers.depth import Depth
from visaudit.readers.library import Watcher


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


def without_layout(figure: Figure) -> ExitStack:
    """Placing titles and labels measures the ticks again and again, and proves nothing more."""
    setting = cbook._setattr_cm
    stack = ExitStack()
    stack.enter_context(setting(figure, _layout_engine=None))
    # Ticks that aren't drawn can fail only by being measured.
    if all(ax.axison and ax.yaxis.get_visible() for ax in figure.axes):
        for ax in figure.axes:
            stack.enter_context(setting(ax, _autotitlepos=False))
            for axis in (ax.xaxis, ax.yaxis):
                stack.enter_context(setting(axis, _autolabelpos=False))
    return stack


def take_shortcuts(watcher: Callable[[], Watcher]) -> None:
    trail.around(Figure, "tight_layout", unless_pictured(watcher))
    for name in ("set_tick_params", "set_clip_path"):
        trail.around(Axis, name, _without_new_ticks(watcher))
