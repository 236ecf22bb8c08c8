"""Mix up two columns or groups after the script has read its table."""

from collections import Counter
from collections.abc import Iterator

from visaudit.benchmark.flaws.cells import Cells
from visaudit.benchmark.flaws.overrides import frame_of, reads
from visaudit.chart import Series
from visaudit.edits import Change, Program, operation
from visaudit.edits.syntax import keyword
from visaudit.edits.texts import only_styles, respelling, spellings


@operation
def exchange_groups(program: Program, table: Cells, a: Series, b: Series) -> Iterator[Change]:
    """Exchange two headers, or two groups' names in the column that holds them."""
    one, other = table.selection(a), table.selection(b)
    if not one or not other or (one.value is None) != (other.value is None):
        return
    palette = [
        respelling(program, word, new)
        for old, new in ((a.name, b.name), (b.name, a.name))
        for word in spellings(program, program.nodes, old)
        if only_styles(program, word)
    ]
    for read in reads(program):
        mapping = program.literal({one.value: other.value, other.value: one.value})
        if one.value is None:
            mapping = program.literal({one.column: other.column, other.column: one.column})
            edit = program.appending(read, f".rename(columns={mapping})")
        elif keyword(read, "index_col"):
            edit = program.appending(read, f".rename(index={mapping})")
        elif (frame := frame_of(program, read)) and frame[1] is None:
            column = f"{frame[0]}[{program.literal(one.column)}]"
            edit = program.inserting_after(read, f"{column} = {column}.replace({mapping})")
        else:
            edit = program.appending(read, f".replace({mapping})")
        yield [edit, *palette]


def _measure(table: Cells, series: Series) -> str:
    copy = table.copy(series)
    homes = Counter(cell.column.name for cell in (copy.cells if copy else ()) if cell)
    return homes.most_common(1)[0][0] if homes else table.columns[-1].name


@operation
def exchange_cells(program: Program, table: Cells, a: Series, b: Series) -> Iterator[Change]:
    """Exchange the numbers of two columns, or of two groups of rows."""
    one, other = table.selection(a), table.selection(b)
    if not one or not other or one == other:
        return
    for read in reads(program):
        name, index = frame_of(program, read) or ("", None)
        x, y = (program.literal(s.column if s.value is None else s.value) for s in (one, other))
        if one.value is None and other.value is None and name:
            line = f"{name}[[{x}, {y}]] = {name}[[{y}, {x}]].to_numpy()"
        elif one.value is None and other.value is None:
            swap = {one.column: other.column, other.column: one.column}
            headers = [column.name for column in table.columns[bool(keyword(read, "index_col")) :]]
            order = program.literal(headers)
            yield [program.appending(read, f".rename(columns={program.literal(swap)})[{order}]")]
            continue
        elif not name or one.column != other.column:
            continue
        elif index is not None:
            line = f"{name}.loc[[{x}, {y}]] = {name}.loc[[{y}, {x}]].to_numpy()"
        else:
            group = f"{name}[{program.literal(one.column)}]"
            measure = program.literal(_measure(table, a))
            first, second = (f"{name}.loc[{rows}, {measure}]" for rows in ("first", "second"))
            line = (
                f"first, second = {group} == {x}, {group} == {y}\n"
                f"{first}, {second} = {second}.to_numpy(), {first}.to_numpy()"
            )
        yield [program.inserting_after(read, line)]
