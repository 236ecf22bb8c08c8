"""Heatmaps and contours, a series to a row."""

from typing import Any

from visaudit.chart import Kind, Position
from visaudit.readers.plotly import style
from visaudit.readers.plotly.marks.details import fill_template
from visaudit.readers.plotly.ruler import name_of
from visaudit.readers.plotly.spec import is_array, number
from visaudit.readers.plotly.trace import Trace


def _cells(trace: Trace) -> list[tuple[Any, Any, float, Any]]:
    """Each cell's x, y, value and text, whether they came as a matrix or as three columns."""
    x, y, z = trace.column("x"), trace.column("y"), trace.spec.array("z") or []
    texts = trace.spec.array("text")
    if z and not is_array(z[0]):
        return list(zip(x, y, map(number, z), texts or z, strict=False))
    return [
        (column, row, number(value), text)
        for row, values, words in zip(y, z, texts or z, strict=False)
        for column, value, text in zip(x, values, words, strict=False)
    ]


def read_grids(traces: list[Trace]) -> None:
    for trace in traces:
        cells = _cells(trace)
        x, y = (trace.rulers[key] for key in trace.keys)
        across, down, values = ([cell[i] for cell in cells] for i in range(3))
        trace.scale = style.ColorScale(trace.spec, trace.layout, values, "z")
        rows: dict[Position, list[tuple[Position, float]]] = {}
        for at, row, value in zip(x.positions(across), y.positions(down), values, strict=True):
            rows.setdefault(row, []).append((at, value))
        for row, marks in rows.items():
            series = trace.start(Kind(trace.type), [at for at, _ in marks], [v for _, v in marks])
            series.name, series.named_by = name_of(row), "tick"
            series.color_scale = trace.scale.ends
            trace.add(series, ["black"]).color = ""
        if template := trace.spec.get("texttemplate"):
            for cell, anchor in zip(
                cells, zip(x.numbers(across), y.numbers(down), strict=True), strict=True
            ):
                if cell[2] == cell[2]:
                    trace.label(fill_template(template, {"z": cell[2], "text": cell[3]}), anchor)
