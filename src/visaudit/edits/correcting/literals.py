"""The literals of a script that could be a cell of the table, miscopied."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from visaudit.edits.numbers import UNITS, close, numbers_in, written_as
from visaudit.edits.program import Program
from visaudit.edits.source import Edit
from visaudit.evidence.ties import Cell, Tie
from visaudit.evidence.ties.units import last_digit

LIKELY = 4
_MOST_MARKS = 6


class Miscopy(NamedTuple):
    odds: float
    old: Edit
    new: Edit


def _miscopy(odds: float, old: Edit, value: float) -> Miscopy:
    return Miscopy(odds, old, old._replace(text=written_as(old.text, value)))


def _rounded_alike(tie: Tie, mark: int) -> float:
    """The right value, rounded if the series' other values are."""
    right = np.delete(np.arange(len(tie.expected)), tie.wrong + tie.doubtful + tie.unmatched)
    values, wanted = tie.shown.values[right], float(tie.expected[mark])
    unit = 0 if np.allclose(values, tie.expected[right], rtol=1e-9) else last_digit(values)
    return round(wanted / unit) * unit if unit else wanted


def _around(line: Sequence[float | None], at: int) -> list[float | None]:
    return [line[i] if 0 <= i < len(line) else None for i in (at - 2, at - 1, at + 1, at + 2)]


class _Literals:
    def __init__(self, program: Program, tie: Tie, fed: list[ast.AST]) -> None:
        self._tie = tie
        self._literals = sorted(numbers_in(program, fed), key=lambda literal: literal[0])
        self._values = [value for _, value, _ in self._literals]
        self._in_table = Counter(tie.frame.data.ravel()[:200_000].tolist())
        self._surplus = Counter(self._values)
        self._surplus.subtract(self._in_table)

    def as_shown(self) -> Iterator[Miscopy]:
        """Those that are the wrong value itself, in some unit."""
        for mark in self._tie.wrong[:_MOST_MARKS]:
            got, wanted = self._tie.shown.values[mark], _rounded_alike(self._tie, mark)
            for unit in (*UNITS, -1.0):
                for edit, value, place in self._literals:
                    if close(value, got * unit):
                        odds = 3 + (place == mark) + (self._surplus[value] > 0) - 2 * (unit != 1)
                        yield _miscopy(odds, edit, wanted * unit)

    def _lost_cells(self) -> list[Cell]:
        tie = self._tie
        cells = [cell for mark in tie.wrong[:_MOST_MARKS] for cell in tie.cells(mark)[:2000]]
        cells += tie.cells()[:2000] if tie.is_binned else []  # Its bar may be gone altogether.
        known = (cell for cell in dict.fromkeys(cells) if cell.number is not None)
        return [cell for cell in known if self._surplus[cell.number or 0.0] < 0][:50]

    def by_neighbours(self) -> Iterator[Miscopy]:
        """Those that the table lacks, standing where a cell should that the script lacks."""
        columns = self._tie.frame.columns
        strays = [i for i, value in enumerate(self._values) if self._surplus[value] > 0][:400]
        for cell in self._lost_cells():
            row = [Cell(column, cell.row).number for column in columns]
            lines = (
                _around(cell.column.numbers or [], cell.row),
                _around(row, columns.index(cell.column)),
            )
            for index in strays:
                beside, (edit, _, place) = _around(self._values, index), self._literals[index]
                same = max(
                    sum(a == b is not None for a, b in zip(beside, line, strict=True))
                    for line in lines
                )
                if company := sum(value in self._in_table for value in beside):
                    yield _miscopy(
                        1.5 * same + company / 4 + (place is not None), edit, cell.number or 0.0
                    )


def miscopies(program: Program, tie: Tie, fed: list[ast.AST]) -> list[Miscopy]:
    """Likeliest first."""
    literals = _Literals(program, tie, fed)
    return sorted([*literals.as_shown(), *literals.by_neighbours()], key=lambda one: -one.odds)
