"""What changes single numbers after a script has read them."""

import ast
import math
from typing import NamedTuple

from visaudit.chart.text import as_number
from visaudit.edits.numbers import UNITS
from visaudit.edits.program import Change, Program
from visaudit.edits.syntax import called, number, receiver, string
from visaudit.edits.undoing import without_method, without_statement
from visaudit.evidence.ties import Tie

_METHODS = frozenset(
    {"replace", "mask", "where", "clip", "fillna", "update", "put", "insert"}
    | {"set_height", "set_width"}
)


class Override(NamedTuple):
    node: ast.AST
    undoing: Change
    spells_it: bool
    """Whether it holds the wrong number itself."""


def _numbers(*nodes: ast.AST) -> list[float]:
    """The csv module's cells are numbers in quotation marks."""
    parts = [part for node in nodes for part in ast.walk(node)]
    quoted = (as_number(string(part) or "") for part in parts)
    found = [*map(number, parts), *(one.value for one in quoted if one)]
    return [value for value in found if value is not None]


def _undoing(program: Program, node: ast.AST) -> Change | None:
    if isinstance(node, ast.Assign | ast.AugAssign):
        target, value = node.targets[0] if isinstance(node, ast.Assign) else node.target, node.value
        scaled = isinstance(value, ast.BinOp) and program.text(target) in program.text(value)
        is_number = isinstance(value, ast.Constant | ast.UnaryOp) and _numbers(value)
        if isinstance(target, ast.Subscript | ast.Attribute) and (is_number or scaled):
            return without_statement(program, node)
    elif isinstance(node, ast.Call) and called(node) in _METHODS:
        owner = receiver(node)
        if owner and _numbers(*node.args, *node.keywords):
            return without_method(program, node, owner)
    return None


def overrides(program: Program, tie: Tie, fed: list[ast.AST]) -> list[Override]:
    """Likeliest first."""
    wrong = [value * unit for value in tie.shown.values[tie.wrong[:20]] for unit in UNITS]

    def spells_it(node: ast.AST) -> bool:
        return any(math.isclose(a, b, rel_tol=0.01) for a in _numbers(node) for b in wrong)

    found = [Override(n, undoing, spells_it(n)) for n in fed if (undoing := _undoing(program, n))]
    return sorted(found, key=lambda one: not one.spells_it)
