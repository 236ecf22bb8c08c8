"""Exchange what the calls that draw series are given."""

import ast
import re
from collections.abc import Iterable, Iterator

from visaudit.chart import Origin, Series
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.source import Edit
from visaudit.edits.syntax import argument, keyword, string
from visaudit.edits.texts import respelling

_NAMING = re.compile(r".*(?:color|label|name).*|c")
_COMPANIONS = ("yerr", "xerr", "error_y", "error_x", "s")


def _data(program: Program, origin: Origin) -> list[ast.expr]:
    """The x and y that a series' call is given, then any errors and sizes."""
    for call in program.calls(origin):
        if (x := argument(call, 0, "x")) and (y := argument(call, 1, "y", "height")):
            further = (keyword(call, name) for name in _COMPANIONS)
            varying = (k.value for k in further if k and not isinstance(k.value, ast.Constant))
            return [x, y, *varying]
    return []


@operation
def transpose(program: Program, origin: Origin) -> Iterator[Change]:
    if given := _data(program, origin):
        yield program.exchanging(given[0], given[1])


def _words(program: Program, nodes: Iterable[ast.AST]) -> dict[ast.AST, str]:
    """The variables, attributes and keys by which these reach their data."""
    found = {}
    for part in (part for node in nodes for part in ast.walk(node)):
        key = string(part) if isinstance(program.parents.get(part), ast.Subscript) else None
        if word := key or getattr(part, "id", None) or getattr(part, "attr", None):
            roles = (getattr(outer, "arg", None) or "" for outer in program.ancestors(part))
            if not any(map(_NAMING.fullmatch, roles)):
                found[part] = word
    return found


def _rewording(program: Program, node: ast.AST, word: str) -> Edit:
    is_variable = isinstance(node, ast.Name)
    return program.replacing(node, word) if is_variable else respelling(program, node, word)


@operation
def exchange_uses(program: Program, a: Series, b: Series) -> Iterator[Change]:
    """Exchange the words in which two calls' data differ, in all that is drawn from there on, such
    as the floors of a stack. Failing that, exchange the arguments themselves."""
    ours, theirs = (_data(program, series.origin) for series in (a, b))
    if not ours or not theirs or ours == theirs:
        return
    ones, others = (list(_words(program, side).values()) for side in (ours, theirs))
    if len(ones) == len(others):
        crossed = {
            old: new for old, new in zip(ones + others, others + ones, strict=True) if old != new
        }
        start = min(map(program.start, ours + theirs))
        yield [
            _rewording(program, node, crossed[word])
            for node, word in _words(program, [program.tree]).items()
            if word in crossed and program.start(node) >= start
        ]
    yield [edit for pair in zip(ours, theirs, strict=False) for edit in program.exchanging(*pair)]
