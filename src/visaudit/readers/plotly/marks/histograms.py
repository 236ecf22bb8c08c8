"""Histograms of one or two dimensions."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from visaudit.chart import Kind, Position, Series
from visaudit.readers.plotly.bins import bin_edges
from visaudit.readers.plotly.marks.bars import add_bars, stack_bars
from visaudit.readers.plotly.marks.details import read_labels
from visaudit.readers.plotly.marks.grids import add_cells
from visaudit.readers.plotly.spec import is_given, number
from visaudit.readers.plotly.trace import Trace

_FUNCTIONS: dict[str, Any] = {"count": len, "sum": sum, "avg": np.mean, "min": min, "max": max}


class _Bins(NamedTuple):
    at: list[Position]
    edges: np.ndarray | None
    """None for categories."""
    members: list[int]
    """The index of each sample's bin, which may be out of range."""

    @property
    def widths(self) -> np.ndarray:
        return np.ones(len(self.at)) if self.edges is None else np.diff(self.edges)


def _bin_group(trace: Trace, letter: str) -> Any:
    return trace.spec.get("bingroup" if trace.type == "histogram" else f"{letter}bingroup")


def _bins(trace: Trace, together: list[Trace], letter: str) -> _Bins:
    """It shares them with the traces `together`, and with its bin group in any panel."""
    name = _bin_group(trace, letter)
    group = together + [t for t in trace.shared["traces"] if name and _bin_group(t, letter) == name]
    group = list({id(peer): peer for peer in group}.values())

    def setting(path: str) -> Any:
        return next((v for t in group if (v := t.spec.get(path)) is not None), None)

    ruler = trace.rulers[trace.keys[letter == "y"]]
    spots = ruler.positions(trace.column(letter))
    if ruler.scale == "category":
        names = ruler.positions(list(filter(is_given, trace.column(letter))))
        index = {name: i for i, name in enumerate(dict.fromkeys(names))}
        return _Bins(list(index), None, [index.get(name, -1) for name in spots])
    pooled = np.array([n for peer in group for n in ruler.numbers(peer.column(letter))])
    if not np.isfinite(pooled).any():
        return _Bins([], None, [])
    edges_for = partial(
        bin_edges,
        pooled[np.isfinite(pooled)],
        most=int(setting(f"nbins{letter}") or 0),
        dated=ruler.scale == "date",
        flat=all(peer.type == "histogram" for peer in group),
    )
    start, end = ruler.numbers([trace.spec.get(f"{letter}bins.{e}") for e in ("start", "end")])
    (first,) = ruler.numbers([setting(f"{letter}bins.start")])
    edges = edges_for(setting(f"{letter}bins.size"), [first, end])
    if np.isfinite(first) and start != first and ruler.scale != "date":
        # Each keeps its own start, moved down into line with the first that is given.
        size, low = edges[1] - edges[0], start if np.isfinite(start) else np.nanmin(pooled)
        edges = edges_for(size, [first + size * np.floor((low - first) / size + 1e-9), end])
    members = np.searchsorted(edges - 1e-9 * (edges[1] - edges[0]), spots, "right") - 1
    return _Bins(((edges[:-1] + edges[1:]) / 2).tolist(), edges, members.tolist())


def _heights(trace: Trace, places: Iterable[Any], weighed_by: str, sizes: np.ndarray) -> np.ndarray:
    """Each bin's, given the bins' sizes and each sample's bin. Empty bins have none."""
    weights = trace.spec.array(weighed_by)
    function = trace.spec.get("histfunc", "count") if weights else "count"
    members: dict[Any, list[float]] = defaultdict(list)
    for index, place in enumerate(places):
        weight = (
            1.0 if function == "count" or not weights else number(weights[index % len(weights)])
        )
        members[place] += [weight] * (weight == weight)
    heights = np.full(sizes.shape, np.nan)
    for place, group in members.items():
        if group and all(0 <= i < size for i, size in zip(place, sizes.shape, strict=True)):
            heights[place] = _FUNCTIONS[function](group)
    total = np.nansum(heights) or 1.0
    divisors = {"percent": total / 100, "probability": total, "density": sizes}
    divisors["probability density"] = total * sizes
    return np.asarray(heights / divisors.get(trace.spec.get("histnorm", ""), 1.0))


def _count(trace: Trace, group: list[Trace]) -> Series:
    across, along = "yx" if trace.horizontal else "xy"
    bins, running = _bins(trace, group, across), trace.spec.get("cumulative.enabled")
    heights = _heights(trace, zip(bins.members), along, bins.widths ** (not running))
    if running:
        way = -1 if trace.spec.get("cumulative.direction") == "decreasing" else 1
        heights = np.nancumsum(heights[::way])[::way]
        heights[heights == 0] = np.nan
    if bins.edges is None:
        return trace.start(Kind.BAR, bins.at, heights.tolist())
    extras = {"left": bins.edges[:-1].tolist(), "right": bins.edges[1:].tolist()}
    series = trace.start(Kind.HISTOGRAM, bins.at, heights.tolist(), extras=extras)
    return series.subset(np.flatnonzero(np.isfinite(heights)).tolist())


def read_histograms(traces: list[Trace]) -> None:
    drawn = []
    for trace in traces:
        # Overlaid histograms choose their bins apart.
        overlaid = trace.layout.get("barmode") == "overlay"
        drawn.append((trace, _count(trace, [trace] if overlaid else traces)))
    stack_bars(drawn)
    for trace, series in drawn:
        read_labels(trace, series)
        add_bars(trace, series)


def read_densities(traces: list[Trace]) -> None:
    for trace in traces:
        x, y = (_bins(trace, [trace], c) for c in "xy")
        places = zip(y.members, x.members, strict=False)
        heights = _heights(trace, places, "z", np.outer(y.widths, x.widths))
        if trace.spec.get("histfunc", "count") in ("count", "sum"):
            heights = np.nan_to_num(heights)
        add_cells(
            trace, [(x.at[j], y.at[i], float(z), "") for (i, j), z in np.ndenumerate(heights)]
        )
