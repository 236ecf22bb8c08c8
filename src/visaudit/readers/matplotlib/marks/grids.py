"""Heatmaps and contours, a series to a row."""

from typing import Any

import numpy as np
from matplotlib.collections import PolyQuadMesh, QuadMesh
from matplotlib.contour import ContourSet
from matplotlib.image import AxesImage

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet


def _centres(edges: np.ndarray) -> np.ndarray:
    return np.asarray((edges[:-1] + edges[1:]) / 2)


def _add_rows(sheet: Sheet, artist: Any, kind: Kind, x: Any, y: Any, cells: Any) -> None:
    sheet.take([artist])
    scale = style.color_scale(artist.get_cmap())
    for level, row in zip(y, np.ma.filled(np.ma.asarray(cells, float), np.nan), strict=True):
        # The row's place waits in `base` until the ruler turns it into a name.
        series = sheet.add(artist, kind, x, row, [style.Paint("", 1.0)], color_scale=scale)
        series.base = [float(level)] * len(series.values)


def read_grids(sheet: Sheet) -> None:
    for image in sheet.left(AxesImage):
        cells = image.get_array()
        if cells is not None and cells.ndim == 2:
            left, right, bottom, top = image.get_extent()
            first, last = (top, bottom) if image.origin == "upper" else (bottom, top)
            x = _centres(np.linspace(left, right, cells.shape[1] + 1))
            y = _centres(np.linspace(first, last, cells.shape[0] + 1))
            _add_rows(sheet, image, Kind.HEATMAP, x, y, cells)
    meshes: list[QuadMesh | PolyQuadMesh] = [*sheet.left(QuadMesh), *sheet.left(PolyQuadMesh)]
    for mesh in meshes:
        cells, corners = mesh.get_array(), np.asarray(mesh.get_coordinates())
        if cells is not None and cells.ndim <= 2:
            x, y = corners[0, :, 0], corners[:, 0, 1]
            if cells.size != x.size * y.size:
                x, y = _centres(x), _centres(y)
            _add_rows(sheet, mesh, Kind.HEATMAP, x, y, cells.reshape(y.size, x.size))
    for contours in sheet.left(ContourSet):
        if grid := sheet.notes.recall(contours, "grid"):
            _add_rows(sheet, contours, Kind.CONTOUR, grid[0][0], grid[1][:, 0], grid[2])
