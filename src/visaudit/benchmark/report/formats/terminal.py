"""Tables cut to the terminal's width. All text goes in as `Text`, which rich takes literally."""

from collections.abc import Iterable

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from visaudit.benchmark.report.formats.grid import Cell, Grid
from visaudit.benchmark.report.report import METHOD, Report
from visaudit.benchmark.report.summary import Summary
from visaudit.terminal import one_line

BRIEF = ("overall", "correct", "evidence", "budget", "efficiency", "coverage")
_GAP, _WIDEST_STUB = 2, 30


def print_report(summaries: list[Summary], console: Console | None = None) -> None:
    """The main tables, as a run ends with."""
    print_tables(Report(summaries), BRIEF, console)


def print_tables(report: Report, names: Iterable[str], console: Console | None = None) -> None:
    console = console or Console()
    for table in report.tables(names):
        console.print(Text.assemble((table.title, "bold"), ". ", (table.caption, "dim")))
        grid = Grid.of(table).upright()
        stubs = sum(width + _GAP for width in _stub_widths(grid))
        whole = _GAP + max(len(str(cell)) for cell in grid.cells.values())
        stacked = stubs + whole * len(grid.columns) > console.width
        width = max(
            len(line) for cell in grid.cells.values() for line in (cell.head, cell.interval)
        )
        for part in grid.parts(max(1, (console.width - stubs) // (max(width, 10) + _GAP))):
            console.print(_table(part, stacked))
            console.print()
    console.print(Text(METHOD, "dim"))
    for note in report.notes:  # Last, where the eye lands.
        console.print(Text(one_line(note), "yellow"), soft_wrap=True)


def _stub_widths(grid: Grid) -> list[int]:
    return [min(_WIDEST_STUB, max(map(len, parts))) for parts in zip(*grid.rows, strict=True)]


def _table(grid: Grid, stacked: bool) -> rich.table.Table:
    table = rich.table.Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    for width in _stub_widths(grid):
        table.add_column(width=width, overflow="fold")
    for heading in grid.columns:
        table.add_column(Text("\n".join(heading)), justify="right", overflow="fold")
    for heading, stub in zip(grid.rows, grid.stubs(), strict=True):
        table.add_row(*map(Text, stub), *(_cell(cell, stacked) for cell in grid.row(heading)))
    return table


def _cell(cell: Cell, stacked: bool) -> Text:
    gap = ("\n" if stacked else " ") * bool(cell.interval)
    return Text.assemble(cell.head, gap, (cell.interval, "dim"))
