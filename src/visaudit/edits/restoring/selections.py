"""The ways in which a script picks out part of its data, and the change that undoes each."""

import ast
import re
from collections.abc import Iterator

from visaudit.edits.canvas import is_pandas_plot
from visaudit.edits.program import Change, Program
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, is_constant, items, number, receiver, string
from visaudit.edits.undoing import without_method, without_statement

_METHODS = frozenset(
    {"head", "tail", "nlargest", "nsmallest", "drop", "query", "dropna", "filter", "truncate"}
    | {"transform_filter", "drop_duplicates"}
)
STATEMENTS = ("pop", "popitem", "remove", "drop", "query", "set_visible")
_KEYWORDS = (
    "nrows",
    "usecols",
    "skiprows",
    "skipfooter",
    "max_rows",
    "value_vars",
    "hue_order",
    "order",
)
_OF_FRAMES = ("plot", "to_frame")
_MASKS = ast.Compare | ast.Call | ast.UnaryOp | ast.BinOp | ast.BoolOp | ast.Slice | ast.List

Undoing = tuple[ast.AST, Change]
"""What selects, and the change that takes it away."""


def _widenings(program: Program, parts: list[ast.expr]) -> Iterator[Change]:
    """A slice that also skips a key column may simply be one short."""
    for part in (part for part in parts if isinstance(part, ast.Slice) and part.step is None):
        ends = [(part.lower, -1)] + [(part.upper, 1)] * (len(parts) > 1 or part.lower is not None)
        for end, step in ends:
            if end and (bound := number(end)) is not None and bound + step not in (0, -1):
                yield [program.replacing(end, f"{bound + step:.0f}")]


def _subscript(program: Program, node: ast.Subscript) -> Iterator[Undoing]:
    parts = items(node.slice) if isinstance(node.slice, ast.Tuple) else [node.slice]
    yield from ((node, change) for change in _widenings(program, parts))
    if all(isinstance(part, _MASKS) and number(part) is None for part in parts):
        owner = node.value
        if isinstance(owner, ast.Attribute) and owner.attr in ("loc", "iloc"):
            owner = owner.value
        looped = isinstance(program.parents[node], ast.For | ast.comprehension)
        if looped and isinstance(owner, ast.Call) and called(owner) == "list" and owner.args:
            yield node, [program.replacing(node, program.text(owner.args[0]))]
        yield node, without_method(program, node, owner)
    elif string(node.slice) and getattr(outer := program.parents[node], "attr", "") in _OF_FRAMES:
        # One column of a frame, where all were meant.
        framed = program.parents[outer] if getattr(outer, "attr", "") == "to_frame" else node
        yield node, [Edit(program.end(node.value), program.end(framed))]


def _range(program: Program, call: ast.Call) -> Iterator[Change]:
    """A count that stops short, or starts late."""
    stop = call.args[:2][-1]
    if bound := number(stop):
        yield [program.replacing(stop, f"{bound + 1:.0f}")]
    elif isinstance(stop, ast.BinOp) and isinstance(stop.op, ast.Sub) and number(stop.right):
        yield [program.replacing(stop, program.text(stop.left))]
    if len(call.args) == 2 and (start := number(call.args[0])):
        first = call.args[0]
        yield (
            program.deleting(first)
            if start == 1
            else [program.replacing(first, f"{start - 1:.0f}")]
        )


def _call(program: Program, call: ast.Call) -> Iterator[Undoing]:
    owner = receiver(call)
    if isinstance(program.parents[call], ast.Expr) and called(call) in STATEMENTS:
        yield call, without_statement(program, program.statement(call))
    elif owner and called(call) in _METHODS:
        if called(call) == "filter" and called(owner) == "groupby" and isinstance(owner, ast.Call):
            owner = receiver(owner) or owner
        yield call, without_method(program, call, owner)
    elif not owner and called(call) == "filter" and call.args:
        yield call.args[0], [program.replacing(call, program.text(call.args[-1]))]
    elif called(call) == "range" and call.args:
        yield from ((call, change) for change in _range(program, call))
    for given in call.keywords:
        hides = given.arg == "visible" and not is_constant(given.value, True)
        if hides or given.arg in _KEYWORDS or (given.arg == "y" and is_pandas_plot(call)):
            yield given, program.deleting(given)


def _unguarding(program: Program, guard: ast.If) -> Change:
    first = guard.body[0]
    depth = first.col_offset - guard.col_offset
    start = program.line_end(program.start(first))
    margins = re.compile(rf"(?m)^[ \t]{{{depth}}}").finditer(
        program.code, start, program.end(guard)
    )
    return [Edit(program.start(guard), program.start(first)), *(Edit(*m.span()) for m in margins)]


def _conditions(program: Program, node: ast.AST) -> Iterator[Undoing]:
    """One of several conditions that a row must meet, in code or in a query."""
    if isinstance(getattr(node, "op", None), ast.BitAnd | ast.And) and isinstance(node, ast.expr):
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        link = " and " if isinstance(node, ast.BoolOp) else " & "
        for part in parts:
            rest = link.join(program.text(other) for other in parts if other is not part)
            is_inner = isinstance(program.parents[node], ast.BinOp) and not rest.startswith("(")
            yield part, [program.replacing(node, f"({rest})" if is_inner else rest)]
    elif (text := string(node)) and called(program.parents[node]) in ("query", "transform_filter"):
        pieces = re.split(r"( and | &&? )", text)
        for index in range(0, len(pieces), 2) if pieces[1:] else ():
            rest = pieces[1].join(
                piece for i, piece in enumerate(pieces) if i % 2 == 0 and i != index
            )
            yield ast.Constant(pieces[index]), [program.rewording(node, rest)]


def selections(program: Program, nodes: list[ast.AST]) -> Iterator[Undoing]:
    for node in nodes:
        yield from _conditions(program, node)
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
            yield from _subscript(program, node)
        elif isinstance(node, ast.Call):
            yield from _call(program, node)
        elif isinstance(node, ast.Delete):
            yield node, without_statement(program, node)
        elif isinstance(node, ast.If) and not node.orelse:
            skips = isinstance(node.body[-1], ast.Continue | ast.Break)
            yield node.test, program.deleting(node) if skips else _unguarding(program, node)
        for loop in getattr(node, "generators", ()):
            if loop.ifs:
                yield loop.ifs[0], [Edit(program.end(loop.iter), program.end(loop.ifs[-1]))]


def in_step(program: Program, found: list[Undoing]) -> Iterator[Undoing]:
    """Parallel lists that are cut alike, such as values and their names, come back together."""
    subscripts = [node for node in program.nodes if isinstance(node, ast.Subscript)]
    for cut in (node for node, _ in found if isinstance(node, ast.Subscript)):
        alike = [node for node in subscripts if ast.dump(node.slice) == ast.dump(cut.slice)]
        if len(changes := dict(selections(program, [*alike]))) > 1:
            yield cut, [edit for change in changes.values() for edit in change]
