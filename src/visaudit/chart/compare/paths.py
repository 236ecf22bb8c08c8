"""Compare lines by where they run, whichever points they were drawn through."""

import numpy as np

from visaudit.chart.compare.tolerance import Tolerance
from visaudit.chart.extent import coordinates, view
from visaudit.chart.model import Kind, Panel, Series

PATH_SHARE = 0.01
"""How far, as a share of the axis, two drawings of one line may part."""


def same_path(a: Series, b: Series, panel: Panel, got_panel: Panel, slack: np.ndarray) -> bool:
    """Whether two guides or fitted lines agree over the part that both charts show."""
    if a.horizontal != b.horizontal or a.kind is not b.kind or a.kind not in (Kind.LINE, Kind.BAND):
        return False
    paths = []
    for series, home in ((a, panel), (b, got_panel)):
        x = np.array(coordinates(home.axes.get(series.position_axis), series.at))
        order = np.argsort(x)
        paths.append((x[order], np.array(series.values)[order], np.array(series.tops)[order]))
    (x, *edges), (y, *others) = paths
    grid = np.linspace(max(x[0], y[0]), min(x[-1], y[-1]), 50)
    if not (_spans(a, panel, x) and _spans(b, got_panel, y)):
        low, high = view(panel, a.position_axis) or (x[0], x[-1])
        ends = np.clip([[x[0], x[-1]], [y[0], y[-1]]], low, high)
        if np.abs(ends[0] - ends[1]).max() > 0.06 * (high - low):
            return False
    elif all(np.ptp(edge) == 0 for edge in (*edges, *others)):
        grid = x[:1]
    lines = [
        (np.interp(grid, x, e), np.interp(grid, y, o)) for e, o in zip(edges, others, strict=True)
    ]
    room = Tolerance(PATH_SHARE).share(panel, a.value_axis, lines[1][0].tolist())
    if a.role == "guide" and np.ptp(a.values) == 0:
        room = slack[:1]
    return all(np.all(np.abs(mine - theirs) <= room) for mine, theirs in lines)


def _spans(series: Series, panel: Panel, x: np.ndarray) -> bool:
    low, high = view(panel, series.position_axis) or (x[0], x[-1])
    margin = 0.06 * (high - low)
    return bool(x[0] <= low + margin and x[-1] >= high - margin)


def _staircase(step: Series) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Its start, risers and end; the levels between them; and how far each end may be drawn on
    to give its last value a whole tread."""
    x, y = np.array(step.at, float), np.array(step.values)
    risers = {"post": x[1:], "pre": x[:-1], "mid": (x[1:] + x[:-1]) / 2}[step.riser]
    rises = np.diff(y) != 0
    edges = np.array([x[0], *risers[rises], x[-1]])
    cut_short = (edges[[0, -1]] == edges[[1, -2]]) | (step.riser == "mid")
    return edges, y[[True, *rises]], cut_short * np.abs(np.diff(x)).max()


def same_stairs(a: Series, b: Series, slack: float) -> bool:
    """Whether two steps rise at the same places to the same levels."""
    if not all(s.riser and len(s.at) > 1 and not isinstance(s.at[0], str) for s in (a, b)):
        return False
    (x, levels, short), (y, others, got_short) = _staircase(a), _staircase(b)
    if len(x) != len(y) or a.horizontal != b.horizontal:
        return False
    room = np.full(len(x), 1e-6 * np.ptp(x))
    got_is_longer = np.array([y[0] < x[0], y[-1] > x[-1]])
    room[[0, -1]] += np.where(got_is_longer, short, got_short)
    return bool(np.all(np.abs(x - y) <= room) and np.all(np.abs(levels - others) <= slack))


def same_shape(a: Series, b: Series) -> bool:
    """Whether one curve is a stretch of the other in another unit, as counts are of densities."""
    if len(b.at) < 3 or any(isinstance(spot, str) for spot in (*a.at, *b.at)):
        return False
    x, order = np.array(a.at, float), np.argsort(a.at)
    mine = np.interp(np.array(b.at, float), x[order], np.array(a.values)[order], np.nan, np.nan)
    theirs = np.array(b.values)
    if not (np.ptp(mine) > 0 and np.ptp(theirs) > 0):
        return False
    gaps = mine / np.abs(mine).max() - theirs / np.abs(theirs).max()
    return bool(np.abs(gaps).max() <= PATH_SHARE)
