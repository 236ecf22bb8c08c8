"""The marks of three-dimensional Axes. Their third coordinate is the extra `z`."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet, floats


def _points(artist: Any) -> tuple[Kind, Any] | None:
    """Matplotlib keeps an artist's real coordinates apart from their projection."""
    if hasattr(artist, "get_data_3d"):
        return Kind.LINE if style.is_stroked(artist) else Kind.SCATTER, np.transpose(
            artist.get_data_3d()
        )
    if hasattr(artist, "_offsets3d"):
        return Kind.SCATTER, np.ma.column_stack(artist._offsets3d)
    if hasattr(artist, "_segment3d"):
        return Kind.SHAPE, artist._segment3d
    if hasattr(artist, "_faces"):  # Faces with fewer corners are padded with arbitrary numbers.
        padding = np.asarray(getattr(artist, "_invalid_vertices", False))[..., None]
        return Kind.SHAPE, np.where(padding, np.nan, artist._faces)
    for name in ("_segments3d", "_3dverts_codes"):
        if hasattr(artist, name):
            pieces = [p[0] if name == "_3dverts_codes" else p for p in getattr(artist, name)]
            return Kind.SHAPE, np.ma.vstack(
                [np.empty((0, 3)), *(np.reshape(p, (-1, 3)) for p in pieces)]
            )
    return None


def _paint(artist: Any) -> style.Paint:
    if isinstance(artist, Line2D):
        return style.line_paint(artist)
    if isinstance(artist, Patch):
        return style.patch_paint(artist)
    # The usual getters sort colours by depth, which is known only once it has been drawn.
    colors = [*Collection.get_facecolor(artist), *Collection.get_edgecolor(artist), "C0"]
    return style.paint(colors[0])


def read_solids(sheet: Sheet) -> None:
    for artist in sheet.left(Artist):
        if found := _points(artist):
            sheet.take([artist])
            points: np.ndarray = np.ma.filled(np.ma.asarray(found[1], float), np.nan).reshape(-1, 3)
            x, y, z = points[:, 0], points[:, 1], points[:, 2]
            sheet.add(artist, found[0], x, y, [_paint(artist)], extras={"z": floats(z)})
