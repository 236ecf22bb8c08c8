"""Take a step out of a script."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from visaudit.chart import Origin
from visaudit.edits.program import Change, Program
from visaudit.edits.removal import orphans
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, items, names_in, number, receiver, root

_REWRITERS = frozenset(
    {"replace", "mask", "where", "clip", "fillna", "update", "put", "insert", "map", "apply"}
    | {"assign", "rename", "rename_categories", "set_axis", "mul", "multiply", "add", "sub", "div"}
    | {
        "reindex",
        "take",
        "shift",
        "combine_first",
        "transform",
        "pipe",
        "sort_values",
        "sort_index",
    }
    | {"reverse", "sort", "set_height", "set_width", "set_ydata", "set_data", "set_label"}
    | {"for_each_trace", "update_traces", "transform_calculate"}
)
_WRAPPERS = frozenset(
    {"reversed", "sorted", "roll", "flip", "flipud", "fliplr", "sort", "clip", "minimum", "maximum"}
    | {"min", "max", "multiply"}
)


class Step(NamedTuple):
    """Something that a script does to its data, and can be taken out."""

    parts: list[ast.AST]
    """What goes with it."""
    undoing: Change
    is_statement: bool = False


def without_statement(program: Program, statement: ast.stmt) -> Change:
    """Delete a statement, and an `if` or a loop that held nothing else."""
    while isinstance(outer := program.parents[statement], ast.If | ast.For):
        if outer.body != [statement] or outer.orelse:
            break
        statement = outer
    return program.deleting(statement)


def without_method(program: Program, call: ast.expr, owner: ast.expr) -> Change:
    """Take a method call or a subscript off an expression, and a bare `x = x` with it."""
    outer = program.parents[call]
    is_idle = isinstance(outer, ast.Assign) and program.text(outer.targets[0]) == program.text(
        owner
    )
    if is_idle or isinstance(outer, ast.Expr):
        return without_statement(program, program.statement(call))
    start = program.end(owner)
    while program.code[start:].lstrip().startswith(")"):
        start = program.code.index(")", start) + 1
    return [Edit(start, program.end(call))]


def _overwrites(program: Program, statement: ast.Assign | ast.AugAssign) -> bool:
    """Whether it writes into something, or to variables that already have a value."""
    target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
    if not all(isinstance(part, ast.Name) for part in items(target) or [target]):
        return True
    earlier = (n for n in program.nodes if program.start(n) < program.start(statement))
    bound = {n.id for n in earlier if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return names_in(target) <= bound


def _leaving(program: Program, node: ast.expr, kept: ast.expr) -> Step:
    """An expression gives way to one of its own parts."""
    inside = set(ast.walk(kept))
    text = program.text(kept)
    is_operand = isinstance(program.parents[node], ast.BinOp | ast.Attribute | ast.Subscript)
    if is_operand and isinstance(kept, ast.BinOp | ast.IfExp) and isinstance(node, ast.Call):
        text = f"({text})"
    gone = [
        part
        for part in ast.iter_child_nodes(node)
        if part not in inside and hasattr(part, "lineno")
    ]
    return Step(gone, [program.replacing(node, text)])


def _of_call(program: Program, call: ast.Call) -> Iterator[Step]:
    owner, name = receiver(call), called(call)
    is_function = owner is None or program.text(owner) in program.imports.values()
    if owner and not is_function and name in _REWRITERS:
        alone = isinstance(program.parents[call], ast.Expr)
        yield Step([*call.args, *call.keywords], without_method(program, call, owner), alone)
    elif name in ("where", "get") and len(call.args) > 1:
        yield from (_leaving(program, call, given) for given in call.args[:0:-1])
    elif is_function and name in _WRAPPERS and call.args:
        yield _leaving(program, call, call.args[0])


def _of_subscript(program: Program, node: ast.Subscript) -> Iterator[Step]:
    for index in items(node.slice) if isinstance(node.slice, ast.Tuple) else [node.slice]:
        if isinstance(index, ast.List) and None not in map(number, index.elts):
            ordered = sorted(index.elts, key=lambda place: number(place) or 0)
            text = f"[{', '.join(map(program.text, ordered))}]"
            yield Step([index], [program.replacing(index, text)])
        elif number(getattr(index, "step", None)) == -1:
            indexer = getattr(node.value, "attr", "") in ("loc", "iloc")
            owner = node.value.value if indexer else node.value  # type: ignore[attr-defined]
            yield Step([index], without_method(program, node, owner))


def _of_statement(program: Program, node: ast.Assign | ast.AugAssign) -> Iterator[Step]:
    """It alone or, since an exchange takes two writes, with the next."""
    block = program.block(node)
    after = block[block.index(node) + 1 :][:1]
    pair = [s for s in after if isinstance(s, ast.Assign) and _overwrites(program, s)]
    guards = [outer.test for outer in program.ancestors(node) if isinstance(outer, ast.If)]
    for rest in ([], pair) if pair else ([],):
        unused = orphans(program, [node, *rest])
        undoing = program.deleting(node, *rest) if rest else without_statement(program, node)
        yield Step([node, *rest, *unused, *guards], undoing + program.deleting(*unused), True)


def _steps(program: Program, node: ast.AST) -> Iterator[Step]:
    match node:
        case ast.Assign() | ast.AugAssign() if _overwrites(program, node):
            yield from _of_statement(program, node)
        case ast.Call():
            yield from _of_call(program, node)
        case ast.Subscript(ctx=ast.Load()):
            yield from _of_subscript(program, node)
        case ast.IfExp(_, body, orelse):
            yield from (_leaving(program, node, kept) for kept in (orelse, body))
        case ast.BinOp(left, _, right) if number(left) is None and number(right) is None:
            yield from (_leaving(program, node, kept) for kept in (left, right) if root(kept))


def rewritings(program: Program, origin: Origin) -> list[Step]:
    """Every step that may alter or rearrange the data on its way to these calls, nearest first.
    Most are innocent: a run tells."""
    drawing = {program.statement(call) for call in program.calls(origin)}
    statements = [node for node in program.nodes if isinstance(node, ast.Assign | ast.AugAssign)]
    fed = program.feeding(origin)
    written = [s for s in statements if s not in drawing and s.value in fed]
    nodes = dict.fromkeys([*(node for node in fed if node not in drawing), *written])
    return [step for node in nodes for step in _steps(program, node)]
