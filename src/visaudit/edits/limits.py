"""Set an axis's limits, or hand them back to the library."""

import ast
import math
import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from visaudit.chart import Axis, Chart, Panel
from visaudit.edits.canvas import handles, updating_axis
from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.removal import orphans
from visaudit.edits.syntax import called, items, number, receiver, settings

_SETTER = re.compile(r"(set_)?[xyr](lim|bound|min|max)|axis")
_KEYWORD = re.compile(r"[xyr]lim|range_[xyr]|(\w+_)?range")


def _ranges(program: Program, axis: Axis, key: str = "") -> list[ast.expr]:
    """The keyword values that may hold the limits, those that spell them first."""
    found: list[ast.expr] = []
    for node in program.at(axis.limits_origin)[:1]:
        named = settings(program.behind(node))
        other = {"x": "y", "y": "x"}.get(key[:1], "-")
        found += [
            value
            for name, value in named
            if _KEYWORD.fullmatch(name) and not name.startswith(other) and not name.endswith(other)
        ]
        found += [node.value] if isinstance(node, ast.Assign) else []

    def spelled(node: ast.expr) -> int:
        ends = [end for end in map(number, items(node)) if end is not None]
        return sum(math.isclose(end, limit) for end in ends for limit in axis.limits or ())

    return sorted(found, key=spelled, reverse=True)


def _setter(program: Program, axis: Axis) -> ast.Call | None:
    return next(
        (c for c in program.calls(axis.limits_origin) if _SETTER.fullmatch(called(c))), None
    )


def _ends(program: Program, library: str, axis: Axis, low: float, high: float) -> list[str]:
    ends: list[object] = [float(low), float(high)]
    if library == "plotly" and axis.scale == "log":
        ends = [round(math.log10(max(end, 1e-300)), 2) for end in (low, high)]
    elif library == "plotly" and axis.scale == "date":
        moments = (datetime(1970, 1, 1) + timedelta(days=end) for end in (low, high))
        ends = [f"{moment:%Y-%m-%d %H:%M}".removesuffix(" 00:00") for moment in moments]
    return [program.literal(end) for end in (ends[::-1] if axis.reversed else ends)]


def _rewriting_call(program: Program, call: ast.Call, key: str, ends: list[str]) -> Change:
    if called(call) == "axis":
        given = items(call.args[0])[2 * (key[0] == "y") :] if call.args else []
        return [program.replacing(node, end) for node, end in zip(given, ends, strict=False)]
    if called(call).endswith(("min", "max")):
        return []
    return [program.replacing(call, f"{program.text(call.func)}({', '.join(ends)})")]


@operation
def set_limits(
    program: Program, chart: Chart, panel: Panel, key: str, low: float, high: float
) -> Iterator[Change]:
    """Make an axis run from `low` to `high`, in the direction that it has."""
    if grammar := grammar_of(program, chart):
        yield from grammar.limiting(program, panel, key, low, high)
        return
    axis = panel.axes[key]
    ends = _ends(program, chart.library, axis, low, high)
    pair = ", ".join(ends)
    if call := _setter(program, axis):
        yield _rewriting_call(program, call, key, ends)
    for value in _ranges(program, axis, key)[:2]:
        yield [
            program.replacing(value, f"({pair})" if isinstance(value, ast.Tuple) else f"[{pair}]")
        ]
    if chart.library == "plotly":
        yield from updating_axis(program, chart, panel, key, "range", f"[{pair}]")
        return
    for handle in handles(program, chart, panel, key):
        yield [program.inserting_after(handle.after, f"{handle.setter(key[0] + 'lim')}({pair})")]


def _without(program: Program, value: ast.expr) -> Change:
    """Remove a setting, and whatever held nothing else."""
    node: ast.AST = value
    while True:
        holder = program.parents[node]
        holder = program.parents[holder] if isinstance(holder, ast.keyword) else holder
        if isinstance(holder, ast.stmt):
            return program.deleting(holder)
        others = [
            name for name, given in settings(ast.iter_child_nodes(holder)) if given is not node
        ]
        if isinstance(holder, ast.Call) and called(holder).startswith(("update_", "set")):
            idle = set(others) <= {"row", "col", "secondary_y"} and not holder.args
            alone = isinstance(program.parents[holder], ast.Expr)
            if idle and alone and not isinstance(receiver(holder), ast.Call):
                return program.deleting(holder)
        if len(items(holder)) != 1:
            return program.deleting(node)
        node = holder


@operation
def free_limits(program: Program, axis: Axis) -> Iterator[Change]:
    """Remove the call or keyword that fixes an axis's limits."""
    if grammar := grammar_of(program):
        yield from grammar.freeing(program, axis)
    call = _setter(program, axis)
    if call and isinstance(program.parents[call], ast.Expr):
        yield program.deleting(call, *orphans(program, [call]))
        yield program.deleting(call)
    for value in _ranges(program, axis)[:2]:
        yield _without(program, value)
