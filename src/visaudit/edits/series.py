"""Take one series out of a chart."""

import ast
import builtins
from collections.abc import Iterator

from visaudit.chart import Chart, Series
from visaudit.edits.entries import Entries
from visaudit.edits.filters import Selection, filters, slices
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.removal import orphans
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, items, names_in, number, receiver, string

_COMPANIONS = ("fill", "fill_between", "plot", "scatter", "bar_label", "text", "annotate")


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


def _picks_columns(program: Program, entry: ast.expr) -> bool:
    user = program.parents[program.parents[entry]]
    return isinstance(user, ast.Subscript) or getattr(user, "arg", "") in ("y", "value_vars")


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
        for edit in filters(program, series, where)
        for order in ([ordering, []] if ordering else [[]])
    ]
    holds_data = entries.values or any(number(n) for e in entries.named for n in ast.walk(e))
    picks_columns = any(_picks_columns(program, entry) for entry in entries.named)
    filtered = not picks_columns and (not holds_data or not entries.named)
    yield from [*by_filter[:2], *by_entries] if filtered else by_entries
    yield from by_filter
    yield from ([edit] for edit in slices(program, chart, series))
    yield without(*entries.parallel, *entries.values, *entries.colors)
    yield from (without(entry) for entry in entries.named[:3])
