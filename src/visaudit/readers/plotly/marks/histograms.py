"""Histograms, binned as plotly.js bins them in the browser."""

import math
from collections import defaultdict
from typing import Any

import numpy as np

from visaudit.chart import Kind, Position, Series
from visaudit.readers.plotly.marks.bars import add_bars, stack_bars
from visaudit.readers.plotly.spec import number
from visaudit.readers.plotly.trace import Trace

MOST_BINS = 100_000
_FUNCTIONS: dict[str, Any] = {"count": len, "sum": sum, "avg": np.mean, "min": min, "max": max}


def _automatic_size(samples: np.ndarray, most: int) -> float:
    if most:
        rough = np.ptp(samples) / most
    else:
        gaps = np.diff(np.unique(samples))
        closest = gaps.min() if len(gaps) else 1.0
        unit = 10 ** math.floor(math.log10(closest))
        finest = unit * max(step for step in (0.9, 1.9, 4.9, 9.9) if step <= closest / unit)
        rough = max(finest, 2 * samples.std() / len(samples) ** 0.4)
    unit = 10 ** math.floor(math.log10(rough or 1))
    return float(unit * next((step for step in (2, 5) if step > rough / unit), 10))


def _automatic_start(samples: np.ndarray, size: float) -> float:
    """A multiple of the size, moved so that few samples fall on an edge."""
    low, high = samples.min(), samples.max()
    start = math.ceil(low / size - 1e-9) * size - size

    def on_edge(values: Any) -> Any:
        return (1 + (values - start) * 100 / size) % 100 < 2

    if np.all(samples % 1 == 0):
        if size < 1:
            return float(low - size / 2)
        return float(start - 0.5 + (size if start - 0.5 + size < low else 0))
    crowded = on_edge(samples).mean() > 0.3 or on_edge(low) or on_edge(high)
    if on_edge(samples + size / 2).mean() < 0.1 and crowded:
        return float(start + (size / 2 if start + size / 2 < low else -size / 2))
    return float(start)


def _edges(group: list[Trace], letter: str, samples: np.ndarray) -> np.ndarray:
    def setting(path: str) -> float:
        return next((number(v) for t in group if (v := t.spec.get(path)) is not None), math.nan)

    most = setting(f"nbins{letter}")
    size, start, end = (setting(f"{letter}bins.{key}") for key in ("size", "start", "end"))
    size = size if size > 0 else _automatic_size(samples, int(most) if most > 0 else 0)
    start = start if math.isfinite(start) else _automatic_start(samples, size)
    count = (
        math.ceil((end - start) / size - 1e-9)
        if end > start
        else (samples.max() - start) // size + 1
    )
    return np.asarray(start + size * np.arange(min(max(count, 1), MOST_BINS) + 1))


def _normalized(heights: np.ndarray, norm: str, size: float) -> np.ndarray:
    total = heights.sum() or 1.0
    divisors = {"percent": total / 100, "probability": total, "density": size}
    return np.asarray(heights / (divisors | {"probability density": total * size}).get(norm, 1.0))


def _count(trace: Trace, group: list[Trace]) -> Series:
    across, along = "yx" if trace.horizontal else "xy"
    ruler = trace.ruler(values=False)
    spots: list[Position] = ruler.positions(trace.column(across))
    weights = [number(w) for w in trace.spec.array(along) or [1] * len(spots)]
    edges = np.array([0.0, 1.0])
    if ruler.scale != "category":
        pooled = np.array([n for peer in group for n in ruler.numbers(peer.column(across))])
        if np.isfinite(pooled).any():
            edges = _edges(group, across, pooled[np.isfinite(pooled)])
        spots = np.floor((np.array(spots) - edges[0]) / (edges[1] - edges[0]) + 1e-9).tolist()
    members: dict[Position, list[float]] = defaultdict(list)
    for spot, weight in zip(spots, weights, strict=False):
        if isinstance(spot, str) or 0 <= spot < len(edges) - 1:
            members[spot].append(weight)
    bins = list(members) if ruler.scale == "category" else sorted(members)
    reduce = _FUNCTIONS[trace.spec.get("histfunc", "count")]
    heights = np.array([reduce(members[spot]) for spot in bins], float)
    heights = _normalized(heights, trace.spec.get("histnorm", ""), edges[1] - edges[0])
    values = (heights.cumsum() if trace.spec.get("cumulative.enabled") else heights).tolist()
    if ruler.scale == "category":
        return trace.start(Kind.BAR, bins, values)
    index = np.array(bins, int)
    left, right = edges[index], edges[index + 1]
    extras = {"left": left.tolist(), "right": right.tolist()}
    return trace.start(Kind.HISTOGRAM, ((left + right) / 2).tolist(), values, extras=extras)


def read_histograms(traces: list[Trace]) -> None:
    drawn = []
    for trace in traces:
        # Overlaid histograms choose their bins apart, unless they are in one bin group.
        overlaid, name = trace.layout.get("barmode") == "overlay", trace.spec.get("bingroup")
        group = [
            t
            for t in traces
            if t is trace or not overlaid or (name and t.spec.get("bingroup") == name)
        ]
        drawn.append((trace, _count(trace, group)))
    stack_bars(drawn)
    for trace, series in drawn:
        add_bars(trace, series)
