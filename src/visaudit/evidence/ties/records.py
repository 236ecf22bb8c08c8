"""What tying a chart to a table finds."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from visaudit.evidence.table import Column
from visaudit.evidence.ties.frame import HEADER, Frame
from visaudit.evidence.ties.shown import Floats, Ints, Shown


class Label(NamedTuple):
    """What the table calls some numbers: a level of the column `key` or, without one, a header."""

    key: str
    text: str


class Cell(NamedTuple):
    column: Column
    row: int

    @property
    def number(self) -> float | None:
        return self.column.numbers[self.row] if self.column.numbers else None


@dataclass(frozen=True)
class Derivation:
    columns: tuple[str, ...] = ()
    """The columns that are measured. None for a count, or for values read along a row."""
    formula: str = "{0}"
    """How they are combined, as a format string."""
    aggregate: str = ""
    key: str | None = None
    """The column that gives the positions. None where they follow the table's order."""
    where: tuple[tuple[str, str], ...] = ()
    steps: tuple[str, ...] = ()
    scale: float = 1.0
    offset: float = 0.0

    def __str__(self) -> str:
        text = self.formula.format(*self.columns or ["the columns"])
        if self.aggregate:
            text = (
                "the count of rows"
                if self.aggregate == "count"
                else f"the {self.aggregate} of {text}"
            )
        if self.aggregate and self.key:
            text += f" by {self.key}"
        if self.where:
            text += " where " + " and ".join(f"{k or 'the header'} is {v}" for k, v in self.where)
        units = [f"times {self.scale:.4g}"] * (self.scale != 1)
        units += [f"plus {self.offset:.4g}"] * (self.offset != 0)
        return ", ".join([text, *self.steps, *units])


@dataclass(eq=False)
class Tie:
    shown: Shown
    derivation: Derivation
    expected: Floats
    """What the table gives for each mark; NaN where it gives nothing."""
    wrong: list[int]
    """The marks that disagree, but for those that only follow from another's error."""
    score: float
    """The odds against a coincidence, in bits."""
    frame: Frame = field(repr=False)
    rows: Ints = field(repr=False)
    marks: Ints = field(repr=False)
    """The mark that each of the frame's `rows` goes into."""
    doubtful: list[int] = field(default_factory=list)
    """The marks that disagree, as they would if a row had been left out on purpose."""

    exchanged: tuple[int, int] | None = None
    """Two of the wrong marks, which hold each other's values."""

    @property
    def unmatched(self) -> list[int]:
        return [int(mark) for mark in np.flatnonzero(np.isnan(self.expected))]

    @property
    def is_binned(self) -> bool:
        return any(step.startswith("binned") for step in self.derivation.steps)

    @property
    def is_shuffled(self) -> bool:
        """Whether the wrong marks hold each other's values."""
        got, wanted = (np.sort(side[self.wrong]) for side in (self.shown.values, self.expected))
        apart = np.abs(self.shown.values - self.expected)[self.wrong]
        return len(self.wrong) > 1 and bool(np.abs(got - wanted).max() < 0.2 * apart.min())

    @cached_property
    def labels(self) -> list[Label]:
        """Its header, and the levels that all its rows share."""
        found = [Label(HEADER, name) for name in self.derivation.columns[:1]]
        for key in self.frame.grouping_keys:
            codes = key.codes[self.rows]
            if len(codes) and (codes == codes[0]).all():
                found.append(Label(key.name, key.levels[codes[0]]))
        return found

    def cells(self, mark: int | None = None) -> list[Cell]:
        """The cells behind a mark, or behind them all."""
        frame = self.frame
        rows = (self.rows if mark is None else self.rows[self.marks == mark]).tolist()
        if frame.melted:
            height = len(frame) // len(frame.columns)
            return [Cell(frame.columns[row // height], int(frame.table_rows[row])) for row in rows]
        columns = [column for column in frame.columns if column.name in self.derivation.columns]
        return [Cell(column, int(frame.table_rows[row])) for row in rows for column in columns]


@dataclass(frozen=True)
class Swap:
    """Two runs of numbers, each under the other's name."""

    ties: tuple[Tie, Tie]
    names: tuple[str, str]
    labels: tuple[Label, Label]
    """What the table calls the numbers that each shows."""


@dataclass(frozen=True)
class Absent:
    """A column or a group that could stand beside those drawn. It may be left out on purpose."""

    label: Label
    siblings: tuple[tuple[Tie, Label], ...]
    """What is drawn beside it, and what the table calls that."""
    panel: int | None = None
    """The panel that lacks it, where others have it."""

    @property
    def is_mark(self) -> bool:
        """Whether it is one mark of a series."""
        tie = self.siblings[0][0]
        return not tie.shown.is_joined and self.label.key == tie.derivation.key

    @cached_property
    def order(self) -> list[str]:
        """It and all of its sort, as the table lists them."""
        frame = self.siblings[0][0].frame
        if self.label.key:
            return frame.levels_of(self.label.key)
        drawn = {label.text for _, label in self.siblings}
        first = frame.table.columns[0]
        return [
            c.name for c in frame.columns if c is not first or c.name in (*drawn, self.label.text)
        ]


@dataclass(frozen=True)
class Ties:
    tied: list[Tie]
    untied: list[Shown]
    swaps: list[Swap]
    absent: list[Absent]

    def of(self, panel: int, series: int) -> Tie | None:
        """The tie of a series' values, by its indexes in the chart."""
        main = (tie for tie in self.tied if tie.shown.is_main and tie.shown.panel == panel)
        return next((tie for tie in main if series in tie.shown.places), None)

    @property
    def agree(self) -> bool:
        """Whether every series is tied, with no wrong value and under its own name."""
        untied = any(shown.is_main for shown in self.untied)
        return not (untied or self.swaps or any(tie.wrong for tie in self.tied))
