"""Candles: floating bodies, each with a wick through it."""

from collections import defaultdict

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from visaudit.chart import Kind, Series
from visaudit.readers.matplotlib.marks.strokes import MarkIndex, Stroke
from visaudit.readers.matplotlib.sheet import Sheet

BODY_WIDTH = 2.5
"""How many times as thick as its wick a stroke must be to be a candle's body."""


def _width(stroke: Stroke) -> float:
    artist = stroke.artist
    return (
        float(np.max(artist.get_linewidth())) if isinstance(artist, Line2D | LineCollection) else 0
    )


def _add_thick_strokes(sheet: Sheet, strokes: list[Stroke]) -> list[Stroke]:
    """Thick strokes that each lie along a thin one are floating bars. Returns the other strokes."""
    upright = [stroke for stroke in strokes if not stroke.horizontal and not stroke.is_error]
    thinnest = min(map(_width, upright), default=0)
    bodies = [stroke for stroke in upright if _width(stroke) >= BODY_WIDTH * thinnest > 0]
    taken = set(map(id, bodies))
    spots = {stroke.at for stroke in upright if id(stroke) not in taken}
    others = sheet.series(Kind.BAR, Kind.VIOLIN)
    if len(bodies) < 2 or others or sorted(spots) != sorted(s.at for s in bodies):
        return strokes
    at, starts, ends = np.array([(s.at, s.start, s.end) for s in bodies]).T
    paints = [stroke.paint for stroke in bodies]
    sheet.add(bodies[0].artist, Kind.BAR, at, ends - starts, paints, base=starts.tolist())
    return [stroke for stroke in strokes if id(stroke) not in taken]


def read_candles(sheet: Sheet, strokes: list[Stroke]) -> list[Stroke]:
    """Floating bars with a stroke through each are candles. Returns the other strokes."""
    strokes = _add_thick_strokes(sheet, strokes)
    bars = [series for series in sheet.series(Kind.BAR) if series.base and not series.horizontal]
    if not bars or not strokes:
        return strokes
    marks = MarkIndex(sheet, horizontal=False)
    wicks: dict[tuple[int, int], list[float]] = defaultdict(list)
    others = []
    for stroke in strokes:
        bodies = [(id(s), m) for _, s, m in marks.at(stroke.at) if any(s is bar for bar in bars)]
        if len(bodies) == 1 and not stroke.horizontal:
            wicks[bodies[0]] += stroke.ends
        else:
            others.append(stroke)
    if len(wicks) < sum(len(series.values) for series in bars):
        return strokes
    for series in bars:
        ends = [wicks[id(series), mark] for mark in range(len(series.values))]
        series.extras = {
            "low": [float(min(e)) for e in ends],
            "high": [float(max(e)) for e in ends],
        }
        series.kind = Kind.CANDLESTICK
    candles = Series.joined(bars)
    candles = candles.subset(np.argsort(candles.at).tolist())
    for series in bars[1:]:
        sheet.remove(series)
    for name in candles.__struct_fields__:
        setattr(bars[0], name, getattr(candles, name))
    return others
