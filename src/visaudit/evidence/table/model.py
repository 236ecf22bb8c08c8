from dataclasses import dataclass

from visaudit.errors import VisAuditError


class TableError(VisAuditError):
    """A table that can't be read, or not without guessing."""


@dataclass(eq=False)
class Column:
    name: str
    cells: list[str]
    numbers: list[float | None] | None = None
    """None for a column of text; within the list, None for a missing value."""
    precision: float = 0.0
    """Half a unit of the numbers' last digit."""


@dataclass(eq=False)
class Table:
    columns: list[Column]
