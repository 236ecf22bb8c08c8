"""Arrows that show a field, and pictures."""

from typing import Any

import numpy as np
from matplotlib.image import _ImageBase
from matplotlib.quiver import Barbs, Quiver

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet, floats

THUMBNAIL = 8


def _add_arrows(sheet: Sheet, arrows: Any, u: Any, v: Any) -> None:
    x, y = np.asarray(arrows.get_offsets(), float).T
    extras = {
        key: floats(np.resize(np.ma.filled(np.ma.asarray(part, float), np.nan), len(x)))
        for key, part in (("u", u), ("v", v))
    }
    sheet.add(arrows, Kind.ARROW, x, y, style.collection_paints(arrows, len(x)), extras=extras)


def _add_picture(sheet: Sheet, image: Any) -> None:
    """A picture is known by the colours at a coarse grid of points."""
    pixels = image.get_array()
    rows, columns = (np.linspace(0, n - 1, min(n, THUMBNAIL)).astype(int) for n in pixels.shape[:2])
    colors = image.to_rgba(pixels)[np.ix_(rows, columns)].reshape(-1, 4)
    y, x = np.meshgrid(rows, columns, indexing="ij")
    sheet.add(image, Kind.IMAGE, x, y, [style.paint(np.clip(color, 0, 1)) for color in colors])


def read_fields(sheet: Sheet) -> None:
    for arrows in sheet.take(sheet.left(Quiver)):
        _add_arrows(sheet, arrows, arrows.U, arrows.V)
    for barbs in sheet.take(sheet.left(Barbs)):
        _add_arrows(sheet, barbs, barbs.u, barbs.v)
    for image in sheet.take(sheet.left(_ImageBase)):
        if image.get_array() is not None:
            _add_picture(sheet, image)
