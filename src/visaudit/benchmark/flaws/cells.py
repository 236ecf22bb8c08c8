"""Where a table holds what the reference is already known to draw."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from visaudit.chart import Kind, Series
from visaudit.chart.text import normalize, same_text
from visaudit.edits import Selection
from visaudit.edits.numbers import UNITS
from visaudit.evidence.table import Column, parse_table

MOSTLY = 0.8
"""The share of a series' numbers that the table must hold for the series to count as copied."""


class Cell(NamedTuple):
    column: Column
    row: int
    value: float


class Copy(NamedTuple):
    """A series that is copied from the table: its unit, and the cell for each of its numbers."""

    unit: float
    cells: list[Cell | None]


def measurements(series: Series) -> list[float]:
    """The numbers that a series would share with a table."""
    if series.kind in (Kind.CANDLESTICK, Kind.OHLC):
        return series.extras.get("low", []) + series.extras.get("high", [])
    return series.samples or series.values


class Cells:
    def __init__(self, text: str) -> None:
        self.columns = parse_table(text).columns
        self.header = text.strip().partition("\n")[0].strip()
        self._lines = [line.strip() for line in text.strip().splitlines() if line.strip()]
        every = (cell for column in self.columns for cell in self.numbers_of(column))
        self._sorted = sorted(every, key=lambda cell: cell.value)
        self._widest = max((column.precision for column in self.columns), default=0)

    @staticmethod
    def numbers_of(column: Column) -> list[Cell]:
        numbered = enumerate(column.numbers or [])
        return [Cell(column, row, value) for row, value in numbered if value is not None]

    def line(self, row: int) -> str:
        """A row as the table's text has it."""
        return self._lines[min(row + 1, len(self._lines) - 1)]

    def _holding(self, value: float, rounded: bool) -> list[Cell]:
        slack = 1e-6 * abs(value) + (min(self._widest, 0.002 * abs(value)) if rounded else 0)
        low = bisect_left(self._sorted, value - slack, key=lambda cell: cell.value)
        high = bisect_right(self._sorted, value + slack, key=lambda cell: cell.value)
        near = self._sorted[low:high]
        return [c for c in near if abs(c.value - value) <= c.column.precision + 1e-6 * abs(value)]

    def holds(self, numbers: list[float]) -> bool:
        found = sum(bool(self._holding(number, rounded=True)) for number in numbers)
        return bool(numbers) and found >= MOSTLY * len(numbers)

    def copy(self, series: Series) -> Copy | None:
        """None for a series that is computed: counts, sums, shares."""
        numbers = [] if series.kind is Kind.HISTOGRAM else measurements(series)
        for unit, rounded in [*((unit, False) for unit in (*UNITS, -1.0)), (1.0, True)]:
            found = [self._holding(number * unit, rounded) for number in numbers]
            telling = [cells for cells, number in zip(found, numbers, strict=True) if number]
            if telling and sum(map(bool, telling)) >= MOSTLY * len(telling):
                return Copy(unit, list(self._likeliest(series, found)))
        return None

    def _likeliest(self, series: Series, found: list[list[Cell]]) -> Iterator[Cell | None]:
        columns = Counter(column for cells in found for column in {c.column for c in cells})
        rows = Counter(row for cells in found for row in {cell.row for cell in cells})
        for mark, cells in enumerate(found):
            at = series.at[mark] if mark < len(series.at) else ""
            keys = {normalize(series.name), normalize(at if isinstance(at, str) else f"{at:g}")}

            def likelihood(cell: Cell, keys: set[str] = keys) -> tuple[int, int]:
                words = [cell.column.name, *(other.cells[cell.row] for other in self.columns)]
                named = len(keys & set(map(normalize, words)))
                return max(columns[cell.column], rows[cell.row]), named

            yield max(cells, key=likelihood, default=None)

    def naming(self, name: str) -> str | None:
        """The header, or a row, that has this name."""
        if not name:
            return None
        if any(same_text(column.name.replace("_", " "), name) for column in self.columns):
            return self.header
        rows = (r for c in self.columns for r, cell in enumerate(c.cells) if same_text(cell, name))
        return next(map(self.line, rows), None)

    def selection(self, series: Series) -> Selection | None:
        """The series' column, or the group of rows that it is."""
        for name in filter(None, (series.name, series.code_name)):
            for column in self.columns:
                if same_text(column.name, name):
                    return Selection(column.name)
            for column in self.columns:
                for row, cell in enumerate(column.cells):
                    if same_text(cell, name):
                        return Selection(
                            column.name, column.numbers[row] if column.numbers else cell
                        )
        copy = self.copy(series)
        cells = [cell for cell in copy.cells if cell] if copy else []
        if not cells:
            return None
        home = Counter(cell.column for cell in cells).most_common(1)[0][0]
        for column in self.columns:
            groups = Counter(column.cells[cell.row] for cell in cells)
            group, count = groups.most_common(1)[0]
            if not column.numbers and count >= MOSTLY * len(cells) and len(set(column.cells)) > 1:
                return Selection(column.name, group)
        return Selection(home.name)


@lru_cache(maxsize=16)
def cells_of(table: str) -> Cells:
    return Cells(table)
