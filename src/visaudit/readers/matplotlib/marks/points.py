"""Scatters and bubbles."""

import numpy as np
from matplotlib.collections import Collection, PathCollection

from visaudit.chart import Kind, Series
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet, floats


def _add_points(sheet: Sheet, points: Collection, markers: list[str]) -> None:
    offsets: np.ndarray = np.ma.filled(np.ma.asarray(points.get_offsets(), float), np.nan).reshape(
        -1, 2
    )
    x, y = offsets[:, 0], offsets[:, 1]
    if not len(x):
        return
    sizes = np.resize(points.get_sizes(), len(x)) if isinstance(points, PathCollection) else x**0
    shades = points.get_array()
    paints = style.collection_paints(points, len(x))
    shapes = np.resize(markers, len(x))
    for marker in dict.fromkeys(markers):
        shown = np.flatnonzero((shapes == marker) & (sizes > 0))
        extras = {"size": floats(sizes[shown])}
        if shades is not None:
            extras["shade"] = floats(np.ma.filled(shades.astype(float), np.nan)[shown])
        sheet.add(
            points,
            Kind.SCATTER,
            x[shown],
            y[shown],
            [paints[i] for i in shown] if len(set(paints)) > 1 else paints[:1],
            marker=marker,
            extras=extras,
            color_scale=style.color_scale(points.get_cmap()) if shades is not None else [],
        )


def _dot_lines(sheet: Sheet, dots: list[Series]) -> None:
    """Dots on every point of a line are its markers."""
    lines = {(*s.at, *s.values): s for s in sheet.series(Kind.LINE, Kind.STEP) if s.role == "data"}
    for series in dots:
        line = lines.get((*series.at, *series.values))
        if line and not series.colors and len(set(series.extras.get("size", []))) <= 1:
            line.marker = series.marker
            line.accents = line.accents | {"marker": series.color}
            line.code_name = line.code_name or series.code_name
            sheet.remove(series)


def read_points(sheet: Sheet) -> None:
    for points in sheet.left(PathCollection):
        if points.get_offset_transform().contains_branch(sheet.ax.transData):
            sheet.take([points])
            known = {id(path): path for path in points.get_paths()}
            names = {key: style.path_marker(path) for key, path in known.items()}
            _add_points(sheet, points, [names[id(path)] for path in points.get_paths()])
    for cells in sheet.left(Collection):
        binned = "hexbin" in sheet.notes.via(cells)
        if binned or cells.get_offset_transform().contains_branch(sheet.ax.transData):
            sheet.take([cells])
            _add_points(sheet, cells, ["hexagon" if binned else "other"])
    _dot_lines(sheet, sheet.series(Kind.SCATTER))
    dots = sheet.series(Kind.SCATTER)
    # Size says something only where it varies within a series, or over many lone dots.
    lone = [series.extras.get("size", [0])[0] for series in dots if len(series.values) == 1]
    if not any(len(set(s.extras.get("size", []))) > 1 for s in dots) and len(set(lone)) < 3:
        for series in dots:
            series.extras.pop("size", None)
