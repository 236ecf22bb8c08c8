"""Undo a filter, a slice or a switch that keeps a series off the chart."""

import ast
import re
from collections.abc import Iterator, Sequence

from visaudit.edits.canvas import is_pandas_plot
from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.restoring.dressing import dressings
from visaudit.edits.restoring.records import Drawn
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, is_constant, items, names_in, number, receiver, string
from visaudit.edits.undoing import rewritings, without_method, without_statement

_METHODS = frozenset(
    {"head", "tail", "nlargest", "nsmallest", "drop", "query", "dropna", "filter", "truncate"}
    | {"transform_filter", "drop_duplicates"}
)
_STATEMENTS = ("pop", "popitem", "remove", "drop", "query", "set_visible")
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
    if isinstance(program.parents[call], ast.Expr) and called(call) in _STATEMENTS:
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


def _undoings(program: Program, nodes: list[ast.AST]) -> Iterator[Undoing]:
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


def _in_step(program: Program, found: list[Undoing]) -> Iterator[Undoing]:
    """Parallel lists that are cut alike, such as values and their names, come back together."""
    subscripts = [node for node in program.nodes if isinstance(node, ast.Subscript)]
    for cut in (node for node, _ in found if isinstance(node, ast.Subscript)):
        alike = [node for node in subscripts if ast.dump(node.slice) == ast.dump(cut.slice)]
        if len(changes := dict(_undoings(program, [*alike]))) > 1:
            yield cut, [edit for change in changes.values() for edit in change]


def _selector(node: ast.AST) -> list[ast.AST]:
    """The part that does the choosing, without what it chooses from."""
    if isinstance(node, ast.Call):
        return [part for given in (*node.args, *node.keywords) for part in ast.walk(given)]
    return list(ast.walk(node.slice if isinstance(node, ast.Subscript) else node))


def _uncommenting(program: Program, words: Sequence[str]) -> Change:
    """Lines of code about the series that are commented out."""
    about = "|".join(map(re.escape, words))
    lines = re.finditer(rf"(?mi)^[ \t]*(# ?)(?=.*(?:{about})).*[\]),][ \t]*\r?$", program.code)
    return [Edit(*line.span(1)) for line in lines if re.search(r"[=(\[]", line[0])]


@operation
def unfilter(
    program: Program, siblings: Drawn, words: tuple[str, str], named: bool, color: str
) -> Iterator[Change]:
    """Take away a selection: one that spells the series' label or name, its `words`, if `named`,
    else another. Lists for just its siblings get its colour and name."""
    drawn = siblings.series

    def spells(part: ast.AST) -> bool:
        text = string(part) or (f"{value:g}" if (value := number(part)) is not None else "")
        return any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text) for word in words)

    origin = tuple(dict.fromkeys(span for series in drawn for span in series.origin))
    fed = program.feeding(origin)
    skips = [
        n for n in program.nodes if isinstance(n, ast.If) and "__name__" not in names_in(n.test)
    ]
    hidden = [call for call in program.all_calls if called(call) in _STATEMENTS]
    found = list(_undoings(program, list(dict.fromkeys([*fed, *hidden, *skips]))))
    found = [*_in_step(program, found), *found]
    # Looking things up by a loop's variable selects nothing away.
    found.sort(key=lambda pair: sum(isinstance(part, ast.Name) for part in _selector(pair[0])))
    found += [
        (s.parts[0], s.undoing) for s in rewritings(program, origin) if s.is_statement and s.parts
    ]
    paintings = list(dressings(program, siblings, *words, color))[: 3 if named else 2]
    grammar = grammar_of(program) if drawn else None
    listings = list(grammar.listing(program, drawn, words[-1], color)) if grammar else []
    paintings = listings or paintings
    if not named:  # A list that is one short cuts what is zipped with it.
        yield from paintings
    for node, change in found:
        spelt = list(filter(spells, _selector(node)))
        if bool(spelt) == named:
            listed = [part for part in spelt if len(items(program.parents.get(part, part))) > 1]
            for undoing in [program.deleting(listed[0]), change] if listed else [change]:
                yield from ([*undoing, *painting] for painting in (*paintings, []))
    if named:
        yield _uncommenting(program, words)
    if named and grammar:
        yield from listings
        yield from grammar.relayering(program, drawn[0])
