"""A table laid out as rows and columns of plain text, for the formats that people read."""

from dataclasses import dataclass

from visaudit.benchmark.report.arms import Arm
from visaudit.benchmark.report.bootstrap import Estimate, estimate
from visaudit.benchmark.report.metrics import Metric, Unit
from visaudit.benchmark.report.tables import Figure, Table
from visaudit.terminal import one_line

Heading = tuple[str, ...]
_NOTHING = Estimate(None, 0)


@dataclass(frozen=True)
class Cell:
    text: str = "-"
    of: str = ""
    interval: str = ""
    estimate: Estimate = _NOTHING

    @classmethod
    def showing(cls, figure: Figure) -> "Cell":
        found, unit = figure.estimate, figure.metric.unit
        if found.value is None:
            return cls() if found.denominator == 0 else cls("unknown")
        of = "" if found.denominator is None else f"of {found.denominator:,}"
        interval = ""
        if found.low is not None and found.high is not None:
            interval = f"[{_number(found.low, unit)}, {_number(found.high, unit)}]"
        return cls(_number(found.value, unit) + "%" * (unit is Unit.RATE), of, interval, found)

    @classmethod
    def measuring(cls, arm: Arm, metric: Metric) -> "Cell":
        return cls.showing(Figure(arm, metric, estimate(metric, arm.records)))

    @property
    def head(self) -> str:
        return f"{self.text} {self.of}".strip()

    def __str__(self) -> str:
        return f"{self.head} {self.interval}".strip()


@dataclass(frozen=True)
class Grid:
    rows: list[Heading]
    columns: list[Heading]
    cells: dict[tuple[Heading, Heading], Cell]

    @classmethod
    def of(cls, table: Table) -> "Grid":
        several = len({figure.metric.name for figure in table.figures}) > 1
        cells: dict[tuple[Heading, Heading], Cell] = {}
        for figure in table.figures:
            row = [figure.arm.agent, figure.arm.setting(without=_ablated(table))]
            if table.groups:
                row += [figure.metric.label] * several
            elif figure.group:
                row += [figure.group]
            column = words(figure.group) if table.groups else figure.metric.label
            cells[tuple(map(one_line, row)), (column,)] = Cell.showing(figure)
        columns: list[Heading] = [(words(group),) for group in table.groups]
        columns = list(dict.fromkeys(columns or (column for _, column in cells)))
        return cls(list(dict.fromkeys(row for row, _ in cells)), columns, cells)

    def row(self, heading: Heading) -> list[Cell]:
        return [self.cells.get((heading, column), Cell()) for column in self.columns]

    def stubs(self) -> list[Heading]:
        """The rows' headings, blank where they begin as the one above does."""
        return [
            tuple("" if row[: n + 1] == above[: n + 1] else part for n, part in enumerate(row))
            for above, row in zip([(), *self.rows], self.rows, strict=False)
        ]

    def upright(self, widest: int = 0) -> "Grid":
        """Turned on its side if that makes it narrower, and it has over `widest` columns."""
        if len(self.columns) <= max(widest, len(self.rows)):
            return self
        cells = {(column, row): cell for (row, column), cell in self.cells.items()}
        return Grid(self.columns, self.rows, cells)

    def parts(self, columns: int, rows: int | None = None) -> list["Grid"]:
        """Cut evenly into pieces of at most this size."""
        return [
            Grid(some_rows, some_columns, self.cells)
            for some_columns in _pieces(self.columns, columns)
            for some_rows in _pieces(self.rows, rows or len(self.rows))
        ]


def words(name: str) -> str:
    return one_line(name).replace("_", " ")


def _ablated(table: Table) -> str:
    return table.name if table.name in ("evidence", "budget") else ""


def _pieces(items: list[Heading], most: int) -> list[list[Heading]]:
    size = -(-len(items) // -(-len(items) // most))
    return [items[start : start + size] for start in range(0, len(items), size)]


def _number(value: float, unit: Unit) -> str:
    match unit:
        case Unit.RATE:
            # Rounding must not turn a near miss into a perfect score, or a rare success into none.
            return f"{100 * (min(max(value, 0.001), 0.999) if 0 < value < 1 else value):.1f}"
        case Unit.DIFFERENCE:
            return f"{100 * value:+z.1f}" if value else "0.0"
        case Unit.DOLLARS:
            return f"${value:,.4f}" if 0 < value < 1 else f"${value:,.2f}"
        case Unit.COUNT:
            return f"{value:,.0f}"
        case Unit.NUMBER:
            return f"{value:,.1f}"
