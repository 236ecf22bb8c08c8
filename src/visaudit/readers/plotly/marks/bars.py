"""Bars, roses, funnels, waterfalls and candles."""

from collections import defaultdict
from itertools import pairwise

from msgspec.structs import replace

from visaudit.chart import Kind, Position, Series
from visaudit.readers.picture.cover import OPAQUE
from visaudit.readers.plotly.marks.details import normalize, read_errors, read_labels, stack
from visaudit.readers.plotly.trace import Trace

_STACKED = ("stack", "relative")


def stack_bars(drawn: list[tuple[Trace, Series]]) -> None:
    piles: dict[tuple[str, str, str], list[Series]] = defaultdict(list)
    loose: dict[tuple[str, str], list[Series]] = defaultdict(list)
    for trace, series in drawn:
        if trace.polar:
            mode = trace.subplot.get("barmode", "stack")
        elif trace.type == "funnel":
            mode = trace.layout.get("funnelmode", "stack")
        else:
            mode = trace.layout.get("barmode", "group")
        if not series.base:
            piles[mode, series.value_axis, trace.spec.get("offsetgroup", "")].append(series)
            if mode not in _STACKED and trace.spec.get("offset") is None:
                loose[mode, series.value_axis].append(series)
    for (mode, _), bars in loose.items():
        spots = [spot for series in bars for spot in set(series.at)]
        if len(set(spots)) < len(spots):
            for series in bars:
                series.dodged = mode == "group"
    for (mode, *_), layers in piles.items():
        normalize(layers, drawn[0][0].layout.get("barnorm", "") if mode != "overlay" else "")
        if mode in _STACKED:
            stack(layers, by_sign=mode == "relative")


def add_bars(trace: Trace, series: Series) -> None:
    colors = trace.marker_colors(series, trace.default_color)
    series.hatch = str(trace.spec.get("marker.pattern.shape", ""))
    trace.add(series, colors, trace.spec.get("marker.opacity", 1.0))


def _centre_funnel(layers: list[Series]) -> None:
    widths: dict[Position, float] = defaultdict(float)
    for series in layers:
        for at, top in zip(series.at, series.tops, strict=True):
            widths[at] = max(widths[at], top)
    for series in layers:
        bases = series.base or [0.0] * len(series.at)
        series.base = [base - widths[at] / 2 for at, base in zip(series.at, bases, strict=True)]


def _drop_overlaid(traces: list[Trace]) -> None:
    """Overlaid bars are equally wide, so a later opaque one hides any shorter one behind it."""
    reach: dict[tuple[str, Position], float] = {}
    for trace in reversed(traces):
        for index, series in enumerate(trace.series):
            if (
                series.base
                or trace.spec.get("width") is not None
                or trace.spec.get("offset") is not None
            ):
                continue
            marks = [
                ((series.value_axis, at), value)
                for at, value in zip(series.at, series.values, strict=True)
            ]
            seen = [
                i for i, (spot, value) in enumerate(marks) if not 0 < value <= reach.get(spot, 0)
            ]
            trace.series[index] = series.subset(seen)
            if series.opacity >= OPAQUE:
                reach |= {spot: max(value, reach.get(spot, 0)) for spot, value in marks}


def _shift(trace: Trace, series: Series) -> None:
    """Bars that are offset along a numbered axis stand where their middles are."""
    if trace.spec.get("offset") is None or trace.ruler(values=False).scale != "linear":
        return
    spots = [float(spot) for spot in series.at]
    gap = min((b - a for a, b in pairwise(sorted(set(spots)))), default=1.0)
    usual = gap * (1 - trace.layout.get("bargap", 0.2))
    offsets = trace.spec.each("offset", len(spots), 0)
    widths = trace.spec.each("width", len(spots), usual)
    series.at = [x + by + width / 2 for x, by, width in zip(spots, offsets, widths, strict=True)]


def _summed(bars: Series) -> Series:
    """Even in a group, one trace's bars at one place stand on each other, and so look like one."""
    if bars.base or bars.colors or bars.extras:
        return bars
    totals: dict[tuple[Position, bool], float] = defaultdict(float)
    for at, value in zip(bars.at, bars.values, strict=True):
        totals[at, value < 0] += value
    return replace(bars, at=[at for at, _ in totals], values=list(totals.values()))


def read_bars(traces: list[Trace]) -> None:
    drawn = []
    for trace in traces:
        series = trace.start(Kind.FUNNEL if trace.type == "funnel" else Kind.BAR, *trace.points())
        if trace.spec.get("base") is not None:
            along = trace.ruler(values=True)
            series.base = along.numbers(trace.spec.each("base", len(series.values), 0))
        if len(traces) == 1:
            _shift(trace, series)
        drawn.append((trace, series))
    stack_bars(drawn)
    _centre_funnel([series for _, series in drawn if series.kind is Kind.FUNNEL])
    for trace, series in drawn:
        read_errors(trace, series)
        prints_values = trace.type == "funnel" and trace.spec.get("textinfo") != "none"
        read_labels(trace, series, "%{value}" if prints_values else "%{text}")
        add_bars(trace, series)
        if trace.type == "bar" and trace.layout.get("barmode", "group") == "group":
            trace.series = list(map(_summed, trace.series))
    if traces and traces[0].layout.get("barmode") == "overlay":
        _drop_overlaid(traces)


def read_waterfalls(traces: list[Trace]) -> None:
    defaults = {"increasing": "#3d9970", "decreasing": "#ff4136", "totals": "#4499ff"}
    for trace in traces:
        series = trace.start(Kind.BAR, *trace.points())
        level, colors = 0.0, []
        for mark, measure in enumerate(trace.spec.each("measure", len(series.values), "relative")):
            change = series.values[mark]
            role = "increasing" if change >= 0 else "decreasing"
            series.base.append(level if measure == "relative" else 0.0)
            if measure != "relative":
                role, series.values[mark] = "totals", change if measure == "absolute" else level
            level = series.base[mark] + series.values[mark]
            colors.append(trace.spec.get(f"{role}.marker.color", defaults[role]))
        series.base = [base + trace.spec.get("base", 0) for base in series.base]
        read_labels(trace, series)
        trace.add(series, colors)


def read_candles(traces: list[Trace]) -> None:
    for trace in traces:
        along = trace.ruler(values=True)
        at = trace.ruler(values=False).positions(trace.column("x"))
        columns = [
            along.numbers(trace.spec.array(k) or []) for k in ("open", "close", "low", "high")
        ]
        count = min(len(at), *map(len, columns))
        opens, closes, lows, highs = (column[:count] for column in columns)
        changes = [close - start for start, close in zip(opens, closes, strict=True)]
        rising, falling = (
            trace.spec.get(f"{way}.fillcolor") or trace.spec.get(f"{way}.line.color", default)
            for way, default in (("increasing", "#3d9970"), ("decreasing", "#ff4136"))
        )
        extras = {"low": lows, "high": highs}
        series = trace.start(Kind(trace.type), at[:count], changes, base=opens, extras=extras)
        trace.add(series, [rising if change >= 0 else falling for change in changes])
