"""Put a wrong number right where it comes from: an override, or a literal that isn't the table's."""

import ast
import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from visaudit.chart import Origin, Span
from visaudit.chart.text import as_number
from visaudit.edits.numbers import UNITS, _cells, close, written_as
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, items, number, receiver, string
from visaudit.evidence.ties import Cell, Tie
from visaudit.evidence.ties.fit import last_digit

_OVERRIDING_METHODS = ("replace", "mask", "where", "clip", "fillna")
_OVERRIDING_STATEMENTS = ("set_height", "set_width", "update", "put", "insert")
_MOST = 6


def _holds(node: ast.AST, wanted: Sequence[float]) -> bool:
    found = [value for part in ast.walk(node) if (value := number(part))]
    return any(
        math.isclose(v, w * unit, rel_tol=0.01) for v in found for w in wanted for unit in UNITS
    )


def _numeral(node: ast.AST) -> bool:
    """Whether it is a number, be it in quotes, as the csv module's cells are."""
    return number(node) is not None or as_number(string(node) or "") is not None


def without_statement(program: Program, statement: ast.stmt) -> Change:
    """Delete a statement, and an `if` or a loop that held nothing else."""
    while isinstance(outer := program.parents[statement], ast.If | ast.For):
        if outer.body != [statement] or outer.orelse:
            break
        statement = outer
    return program.deleting(statement)


def without_method(program: Program, call: ast.expr, owner: ast.expr) -> Change:
    """Take a method call or a subscript off an expression, and `x = x` with it."""
    statement = program.parents[call]
    if isinstance(statement, ast.Assign) and program.text(statement.targets[0]) == program.text(
        owner
    ):
        return without_statement(program, statement)
    start = program.end(owner)
    while program.code[start:].lstrip().startswith(")"):
        start = program.code.index(")", start) + 1
    return [Edit(start, program.end(call))]


