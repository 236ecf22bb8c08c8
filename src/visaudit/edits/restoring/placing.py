"""Where a copied call must draw, and how: beside its siblings' bars, or on top of them."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from visaudit.chart import Kind, Series
from visaudit.edits.canvas import family_of
from visaudit.edits.notation import FORMAT
from visaudit.edits.program import Change, Program
from visaudit.edits.restoring.records import Missing
from visaudit.edits.restoring.traces import bindings
from visaudit.edits.syntax import argument, called, keyword, number

_MARKERS = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "star": "*"}
_DASHES = {"dashed": ("--", "dash"), "dotted": (":", "dot"), "solid": ("-", "solid")}


class Placing(NamedTuple):
    within: Change
    """Edits to the copy."""
    elsewhere: Change
    on_top: bool = False


def _constant(program: Program, node: ast.AST | None) -> float | None:
    if isinstance(node, ast.Name):
        return next((number(value) for name, value in bindings(program) if name == node.id), None)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.Div):
        left, right = _constant(program, node.left), _constant(program, node.right)
        if left and right:
            return left * right if isinstance(node.op, ast.Mult) else left / right
    return number(node)


def _offset(program: Program, call: ast.Call) -> tuple[ast.expr, ast.expr, float] | None:
    """A bar call's positions, what they are offset from, and by how much."""
    where = argument(call, 0, "x", "y")
    where = where.elt if isinstance(where, ast.ListComp) else where
    if isinstance(where, ast.BinOp) and isinstance(where.op, ast.Add | ast.Sub):
        if (shift := _constant(program, where.right)) is not None:
            return where, where.left, shift if isinstance(where.op, ast.Add) else -shift
    return (where, where, 0.0) if where else None


def _beside(
    program: Program, call: ast.Call, calls: list[ast.Call], before: bool
) -> Iterator[Placing]:
    """Take the free place in a group: a gap, or what makes it symmetrical, or one more."""
    found = [offset for one in (call, *calls) if (offset := _offset(program, one))]
    given = argument(call, 2, "width" if called(call) == "bar" else "height")
    width = _constant(program, given)
    shifts = sorted({shift for _, _, shift in found})
    if not given or not width or (not any(shifts) and width > 0.5):
        return
    step = min([gap for gap in np.diff(shifts) if gap < 1.6 * width] or [width])
    gaps = [(a + b) / 2 for a, b in zip(shifts, shifts[1:], strict=False) if b - a > 1.6 * step]
    mirrored = [
        -shift
        for shift in shifts
        if shift and not np.isclose(shifts, -shift).any() and shifts[0] != 0 or False
    ]
    mirrored += [-shift for shift in shifts if shift and len(shifts) == 2 and 0 in shifts]
    ends = [shifts[0] - step, shifts[-1] + step]
    shift = [*gaps, *mirrored, ends[not before]][0]
    where, base, _ = found[0]
    times, name = round(abs(shift) / width, 6), program.text(given)
    size = {1: name, 0.5: f"{name} / 2"}.get(times, f"{times:g} * {name}")
    size = f"{abs(shift):g}" if number(given) else size
    text = program.text(base) + (
        f" {'+' if shift > 0 else '-'} {size}" if abs(shift) > 1e-9 else ""
    )
    yield Placing([program.replacing(where, text)], [])


def _sums(program: Program, terms: list[str]) -> Iterator[str]:
    """Ways to add up arrays or, failing that, lists."""
    yield " + ".join(terms)
    if len(terms) > 1 and (numpy := program.imports.get("numpy")):
        yield (
            f"{numpy}.add({', '.join(terms)})"
            if len(terms) == 2
            else f"{numpy}.sum([{', '.join(terms)}], axis=0)"
        )
    elif len(terms) > 1:
        yield f"[sum(parts) for parts in zip({', '.join(terms)})]"


def _stacked(
    program: Program, call: ast.Call, calls: list[ast.Call], series: Series
) -> Iterator[Placing]:
    """Stand on the model; or, where the siblings leave no gap there, on all of them."""
    floor = "bottom" if called(call) == "bar" else "left"
    ordered = sorted([call, *calls], key=program.start)
    heights = [
        program.text(given) for one in ordered if (given := argument(one, 1, "height", "width"))
    ]
    if len(heights) < len(ordered):
        return
    for text in _sums(program, heights[: ordered.index(call) + 1]):
        yield Placing([program.setting(call, floor, text)], [], on_top=True)


def placings(
    program: Program,
    call: ast.Call | None,
    series: Series,
    siblings: list[Series],
    missing: Missing,
    renamed: dict[str, str],
) -> Iterator[Placing]:
    if (
        call is None
        or series.kind is not Kind.BAR
        or called(call) not in ("bar", "barh")
        or family_of(program, call) != "matplotlib"
    ):
        yield Placing([], [])
        return
    peers = [s for s in siblings if s.kind is Kind.BAR and s.value_axis == series.value_axis]
    calls = [one for peer in peers for one in program.calls(peer.origin)[:1] if one is not call]
    beside = (
        []
        if any(s.base for s in (series, *peers))
        else list(_beside(program, call, calls, missing.before))
    )
    yield from beside
    if not beside and min(series.values) >= 0:
        if keyword(call, "bottom", "left") is None and missing.before and series.base:
            yield Placing([], [])
        if missing.before and series.base:
            yield Placing(
                [program.setting(call, "bottom" if called(call) == "bar" else "left", "0")], []
            )
        yield from _stacked(program, call, calls, series)
    yield Placing([], [])


def restyling(program: Program, call: ast.Call, series: Series, missing: Missing) -> Change:
    """Give the copy the marker and dash that are stated for it."""
    edits = []
    plotly = family_of(program, call) == "traces"
    has_format = any(
        isinstance(a, ast.Constant) and isinstance(a.value, str) for a in call.args[2:3]
    )
    if missing.dash and missing.dash != (series.dash or "solid") and not has_format:
        name = "line_dash" if plotly else "ls" if keyword(call, "ls") else "linestyle"
        edits.append(program.setting(call, name, program.literal(_DASHES[missing.dash][plotly])))
    if missing.marker and not series.marker.startswith(missing.marker) and not has_format:
        symbol = (
            missing.marker.replace("triangle", "triangle-up")
            if plotly
            else _MARKERS[missing.marker]
        )
        edits.append(
            program.setting(call, "marker_symbol" if plotly else "marker", program.literal(symbol))
        )
    if has_format and (missing.marker or missing.dash):
        old = str(call.args[2].value)  # type: ignore[attr-defined]
        style = FORMAT.sub(r"\1\3", old)
        marker = _MARKERS.get(missing.marker) or style.strip("-:.")
        dash = _DASHES[missing.dash][0] if missing.dash else style.replace(style.strip("-:."), "")
        text = program.literal(marker + dash)
        if style != old:
            from visaudit.edits.notation import plain_notation

            text += f", color={program.literal(plain_notation(missing.color))}"
        edits.append(program.replacing(call.args[2], text))
    return edits
