"""Pies and donuts."""

from typing import Any

import numpy as np
from matplotlib.patches import Circle, Shadow, Wedge

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet, floats
from visaudit.readers.picture.cover import FAINTEST


def _is_blank_disc(wedge: Wedge) -> bool:
    whole = np.isclose(wedge.theta2 - wedge.theta1, 360) and not wedge.width
    return bool(whole) and style.patch_paint(wedge).color == "#ffffff"


def _covers(circle: Circle, wedge: Wedge) -> bool:
    """A ring that is only outlined, or lies behind the slices, makes no hole."""
    is_filled = circle.get_fill() and style.paint(circle.get_facecolor()).opacity >= FAINTEST
    return is_filled and circle.get_zorder() >= wedge.get_zorder()


def read_wedges(sheet: Sheet) -> None:
    sheet.take(sheet.left(Shadow))
    wedges = sheet.take(sheet.left(Wedge))
    if not wedges:
        return
    amounts: dict[int, float] = {}
    for call in sheet.calls("pie"):
        slices = [id(artist) for artist in call.artists if isinstance(artist, Wedge)]
        amounts |= zip(slices, floats(call.argument(0, "x")), strict=True)
    circles: list[Any] = sheet.take(
        circle for circle in sheet.left(Circle) if np.hypot(*circle.center) < 0.2 * circle.radius
    )
    holes = [circle for circle in circles if _covers(circle, wedges[0])]
    blanks = [w for w in wedges[1:] if _is_blank_disc(w)]
    wedges = [wedge for wedge in wedges if wedge not in blanks]
    hole = max([circle.radius for circle in holes] + [disc.r for disc in blanks], default=0.0)
    for wedge in wedges:
        share = (wedge.theta2 - wedge.theta1) / 360
        if share <= 0:
            continue
        inner = max(hole, wedge.r - wedge.width if wedge.width else 0.0)
        series = sheet.add(
            wedge,
            Kind.DONUT if inner > 0 else Kind.PIE,
            [0],
            [amounts.get(id(wedge), 100 * share)],
            [style.patch_paint(wedge)],
            hatch=style.hatch(wedge),
        )
        sheet.outlines.append((series, _Sector(wedge, inner)))


class _Sector:
    """The place of a slice's labels: along its angle, from its inner edge outwards."""

    def __init__(self, wedge: Wedge, inner: float) -> None:
        self._wedge, self._inner = wedge, inner

    def distance(self, x: float, y: float) -> float | None:
        wedge = self._wedge
        dx, dy = x - wedge.center[0], y - wedge.center[1]
        radius = float(np.hypot(dx, dy))
        turn = (np.degrees(np.arctan2(dy, dx)) - wedge.theta1) % 360
        sweep = wedge.theta2 - wedge.theta1
        # Labels sit on the bisector; a note that merely falls within the angle is no label.
        if abs(turn - sweep / 2) > min(sweep / 2, 10) or radius < max(0.7 * self._inner, 0.1):
            return None
        return float(max(radius - wedge.r, self._inner - radius, 0.0) + abs(turn - sweep / 2))
