"""An axis's limits cut off marks, or the baseline that bars and areas stand on."""

import math
from collections.abc import Iterator
from random import Random
from zlib import crc32

from visaudit.benchmark.flaws.cells import cells_of
from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.benchmark.flaws.marks import data_series, in_turn
from visaudit.chart import Axis, Category, Chart, Kind, Panel, Series
from visaudit.chart.extent import Interval, covers, drawn, extent, span, view
from visaudit.edits import Program, set_limits

LEAST_HIDDEN = 0.12
"""The share of the marks' extent that must be cut off."""
CUTS = (0.25, 0.3, 0.35)
"""The shares that the injector aims to cut."""


def _axes(chart: Chart) -> list[tuple[Panel, str, Interval]]:
    """The value axes that show all their marks, each with what it has to span."""
    found = []
    for panel in chart.panels:
        keys = {s.value_axis for s in panel.series if s.role == "data" and not s.kind.is_part}
        for key in sorted(keys & panel.axes.keys() - {"color"}):
            axis, needed = panel.axes[key], extent(panel, key)
            if axis.scale in ("linear", "log") and needed and span(axis, needed) > 0:
                found += [(panel, key, needed)] if covers(axis, needed) else []
    plotly_funnel = chart.library == "plotly" and any(
        series.kind is Kind.FUNNEL for _, series in chart.all_series()
    )
    return [] if plotly_funnel else found


def declines(subject: Subject) -> str | None:
    return None if _axes(subject.chart) else "no value axis now shows all its marks"


def _rounded(axis: Axis, place: float, length: float, up: bool) -> float:
    """The round number next to a place on the drawn scale, such as a person would type."""
    if axis.scale == "log":
        place = 10**place
        step = 10.0 ** math.floor(math.log10(place))
    else:
        step = 10.0 ** math.floor(math.log10(length / 8))
        step *= max(size for size in (1, 2, 5) if size * step <= length / 8 * 1.0001)
    return round(step * (math.ceil if up else math.floor)(round(place / step, 6)), 10)


def _on(panel: Panel, key: str) -> list[Series]:
    return [s for s in panel.series if s.role == "data" and s.value_axis == key]


def _limits(panel: Panel, key: str, needed: Interval, cut: float, turn: int) -> list[Interval]:
    axis = panel.axes[key]
    low, high = (drawn(axis, end) for end in needed)
    length = high - low
    shown = view(panel, key) or needed
    floor = 0.0 if needed[0] == 0 else _rounded(axis, low - 0.02 * length, length, up=False)
    ceiling = _rounded(axis, high + 0.02 * length, length, up=True)
    floor, ceiling = shown if axis.fixed else (floor, ceiling)
    lowered = floor, _rounded(axis, high - cut * length, length, up=False)
    raised = _rounded(axis, low + cut * length, length, up=True), ceiling
    tops = [top for series in _on(panel, key) for top in series.tops]
    if needed[0] == 0 and min(tops) > 0.22 * length and not panel.polar:
        # The classic: every bar still shows, but no longer in proportion.
        baseline = _rounded(axis, 0.9 * min(tops), length, up=False), ceiling
        return [baseline, lowered] if turn % 4 else [lowered, baseline]
    return (
        [raised, lowered] if turn % 2 and needed[0] != 0 and not panel.polar else [lowered, raised]
    )


def _hides_series(panel: Panel, key: str, limits: Interval) -> bool:
    """That would pass for a dropped series."""
    reaches = (extent(Panel(series=[s], axes=panel.axes), key) for s in _on(panel, key))
    return any(reach[1] <= limits[0] or reach[0] >= limits[1] for reach in reaches if reach)


def candidates(subject: Subject, _: Random) -> Iterator[str]:
    """The same for a source whatever the seed, as in the paper."""
    program, turn = Program(subject.code), crc32(subject.table.encode())
    axes = _axes(subject.chart)
    first = turn // 12 % max(len(axes), 1)
    return in_turn(
        set_limits(program, subject.chart, panel, key, *limits)
        for panel, key, needed in axes[first:] + axes[:first]
        for cut in (CUTS[turn % len(CUTS)], 1.2 * LEAST_HIDDEN)
        for limits in _limits(panel, key, needed, cut, turn)
        if not _hides_series(panel, key, limits)
    )


def _evidence(subject: Subject, panel: Panel, key: str, limits: Interval) -> str:
    """The row of a value that is cut off or, failing that, of the smallest."""
    table, rows = cells_of(subject.table), []
    for series in _on(panel, key):
        copy = table.copy(series)
        for cell in filter(None, copy.cells) if copy else ():
            value = cell.value / copy.unit if copy else 0
            rows.append((min(value - limits[0], limits[1] - value), cell.row))
    return table.line(min(rows)[1]) if rows else table.header


def admits(subject: Subject, flawed: Chart) -> Verdict:
    if len(flawed.panels) != len(subject.chart.panels) or not data_series(flawed):
        return Refused("the panels changed")
    evidence = None
    for panel, key, needed in _axes(subject.chart):
        axis = flawed.panels[subject.chart.panels.index(panel)].axes.get(key)
        if axis is None or axis.limits is None or covers(axis, needed):
            continue
        kept = max(axis.limits[0], needed[0]), min(axis.limits[1], needed[1])
        hidden = 1 - span(axis, kept) / span(axis, needed)
        if _hides_series(panel, key, axis.limits):
            return Refused("a whole series is hidden")
        if hidden >= LEAST_HIDDEN:
            evidence = evidence or _evidence(subject, panel, key, axis.limits)
    return Admitted(evidence) if evidence else Refused("the limits hide too little")


FLAW = Flaw(
    category=Category.AXIS_TRUNCATION,
    prompt=None,
    declines=declines,
    candidates=candidates,
    admits=admits,
)
