"""Alter a table after the script has read it, as a leftover correction would."""

import ast
from collections.abc import Iterator

from visaudit.benchmark.flaws.cells import Cells
from visaudit.benchmark.flaws.slips import Slip
from visaudit.edits import Change, Program, operation
from visaudit.edits.numbers import written_as
from visaudit.edits.syntax import argument, called, items, keyword, number, string
from visaudit.evidence.table import Column


def reads(program: Program) -> list[ast.Call]:
    return [call for call in program.all_calls if called(call) == "read_csv"]


def frame_of(program: Program, read: ast.Call) -> tuple[str, ast.expr | None] | None:
    """The variable that holds the table as it was read, and what gives its index."""
    index, holder = argument(read, None, "index_col"), program.parents[read]
    if isinstance(holder, ast.Attribute) and holder.attr == "set_index":
        call = program.parents[holder]
        assert isinstance(call, ast.Call)
        index, holder = argument(call, 0, "keys"), program.parents[call]
    if isinstance(holder, ast.Assign) and isinstance(holder.targets[0], ast.Name):
        return holder.targets[0].id, index
    return None


def _cell_literal(program: Program, column: Column, row: int) -> str:
    return column.cells[row] if column.numbers else program.literal(column.cells[row])


def _row_keys(
    program: Program, table: Cells, name: str, index: ast.expr | None, row: int
) -> list[str]:
    first = table.columns[0]
    if index is not None:
        named = (column for column in table.columns if column.name == string(index))
        column = next(named, table.columns[int(number(index) or 0)])
        return [] if items(index) else [_cell_literal(program, column, row)]
    keys = [str(row)]
    if first.cells.count(first.cells[row]) == 1 and row % 2:
        keys.insert(
            0, f"{name}[{program.literal(first.name)}] == {_cell_literal(program, first, row)}"
        )
    return keys


def _in_frame(program: Program, table: Cells, slip: Slip, new: str) -> Iterator[Change]:
    column, row, _ = slip.cell
    header = program.literal(column.name)
    for read in reads(program):
        if frame := frame_of(program, read):
            for key in _row_keys(program, table, *frame, row)[:1]:
                how = "at" if key.isdecimal() and row % 3 == 0 else "loc"
                yield [program.inserting_after(read, f"{frame[0]}.{how}[{key}, {header}] = {new}")]
        elif column.cells.count(column.cells[row]) == 1:
            yield [
                program.appending(read, f".replace({{{header}: {{{column.cells[row]}: {new}}}}})")
            ]
        elif isinstance(statement := program.statement(read), ast.Assign):
            name = program.text(statement.targets[0])
            for key in _row_keys(program, table, name, argument(read, None, "index_col"), row)[:1]:
                lines = f"{name} = {program.text(read)}\n{name}.loc[{key}, {header}] = {new}"
                yield [program.inserting_before(read, lines), program.replacing(read, name)]


def _record_line(
    program: Program, table: Cells, slip: Slip, call: ast.Call, new: str
) -> str | None:
    """For tables that NumPy or the csv module read."""
    statement = program.statement(call)
    if not isinstance(statement, ast.Assign):
        return None
    column, row, _ = slip.cell
    header, place = program.literal(column.name), table.columns.index(column)
    name, parts = program.text(statement.targets[0]), items(statement.targets[0])
    if called(call) == "DictReader" and called(statement.value) == "list":
        return f"{name}[{row}][{header}] = {program.literal(new)}"
    if called(call) == "reader" and parts:
        return f"{program.text(parts[-1]).lstrip('*')}[{row}][{place}] = {program.literal(new)}"
    if called(call) not in ("loadtxt", "genfromtxt"):
        return None
    if keyword(call, "names"):
        return f"{name}[{header}][{row}] = {new}"
    from_end = place - len(table.columns)
    if parts:
        return f"{program.text(parts[max(from_end, -len(parts))])}[{row}] = {new}"
    return f"{name}[{row}, {place - bool(keyword(call, 'usecols'))}] = {new}"


def _in_records(program: Program, table: Cells, slip: Slip, new: str) -> Iterator[Change]:
    for call in program.all_calls:
        if line := _record_line(program, table, slip, call, new):
            outer = program.parents[program.statement(call)]
            yield [program.inserting_after(outer if isinstance(outer, ast.With) else call, line)]


def _in_lists(program: Program, slip: Slip, new: str) -> Iterator[Change]:
    """Set an element of whatever the plotting call is given."""
    for call in program.calls(slip.series.origin)[:1]:
        given = [
            *call.args[1:],
            *call.args[:1],
            *(k.value for k in call.keywords if k.arg in ("y", "r", "values")),
        ]
        mark = (
            slip.mark if slip.mark is not None and not slip.series.kind.is_part else slip.cell.row
        )
        loops = [outer for outer in program.ancestors(call) if isinstance(outer, ast.For)]
        header = slip.cell.column.name
        given.sort(key=lambda node: header not in map(string, program.behind(node)))
        for node in given[:2]:
            if isinstance(node, ast.Subscript) and slip.series.name:
                target = f"{program.text(node.value)}[{program.literal(slip.series.name)}]"
            elif isinstance(node, ast.Name):
                target = node.id
            else:
                continue
            yield [
                program.inserting_before(loops[-1] if loops else call, f"{target}[{mark}] = {new}")
            ]


@operation
def override(program: Program, table: Cells, slip: Slip) -> Iterator[Change]:
    """Give one cell another value."""
    new = written_as(slip.cell.column.cells[slip.cell.row], slip.new)
    yield from _in_frame(program, table, slip, new)
    yield from _in_records(program, table, slip, new)
    if not reads(program):
        yield from _in_lists(program, slip, new)
