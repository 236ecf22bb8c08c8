"""Titles, axis labels and the texts that stand among the marks."""

from types import FunctionType
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.inset import InsetIndicator
from matplotlib.offsetbox import AnnotationBbox, OffsetBox
from matplotlib.quiver import QuiverKey
from matplotlib.table import Table
from matplotlib.text import Annotation as LiveAnnotation
from matplotlib.text import Text as LiveText

from visaudit.chart import Annotation, Series, Text
from visaudit.readers import trail
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.ruler import Ruler
from visaudit.readers.matplotlib.sheet import Sheet
from visaudit.readers.picture import Label
from visaudit.readers.picture.cover import FAINTEST

_FURNITURE = (OffsetBox, AnnotationBbox, InsetIndicator)
"""Boxes, scale bars and pointers, of which only the texts are properties."""
AXES_SHARE = 0.8
"""About how much of its cell an Axes fills. Layout is skipped, so offsets in points use this."""


def read_text(text: LiveText | None) -> Text:
    if text is None or not style.is_visible(text) or not text.get_text().strip():
        return Text()
    if style.paint(text.get_color()).opacity < FAINTEST:
        return Text()
    return Text(text.get_text(), trail.current().origin(text, "worded"))


def plain_note(text: LiveText, fraction: Any = None) -> Annotation:
    words = read_text(text)
    place = None if fraction is None else (float(fraction[0]), float(fraction[1]))
    color = style.paint(text.get_color()).color
    return Annotation(words.text, fraction=place, color=color, origin=words.origin)


def _to_fraction(ax: Axes, point: Any, system: Any) -> np.ndarray:
    """A point as a fraction of the Axes, given its transform or annotation coordinate system."""
    if isinstance(system, tuple):
        return np.array([_to_fraction(ax, point, part)[i] for i, part in enumerate(system)])
    named = {"data": ax.transData, "axes fraction": ax.transAxes, "polar": ax.transData}
    transform = named.get(system, ax.figure.transFigure) if isinstance(system, str) else system
    if not hasattr(transform, "contains_branch"):
        return np.array([0.5, 0.5])
    axes: tuple[Any, Any] = ax.xaxis, ax.yaxis
    numbers = [
        axis.convert_units(p) if not isinstance(p, float | int) else p
        for axis, p in zip(axes, point, strict=True)
    ]
    return np.asarray((transform - ax.transAxes).transform(np.array(numbers, float).ravel()))


def _places(ax: Axes, text: LiveText) -> tuple[np.ndarray, np.ndarray, bool]:
    """Where a text is pinned and where it stands, and whether the pin is in the data."""
    if not isinstance(text, LiveAnnotation):
        transform = text.get_transform()
        place = _to_fraction(ax, text.get_position(), transform)
        return place, place, any(transform.contains_branch_separately(ax.transData))
    # `bar_label` centres a label by a function of its bar.
    if isinstance(text.xycoords, FunctionType) and "bar_label" in trail.current().via(text):
        (bar,) = text.xycoords.__defaults__ or ()
        pin = _to_fraction(ax, bar.get_bbox().get_points().mean(axis=0), "data")
    else:
        pin = _to_fraction(ax, text.xy, text.xycoords)
    in_data = text.xycoords != "axes fraction" and text.xycoords is not ax.transAxes
    if isinstance(text.anncoords, str) and text.anncoords.startswith("offset"):
        cell = ax.get_subplotspec()
        cells = cell.get_gridspec().get_geometry()[::-1] if cell else (1, 1)
        points = ax.get_figure(root=True).get_size_inches() * 72 * AXES_SHARE / cells  # type: ignore[union-attr]
        unit = text.get_fontsize() if text.anncoords.endswith("fontsize") else 1
        return pin, pin + np.array(text.xyann, float) * unit / points, in_data
    return pin, _to_fraction(ax, text.xyann, text.anncoords), in_data


def _part_under(sheet: Sheet, x: float, y: float) -> Series | None:
    found = [
        (distance, index)
        for index, (_, outline) in enumerate(sheet.outlines)
        if (distance := outline.distance(x, y)) is not None
    ]
    return sheet.outlines[min(found)[1]][0] if found else None


def read_labels(sheet: Sheet, rulers: tuple[Ruler, Ruler], axes: tuple[str, str]) -> list[Label]:
    ax, labels = sheet.ax, []
    ax._unstale_viewLim()  # type: ignore[attr-defined]  # Limits are worked out lazily.
    to_data = ax.transAxes - ax.transData

    def on_rulers(point: Any) -> tuple[float, float]:
        return rulers[0].numbers([point[0]])[0], rulers[1].numbers([point[1]])[0]

    for text in sheet.take(sheet.left(LiveText)):
        if not read_text(text).text:
            continue
        if ax.name == "3d":  # Its place on the page is known only once it has been drawn.
            labels.append(Label(plain_note(text)))
            continue
        pin, place, in_data = _places(ax, text)
        pinned, placed = to_data.transform([pin, place])
        if not np.isfinite([*place, *pinned, *placed]).all():
            continue
        label = Label(plain_note(text, np.round(place, 9)), axes=axes)
        label.annotation.at = on_rulers(placed)
        if in_data:
            label.anchor, label.part = on_rulers(pinned), _part_under(sheet, *pinned)
        labels.append(label)
    furniture: list[Artist] = sheet.take(sheet.left(*_FURNITURE))
    boxed = [text for box in furniture for text in box.findobj(LiveText)]
    boxed += [key.text for key in sheet.take(sheet.left(QuiverKey))]
    for table in sheet.take(sheet.left(Table)):
        boxed += [cell.get_text() for cell in table.get_celld().values()]
    return labels + [Label(plain_note(text)) for text in boxed if read_text(text).text]
