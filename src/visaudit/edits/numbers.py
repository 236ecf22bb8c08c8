"""Find the literals behind plotted numbers, and change them."""

import ast
import math
import re
from collections.abc import Iterator, Sequence

from visaudit.chart import Origin, Series
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, items, number, string

UNITS = (1.0, 1e3, 1e-2, 1e6, 1e2, 1e-3, 1e9, 1e-6, 60.0, 1 / 60, 3600.0)
"""What a chart's number may have to be multiplied by to give the script's or the table's."""

_CELL = re.compile(r"(?<![\w.\-:/])-?\d+(?:\.\d+)?(?![\w.\-:/])")
_LAYOUT = re.compile(
    r"figsize|bbox_to_anchor|[xy]lim|range(_[xyr])?|xytext|[xy]?ticks|bins|explode"
)


def close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-12)


def written_as(old: str, value: float) -> str:
    """A number with the decimals and grouping of `old`, and more decimals only if it needs them."""
    places = len(old.partition(".")[2]) if "e" not in old.lower() else 0
    text = f"{value:{'_' if '_' in old else ''}.{places}f}"
    return text if math.isclose(float(text), value, rel_tol=1e-10) else f"{value:.10g}"


def data_nodes(program: Program, origin: Origin) -> list[ast.AST]:
    """What feeds an origin, but for the numbers that lay the figure out."""
    fed = program.feeding(origin)
    layout: list[ast.AST] = [
        n for n in fed if isinstance(n, ast.keyword) and _LAYOUT.fullmatch(n.arg or "")
    ]
    layout += [n for n in fed if called(n) in ("subplots", "add_subplot", "figure")]
    skipped = {part for node in layout for part in ast.walk(node)}
    return [node for node in fed if node not in skipped]


def number_literals(program: Program, nodes: list[ast.AST]) -> list[tuple[ast.AST, float]]:
    signed = (n for n in nodes if number(program.parents[n]) is None)
    return [(node, value) for node in signed if (value := number(node)) is not None]


def numbers_in(program: Program, nodes: list[ast.AST]) -> Iterator[tuple[Edit, float, int | None]]:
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
    cells = sorted(
        numbers_in(program, data_nodes(program, origin)), key=lambda cell: cell[2] != mark
    )
    for unit in (*UNITS, -1.0):
        matching = [cell for cell, value, _ in cells if close(value, old * unit)]
        edits = [cell._replace(text=written_as(cell.text, new * unit)) for cell in matching]
        yield from ([edit] for edit in edits)
        yield edits  # A radar's first value is repeated to close it, and a label may repeat any.


def _tracks(program: Program, origin: Origin) -> Iterator[list[ast.expr]]:
    """The runs of literals that could be a series: each list, and each column of a list of rows."""
    for node in data_nodes(program, origin):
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
