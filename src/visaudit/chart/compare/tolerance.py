"""How close two numbers must be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from visaudit.chart.extent import extent, span, view
from visaudit.chart.model import Panel


@dataclass(frozen=True)
class Tolerance:
    axis_share: float
    """The most that equal numbers differ by, as a share of their axis."""
    precision: Callable[[Sequence[float]], float] = lambda _: float("inf")
    """The most that these numbers may be off by, given how exactly they are known."""

    def slack(self, panel: Panel, key: str, numbers: Sequence[float]) -> np.ndarray:
        """For each of the numbers on an axis, how far off an equal one may be."""
        sizes = np.abs(np.asarray(numbers, float))
        room = np.minimum(self.share(panel, key, numbers), self.precision(numbers))
        return np.asarray(room + 1e-9 * sizes)

    def share(self, panel: Panel, key: str, numbers: Sequence[float]) -> np.ndarray:
        axis, sizes = panel.axes.get(key), np.abs(np.asarray(numbers, float))
        if parts := [series.values[0] for series in panel.series if series.kind.is_part]:
            length = sum(parts)
        else:
            length = span(axis, view(panel, key) or extent(panel, key) or (0, 0))
        if axis and axis.scale == "log":
            return np.asarray(sizes * (10 ** (self.axis_share * length) - 1))
        return np.full(len(sizes), self.axis_share * (length or sizes.max(initial=0)))


EXACT = Tolerance(1e-6)
