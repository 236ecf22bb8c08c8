"""Alter a table after the script has read it, as a leftover correction would."""

import ast
from collections import Counter
from collections.abc import Iterator

from visaudit.benchmark.flaws.cells import Cells
from visaudit.benchmark.flaws.slips import Slip
from visaudit.chart import Series
from visaudit.edits import Change, Program, Selection, operation
from visaudit.edits.numbers import written_as
from visaudit.edits.syntax import argument, called, items, keyword, number, receiver, string
from visaudit.evidence.table import Column


def reads_table(program: Program) -> bool:
    return any((string(node) or "").endswith("data.csv") for node in program.nodes)


def _reads(program: Program) -> list[ast.Call]:
    return [call for call in program.all_calls if called(call) == "read_csv"]


def _frame(program: Program, read: ast.Call) -> tuple[str, ast.expr | None] | None:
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
    for read in _reads(program):
        if frame := _frame(program, read):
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


def _in_records(program: Program, table: Cells, slip: Slip, new: str) -> Iterator[Change]:
    """For tables that NumPy or the csv module read."""
    column, row, _ = slip.cell
    header, place = program.literal(column.name), table.columns.index(column)
    for call in program.all_calls:
        statement = program.statement(call)
        if not isinstance(statement, ast.Assign):
            continue
        target, line = statement.targets[0], None
        name = program.text(target)
        if called(call) == "DictReader" and called(statement.value) == "list":
            line = f"{name}[{row}][{header}] = {program.literal(new)}"
        elif called(call) in ("loadtxt", "genfromtxt") and keyword(call, "names"):
            line = f"{name}[{header}][{row}] = {new}"
        elif called(call) in ("loadtxt", "genfromtxt"):
            parts = items(target)
            skipped = len(table.columns) - len(parts)
            line = f"{program.text(parts[place - skipped])}[{row}] = {new}" if parts else None
            first = len(table.columns) - len(items(argument(call, None, "usecols") or call))
            line = (
                line
                or f"{name}[{row}, {place - (first if first < len(table.columns) else not table.columns[0].numbers)}] = {new}"
            )
        elif called(call) == "reader" and items(target):
            rows = program.text(items(target)[-1]).lstrip("*")
            line = f"{rows}[{row}][{place}] = {program.literal(new)}"
        if line:
            outer = program.parents[statement]
            yield [
                program.inserting_after(outer if isinstance(outer, ast.With) else statement, line)
            ]


def _in_lists(program: Program, slip: Slip, new: str) -> Iterator[Change]:
    """Set an element of whatever the plotting call is given."""
    for call in program.calls(slip.series.origin)[:1]:
        given = [
            *call.args[1::-1],
            *(k.value for k in call.keywords if k.arg in ("y", "r", "values")),
        ]
        mark = (
            slip.mark if slip.mark is not None and not slip.series.kind.is_part else slip.cell.row
        )
        loops = [outer for outer in program.ancestors(call) if isinstance(outer, ast.For)]
        for node in given:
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
    if not _reads(program):
        yield from _in_lists(program, slip, new)


@operation
def exchange_groups(program: Program, a: Selection | None, b: Selection | None) -> Iterator[Change]:
    """Exchange two headers, or two groups' names in the column that holds them."""
    for read in _reads(program) if a and b else ():
        assert a and b
        if a.value is None and b.value is None:
            mapping = program.literal({a.column: b.column, b.column: a.column})
            yield [program.appending(read, f".rename(columns={mapping})")]
        elif a.column == b.column:
            mapping = program.literal({a.value: b.value, b.value: a.value})
            if (frame := _frame(program, read)) and frame[1] is None:
                column = f"{frame[0]}[{program.literal(a.column)}]"
                yield [program.inserting_after(read, f"{column} = {column}.replace({mapping})")]
            elif keyword(read, "index_col"):
                yield [program.appending(read, f".rename(index={mapping})")]
            else:
                yield [program.appending(read, f".replace({mapping})")]


def _measure(table: Cells, series: Series) -> str:
    copy = table.copy(series)
    homes = Counter(cell.column.name for cell in copy.cells if cell) if copy else Counter()
    return homes.most_common(1)[0][0] if homes else table.columns[-1].name


@operation
def exchange_cells(program: Program, table: Cells, a: Series, b: Series) -> Iterator[Change]:
    """Exchange the numbers of two columns, or of two groups of rows."""
    one, other = table.selection(a), table.selection(b)
    for read in _reads(program) if one and other and one != other else ():
        assert one and other
        frame = _frame(program, read)
        if one.value is None and other.value is None:
            pair = [one.column, other.column]
            forth, back = program.literal(pair), program.literal(pair[::-1])
            if frame:
                line = f"{frame[0]}[{forth}] = {frame[0]}[{back}].to_numpy()"
                yield [program.inserting_after(read, line)]
            elif not keyword(read, "index_col", "usecols"):
                swap = dict(zip(pair, pair[::-1], strict=True))
                names = program.literal([swap.get(c.name, c.name) for c in table.columns])
                order = program.literal([column.name for column in table.columns])
                yield [
                    program.setting(read, "header", f"0, names={names}"),
                    program.appending(read, f"[{order}]"),
                ]
        elif frame and one.column == other.column:
            name, keys = frame[0], [program.literal(group.value) for group in (one, other)]
            if frame[1] is not None:
                line = f"{name}.loc[[{keys[0]}, {keys[1]}]] = {name}.loc[[{keys[1]}, {keys[0]}]].to_numpy()"
            else:
                group, measure = (
                    f"{name}[{program.literal(one.column)}]",
                    program.literal(_measure(table, a)),
                )
                line = (
                    f"first, second = {group} == {keys[0]}, {group} == {keys[1]}\n"
                    f"values = {name}[{measure}].to_numpy(copy=True)\n"
                    f"{name}.loc[first, {measure}], {name}.loc[second, {measure}] = values[second], values[first]"
                )
            yield [program.inserting_after(read, line)]
