"""Heatmaps and contours, a series to a row; shaded maps, as one row; and pictures."""

import base64
import io
from itertools import chain, pairwise, repeat
from typing import Any

import numpy as np
from msgspec.structs import replace
from PIL import Image

from visaudit.chart import Kind, Position
from visaudit.readers.picture.images import thumbnail
from visaudit.readers.plotly.marks.details import fill_template
from visaudit.readers.plotly.ruler import name_of
from visaudit.readers.plotly.spec import is_array, number
from visaudit.readers.plotly.trace import Trace

Cell = tuple[Position, Position, float, Any]
"""Its x, y, value and text."""


def _centres(trace: Trace, letter: str, count: int) -> list[Position]:
    """One coordinate too many makes them the cells' edges."""
    given = trace.rulers[trace.keys[letter == "y"]].positions(trace.column(letter))
    if len(given) != count + 1 or isinstance(given[0], str):
        return given
    return [(float(a) + float(b)) / 2 for a, b in pairwise(given)]


def _cells(trace: Trace) -> list[Cell]:
    """Whether they came as a matrix or as three columns."""
    z, texts = trace.spec.array("z") or [], trace.spec.array("text")
    if not z or not is_array(z[0]):
        x, y = (_centres(trace, letter, len(z)) for letter in "xy")
        return list(zip(x, y, map(number, z), texts or z, strict=False))
    if trace.spec.get("transpose"):
        z, texts = (rows and list(zip(*rows, strict=False)) for rows in (z, texts or []))
    x, y = _centres(trace, "x", len(z[0])), _centres(trace, "y", len(z))
    return [
        (column, row, number(value), text)
        for row, values, words in zip(y, z, chain(texts or [], repeat(())), strict=False)
        for column, value, text in zip(x, values, chain(words, repeat("")), strict=False)
    ]


def add_cells(trace: Trace, cells: list[Cell]) -> None:
    plain = trace.spec.get("contours.coloring") == "none"  # Lines of one colour.
    scale = [] if plain else trace.scale_of(trace.spec, [cell[2] for cell in cells], "z").ends
    kind = Kind.CONTOUR if trace.type.endswith("contour") else Kind.HEATMAP
    rows: dict[Position, list[Cell]] = {}
    for cell in cells:
        rows.setdefault(cell[1], []).append(cell)
    for row, marks in rows.items():
        series = trace.start(kind, [m[0] for m in marks], [m[2] for m in marks], horizontal=False)
        if not trace.frame.projection and not plain:
            series.name, series.named_by = name_of(row), "tick"
        series.color_scale = scale
        series = trace.add(series, [trace.color("line.color")])
        series.color = series.color if plain else ""
    if template := trace.spec.get("texttemplate"):
        x, y = (
            trace.rulers[key].coordinates([c[i] for c in cells]) for i, key in enumerate(trace.keys)
        )
        for (_, _, value, text), anchor in zip(cells, zip(x, y, strict=True), strict=True):
            if value == value:
                trace.label(fill_template(template, {"z": value, "text": text}), anchor)


def read_grids(traces: list[Trace]) -> None:
    for trace in traces:
        add_cells(trace, _cells(trace))


def _pixels(trace: Trace) -> np.ndarray | None:
    """None for a picture that is malformed, which plotly leaves out."""
    try:
        if source := trace.spec.get("source"):
            encoded = io.BytesIO(base64.b64decode(source.partition(",")[2]))
            return np.asarray(np.array(Image.open(encoded).convert("RGBA")) / 255)
        colors = np.array(trace.spec.get("z"), float)[:, :, [0, 1, 2]]
    except (ValueError, TypeError, IndexError, OSError):
        return None
    return np.dstack([colors / (trace.spec.array("zmax") or [255])[:3], np.ones(colors.shape[:2])])


def read_images(traces: list[Trace]) -> None:
    for trace in traces:
        if (pixels := _pixels(trace)) is not None:
            trace.series.append(replace(thumbnail(pixels), origin=trace.origin))
