"""Watch a script run, and read each figure at the moment that it is saved or shown."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from wrapt import register_post_import_hook

from visaudit.chart import Chart
from visaudit.readers import matplotlib, plotly, plotnine, trail, vegalite
from visaudit.readers.depth import Depth
from visaudit.readers.library import Library, Picture

SEED = 0


class ReaderError(BaseException):
    """A fault of ours. It is no `Exception`, so that a script's `except` can't swallow it."""


@dataclass(frozen=True)
class Seen:
    charts: list[Chart]
    image: bytes | None = None
    plotly: str | None = None


class Watch:
    current: "Watch"

    def __init__(self, filename: str, code: str, depth: Depth) -> None:
        self.depth = depth
        self._trail = trail.Trail(filename, code)
        self._charts: dict[int, tuple[object, Chart]] = {}
        self._picture = Picture()

    def __enter__(self) -> Self:
        Watch.current, trail.active = self, self._trail
        random.seed(SEED)
        np.random.seed(SEED)
        return self

    def __exit__(self, *_: object) -> None:
        trail.active = None

    def show(self, library: Library, figure: Any) -> None:
        if plotnine.drew(figure):  # Matplotlib saves and shows its figures.
            library = plotnine
        try:
            chart = library.read(figure)
        except (MemoryError, RecursionError):
            raise
        except Exception as error:
            # If the figure can't be drawn either, the fault is the script's.
            library.draw(figure, Depth.DRAW)
            raise ReaderError(f"could not read the figure: {error!r}") from error
        picture = library.draw(figure, self.depth) if self.depth is not Depth.READ else Picture()
        if chart.unread or any(series.role == "data" for _, series in chart.all_series()):
            self._charts.pop(id(figure), None)
            self._charts[id(figure)] = figure, chart
            self._picture = picture

    def finish(self) -> Seen:
        if not self._charts:
            for library in _LIBRARIES:
                for figure in library.open_figures():
                    self.show(library, figure)
        return Seen([chart for _, chart in self._charts.values()], *self._picture)


_LIBRARIES: tuple[Library, ...] = (vegalite, plotnine, plotly, matplotlib)


def _seeded_generator(original: Callable[..., Any], seed: Any = None) -> Any:
    if seed is None:
        # An error bar mustn't depend on how many others were bootstrapped before it.
        bootstrapping = "bootstrap" in trail.current().here().via
        seed = SEED if bootstrapping else np.random.randint(2**31)
    return original(seed)


def install() -> None:
    """Hook the plotting libraries, now or when they are imported. Hooks rest outside a Watch."""
    trail.around(np.random, "default_rng", _seeded_generator)
    for library in _LIBRARIES:
        for module, hook in library.hooks(lambda: Watch.current).items():
            register_post_import_hook(hook, module)
