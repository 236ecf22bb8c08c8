"""Leave a series out by filtering its data frame, or by shortening its loop."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from visaudit.chart import Chart, Series
from visaudit.edits.canvas import family_of
from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Program
from visaudit.edits.source import Edit
from visaudit.edits.syntax import argument, called, items, receiver, string

_GROUPERS = ("hue", "color", "names", "col", "facet_col")


class Selection(NamedTuple):
    """Where a series is in the table: a column, or the rows in which a column holds `value`."""

    column: str
    value: str | float | None = None


def _frames(program: Program, series: Series) -> Iterator[tuple[ast.expr, list[str]]]:
    """The data frames that the series may be one part of, each with the columns that divide it."""
    if grammar := grammar_of(program):
        yield from grammar.frames(program, series)
    for call in program.calls(series.origin)[:1]:
        family, owner = family_of(program, call), receiver(call)
        keys = (*_GROUPERS, "x", "y") if series.named_by == "tick" else _GROUPERS
        groupers = [name for key in keys if (name := string(argument(call, None, key)))]
        if family == "pandas" and owner is not None:
            yield owner.value if getattr(owner, "attr", "") == "plot" else owner, []  # type: ignore[attr-defined]
        elif family in ("seaborn", "express") and (
            frame := argument(call, 0, "data", "data_frame")
        ):
            path = [string(level) or "" for level in items(argument(call, None, "path") or call)]
            yield frame, [*path[::-1], *groupers]
    for node in program.feeding(series.origin):
        if isinstance(node, ast.Call) and called(node) == "groupby" and (owner := receiver(node)):
            yield owner, list(filter(None, [string(argument(node, 0, "by"))]))


def filters(program: Program, series: Series, where: Selection | None) -> Iterator[Edit]:
    name = program.literal(series.code_name or series.name)
    by_row = series.kind.is_part or series.value_axis == "color"
    for frame, groupers in _frames(program, series) if "pandas" in program.imports else ():
        text = program.text(frame)
        column, value = (groupers or [""])[0], name
        if where and where.value is not None and where.column in groupers:
            spelled = any(string(node) == series.name for node in program.nodes)
            column, value = where.column, name if spelled else program.literal(where.value)
        if not column:
            ways = [f".drop(columns={name})", f".drop({name})"]
            yield from (program.appending(frame, way) for way in (ways[::-1] if by_row else ways))
        elif isinstance(frame, ast.Name):
            yield program.appending(frame, f"[{text}[{program.literal(column)}] != {value}]")
        else:
            yield program.appending(frame, _query(program, column, ast.literal_eval(value)))
    for call in program.all_calls:
        if called(call) == "read_csv" and where and where.value is None:
            yield program.appending(call, f".drop(columns={program.literal(where.column)})")
        elif called(call) == "read_csv" and where:
            yield program.appending(call, _query(program, where.column, where.value))


def _query(program: Program, column: str, value: object) -> str:
    inner = program.literal(value, "'" if program.quote == '"' else '"')
    column = column if column.isidentifier() else f"`{column}`"
    return f".query({program.literal(f'{column} != {inner}')})"


def slices(program: Program, chart: Chart, series: Series) -> Iterator[Edit]:
    """Stop a loop one short, or start it one late."""
    peers = [other for _, other in chart.all_series() if other.origin == series.origin]
    cut = "[:-1]" if peers[-1] is series else "[1:]" if peers[0] is series else ""
    for call in program.calls(series.origin) if cut else ():
        for outer in program.ancestors(call):
            if isinstance(outer, ast.For | ast.ListComp):
                over = outer.iter if isinstance(outer, ast.For) else outer.generators[0].iter
                while isinstance(over, ast.Call) and called(over) in ("zip", "enumerate"):
                    over = over.args[0]
                if not isinstance(over, ast.Call):
                    yield program.appending(over, cut)
                yield program.replacing(over, f"list({program.text(over)}){cut}")
