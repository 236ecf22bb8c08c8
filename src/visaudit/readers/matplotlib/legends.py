"""Legends, read from the swatches that they really show."""

from typing import Any

from matplotlib.collections import Collection, LineCollection, PathCollection
from matplotlib.legend import Legend as LiveLegend
from matplotlib.lines import Line2D
from matplotlib.offsetbox import DrawingArea
from matplotlib.patches import Patch

from visaudit.chart import Legend, LegendEntry
from visaudit.readers import trail
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.texts import read_text
from visaudit.readers.picture.cover import FAINTEST


def _swatch(text: str, artist: Any) -> LegendEntry:
    entry, paint = LegendEntry(text, swatch="none"), style.Paint("", 0.0)
    if isinstance(artist, Line2D):
        entry.marker = style.line_marker(artist)
        paint = style.line_paint(artist)
        # A white line through a marker is a common way to make a dot for a legend.
        if style.is_stroked(artist) and not (entry.marker and paint.color == "#ffffff"):
            entry.swatch, entry.dash = "line", style.dash(artist)
        elif entry.marker:
            entry.swatch, paint = "marker", style.marker_paint(artist)
    elif isinstance(artist, Patch):
        entry.swatch, entry.hatch, paint = "patch", style.hatch(artist), style.patch_paint(artist)
    elif isinstance(artist, Collection):
        entry.swatch = "line" if isinstance(artist, LineCollection) else "patch"
        paint = style.collection_paints(artist, 1)[0]
        if isinstance(artist, PathCollection):
            entry.swatch, entry.marker = "marker", style.path_marker(artist.get_paths()[0])
    if entry.swatch == "none" or not artist.get_visible() or paint.opacity < FAINTEST:
        return LegendEntry(text, swatch="none")
    entry.color, entry.opacity = paint
    return entry


def _entry(text: str, artists: list[Any]) -> LegendEntry:
    """A swatch of several artists, such as an error bar, goes by its line or marker."""
    swatches = [s for artist in artists if (s := _swatch(text, artist)).swatch != "none"]
    lines = [a for a in artists if isinstance(a, Line2D) and _swatch(text, a).swatch != "none"]
    if len(swatches) < 2 or not lines:
        return swatches[0] if swatches else LegendEntry(text, swatch="none")
    last = _swatch(text, lines[-1])
    stroked = next((s for a in lines if (s := _swatch(text, a)).swatch == "line"), None)
    if stroked and last.marker not in ("line-ns", "line-ew"):
        stroked.marker = stroked.marker or last.marker
    return stroked or last


def read_legend(legend: LiveLegend, panel: int | None) -> Legend | None:
    boxes = [box.get_children() for box in legend.findobj(DrawingArea)]
    entries = [
        _entry(words, artists)
        for text, artists in zip(legend.get_texts(), boxes, strict=False)
        if (words := read_text(text).text)
    ]
    if not style.is_visible(legend) or not entries:
        return None
    return Legend(
        entries, read_text(legend.get_title()).text, panel, trail.current().origin(legend)
    )
