"""Change a plotted number, or exchange the numbers of two series."""

import ast
import math
import re
from collections.abc import Iterator, Sequence

from visaudit.chart import Origin, Series
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.source import Edit
from visaudit.edits.syntax import items, number, string
from visaudit.edits.texts import exchanging_texts

UNITS = (1.0, 1e3, 1e-2, 1e6, 1e2, 1e-3, 1e9, 1e-6, 60.0, 1 / 60, 3600.0)
"""What a chart's number may have to be multiplied by to give the script's or the table's."""

_CELL = re.compile(r"(?<![\w.\-:/])-?\d+(?:\.\d+)?(?![\w.\-:/])")
_NOT_DATA = re.compile(
    r".*(color|label|name|width|size|style|marker|alpha|axis|text|hatch).*|ax|c|ls|lw|fmt|mode|row|col"
    r"|bottom|left|base|line|zorder|where|fill"
)


def close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-12)


def written_as(old: str, value: float) -> str:
    """A number with the decimals and grouping of `old`, and more decimals only if it needs them."""
    places = len(old.partition(".")[2]) if "e" not in old.lower() else 0
    text = f"{value:{'_' if '_' in old else ''}.{places}f}"
    return text if close(float(text), value) else f"{value:.10g}"


def number_literals(program: Program, nodes: list[ast.AST]) -> list[tuple[ast.AST, float]]:
    signed = (n for n in nodes if number(program.parents[n]) is None)
    return [(node, value) for node in signed if (value := number(node)) is not None]


def _cells(program: Program, nodes: list[ast.AST]) -> Iterator[tuple[Edit, float, int | None]]:
    """Each number in the code, or in a table held in a string, with its index in its list."""
    places: dict[ast.AST, int] = {
        item: index for node in nodes for index, item in enumerate(items(node))
    }
    for node, value in number_literals(program, nodes):
        if node in places or not isinstance(program.parents[node], ast.keyword):
            yield program.replacing(node, program.text(node)), value, places.get(node)
    for node in nodes:
        if "\n" in (string(node) or ""):
            for match in _CELL.finditer(program.code, program.start(node), program.end(node)):
                yield Edit(*match.span(), match[0]), float(match[0]), None


@operation
def renumber(
    program: Program, origin: Origin, old: float, new: float, mark: int | None = None
) -> Iterator[Change]:
    """Turn a literal that gives the value `old` into one that gives `new`, in whatever unit it is.
    `mark`, the value's place in its series, tells equal numbers apart."""
    cells = sorted(_cells(program, program.feeding(origin)), key=lambda cell: cell[2] != mark)
    for unit in (*UNITS, -1.0):
        matching = [cell for cell, value, _ in cells if close(value, old * unit)]
        edits = [cell._replace(text=written_as(cell.text, new * unit)) for cell in matching]
        yield from ([edit] for edit in edits)
        yield edits  # A radar's first value is repeated to close it, and a label may repeat any.


def _tracks(program: Program, origin: Origin) -> Iterator[list[ast.expr]]:
    """The runs of literals that could be a series: each list, and each column of a list of rows."""
    for node in program.feeding(origin):
        entries = items(node)
        yield [entry for entry in entries if number(entry) is not None]
        rows = [items(entry) for entry in entries]
        if len(rows) > 1 and all(rows):
            for column in zip(*rows, strict=False):
                yield [cell for cell in column if number(cell) is not None]


def spelled_out(program: Program, series: Series) -> list[ast.expr]:
    """The literals that give a series' values, if the script lists them."""
    wanted: Sequence[float] = series.samples or series.values
    if len(wanted) > 3 and wanted[0] == wanted[-1] and series.at[:1] == series.at[-1:]:
        wanted = wanted if series.samples else wanted[:-1]
    tracks = [t for t in _tracks(program, series.origin) if len(t) >= len(wanted)]
    for unit in UNITS:
        for track in sorted(tracks, key=len):
            if found := _run_of(track, [value * unit for value in wanted]):
                return found
    return []


def _run_of(track: list[ast.expr], wanted: list[float]) -> list[ast.expr]:
    values = [number(node) or 0.0 for node in track]
    if len(values) == len(wanted):
        return track if all(map(close, sorted(values), sorted(wanted))) else []
    for step in range(1, len(values) // len(wanted) + 1):
        for start in range(len(values) - step * (len(wanted) - 1)):
            picked = slice(start, start + step * len(wanted), step)
            if close(values[start], wanted[0]) and all(map(close, values[picked], wanted)):
                return track[picked]
    return []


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
        pairs = [*_data_arguments(one, other), (one.func, other.func)]
        for pair in pairs:
            parts = list(_differences(*pair))
            if all(hasattr(node, "lineno") for part in parts for node in part):
                yield [edit for part in parts for edit in program.exchanging(*part)]


@operation
def exchange_values(
    program: Program, a: Series, b: Series, columns: tuple[str, str] | None = None
) -> Iterator[Change]:
    """Draw each series with the other's values. `columns` are their headers, where known."""
    ones, others = spelled_out(program, a), spelled_out(program, b)
    if len(ones) == len(others) and not set(ones) & set(others):
        yield [e for pair in zip(ones, others, strict=True) for e in program.exchanging(*pair)]
    if columns and (columns != (a.name, b.name) or a.origin != b.origin):
        yield from list(exchanging_texts(program, a.origin, columns[0], b.origin, columns[1]))[:3]
    yield from _exchanging_arguments(program, a, b)
    if ones and others:
        yield program.exchanging(program.parents[ones[0]], program.parents[others[0]])
