"""Short straight strokes: error bars, a candle's wicks, stems and guides."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection
from matplotlib.container import ErrorbarContainer, StemContainer
from matplotlib.lines import Line2D

from visaudit.chart import Kind, Series
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet

_CARRY_ERRORS = (Kind.BAR, Kind.LINE, Kind.STEP, Kind.SCATTER, Kind.HISTOGRAM, Kind.AREA)


@dataclass
class Stroke:
    artist: Artist
    horizontal: bool
    at: float
    start: float
    end: float
    paint: style.Paint
    is_error: bool = False
    owner: Artist | None = None
    """The line whose error bar it was drawn as."""

    @property
    def ends(self) -> tuple[float, float]:
        return min(self.start, self.end), max(self.start, self.end)


def _strokes(artist: Line2D | LineCollection, paths: list[np.ndarray]) -> list[Stroke] | None:
    """The paths as strokes, or None unless all of them are level or all upright."""
    if isinstance(artist, Line2D):
        paints = [style.line_paint(artist)] * len(paths)
    else:
        paints = style.collection_paints(artist, len(paths))
    whole = [(p, paint) for p, paint in zip(paths, paints, strict=True) if len(p) > 1]
    whole = [(path, paint) for path, paint in whole if len(path) > 2 or np.isfinite(path).all()]
    for across in (0, 1):
        if all(len(path) == 2 and path[0, across] == path[1, across] for path, _ in whole):
            return [
                Stroke(
                    artist,
                    bool(across),
                    path[0, across],
                    path[0, 1 - across],
                    path[1, 1 - across],
                    paint,
                )
                for path, paint in whole
            ]
    return None


def take_strokes(sheet: Sheet) -> list[Stroke]:
    owners: dict[int, Artist | None] = {}
    for container in sheet.ax.containers:
        if isinstance(container, ErrorbarContainer):
            line, caps, bars = container.lines
            sheet.take(caps)
            owners |= {id(collection): line for collection in bars}
        elif isinstance(container, StemContainer):
            sheet.take([container.baseline])
    if sheet.polar:  # There, the container leaves its caps out.
        ticks = (line for line in sheet.left(Line2D) if style.line_marker(line).startswith("line"))
        sheet.take([cap for cap in ticks if "errorbar" in sheet.notes.via(cap)])
    found = []
    candidates: list[Line2D | LineCollection] = [*sheet.left(Line2D), *sheet.left(LineCollection)]
    for artist in candidates:
        via = sheet.notes.via(artist)
        if isinstance(artist, LineCollection):
            paths = [np.asarray(segment) for segment in artist.get_segments()]
        elif not style.is_stroked(artist) or style.line_marker(artist):
            continue
        else:
            points = np.asarray(artist.get_xydata())
            # seaborn draws an error bar and its two caps as one line.
            paths = [points[3:5] if "plot_errorbars" in via and len(points) == 8 else points]
        in_data = sheet.in_data(artist)
        if not all(in_data) and not (any(in_data) and isinstance(artist, LineCollection)):
            continue
        if (strokes := _strokes(artist, paths)) is not None:
            sheet.take([artist])
            for stroke in strokes:
                stroke.is_error = id(artist) in owners or "plot_errorbars" in via
                stroke.owner = owners.get(id(artist))
            found += strokes
    return found


class MarkIndex:
    """The marks that stand at a coordinate, found quickly."""

    def __init__(self, sheet: Sheet, horizontal: bool) -> None:
        rows = []
        for series in sheet.series(*_CARRY_ERRORS):
            along = series.horizontal == horizontal
            if series.role == "data" and (along or series.kind is not Kind.BAR):
                for mark, (at, top) in enumerate(zip(series.at, series.tops, strict=True)):
                    spot, centre = (float(at), top) if along else (top, float(at))
                    rows.append((spot, centre, series, mark))
        self._rows = sorted(rows, key=lambda row: row[0])
        self._spots = [row[0] for row in self._rows]

    def at(self, spot: float) -> list[tuple[float, Series, int]]:
        slack = 1e-7 * max(abs(spot), 1e-6)
        start, stop = (
            bisect_left(self._spots, spot - slack),
            bisect_right(self._spots, spot + slack),
        )
        return [row[1:] for row in self._rows[start:stop]]


def _attach_error(sheet: Sheet, stroke: Stroke, marks: MarkIndex) -> bool:
    low, high = stroke.ends
    slack = 1e-9 * (1 + abs(high)) * (1 if stroke.is_error else -1)
    owner = sheet.series_of(stroke.owner)
    candidates = [
        (series is not owner, series.color != stroke.paint.color, abs(2 * centre - low - high), i)
        for i, (centre, series, _) in enumerate(marks.at(stroke.at))
        if low - slack <= centre <= high + slack
        if stroke.is_error or np.isclose(2 * centre, low + high, rtol=0, atol=0.2 * (high - low))
    ]
    if not candidates:
        return False
    centre, series, mark = marks.at(stroke.at)[min(candidates)[-1]]
    keys = ("below", "above") if series.horizontal == stroke.horizontal else ("before", "after")
    for key, length in zip(keys, (centre - low, high - centre), strict=True):
        series.extras.setdefault(key, [0.0] * len(series.values))[mark] = float(length)
    series.accents = series.accents | {"error": stroke.paint.color}
    return True


def _add_strokes(sheet: Sheet, strokes: list[Stroke]) -> None:
    """The strokes of one artist, as guides if they are few and long, else as segments."""
    artist, horizontal = strokes[0].artist, strokes[0].horizontal
    data = sheet.ax.dataLim.intervalx if horizontal else sheet.ax.dataLim.intervaly
    in_data = all(sheet.in_data(artist))
    dash = style.dash(artist) if isinstance(artist, Line2D | LineCollection) else ""
    fields = {"dash": dash, "horizontal": not horizontal}
    if len(strokes) <= 3 and all(abs(s.end - s.start) >= 0.8 * np.ptp(data) for s in strokes):
        for s in strokes:
            sheet.add(artist, Kind.LINE, s.ends, [s.at] * 2, [s.paint], role="guide", **fields)
        return
    sheet.add(
        artist,
        Kind.SEGMENT,
        [stroke.at for stroke in strokes],
        [stroke.end - stroke.start for stroke in strokes],
        [stroke.paint for stroke in strokes],
        base=[float(stroke.start) for stroke in strokes],
        role="data" if in_data else "guide",
        **fields | {"horizontal": horizontal},
    )


def _attach_errors(
    sheet: Sheet, strokes: list[Stroke], marks: dict[bool, MarkIndex]
) -> list[Stroke]:
    """Give marks their error bars, and return the strokes that are neither those nor their caps."""
    groups: dict[object, list[Stroke]] = defaultdict(list)
    for s in strokes:
        by_hand = isinstance(s.artist, Line2D) and not s.is_error
        groups[(s.paint, s.horizontal) if by_hand else id(s.artist)].append(s)
    in_violins = bool(sheet.series(Kind.VIOLIN))  # There, they are quartiles and whiskers.
    errors = [
        stroke
        for group in groups.values()
        # A lone plain stroke through a mark is more likely a guide than its error bar.
        if group[0].is_error
        or (len(group) > 1 and not in_violins and all(marks[s.horizontal].at(s.at) for s in group))
        for stroke in group
        if _attach_error(sheet, stroke, marks[stroke.horizontal])
    ]
    taken = set(map(id, errors))
    tips = {(not s.horizontal, end, round(s.at, 6)) for s in errors for end in s.ends}
    return [
        s
        for s in strokes
        if id(s) not in taken and (s.horizontal, s.at, round(sum(s.ends) / 2, 6)) not in tips
    ]


def place_strokes(sheet: Sheet, strokes: list[Stroke]) -> None:
    if not strokes:
        return
    marks = {side: MarkIndex(sheet, side) for side in {stroke.horizontal for stroke in strokes}}
    by_artist: dict[int, list[Stroke]] = defaultdict(list)
    for stroke in _attach_errors(sheet, strokes, marks):
        by_artist[id(stroke.artist)].append(stroke)
    for group in by_artist.values():
        _add_strokes(sheet, group)
