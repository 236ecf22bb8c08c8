"""Arrows that show a field, and pictures."""

from typing import Any

import numpy as np
from matplotlib.image import _ImageBase
from matplotlib.quiver import Barbs, Quiver

from visaudit.chart import Kind, Series
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet, floats
from visaudit.readers.picture.images import thumbnail


def _add_arrows(sheet: Sheet, arrows: Any, u: Any, v: Any) -> None:
    x, y = np.asarray(arrows.get_offsets(), float).T
    extras = {
        key: floats(np.resize(np.ma.filled(np.ma.asarray(part, float), np.nan), len(x)))
        for key, part in (("u", u), ("v", v))
    }
    sheet.add(arrows, Kind.ARROW, x, y, style.collection_paints(arrows, len(x)), extras=extras)


def read_picture(image: Any) -> Series:
    return thumbnail(np.asarray(image.to_rgba(image.get_array())))


def read_fields(sheet: Sheet) -> None:
    for arrows in sheet.take(sheet.left(Quiver)):
        _add_arrows(sheet, arrows, arrows.U, arrows.V)
    for barbs in sheet.take(sheet.left(Barbs)):
        _add_arrows(sheet, barbs, barbs.u, barbs.v)
    for image in sheet.take(sheet.left(_ImageBase)):
        if image.get_array() is not None:
            sheet.keep(image, read_picture(image))
