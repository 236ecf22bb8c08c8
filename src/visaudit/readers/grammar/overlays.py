"""Layers that together look like one mark: markers, outlines, error bars, bands and candles."""

from collections import defaultdict

import numpy as np

from visaudit.chart import Kind, Position, Series
from visaudit.readers.picture.bands import attach_band

_CARRY_ERRORS = (Kind.BAR, Kind.LINE, Kind.STEP, Kind.SCATTER, Kind.HISTOGRAM, Kind.AREA)
_LINES = (Kind.LINE, Kind.STEP)


def _of(drawn: list[Series], *kinds: Kind) -> list[Series]:
    return [series for series in drawn if series.kind in kinds and series.role == "data"]


def _tops(series: Series) -> list[tuple[object, ...]]:
    marks = zip(series.at, series.tops, strict=True)
    return [(series.value_axis, at, round(top, 9)) for at, top in marks]


def _dot_lines(drawn: list[Series]) -> list[Series]:
    """Dots on every point of some lines, and nowhere else, are their markers."""
    lines = [(line, set(_tops(line))) for line in _of(drawn, *_LINES, Kind.AREA)]
    absorbed = []
    for dots in _of(drawn, Kind.SCATTER) if lines else []:
        spots = set(_tops(dots))
        under = [(line, points) for line, points in lines if points <= spots]
        covered = set().union(*(points for _, points in under))
        if spots == covered and not dots.extras and not dots.colors:
            absorbed.append(dots)
            for line, _ in under:
                line.marker, line.accents = dots.marker, {"marker": dots.color}
    return absorbed


def _outline_areas(drawn: list[Series]) -> list[Series]:
    areas = {frozenset(_tops(area)): area for area in _of(drawn, Kind.AREA)}
    absorbed = []
    for line in _of(drawn, *_LINES) if areas else []:
        if area := areas.get(frozenset(_tops(line))):
            area.accents, area.marker, area.dash = {"outline": line.color}, line.marker, line.dash
            absorbed.append(line)
    return absorbed


def _strokes(segments: Series) -> list[tuple[Position, float, float]]:
    starts = segments.base or [0.0] * len(segments.at)
    ends = zip(segments.at, starts, segments.tops, strict=True)
    return [(at, min(start, end), max(start, end)) for at, start, end in ends]


def _make_candles(drawn: list[Series], errors: list[Series]) -> list[Series]:
    """Floating bars, or thick strokes, with a stroke through each are candles."""
    strokes = [s for s in _of(drawn, Kind.SEGMENT) if not s.horizontal]
    bodies = [bar for bar in _of(drawn, Kind.BAR) if bar.base and not bar.horizontal]
    if not bodies and len(strokes) == 2 and not any(s is e for s in strokes for e in errors):
        strokes.sort(key=lambda stroke: np.abs(stroke.values).sum())
        bodies = [strokes.pop(0)]
    wicks: dict[Position, list[float]] = defaultdict(list)
    for at, low, high in (stroke for segments in strokes for stroke in _strokes(segments)):
        wicks[at] += low, high
    spots = [at for body in bodies for at in body.at]
    if not spots or len(set(spots)) < len(spots) or set(spots) != wicks.keys():
        return []
    if not all(
        min(wicks[at]) <= high and low <= max(wicks[at]) for at, low, high in _strokes(bodies[0])
    ):
        return []
    candles = Series.joined(bodies).subset(np.argsort(spots).tolist())
    candles.kind, candles.code_name = Kind.CANDLESTICK, ""
    candles.extras = {
        "low": [min(wicks[at]) for at in candles.at],
        "high": [max(wicks[at]) for at in candles.at],
    }
    drawn.append(candles)
    return bodies + strokes


def _attach_errors(drawn: list[Series], segments: Series, declared: bool) -> bool:
    """Give each stroke to the mark that it runs through, if all have one."""
    marks = defaultdict(list)
    for series in _of(drawn, *_CARRY_ERRORS):
        along = series.horizontal == segments.horizontal
        if (series.x_axis, series.y_axis) == (segments.x_axis, segments.y_axis):
            for mark, (at, top) in enumerate(zip(series.at, series.tops, strict=True)):
                spot, centre = (at, top) if along else (top, float(at))
                marks[spot].append((centre, series, mark))
    pairs, taken = [], set()
    for index, (at, low, high) in enumerate(_strokes(segments)):
        fitting = [
            ((id(series), mark) in taken, series.color != segments.color_at(index), off, i)
            for i, (centre, series, mark) in enumerate(marks[at])
            if (off := abs(2 * centre - low - high)) <= (high - low) * (1.001 if declared else 0.8)
        ]
        if not fitting:
            return False
        centre, series, mark = marks[at][min(fitting)[-1]]
        taken.add((id(series), mark))
        pairs.append((series, mark, centre - low, high - centre, segments.color_at(index)))
    for series, mark, down, up, color in pairs:
        along = series.horizontal == segments.horizontal
        keys = ("below", "above") if along else ("before", "after")
        for key, length in zip(keys, (down, up), strict=True):
            series.extras.setdefault(key, [0.0] * len(series.values))[mark] = length
        series.accents = series.accents | {"error": color}
    return True


def combine(drawn: list[Series], errors: list[Series]) -> list[Series]:
    """`errors` are those of the strokes that the script calls error bars."""

    def drop(absorbed: list[Series]) -> None:
        gone = set(map(id, absorbed))
        drawn[:] = [series for series in drawn if id(series) not in gone]

    drop(_make_candles(drawn, errors))
    drop(_dot_lines(drawn))
    drop(_outline_areas(drawn))
    for segments in _of(drawn, Kind.SEGMENT):
        declared = any(segments is error for error in errors)
        if (declared or len(segments.at) > 1) and _attach_errors(drawn, segments, declared):
            drop([segments])
    drop([band for band in _of(drawn, Kind.BAND) if attach_band(band, _of(drawn, *_LINES))])
    return drawn
