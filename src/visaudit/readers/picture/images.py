"""A picture is known by its colours at a coarse grid of points."""

import numpy as np

from visaudit.chart import Kind, Series
from visaudit.chart.color import hex_color
from visaudit.readers.picture.cover import visible

THUMBNAIL = 8


def thumbnail(pixels: np.ndarray) -> Series:
    """`pixels` are rows of red, green, blue and opacity, each from 0 to 1."""
    rows, columns = (np.linspace(0, n - 1, min(n, THUMBNAIL)).round() for n in pixels.shape[:2])
    y, x = (side.ravel() for side in np.meshgrid(rows, columns, indexing="ij"))
    colors = np.nan_to_num(pixels[y.astype(int), x.astype(int)])
    # A logo's few strokes may all fall between the points.
    opacity = float(np.nanmax(pixels[..., 3], initial=0))
    series = Series(Kind.IMAGE, x.tolist(), y.tolist())
    return visible(series, [hex_color(color) for color in colors], opacity)
