"""Tell steps, fitted lines and guides from plain lines."""

import numpy as np

from visaudit.chart import Kind, Panel, Series
from visaudit.chart.extent import coordinates, drawn

SMOOTH_POINTS = 30


def _path(panel: Panel, series: Series) -> tuple[np.ndarray, np.ndarray]:
    across, along = panel.axes.get(series.position_axis), panel.axes.get(series.value_axis)
    x = [drawn(across, p) for p in coordinates(across, series.at)]
    return np.array(x), np.array([drawn(along, value) for value in series.values])


def _is_computed(panel: Panel, series: Series, dots: list[Series]) -> bool:
    x, y = _path(panel, series)
    order = np.argsort(x)
    x, y = x[order], y[order]
    if x[-1] == x[0]:
        return False
    straight = np.allclose(y, np.interp(x, x[[0, -1]], y[[0, -1]]), rtol=0, atol=1e-6 * np.ptp(y))
    if straight:
        return len(x) > 2 or any(len(other.values) > 2 for other in dots)
    smooth = len(x) >= SMOOTH_POINTS and np.abs(np.diff(y, 2)).mean() < 0.004 * np.ptp(y)
    return bool(smooth) and all(len(other.values) != len(x) for other in dots)


def mark_steps(panel: Panel) -> None:
    """A line that runs level and then straight up or down, by turns, is a step."""
    for place, series in enumerate(panel.series):
        at, values = series.at, series.values
        if series.kind is not Kind.LINE or len(at) < 5 or series.marker or panel.polar:
            continue
        if values[:-1:2] == values[1::2] and at[1:-1:2] == at[2::2]:
            panel.series[place] = series.subset(range(0, len(at), 2))
            panel.series[place].kind, panel.series[place].riser = Kind.STEP, "post"


def demote_shapes(drawn: list[Series]) -> None:
    """Beside other data, a flat shape only points something out."""
    shapes = [s for s in drawn if s.kind is Kind.SHAPE and "z" not in s.extras]
    if sum(s.role == "data" for s in drawn) > sum(s.role == "data" for s in shapes):
        for shape in shapes:
            shape.role = "guide"


def mark_fits(panel: Panel) -> None:
    dots = [s for s in panel.series if s.kind in (Kind.SCATTER, Kind.HISTOGRAM)]
    for series in panel.series:
        if series.kind is not Kind.LINE or series.role != "data" or series.marker:
            continue
        if len(series.values) < 2:
            continue
        level = len(set(series.values)) == 1
        if level and any(other.role == "data" for other in panel.series if other is not series):
            series.role = "guide"
        elif dots and _is_computed(panel, series, dots):
            series.role = "fit"