def _overrides(program: Program, tie: Tie, fed: list[ast.AST]) -> list[tuple[ast.AST, Change]]:
    """What changes single numbers after they are read, likeliest first."""
    found: list[tuple[ast.AST, Change]] = []
    for node in fed:
        if isinstance(node, ast.Assign | ast.AugAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            scaled = isinstance(node.value, ast.BinOp) and program.text(target) in program.text(
                node.value
            )
            if isinstance(target, ast.Subscript) and (_numeral(node.value) or scaled):
                found.append((node, without_statement(program, node)))
        elif isinstance(node, ast.Call) and (owner := receiver(node)):
            if any(
                number(part) is not None
                for given in [*node.args, *node.keywords]
                for part in ast.walk(given)
            ):
                if isinstance(program.parents[node], ast.Expr):
                    if called(node) in _OVERRIDING_STATEMENTS + _OVERRIDING_METHODS:
                        found.append((node, without_statement(program, program.statement(node))))
                elif called(node) in _OVERRIDING_METHODS:
                    found.append((node, without_method(program, node, owner)))
    shown = tie.shown.values[tie.wrong].tolist()
    return sorted(found, key=lambda pair: not _holds(pair[0], shown))[:_MOST]


def _rounded_alike(tie: Tie, mark: int) -> float:
    """The right value, rounded if the series' other values are."""
    right = np.delete(np.arange(len(tie.expected)), tie.wrong + tie.unmatched)
    values = tie.shown.values[right]
    if (
        not len(values)
        or np.allclose(values, tie.expected[right], rtol=1e-9)
        or not (unit := last_digit(values))
    ):
        return float(tie.expected[mark])
    return float(round(tie.expected[mark] / unit) * unit)


def _neighbours(cell: Cell, tie: Tie) -> list[list[float | None]]:
    """What stands before and after a cell: down its column, and along its row."""
    column = cell.column.numbers or []
    row = [other.numbers[cell.row] for other in tie.frame.columns if other.numbers]
    lines = (column, cell.row), (row, tie.frame.columns.index(cell.column))
    return [
        [line[i] if 0 <= i < len(line) else None for i in (at - 2, at - 1, at + 1, at + 2)]
        for line, at in lines
    ]


def _literals(program: Program, tie: Tie, fed: list[ast.AST]) -> list[tuple[float, Edit, Edit]]:
    """Each literal that could be a cell miscopied: how likely that is, as it stands, and put right."""
    literals = sorted(_cells(program, fed), key=lambda literal: literal[0])
    values = [value for _, value, _ in literals]
    in_script = Counter(values)
    in_table = Counter(tie.frame.data.ravel()[:200_000].tolist())
    found = []
    for mark in tie.wrong[:_MOST]:
        got, wanted = tie.shown.values[mark], _rounded_alike(tie, mark)
        for unit in (*UNITS, -1.0):
            for edit, value, place in literals:
                if close(value, got * unit):
                    odds = (
                        3 + (place == mark) + (in_script[value] > in_table[value]) - 2 * (unit != 1)
                    )
                    found.append(
                        (odds, edit, edit._replace(text=written_as(edit.text, wanted * unit)))
                    )
    cells = [cell for mark in tie.wrong[:_MOST] for cell in tie.cells(mark)]
    if tie.derivation.steps:  # A share also depends on its fellows, and a bin on what left it.
        cells += tie.cells() if "binned" in tie.derivation.steps[0] else []
    lost = [
        c
        for c in dict.fromkeys(cells)
        if c.number is not None and in_script[c.number] < in_table[c.number]
    ]
    strays = [i for i, value in enumerate(values) if in_script[value] > in_table[value]]
    for cell in lost[:50]:
        around = _neighbours(cell, tie)
        for index in strays[:400]:
            beside = [
                values[i] if 0 <= i < len(values) else math.nan
                for i in (index - 2, index - 1, index + 1, index + 2)
            ]
            odds = max(sum(a == b for a, b in zip(beside, line, strict=True)) for line in around)
            edit, _, place = literals[index]
            company = sum(value in in_table for value in beside)
            if company or odds:
                text = written_as(edit.text, cell.number or 0.0)
                found.append(
                    (1.5 * odds + company / 4 + (place is not None), edit, edit._replace(text=text))
                )
    return sorted(found, key=lambda one: -one[0])


def _strays(
    program: Program, tie: Tie, fed: list[ast.AST], stated: Sequence[float]
) -> Iterator[Edit]:
    """Where the table has only a box's mean or extremes: mend the sample that lies furthest out."""
    mark = tie.wrong[0]
    samples = np.array(tie.shown.series_at(mark).samples)
    if tie.shown.channel != "mean":
        return
    excess = (tie.shown.values[mark] - tie.expected[mark]) * len(samples)
    stray = samples.max() if excess > 0 else samples.min()
    wanted, unit = stray - excess, last_digit(samples) or 1e-6
    room = len(samples) * tie.frame.precision.max()
    for new in [*(n for n in stated if abs(n - wanted) <= room), round(wanted / unit) * unit]:
        for edit, value, _ in _cells(program, fed):
            if close(value, stray):
                yield edit._replace(text=written_as(edit.text, new))


def _parts(program: Program, tie: Tie, fed: list[ast.AST]) -> Iterator[Edit]:
    """Where the table has shares and the script has the amounts: mend the part with that share."""
    got, wanted = (side[tie.wrong[0]] / 100 for side in (tie.shown.values, tie.expected))
    lists = [items(node) for node in fed if items(node) and None not in map(number, items(node))]
    across = [
        list(column)
        for size in {*map(len, lists)}
        for column in zip(*(r for r in lists if len(r) == size), strict=True)
    ]
    for whole in (lists + across) if 0 < got < 1 and 0 < wanted < 1 else ():
        values = [number(part) or 0.0 for part in whole]
        for part, value in zip(whole, values, strict=True):
            if math.isclose(value, got * sum(values), rel_tol=1e-6):
                new, unit = (
                    (sum(values) - value) * wanted / (1 - wanted),
                    last_digit(np.array(values)) or 1e-6,
                )
                yield program.replacing(
                    part, written_as(program.text(part), round(new / unit) * unit)
                )


def _fed(program: Program, tie: Tie) -> list[ast.AST]:
    return program.feeding(tie.shown.series_at(tie.wrong[0]).origin)


def suspect(program: Program, tie: Tie) -> Origin:
    """Where the wrong number stands in the script, if that is plain."""
    fed, shown = _fed(program, tie), tie.shown.values[tie.wrong].tolist()
    places = [
        (program.start(n), program.end(n))
        for n, _ in _overrides(program, tie, fed)
        if _holds(n, shown)
    ]
    places = places or [edit[:2] for odds, edit, _ in _literals(program, tie, fed) if odds >= 4]
    ends = [
        (program.code.count("\n", 0, at) + 1, at - program.line_start(at))
        for at in (places or [()])[0]
    ]
    return (Span(*ends[0], *ends[1]),) if ends else ()


@operation
def correct(program: Program, tie: Tie, stated: Sequence[float] = ()) -> Iterator[Change]:
    """Make a tie's wrong marks right. `stated` are numbers that other evidence gives."""
    fed = _fed(program, tie)
    overrides = _overrides(program, tie, fed)
    yield from (change for _, change in overrides)
    literals = _literals(program, tie, fed)
    for _, old, new in literals[:_MOST]:
        # A radar repeats its first value to close, and a label may repeat any.
        twins = [
            other for _, was, other in literals if (was.text, other.text) == (old.text, new.text)
        ]
        yield [new]
        yield twins
    yield from (
        [edit] for edit in (*_strays(program, tie, fed, stated), *_parts(program, tie, fed))
    )
    if len(tie.wrong) > 1:
        yield list({old.text: new for _, old, new in reversed(literals[: 2 * _MOST])}.values())
        yield [edit for _, change in overrides for edit in change]
