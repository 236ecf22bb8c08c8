"""Take one series out of a chart."""

import ast
import builtins
from collections.abc import Iterator
from typing import NamedTuple

from visaudit.chart import Chart, Series
from visaudit.edits.canvas import family_of
from visaudit.edits.entries import Entries
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.removal import orphans
from visaudit.edits.source import Edit
from visaudit.edits.syntax import argument, called, items, names_in, number, receiver, string

_GROUPERS = ("hue", "color", "names", "x", "y", "col", "facet_col")
_COMPANIONS = ("fill", "fill_between", "plot", "scatter", "bar_label", "text", "annotate")


class Selection(NamedTuple):
    """Where a series is in the table: a column, or the rows in which a column holds `value`."""

    column: str
    value: str | float | None = None


def _own_call(program: Program, chart: Chart, series: Series) -> ast.AST | None:
    """The statement, or the entry of a list of traces, that draws this series alone."""
    shared = {
        span
        for _, other in chart.all_series()
        if other is not series and other.role == "data"
        for span in other.origin
    }
    for call in program.calls(tuple(span for span in series.origin if span not in shared))[:1]:
        return call if call in items(program.parents[call]) else program.statement(call)
    return None


def _dependants(program: Program, chart: Chart, series: Series, drawn: ast.AST) -> list[ast.AST]:
    """What uses the call's result, or decorates the same data: labels, fills, legend handles."""
    made = names_in(drawn.targets[0]) if isinstance(drawn, ast.Assign) else set()
    others = [s for _, s in chart.all_series() if s is not series and s.role == "data"]
    theirs = [call for other in others for call in program.calls(other.origin)]
    private = names_in(drawn) - {name for call in theirs for name in names_in(call)} - made
    private -= {
        name for name in private if name.startswith(("ax", "twin")) or hasattr(builtins, name)
    }
    inside = set(ast.walk(drawn))
    found: list[ast.AST] = []
    for node in program.nodes:
        if isinstance(node, ast.Name) and node not in inside and isinstance(node.ctx, ast.Load):
            statement = program.statement(node)
            decorates = called(getattr(statement, "value", node)) in _COMPANIONS
            if node.id in made and node in items(program.parents[node]):
                found.append(node)
            elif node.id in made or (node.id in private and decorates):
                found.append(statement)
    labels = (a for p in chart.panels for a in p.annotations if a.role == "name")
    own = [a for a in labels if a.text == series.name]
    return found + [program.statement(c) for a in own for c in program.calls(a.origin)[-1:]]


def _frames(program: Program, series: Series) -> Iterator[tuple[ast.expr, list[str]]]:
    """The data frames that the series may be one part of, each with the columns that divide it."""
    for call in program.calls(series.origin)[:1]:
        family, owner = family_of(program, call), receiver(call)
        groupers = [name for key in _GROUPERS if (name := string(argument(call, None, key)))]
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


def _filters(program: Program, series: Series, where: Selection | None) -> Iterator[Edit]:
    name = program.literal(series.code_name or series.name)
    by_row = series.kind.is_part or series.value_axis == "color"
    for frame, groupers in _frames(program, series):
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


def _slices(program: Program, chart: Chart, series: Series) -> Iterator[Edit]:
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


@operation
def remove_series(
    program: Program,
    chart: Chart,
    series: Series,
    where: Selection | None = None,
    *,
    tidy: bool = True,
) -> Iterator[Change]:
    """Stop drawing a series. With `tidy`, data that nothing else uses goes with it."""

    def without(*nodes: ast.AST) -> Change:
        return program.deleting(*nodes, *(orphans(program, nodes) if tidy else ()))

    in_table = [str(where.column if where.value is None else where.value)] if where else []
    aliases = list(dict.fromkeys(filter(None, [series.name, series.code_name, *in_table])))
    entries = Entries(program, chart, series, aliases)
    for call in program.calls(series.origin)[:1]:
        if called(call).startswith("add_") and isinstance(link := receiver(call), ast.Call):
            yield [Edit(program.end(link), program.end(call))]
    if drawn := _own_call(program, chart, series):
        named = [
            e for e in entries.named if called(program.parents[program.parents[e]]) == "legend"
        ]
        yield without(drawn, *_dependants(program, chart, series, drawn), *named)
        yield without(drawn, *entries.named)
        yield without(drawn)
        return
    listed = [*entries.named, *entries.values, *entries.colors]
    by_entries = [without(*listed, *entries.parallel), without(*listed)] if listed else []
    # A palette that is keyed by name can stay; an order would keep an empty place.
    ordering = [e for e in entries.named if isinstance(program.parents[e], ast.List) and string(e)]
    by_filter = [
        [edit, *program.deleting(*entries.colors, *order)]
        for edit in _filters(program, series, where)
        for order in ([ordering, []] if ordering else [[]])
    ]
    holds_data = entries.values or any(number(n) for e in entries.named for n in ast.walk(e))
    repeated = any(
        isinstance(program.parents[program.parents[e]], ast.BinOp) for e in entries.named
    )
    grouped = any(True for _ in _frames(program, series))
    filtered = grouped and (not holds_data or repeated or not entries.named or not tidy)
    yield from [*by_filter[:2], *by_entries] if filtered else by_entries
    yield from by_filter
    yield from ([edit] for edit in _slices(program, chart, series))
    yield without(*entries.parallel, *entries.values, *entries.colors)
    yield from (without(entry) for entry in entries.named[:3])
