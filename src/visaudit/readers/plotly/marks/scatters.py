"""Scatter traces, which draw lines, steps, areas, dots and radars."""

from collections import defaultdict

from visaudit.chart import Kind, Series
from visaudit.readers.picture.bands import attach_band
from visaudit.readers.plotly import style
from visaudit.readers.plotly.frames import PLAIN, SOLID
from visaudit.readers.plotly.marks.details import normalize, read_errors, read_labels, stack
from visaudit.readers.plotly.ruler import Ruler
from visaudit.readers.plotly.spec import is_array, number
from visaudit.readers.plotly.trace import Trace

MARKED_BELOW = 20
"""plotly puts markers on a line with fewer points than this."""
_RISERS = {"hv": "post", "vh": "pre", "hvh": "mid"}


def _mode(trace: Trace, count: int) -> str:
    marked = count < MARKED_BELOW and not trace.spec.get("stackgroup")
    usual = "lines+markers" if marked or trace.frame is SOLID else "lines"
    return str(trace.spec.get("mode", "markers" if trace.frame.projection == "map" else usual))


def _fill(trace: Trace) -> str:
    return str(trace.spec.get("fill", "tonexty" if trace.spec.get("stackgroup") else "none"))


def _third(trace: Trace, series: Series) -> list[float]:
    """The third coordinate, where a category counts by its place."""
    given = trace.spec.each(trace.frame.columns[2], len(series.values), 0)
    return Ruler(trace.subplot.part(trace.frame.axes[2]), [given]).numbers(given)


def _start(trace: Trace) -> Series:
    x, y = (trace.rulers[key].scale for key in trace.keys)
    if y == "category" != x and trace.frame is PLAIN:
        trace.spec = trace.spec.with_(orientation="h")
    elif not trace.spec.get("stackgroup"):
        trace.spec = trace.spec.with_(orientation="v")
    at, values = trace.points()
    closed = trace.polar and len(at) > 2 and (at[0], values[0]) == (at[-1], values[-1])
    if closed:
        at, values = at[:-1], values[:-1]
    mode = _mode(trace, len(at))
    kind = Kind.SCATTER
    if "lines" in mode and len(at) > 1:
        stepped = trace.spec.get("line.shape") in ("hv", "vh", "hvh", "vhv")
        kind = Kind.STEP if stepped else Kind.LINE
    if _fill(trace) != "none" and (kind is not Kind.STEP or trace.spec.get("stackgroup")):
        kind = Kind.AREA
    series = trace.start(kind, at, values)
    if len(trace.frame.columns) > 2:
        series.extras["z"] = _third(trace, series)
    if "trendline</b>" in str(trace.spec.get("hovertemplate")):  # As Plotly Express labels it.
        series.role = "fit"
    series.details = ["open"] * (kind is Kind.LINE and trace.polar and not closed)
    series.details += ["filled"] * (kind is Kind.STEP and _fill(trace) != "none")
    if kind is not Kind.SCATTER and not series.horizontal:
        series.riser = _RISERS.get(trace.spec.get("line.shape"), "")
    if "markers" in mode:
        series.marker = style.marker(trace.spec.get("marker.symbol", "circle"))
    if "lines" in mode:
        series.dash = style.dash(trace.spec.get("line.dash"))
    return series


def _fill_between(trace: Trace, series: Series, below: Series | None) -> None:
    """A fill down to the trace before, or around a closed outline, that is no stack."""
    half = len(series.at) // 2
    if _fill(trace).startswith("tonext") and below and below.at == series.at:
        series.base = list(below.tops)
        if below.kind is not Kind.AREA:
            series.kind = Kind.BAND
    elif _fill(trace) == "toself" and not trace.polar:
        if series.at[:half] != series.at[half:][::-1] or trace.frame is not PLAIN:
            series.kind = Kind.SHAPE
            return
        series.kind, series.at = Kind.BAND, series.at[:half]
        series.base, series.values = series.values[half:][::-1], series.values[:half]
    else:
        return
    ends = list(zip(series.base, series.values, strict=True))
    ends = [(min(pair), max(pair)) for pair in ends] if series.kind is Kind.BAND else ends
    series.base, series.values = [low for low, _ in ends], [high - low for low, high in ends]


def _add(trace: Trace, series: Series) -> None:
    line = trace.color("line.color", "marker.color")
    if series.kind is Kind.SCATTER:
        if is_array(trace.spec.get("marker.size")):
            power = 1 if trace.spec.get("marker.sizemode") == "area" else 2
            sizes = trace.spec.each("marker.size", len(series.values))
            series.extras["size"] = [number(size) ** power for size in sizes]
        if series.marker:
            colors = trace.marker_colors(series, line)
            trace.add(series, colors, trace.spec.get("marker.opacity", 1.0))
    elif series.kind in (Kind.LINE, Kind.STEP):
        if series.marker:
            series.accents = {"marker": style.color(trace.color("marker.color", "line.color"))}
        series.width = float(trace.spec.get("line.width", 2))
        trace.add(series, [line], float(series.width > 0 or bool(series.marker)))
    else:
        series.accents = {"outline": style.color(line)}
        series.hatch = str(trace.spec.get("fillpattern.shape", ""))
        fill = trace.spec.get("fillcolor")
        trace.add(series, [fill or line], 1.0 if fill else 0.5)


def read_scatters(traces: list[Trace]) -> None:
    drawn = [(trace, _start(trace)) for trace in traces]
    piles: dict[object, list[tuple[Trace, Series]]] = defaultdict(list)
    for index, (trace, series) in enumerate(drawn):
        if group := trace.spec.get("stackgroup"):
            piles[group, series.value_axis].append((trace, series))
        elif series.kind is Kind.AREA:
            _fill_between(trace, series, drawn[index - 1][1] if index else None)
    for pile in piles.values():
        norm = next(filter(None, (trace.spec.get("groupnorm") for trace, _ in pile)), "")
        normalize(layers := [series for _, series in pile], norm)
        stack(layers)
    for trace, series in drawn:
        read_errors(trace, series)
        if "text" in _mode(trace, len(series.values)):
            read_labels(trace, series)
        _add(trace, series)
    lines = [s for trace in traces for s in trace.series if s.kind in (Kind.LINE, Kind.STEP)]
    for trace in traces:
        trace.series = [
            series
            for series in trace.series
            if not (series.kind is Kind.BAND and attach_band(series, lines))
        ]
