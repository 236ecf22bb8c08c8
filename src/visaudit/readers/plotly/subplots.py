"""Where in the figure each trace is."""

from dataclasses import replace
from itertools import product

from visaudit.readers.plotly.frames import NONE, PLAIN
from visaudit.readers.plotly.marks.diagrams import dimensions
from visaudit.readers.plotly.panel import axis_settings, references
from visaudit.readers.plotly.spec import Spec
from visaudit.readers.plotly.trace import Trace

Domain = tuple[tuple[float, float], tuple[float, float]]


def _cell(layout: Spec, row: int, column: int) -> Domain:
    """A cell of the layout's grid, which is the whole figure if it has none."""
    rows, columns = (layout.get(f"grid.{side}", 1) for side in ("rows", "columns"))
    row, column = row % rows, column % columns
    if layout.get("grid.roworder") != "bottom to top":
        row = rows - 1 - row
    return (column / columns, (column + 1) / columns), (row / rows, (row + 1) / rows)


def home_of(trace: Trace) -> tuple[Domain, tuple[str, str]]:
    """The part of the figure that a trace is in, and the axes that its own overlay."""
    layout = trace.layout
    if trace.frame is not PLAIN:
        given = (trace.spec if trace.frame is NONE else trace.subplot).part("domain")
        across, down = _cell(layout, given.get("row", 0), given.get("column", 0))
        return (tuple(given.get("x", across)), tuple(given.get("y", down))), ("x", "y")
    x, y = (axis_settings(layout, name).get("overlaying", name) for name in references(trace))
    column, row = (int(name[1:]) - 1 if name[1:].isdigit() else 0 for name in (x, y))
    if layout.get("grid.pattern") == "independent":
        row //= layout.get("grid.columns", 1)
    across, down = (
        tuple(axis_settings(layout, name).get("domain", share))
        for name, share in zip((x, y), _cell(layout, row, column), strict=True)
    )
    return (across, down), (x, y)


def matrix_cells(trace: Trace) -> list[Trace]:
    """A scatter matrix as a trace for each of its panels. Any other trace stays as it is."""
    if trace.type != "splom":
        return [trace]
    columns = dimensions(trace)
    numbers = ["", *map(str, range(2, len(columns) + 1))]
    axes = {
        name: {"title": {"text": label}} | trace.layout.get(name, {})
        for (label, _), number in zip(columns, numbers, strict=False)
        for name in (f"xaxis{number}", f"yaxis{number}")
    }
    layout = trace.layout.with_(grid={"rows": len(columns), "columns": len(columns)}, **axes)
    halves = ("diagonal.visible", "showlowerhalf", "showupperhalf")
    cells = []
    for i, j in product(range(len(columns)), repeat=2):
        if trace.spec.get(halves[(i > j) - (i < j)], True):
            place = {"xaxis": f"x{numbers[j]}", "yaxis": f"y{numbers[i]}"}
            spec = trace.spec.with_(
                type="scatter", mode="markers", x=columns[j][1], y=columns[i][1], **place
            )
            cells.append(replace(trace, spec=spec, layout=layout, series=[], labels=[]))
    return cells
