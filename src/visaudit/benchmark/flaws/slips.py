"""Choose the cell that a wrong value goes into, and the wrong value."""

import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

from visaudit.benchmark.flaws.cells import Cell, Cells, cells_of, measurements
from visaudit.benchmark.flaws.flaw import Subject
from visaudit.benchmark.flaws.marks import data_series, is_verifiable, shuffled
from visaudit.chart import Kind, Panel, Series
from visaudit.chart.extent import extent
from visaudit.evidence.table import Column

FACTORS = (0.45, 1.6, 2.25)
VISIBLE = 0.08
"""The least share of the plotted range by which a mark moves: the paper's "roughly" a tenth."""


class Slip(NamedTuple):
    series: Series
    mark: int | None
    """Its place in the series, where the series is copied from the table."""
    cell: Cell
    old: float
    new: float
    """In the table's unit, and to its precision."""


def plotted_range(panel: Panel, series: Series) -> float:
    if series.kind.is_part:
        return max(other.values[0] for other in panel.series if other.parent == series.parent)
    low, high = extent(panel, series.value_axis) or (0, 0)
    axis = panel.axes.get(series.value_axis)
    # On a log axis a factor moves small values as far as large ones.
    return min(map(abs, series.values)) if axis and axis.scale == "log" else high - low


def _multiples(cell: Cell, chance: Random) -> Iterator[float]:
    places = max(round(-math.log10(2 * cell.column.precision)), 0) if cell.column.precision else 6
    for factor in shuffled(FACTORS, chance):
        if new := round(cell.value * factor, places):
            yield new


def _is_impossible(panel: Panel, series: Series, value: float) -> bool:
    """Whether the value would leave the limits, or be a percentage over 100."""
    axis = panel.axes.get(series.value_axis)
    if axis and axis.fixed and axis.limits and series.value_axis != "color":
        return not axis.limits[0] <= value <= axis.limits[1]
    return bool(axis and "%" in axis.label.text and max(series.values) <= 100 < value)


def _of_copy(table: Cells, panel: Panel, series: Series, chance: Random) -> list[tuple[int, Slip]]:
    copy, numbers = table.copy(series), measurements(series)
    assert copy
    low, high, length = min(numbers), max(numbers), plotted_range(panel, series)
    largest = max(v for s in panel.series if s.role == "data" for v in measurements(s) or [0])
    found = []
    for mark in shuffled(range(len(numbers)), chance)[:40]:
        cell, number = copy.cells[mark], numbers[mark]
        for new in _multiples(cell, chance) if cell else ():
            value = new / copy.unit
            # Within a box or a candle, only a new extreme shows.
            moved = max(low - value, value - high) if series.samples else abs(value - number)
            if series.kind in (Kind.CANDLESTICK, Kind.OHLC):
                moved *= (value < number) == (mark < len(series.values))
            base = series.base[mark] if series.kind in (Kind.BAR, Kind.AREA) and series.base else 0
            if cell and moved >= 1.25 * VISIBLE * length:
                awkward = 4 * _is_impossible(panel, series, value + base) + (number == largest)
                awkward += (numbers.count(number) > 1) + (value > largest + length)
                found.append((awkward, Slip(series, mark, cell, number * copy.unit, new)))
                if not awkward:
                    break
    return found


def _is_position(column: Column, panel: Panel) -> bool:
    """Years, indexes and whatever the chart lays out along its other axis."""
    numbers = [number for number in column.numbers or [] if number is not None]
    distinct = sorted(set(numbers))
    steps = {round(b - a, 9) for a, b in pairwise(distinct)}
    places = {str(at).removesuffix(".0") for series in panel.series for at in series.at}
    binned = any(series.kind is Kind.HISTOGRAM for series in panel.series)
    counts_up = len(steps) <= 1 and (numbers == sorted(numbers) or not binned)
    return counts_up or (not binned and set(column.cells) <= places)


def _of_computed(subject: Subject, panel: Panel, series: Series, chance: Random) -> list[Slip]:
    """Cells that may feed a count, sum or rate. Only running the script tells which do."""
    table = cells_of(subject.table)
    columns = [c for c in table.columns if c.numbers and not _is_position(c, panel)]
    columns.sort(key=lambda column: column.name not in subject.code)
    found = []
    for column in columns[:4]:
        cells = sorted(table.numbers_of(column), key=lambda cell: cell.value)
        low, high = cells[0].value, cells[-1].value
        binned = series.kind is Kind.HISTOGRAM
        chosen = cells[1:-1] if binned else cells[len(cells) // 2 : -1] or cells
        options = []
        for cell in shuffled(chosen, chance)[:12]:
            for new in _multiples(cell, chance):
                # A histogram keeps its bins if the value stays within the others.
                outside = binned and not low <= new <= high
                repeated = column.cells.count(column.cells[cell.row]) > 1
                slight = not binned and len(cells) > 12 and new < 2 * cell.value
                slip = Slip(series, None, cell, cell.value, new)
                options.append((2 * outside + repeated + slight, slip))
        found.append([slip for _, slip in sorted(options, key=lambda option: option[0])])
    return [slip for turn in zip(*filter(None, found), strict=False) for slip in turn]


def slips(subject: Subject, chance: Random) -> Iterator[Slip]:
    """The most natural first: from the middle of the range, and still within the limits."""
    table = cells_of(subject.table)
    placed = shuffled(data_series(subject.chart), chance)[:8]
    copies = [(panel, series) for panel, series in placed if table.copy(series)]
    ranked = [option for panel, s in copies for option in _of_copy(table, panel, s, chance)]
    yield from (s for _, s in sorted(shuffled(ranked, chance), key=lambda option: option[0])[:6])
    computed = [(panel, series) for panel, series in placed if not table.copy(series)]
    for panel, series in computed[:2]:
        if is_verifiable(subject, series):
            yield from _of_computed(subject, panel, series, chance)[:12]
