"""A table as named columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from visaudit.errors import VisAuditError

MAX_BYTES = 256 << 20
MAX_CELLS = 20_000_000

Row = Sequence[str]


class TableError(VisAuditError):
    """A table that can't be read, or not without guessing."""


class SeveralSheets(TableError):
    def __init__(self, message: str, sheets: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.sheets = sheets


@dataclass(eq=False)
class Column:
    name: str
    cells: list[str]
    numbers: list[float | None] | None = None
    """None for a column of text; within the list, None for a missing value."""
    precision: float = 0.0
    """Half a unit of the numbers' last digit."""
    unread: frozenset[str] = frozenset()
    """The cells of a column of numbers that are neither a number nor a gap, such as `<10`."""


@dataclass(frozen=True)
class Grid:
    """A file's rows as they stand, with its titles and notes."""

    rows: Sequence[Row]
    lines: list[int]
    delimiter: str
    """Empty for a spreadsheet."""


@dataclass(eq=False)
class Table:
    columns: list[Column]
    lines: Sequence[int] = ()
    """The line of the file on which each row stands, where it came from one."""
    header_line: int | None = None
    totals: dict[int, str] = field(default_factory=dict)
    """The rows that only sum up others, each with its label."""

    def __len__(self) -> int:
        return len(self.columns[0].cells) if self.columns else 0

    def line_of(self, row: int) -> int | None:
        return self.lines[row] if self.lines else None
