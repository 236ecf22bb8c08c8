"""Small questions about syntax trees."""

import ast
from collections.abc import Iterable, Iterator
from typing import TypeGuard

Sequence = ast.List | ast.Tuple | ast.Set


def called(call: ast.AST) -> str:
    """The function's or method's own name: `bar` in `ax.bar(...)`."""
    function = getattr(call, "func", None)
    return str(getattr(function, "attr", None) or getattr(function, "id", ""))


def receiver(call: ast.Call) -> ast.expr | None:
    return call.func.value if isinstance(call.func, ast.Attribute) else None


def root(node: ast.AST | None) -> str:
    """The name that a chain of attributes, subscripts and calls starts from."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call | ast.Starred):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def keyword(call: ast.Call, *names: str) -> ast.keyword | None:
    return next((given for given in call.keywords if given.arg in names), None)


def argument(call: ast.Call, index: int | None, *names: str) -> ast.expr | None:
    if given := keyword(call, *names):
        return given.value
    return call.args[index] if index is not None and index < len(call.args) else None


def string(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def number(node: ast.AST | None) -> float | None:
    """The value of a numeric literal, with its sign."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        size = number(node.operand)
        return None if size is None else -size
    value = node.value if isinstance(node, ast.Constant) else None
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None


def is_constant(node: ast.AST | None, value: object) -> TypeGuard[ast.Constant]:
    return isinstance(node, ast.Constant) and node.value is value


def items(node: ast.AST) -> list[ast.expr]:
    """A list's, tuple's or set's elements, or a dict's values."""
    if isinstance(node, ast.Call) and called(node) == "dict":
        return [given.value for given in node.keywords]
    if isinstance(node, ast.Dict):
        return node.values
    return node.elts if isinstance(node, Sequence) else []


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def settings(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    """Each keyword argument, and each dict entry under a string, as its name and value."""
    for node in nodes:
        if isinstance(node, ast.keyword) and node.arg:
            yield node.arg, node.value
        elif isinstance(node, ast.Dict):
            pairs = zip(map(string, node.keys), node.values, strict=True)
            yield from ((name, value) for name, value in pairs if name)
