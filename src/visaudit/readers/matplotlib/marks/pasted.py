"""Rules, boxes and pictures that are drawn on the figure, outside any Axes."""

from collections.abc import Iterator
from typing import Any

from matplotlib.image import _ImageBase
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnnotationBbox, OffsetBox
from matplotlib.patches import Patch
from matplotlib.text import Text

from visaudit.chart import Kind, Series
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.marks.fields import read_picture
from visaudit.readers.matplotlib.marks.shapes import outlines_of
from visaudit.readers.picture.cover import visible

_WORDED = (Legend, Text, OffsetBox, AnnotationBbox)


def read_pasted(figure: Any, unread: list[str]) -> Iterator[Series]:
    artists = [*figure.images, *figure.patches, *figure.lines, *figure.artists]
    for artist in filter(style.is_visible, artists):
        if isinstance(artist, _ImageBase):
            yield read_picture(artist)
        elif isinstance(artist, Patch | Line2D):
            for _, points, paint in outlines_of(artist):
                yield visible(Series(Kind.SHAPE, *points.T.tolist()), [paint.color], paint.opacity)
        elif not isinstance(artist, _WORDED):
            unread.append(type(artist).__name__)
