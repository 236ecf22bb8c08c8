"""Filled areas, radar outlines and the bands around lines."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PolyCollection
from matplotlib.patches import Polygon

from visaudit.chart import Kind, Series
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.marks.lines import open_ring
from visaudit.readers.matplotlib.sheet import Sheet, floats
from visaudit.readers.picture.bands import attach_band

_STACKS = frozenset({"stackplot", "_make_plot"})
_UNSTEP = {"pre": slice(0, None, 2), "post": slice(0, None, 2)}


Edges = tuple[np.ndarray, np.ndarray, np.ndarray, bool]
"""The positions and the two edges of a fill, and whether it lies on its side."""


def edges_of(fill: Any) -> Edges:
    horizontal = fill.t_direction == "y"
    pieces = [np.empty((3, 0))]
    for path in fill.get_paths():
        points = np.asarray(path.vertices)[:, :: -1 if horizontal else 1]
        count = (len(points) - 2) // 2
        first, second = points[1 : count + 1], points[count + 2 : 2 * count + 2][::-1]
        piece = np.array([first[:, 0], first[:, 1], second[:, 1]])
        if fill._step == "mid" and count > 2:
            middles = (piece[0, 2:-2:2] + piece[0, 3:-1:2]) / 2
            piece = np.array([[piece[0, 0], *middles, piece[0, -1]], *piece[1:, ::2]])
        pieces.append(piece[:, _UNSTEP.get(fill._step, slice(None))])
    at, first, second = np.hstack(pieces)
    return at, first, second, horizontal


def _same(a: Any, b: Any) -> bool:
    return len(a) == len(b) and bool(np.allclose(a, b))


def _absorb_outline(sheet: Sheet, area: Series) -> None:
    """A line along an area's top is its outline."""
    for line in sheet.series(Kind.LINE, Kind.STEP):
        if line.role == "data" and _same(line.at, area.at) and _same(line.values, area.tops):
            if line.kind is Kind.STEP and not area.base:
                line.code_name, line.details = line.code_name or area.code_name, ["filled"]
                sheet.remove(area)
                return
            area.code_name = area.code_name or line.code_name
            area.accents, area.marker, area.dash = {"outline": line.color}, line.marker, line.dash
            sheet.remove(line)
            return


def _add_area(sheet: Sheet, artist: Artist, at: Any, base: Any, top: Any, **fields: Any) -> None:
    area = sheet.add(artist, Kind.AREA, at, top - base, base=floats(base), **fields)
    _absorb_outline(sheet, area)


def _base_of(sheet: Sheet, fill: Any, at: Any, first: Any, second: Any) -> tuple[Any, Any] | None:
    """The edges as (base, top), if one of them rests on a level or on another area."""
    floors = [area.tops for area in sheet.series(Kind.AREA) if _same(area.at, at)]
    for rests in (
        lambda edge: not edge.any(),
        lambda edge: any(_same(edge, floor) for floor in floors),
        lambda edge: np.ptp(edge) == 0,
    ):
        for base, top in ((first, second), (second, first)):
            if rests(base):
                return base, top
    return (first, second) if sheet.notes.via(fill) & _STACKS else None


def _add_fill(sheet: Sheet, fill: Any, edges: Edges, paint: style.Paint, **fields: Any) -> None:
    at, first, second, horizontal = edges
    if not len(at):
        return
    if sheet.polar:
        count = len(open_ring(np.column_stack([at, first + second])))
        at, first, second = at[:count], first[:count], second[:count]
    fields |= {"horizontal": horizontal, "hatch": style.hatch(fill), "paints": [paint]}
    level = np.ptp(first) == 0 == np.ptp(second)
    rests = None if level and first[0] and second[0] else _base_of(sheet, fill, at, first, second)
    if (
        all(sheet.in_data(fill))
        and rests
        and (isinstance(fill, Polygon) or len(fill.get_paths()) == 1)
    ):
        _add_area(sheet, fill, at, *rests, **fields)
        return
    low, high = np.minimum(first, second), np.maximum(first, second)
    band = sheet.add(fill, Kind.BAND, at, high - low, base=floats(low), **fields)
    if level or not all(sheet.in_data(fill)):
        band.role = "guide"
    elif "regplot" in sheet.notes.via(fill):
        band.role = "fit"
    elif attach_band(band, sheet.series(Kind.LINE, Kind.STEP)):
        sheet.remove(band)


def _polygon_edges(polygon: Polygon) -> Edges | None:
    """Those of a polygon that runs out along one edge, and back along another or along zero."""
    for horizontal in (False, True):
        at, level = np.asarray(polygon.get_xy(), float).T[:: -1 if horizontal else 1]
        half = len(at) // 2
        if half < 3:
            return None
        upright = at[0] == at[1] and at[-3] == at[-2] and np.all(np.diff(at[1:-2]) > 0)
        if upright and not level[0] and not level[-2]:
            return at[1:-2], 0 * level[1:-2], level[1:-2], horizontal
        back = slice(2 * half - 1, half - 1, -1)
        if np.array_equal(at[:half], at[back]) and np.all(np.diff(at[:half]) > 0):
            return at[:half], level[:half], level[back], horizontal
    return None


def read_areas(sheet: Sheet) -> None:
    for fill in sheet.left(PolyCollection):
        if hasattr(fill, "t_direction"):
            sheet.take([fill])
            riser, paint = getattr(fill, "_step", None) or "", style.collection_paints(fill, 1)[0]
            _add_fill(sheet, fill, edges_of(fill), paint, riser=riser)
    for polygon in sheet.left(Polygon):
        if sheet.polar and all(sheet.in_data(polygon)):
            sheet.take([polygon])
            at, radii = open_ring(open_ring(np.asarray(polygon.get_xy()))).T
            paints = [style.patch_paint(polygon)]
            _add_area(sheet, polygon, at, 0 * radii, radii, paints=paints)
        elif all(sheet.in_data(polygon)) and (edges := _polygon_edges(polygon)):
            sheet.take([polygon])
            _add_fill(sheet, polygon, edges, style.patch_paint(polygon))
