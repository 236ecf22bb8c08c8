"""Give two series their own names, or their own values, back."""

import ast
from collections.abc import Iterator
from itertools import chain, combinations, islice

from visaudit.chart import Origin, Series
from visaudit.edits.colors import color_literals
from visaudit.edits.exchanges import exchange_values
from visaudit.edits.numbers import spelled_out
from visaudit.edits.program import Change, Program, distinct, operation
from visaudit.edits.removal import orphans
from visaudit.edits.syntax import called, items, number, receiver, string
from visaudit.edits.texts import exchange_texts, spellings
from visaudit.edits.undoing import without_method, without_statement
from visaudit.edits.unswapping_calls import exchange_uses

Pair = tuple[str, str]
_RENAMERS = ("replace", "map", "rename", "assign", "rename_categories", "set_axis")
_MOST = 6


def _times(program: Program, nodes: list[ast.AST], pairs: list[Pair]) -> int:
    """How often both of a pair are spelt: twice in `a, b = b, a`."""
    parts = [part for node in nodes for part in ast.walk(node) if hasattr(part, "lineno")]
    return max(min(len(spellings(program, parts, text)) for text in pair) for pair in pairs)


def _crossing(program: Program, statement: ast.Assign, pairs: list[Pair]) -> bool:
    target = statement.targets[0]
    ours, theirs = (sorted(map(program.text, items(side))) for side in (target, statement.value))
    if ours and ours == theirs:
        return True
    written = items(target) or [target]
    if not all(isinstance(part, ast.Subscript | ast.Attribute) for part in written):
        return False
    return (
        _times(program, program.behind(statement)[:60] if len(written) > 1 else [statement], pairs)
        > 0
    )


@operation
def _uncross(program: Program, origin: Origin, pairs: list[Pair], colors: Pair) -> Iterator[Change]:
    """Take out what does the exchanging. A palette may have been exchanged to match."""
    ones, others = (
        color_literals(program, program.feeding(origin), color) if color else [] for color in colors
    )
    for change in _crossings(program, origin, pairs):
        yield change
        if ones and others:
            yield [*change, *program.exchanging(ones[0], others[0])]


def _is_permutation(node: ast.AST) -> bool:
    return isinstance(node, ast.List) and None not in map(number, node.elts)


def _crossings(program: Program, origin: Origin, pairs: list[Pair]) -> Iterator[Change]:
    for node in program.nearest_first(origin):
        if isinstance(node, ast.Call) and (owner := receiver(node)):
            if (
                called(node) in _RENAMERS
                and _times(program, [*node.args, *node.keywords], pairs) > 1
            ):
                yield without_method(program, node, owner)
        elif isinstance(node, ast.Subscript) and _is_permutation(node.slice):
            ordered = sorted(items(node.slice), key=lambda index: number(index) or 0)
            yield [program.replacing(node.slice, f"[{', '.join(map(program.text, ordered))}]")]
        elif isinstance(node, ast.Assign) and _crossing(program, node, pairs):
            yield without_statement(program, node) + program.deleting(*orphans(program, [node]))


@operation
def _unreverse(program: Program, origin: Origin) -> Iterator[Change]:
    """Take out what turns the names round, or sorts them, and leaves the marks as they are."""
    for node in program.feeding(origin):
        if isinstance(node, ast.Subscript) and number(getattr(node.slice, "step", None)) == -1:
            yield without_method(program, node, node.value)
        elif isinstance(node, ast.Call) and called(node) in ("reversed", "sorted") and node.args:
            yield [program.replacing(node, program.text(node.args[0]))]


def _fellows(node: ast.AST) -> list[ast.expr]:
    """Expressions that stand side by side."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [node.left, node.right]
    if isinstance(node, ast.Call):
        return [*node.args, *(given.value for given in node.keywords)]
    return items(node)


@operation
def _reorder(
    program: Program, origin: Origin, series: tuple[Series, ...], labels: Pair
) -> Iterator[Change]:
    """Exchange two variables or columns that stand side by side, or two whole lists."""
    lists = [{*spelled_out(program, one)} for one in series]

    def carries(node: ast.expr, side: int) -> bool:
        behind = program.behind(node)
        return bool(lists[side] & set(behind) or spellings(program, behind, labels[side]))

    ranked = []
    for node in program.feeding(origin):
        plain = [
            e for e in _fellows(node) if isinstance(e, ast.Name | ast.Subscript | ast.Attribute)
        ]
        for a, b in combinations(plain[:8], 2):
            sides = [(carries(a, 0), carries(a, 1)), (carries(b, 0), carries(b, 1))]
            telling = sorted(sides) == [(False, True), (True, False)]
            if telling or (
                type(a) is type(b) and (len(plain) == 2 or sides[0] == sides[1] == (True, True))
            ):
                ranked.append((not telling, not isinstance(node, ast.BinOp), a, b))
    for *_, a, b in sorted(ranked, key=lambda one: one[:2])[:_MOST]:
        yield program.exchanging(a, b)


@operation
def _exchange_marks(program: Program, series: tuple[Series, ...], names: Pair) -> Iterator[Change]:
    """Exchange the entries that stand at two names' places, in one list or in every row."""
    fed = program.feeding(series[0].origin)
    for holder in fed:
        keys = holder.keys if isinstance(holder, ast.Dict) else items(holder)
        texts = [string(key) for key in keys]
        if set(names) <= set(texts):
            a, b = map(texts.index, names)
            rows = [
                items(n) for n in fed if len(items(n)) == len(texts) and string(items(n)[a]) is None
            ]
            yield [edit for row in rows for edit in program.exchanging(row[a], row[b])]
            yield from (program.exchanging(row[a], row[b]) for row in rows[:_MOST])


def _smallest(program: Program, scripts: Iterator[str]) -> Iterator[str]:
    lines = set(program.code.splitlines())
    found = list(islice(scripts, 2 * _MOST))
    yield from sorted(found, key=lambda code: len(set(code.splitlines()) - lines))[:_MOST]


def unswap(
    program: Program,
    series: tuple[Series, Series],
    names: Pair,
    labels: Pair,
    legend: Origin,
    names_first: bool,
    whole: bool,
) -> Iterator[str]:
    """`labels` are what the table calls the numbers that each series now shows. If `whole`, the
    positions or errors changed places along with the values."""
    a, b = series
    near_a, near_b = (*legend, *a.origin), (*legend, *b.origin)
    bare = names[0].split("\n")[0], names[1].split("\n")[0]
    by_name = _smallest(program, exchange_texts(program, near_a, bare[0], near_b, bare[1]))
    # Where the series' own labels are right, the fault is in what the legend was given.
    relabelled = a.code_name == names[1] and not spellings(
        program, program.feeding(legend), names[1]
    )
    in_legend = _reorder(program, legend, series, names) if relabelled else ()
    by_value = chain(
        exchange_uses(program, a, b) if whole else (),
        _exchange_marks(program, series, names) if a is b or len(a.values) == 1 else (),
        exchange_values(program, a, b, labels) if a is not b else (),
        exchange_uses(program, a, b),
        _smallest(program, exchange_texts(program, a.origin, labels[0], b.origin, labels[1])),
        _reorder(program, (*a.origin, *b.origin), series, labels),
    )
    ways = (by_name, by_value) if names_first else (by_value, by_name)
    undone = _uncross(program, near_a, [bare, labels], (a.color, b.color))
    undone = chain(undone, _unreverse(program, legend) if a.code_name == names[1] else ())
    return distinct(chain(undone, in_legend, *ways, _reorder(program, legend, series, names)))
