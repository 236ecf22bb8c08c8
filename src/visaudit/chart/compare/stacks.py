"""Marks that stand on one another."""

import math

import numpy as np
from msgspec.structs import replace

from visaudit.chart.model import Kind, Panel, Position, Series


def is_stacked(panel: Panel, series: Series) -> bool | None:
    """Whether series of its kind stand on one another; None where it is the only one."""
    if series.kind not in (Kind.BAR, Kind.AREA, Kind.HISTOGRAM):
        return None
    peers = [s for s in panel.series if (s.kind, s.value_axis) == (series.kind, series.value_axis)]
    if len(peers) < 2:
        return None
    raised = sum(bool(base) for peer in peers for base in peer.base)
    return bool(raised) and 3 * (raised - len(_adrift(peers, peers))) >= raised


def _adrift(layers: list[Series], peers: list[Series]) -> list[int]:
    """The raised marks that stand on no other."""
    tops: dict[Position, list[float]] = {}
    for peer in peers:
        for spot, top in zip(peer.at, peer.tops, strict=True):
            tops.setdefault(spot, []).append(top)
    return [
        mark
        for layer in layers
        for mark, (spot, base) in enumerate(zip(layer.at, layer.base, strict=False))
        if base and not any(math.isclose(base, top, rel_tol=1e-6) for top in tops.get(spot, ()))
    ]


def adrift(panel: Panel, series: Series) -> list[int]:
    """The marks of a stack's layer that leave a gap below them, or sink into another."""
    return _adrift([series], panel.series) if series.base and is_stacked(panel, series) else []


def level(panel: Panel, series: Series) -> int:
    """How many layers of its stack lie beneath it."""

    def feet(layer: Series) -> dict[Position, float]:
        marks = zip(layer.at, layer.base or [0.0] * len(layer.at), layer.values, strict=True)
        return {spot: abs(base) for spot, base, value in marks if value}

    mine = feet(series)
    peers = [s for s in panel.series if (s.kind, s.value_axis) == (series.kind, series.value_axis)]
    return sum(any(foot < mine.get(spot, 0) for spot, foot in feet(p).items()) for p in peers)


def piled(bars: Series) -> Series:
    """Bars of one series that stand on one another are one bar."""
    firsts: list[int] = []
    totals: list[float] = []
    open_piles: dict[tuple[Position, float], int] = {}
    for mark, (spot, top) in enumerate(zip(bars.at, bars.tops, strict=True)):
        pile = open_piles.pop((spot, bars.base[mark]), None) if bars.base else None
        if pile is None:
            pile = len(firsts)
            firsts.append(mark)
            totals.append(0.0)
        totals[pile] += bars.values[mark]
        open_piles[spot, top] = pile
    whole = bars.subset(firsts)
    whole.values = totals
    return whole


def restacked(expected: Panel, got: Panel) -> Panel:
    """Solid bars or areas of running totals, drawn tallest first, look just like a stack."""
    layers = [series for series in expected.series if series.kind in (Kind.BAR, Kind.AREA)]
    bars = [
        series
        for series in got.series
        if series.dodged is False or (series.kind is Kind.AREA and not series.base)
        if series.opacity > 0.95
    ]
    if len(bars) != len(layers) or not any(series.base for series in layers):
        return got
    if any(series.at != bars[0].at for series in bars):
        return got
    tops = np.array([series.values for series in bars])
    bases = np.vstack([tops[1:], 0 * tops[0]])
    tallest = max(max(series.tops) for series in layers)
    if np.any(tops < bases) or not np.isclose(tops.max(), tallest, rtol=0.02):
        return got
    stack = {
        id(series): replace(series, values=(top - base).tolist(), base=base.tolist(), dodged=None)
        for series, top, base in zip(bars, tops, bases, strict=True)
    }
    return replace(got, series=[stack.get(id(series), series) for series in got.series])
