"""Give two series their own names, or their own values, back."""

import ast
import re
from collections.abc import Iterator
from itertools import chain, combinations, islice

from visaudit.chart import Origin, Series
from visaudit.edits.colors import color_literals
from visaudit.edits.exchanges import exchange_values
from visaudit.edits.notation import color_of
from visaudit.edits.numbers import spelled_out
from visaudit.edits.program import Change, Program, distinct, operation
from visaudit.edits.source import Edit
from visaudit.edits.syntax import items, names_in, root, string
from visaudit.edits.texts import exchange_texts, only_styles, spellings
from visaudit.edits.undoing import Step, rewritings
from visaudit.edits.unswapping_calls import exchange_uses

Pair = tuple[str, str]
_MOST = 6
_LAYOUT = ("figsize", "bbox_to_anchor", "xlim", "ylim", "range", "xytext", "sizes")


def _crosses(program: Program, step: Step, pairs: list[Pair]) -> bool:
    """Whether it spells both names, or has nothing but the same few things on either side."""
    parts = [part for node in step.parts for part in ast.walk(node) if hasattr(part, "lineno")]
    if any(all(spellings(program, parts, text) for text in pair) for pair in pairs):
        return True
    first = step.parts[0] if step.parts else None
    if isinstance(first, ast.Assign):
        return bool(items(first.targets[0])) or root(first.targets[0]) in names_in(first.value)
    return isinstance(first, ast.List | ast.Slice)


def _repaintings(program: Program, origin: Origin, names: Pair, colors: Pair) -> Iterator[Change]:
    """A palette may have been exchanged to match: its colours, or the names that it is keyed by."""
    fed = program.feeding(origin)
    by_color = [color_literals(program, fed, color)[:1] if color else [] for color in colors]
    by_name = [
        [n for n in spellings(program, fed, name) if only_styles(program, n)] for name in names
    ]
    for ones, others in (by_name, by_color):
        if ones and len(ones) == len(others):
            yield [e for pair in zip(ones, others, strict=True) for e in program.exchanging(*pair)]


@operation
def _undo(program: Program, steps: list[Step], repaintings: list[Change]) -> Iterator[Change]:
    for step in steps:
        yield from ([*step.undoing, *repainting] for repainting in ([], *repaintings[:1]))


@operation
def _in_lists(
    program: Program, origin: Origin, ranks: tuple[int, int], count: int
) -> Iterator[Change]:
    """Exchange the two series' entries in any list that has one for each series, be they names,
    columns, variables or indexes. It may begin with one for the positions."""
    fed = program.feeding(origin)
    targets = [node.targets[0] for node in fed if isinstance(node, ast.Assign)]
    for node in (*fed, *targets):
        entries = items(node)
        if len(entries) in (count, count + 1) and not all(map(color_of, entries)):
            a, b = (entries[rank - count] for rank in ranks)
            is_layout = getattr(program.parents[node], "arg", "") in _LAYOUT
            yield program.exchanging(a, b) if not is_layout else []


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


@operation
def _within_strings(program: Program, origin: Origin, pairs: list[Pair]) -> Iterator[Change]:
    """Exchange two words of a string that is split, or read as a table."""
    for node in (node for node in program.feeding(origin) if string(node)):
        for a, b in pairs:
            word = re.compile(rf"(?<!\w)(?:{re.escape(a)}|{re.escape(b)})(?!\w)")
            found = list(word.finditer(program.code, program.start(node), program.end(node)))
            if {match[0] for match in found} == {a, b}:
                yield [Edit(*match.span(), a if match[0] == b else b) for match in found]


def _smallest(program: Program, scripts: Iterator[str]) -> Iterator[str]:
    lines = set(program.code.splitlines())
    found = list(islice(scripts, 2 * _MOST))
    yield from sorted(found, key=lambda code: len(set(code.splitlines()) - lines))[:_MOST]


def unswap(
    program: Program,
    series: tuple[Series, Series],
    peers: list[Series],
    names: Pair,
    labels: Pair,
    legend: Origin,
    names_first: bool,
    whole: bool,
) -> Iterator[str]:
    """`peers` are the two and all drawn with them. `labels` are what the table calls the numbers
    that each now shows. If `whole`, their positions or errors changed places too."""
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
    near = (*near_a, *b.origin)
    steps = sorted(rewritings(program, near), key=lambda step: not step.is_statement)
    likely = [step for step in steps if _crosses(program, step, [bare, labels])]
    repaintings = list(_repaintings(program, near, bare, (a.color, b.color))) if names_first else []
    ranks = [index for one in series for index, peer in enumerate(peers) if peer is one]
    return distinct(
        chain(
            _undo(program, likely[:3], repaintings),
            in_legend,
            *ways,
            _undo(program, steps[:_MOST], []),
            _in_lists(program, near, (ranks[0], ranks[-1]), len(peers)) if ranks else (),
            _within_strings(program, near, [bare, labels]),
            _reorder(program, legend, series, names),
            _undo(program, steps, repaintings),
        )
    )
