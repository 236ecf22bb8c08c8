"""Tie a histogram's bars to the numbers that were counted into them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from visaudit.chart.model import Kind
from visaudit.evidence.ties.fit import WRONG_MARK
from visaudit.evidence.ties.frame import Frame
from visaudit.evidence.ties.records import Tie
from visaudit.evidence.ties.samples import Pool, pools, units_for
from visaudit.evidence.ties.shown import Floats, Ints, Shown


def edges_of(shown: Shown) -> tuple[Floats, Floats] | None:
    """Each bin's ends. Evenly spaced bars may be bins too."""
    series = shown.series[0]
    if shown.channel != "value" or shown.is_joined:
        return None
    if "left" in series.extras:
        return np.array(series.extras["left"]), np.array(series.extras["right"])
    if (
        series.kind is not Kind.BAR
        or len(shown.at) < 4
        or any(isinstance(p, str) for p in shown.at)
    ):
        return None
    centres = np.array(shown.at, float)
    width = np.diff(centres).min()
    return (centres - width / 2, centres + width / 2) if width > 0 else None


def _countings(heights: Floats, widths: Floats) -> Iterator[tuple[str, Floats, bool]]:
    """What the heights would be as counts, and whether that is only up to a factor."""
    steps = np.diff(heights, prepend=0)
    whole = np.allclose(heights, np.round(heights))
    if whole:
        yield "binned", heights, False
    if not whole or np.isclose(heights.sum(), 100):
        yield "binned, as shares", heights, True
    if np.ptp(widths) > 1e-6 * widths.max():
        yield "binned, as a density", heights * widths, True
    if len(heights) > 2 and steps.min() >= 0:
        yield "binned, cumulative", steps, not whole


def _binnings(values: Floats, left: Floats, right: Floats) -> Iterator[Ints]:
    """Each value's bin, or -1, by each rule for a value on an edge."""
    nudge = 1e-7 * (right - left).min()
    for shift in (0.0, nudge, -nudge):
        bins = np.searchsorted(left, values + shift, "right") - 1
        inside = (bins >= 0) & (values + shift < right[bins])
        yield np.where(inside, bins, -1)
        # The outermost edge is closed, unless the bin beyond it is merely empty.
        end, edge = (0, left[0]) if shift < 0 else (len(left) - 1, right[-1])
        if (on_edge := np.abs(values - edge) <= nudge).any():
            yield np.where(on_edge, end, np.where(inside, bins, -1))


def _match(
    shown: Shown, frame: Frame, pool: Pool, bins: Ints, order: Ints, counts: Floats, hidden: int
) -> Tie | None:
    """`hidden` values lie between the bars, where the chart shows none."""
    found = np.bincount(bins[bins >= 0], minlength=len(counts))
    excess = counts - found
    moved = max(excess[excess > 0].sum(), hidden - excess[excess < 0].sum())
    if moved > 1.01 or np.abs(excess - np.round(excess)).max() > 0.02:
        return None
    outside = np.count_nonzero(bins < 0) - hidden
    if outside > max(1, len(bins) // 5) or (
        moved > 0.5 and outside > max(0, excess.sum()) + 0.5 and len(bins) < 20
    ):
        return None
    wrong = np.flatnonzero(np.abs(excess) > 0.5)
    # An end bin may take in whatever lies beyond it.
    for end, beyond in (
        (0, pool.values < pool.values[bins >= 0].min(initial=np.inf)),
        (len(counts) - 1, pool.values > pool.values[bins >= 0].max(initial=-np.inf)),
    ):
        if wrong.tolist() == [end] and excess[end] > 0 and beyond.any() and not hidden:
            wrong = wrong[:0]
    earned = np.log2(1 + 2.5 * np.sqrt(np.minimum(counts, found))).sum() + 3 * (not outside)
    score = earned - pool.cost - WRONG_MARK * round(moved) - min(outside, 4)
    expected = shown.values.copy()
    heights = shown.values[order]
    if "cumulative" in pool.how.steps[0]:
        expected[order] = np.cumsum(found) * heights[-1] / counts.sum()
    else:
        expected[order] = heights * found / counts
    if hidden and not len(wrong):
        return None
    marks = np.where(bins >= 0, order[bins], -1)
    return Tie(
        shown, pool.how, expected, order[wrong].tolist(), float(score), frame, pool.rows, marks
    )


def histogram_ties(shown: Shown, frame: Frame, derived: bool) -> Iterator[Tie]:
    edges = edges_of(shown)
    if edges is None or not (shown.values > 0).any() or (edges[1] <= edges[0]).any():
        return
    order = np.argsort(edges[0])
    left, right = edges[0][order], edges[1][order]
    for step, counts, relative in _countings(shown.values[order], right - left):
        total = counts.sum()
        typical = float(np.interp(total / 2, np.cumsum(counts), right))
        least, most = (len(counts), np.inf) if relative else (total - 1, 1.3 * total + 1)
        for pool in pools(frame, max(least, 3), most, derived):
            for scale, offset, cost in units_for(typical, pool):
                values = pool.values * scale + offset
                within = (values > left[0]) & (values < right[-1])
                if within.mean() < 0.3:
                    continue
                how = replace(pool.how, steps=(step,), scale=scale, offset=offset)
                scaled = replace(pool, how=how, cost=pool.cost + cost)
                for bins in _binnings(values, left, right):
                    hidden = int(np.count_nonzero(within & (bins < 0)))
                    inside = np.count_nonzero(bins >= 0)
                    sizes = {inside, inside - 1, inside + 1} if relative else {total}
                    for size in sizes:
                        if tie := _match(
                            shown, frame, scaled, bins, order, counts * size / total, hidden
                        ):
                            yield tie
