"""Exchange the numbers of two series."""

import ast
import re
from collections.abc import Iterator

from visaudit.chart import Series
from visaudit.edits.canvas import is_pandas_plot
from visaudit.edits.grammars import grammar_of
from visaudit.edits.numbers import number_literals, spelled_out
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.syntax import called, items, string
from visaudit.edits.texts import exchanging_texts, spellings

_NOT_DATA = re.compile(
    r".*(color|label|name|width|size|style|marker|alpha|axis|text|hatch).*|ax|c|ls|lw|fmt|mode|row|col"
    r"|bottom|left|base|line|zorder|where|fill"
)


def _differences(a: ast.AST, b: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """The smallest parts in which two expressions differ."""
    if ast.dump(a) == ast.dump(b):
        return
    ones, others = list(ast.iter_child_nodes(a)), list(ast.iter_child_nodes(b))
    leaf = isinstance(a, ast.Name | ast.Constant) or getattr(a, "attr", 0) != getattr(b, "attr", 0)
    if leaf or items(a) or type(a) is not type(b) or len(ones) != len(others):
        yield a, b
    else:
        for one, other in zip(ones, others, strict=True):
            yield from _differences(one, other)


def _data_arguments(a: ast.Call, b: ast.Call) -> Iterator[tuple[ast.expr, ast.expr]]:
    theirs = {given.arg: given.value for given in b.keywords}
    for given in a.keywords:
        if given.arg in theirs and not _NOT_DATA.fullmatch(given.arg or ""):
            yield given.value, theirs[given.arg]
    positional = list(zip(a.args, b.args, strict=False))
    yield from (pair for pair in positional[1::-1] + positional[2:] if string(pair[0]) is None)


def _exchanging_arguments(program: Program, a: Series, b: Series) -> Iterator[Change]:
    for one, other in zip(program.calls(a.origin), program.calls(b.origin), strict=False):
        if one is other:
            continue
        pairs = list(_data_arguments(one, other))
        if is_pandas_plot(one) and called(one) == called(other):
            pairs.insert(0, (one.func, other.func))
        for pair in pairs:
            parts = list(_differences(*pair))
            if all(hasattr(node, "lineno") for part in parts for node in part):
                yield [edit for part in parts for edit in program.exchanging(*part)]


def _numbers_beside(program: Program, word: ast.AST) -> list[ast.AST]:
    """The numbers in the dict entry, keyword or row that a name heads."""
    holder = program.parents[word]
    if isinstance(holder, ast.Dict) and word in holder.keys:
        holder = holder.values[holder.keys.index(word)]
    elif isinstance(word, ast.keyword):
        holder = word
    elif not items(holder):
        return []
    return [node for node, _ in number_literals(program, list(ast.walk(holder)))]


def _exchanging_entries(program: Program, a: str, b: str) -> Iterator[Change]:
    """For values that are computed from the lists under two names."""
    ones, others = (
        [
            n
            for word in spellings(program, program.nodes, name)
            for n in _numbers_beside(program, word)
        ]
        for name in (a, b)
    )
    if len(ones) == len(others) > 2 and not set(ones) & set(others):
        yield [e for pair in zip(ones, others, strict=True) for e in program.exchanging(*pair)]


@operation
def exchange_values(
    program: Program, a: Series, b: Series, columns: tuple[str, str] | None = None
) -> Iterator[Change]:
    """Draw each series with the other's values. `columns` are their headers, where known."""
    ones, others = spelled_out(program, a), spelled_out(program, b)
    if len(ones) == len(others) and not set(ones) & set(others):
        yield [e for pair in zip(ones, others, strict=True) for e in program.exchanging(*pair)]
    if grammar := grammar_of(program):
        yield from grammar.exchanging(program, a, b)
    yield from _exchanging_entries(program, a.name or a.code_name, b.name or b.code_name)
    if columns and (columns != (a.name, b.name) or a.origin != b.origin):
        yield from list(exchanging_texts(program, a.origin, columns[0], b.origin, columns[1]))[:3]
    yield from _exchanging_arguments(program, a, b)
    if ones and others:
        yield program.exchanging(program.parents[ones[0]], program.parents[others[0]])
