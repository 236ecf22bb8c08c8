"""Where a copied call must draw its bars: beside its siblings', or on top of them."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from math import isclose
from typing import NamedTuple

from visaudit.chart import Kind, Series
from visaudit.edits.canvas import family_of
from visaudit.edits.program import Change, Program
from visaudit.edits.restoring.traces import bindings
from visaudit.edits.syntax import argument, called, number, string

_NAMES = {"bar": ("x", "height", "width", "bottom"), "barh": ("y", "width", "height", "left")}
_PLACE, _LENGTH, _THICKNESS, _FLOOR = range(4)


class Placing(NamedTuple):
    edits: Change
    on_top: bool = False


def _given(call: ast.Call, index: int) -> ast.expr | None:
    return argument(call, index, _NAMES[called(call)][index])


def constant(program: Program, node: ast.AST | None) -> float | None:
    """The value of arithmetic on literals, and on variables that hold one."""
    match node:
        case ast.Name(wanted):
            return next(
                (number(value) for name, value in bindings(program) if name == wanted), None
            )
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            size = constant(program, operand)
            return size and (-size if isinstance(sign, ast.USub) else size)
        case ast.BinOp(left, ast.Mult() | ast.Div() as operator, right):
            a, b = constant(program, left), constant(program, right)
            return a and b and (a * b if isinstance(operator, ast.Mult) else a / b)
    return number(node)


def _offset(program: Program, call: ast.Call) -> tuple[ast.expr, ast.expr, float] | None:
    """A call's positions, what they are offset from, and by how much."""
    where = _given(call, _PLACE)
    where = where.elt if isinstance(where, ast.ListComp) else where
    if isinstance(where, ast.BinOp) and isinstance(where.op, ast.Add | ast.Sub):
        shift = constant(program, where.right)
        if shift is not None:
            return where, where.left, shift if isinstance(where.op, ast.Add) else -shift
    return (where, where, 0.0) if where else None


def free_shift(shifts: list[float], width: float, before: bool) -> float:
    """A gap in the group, or what makes it symmetrical, or one place more."""
    step = min((b - a for a, b in pairwise(shifts) if b - a < 1.6 * width), default=width)
    gaps = [(a + b) / 2 for a, b in pairwise(shifts) if b - a > 1.6 * step]
    lopsided = [-s for s in shifts if not any(isclose(-s, other, abs_tol=1e-9) for other in shifts)]
    is_centred = len(lopsided) == 1 and (shifts[0] != 0 or before)
    return [*gaps, *lopsided * is_centred, shifts[0] - step if before else shifts[-1] + step][0]


def _beside(
    program: Program, call: ast.Call, calls: list[ast.Call], before: bool
) -> Iterator[Placing]:
    given = _given(call, _THICKNESS)
    width = constant(program, given)
    found = [offset for one in (call, *calls) if (offset := _offset(program, one))]
    shifts = sorted({shift for _, _, shift in found})
    if not given or not width or not found or (not any(shifts) and abs(width) > 0.5):
        return
    name = program.text(given)
    if string(argument(call, None, "align")) == "edge" and not any(shifts):
        yield Placing([program.replacing(given, name[1:] if name[0] == "-" else f"-{name}")])
        return
    shift = free_shift(shifts, width, before)
    times = round(abs(shift) / width, 6)
    size = {1: name, 0.5: f"{name} / 2"}.get(times, f"{times:g} * {name}")
    size = f"{abs(shift):g}" if number(given) else size
    where, base, _ = found[0]
    moved = f" {'+' if shift > 0 else '-'} {size}" if times else ""
    yield Placing([program.replacing(where, program.text(base) + moved)])


def _sums(program: Program, terms: list[str]) -> Iterator[str]:
    """Ways to add up arrays or, failing that, lists."""
    yield " + ".join(terms)
    if len(terms) > 1 and (numpy := program.imports.get("numpy")):
        yield f"{numpy}.sum([{', '.join(terms)}], axis=0)"
    elif len(terms) > 1:
        yield f"[sum(parts) for parts in zip({', '.join(terms)})]"


def _stacked(program: Program, call: ast.Call, calls: list[ast.Call]) -> Iterator[Placing]:
    below = [
        one
        for one in sorted([call, *calls], key=program.start)
        if program.start(one) <= program.start(call)
    ]
    lengths = [program.text(given) for one in below if (given := _given(one, _LENGTH))]
    for text in _sums(program, lengths) if lengths else ():
        yield Placing([program.setting(call, _NAMES[called(call)][_FLOOR], text)], on_top=True)


def placings(
    program: Program, call: ast.Call | None, series: Series, siblings: list[Series], before: bool
) -> Iterator[Placing]:
    if (
        call
        and series.kind is Kind.BAR
        and called(call) in _NAMES
        and family_of(program, call) == "matplotlib"
    ):
        peers = [s for s in siblings if s.kind is Kind.BAR and s.value_axis == series.value_axis]
        drawing = (one for peer in peers for one in program.calls(peer.origin)[:1])
        calls = [one for one in drawing if one is not call and called(one) == called(call)]
        stacked = any(one.base for one in (series, *peers))
        beside = [] if stacked else list(_beside(program, call, calls, before))
        yield from beside
        if before and series.base and (floor := _given(call, _FLOOR)):
            yield Placing([program.replacing(floor, "0")])
        if not beside and min(series.values) >= 0:
            yield from _stacked(program, call, calls)
    yield Placing([])
