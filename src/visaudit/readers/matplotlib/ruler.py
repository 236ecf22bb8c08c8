"""Read an axis by its tick labels, which decide what a coordinate means."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import dates, ticker
from matplotlib.axis import Axis as LiveAxis
from matplotlib.category import StrCategoryFormatter

from visaudit.chart import Axis, Kind, Position, Series, Text
from visaudit.chart.text import as_number
from visaudit.readers import trail
from visaudit.readers.matplotlib.sheet import floats

_PLAIN = (ticker.ScalarFormatter, ticker.LogFormatter, ticker.NullFormatter, ticker.EngFormatter)
_DATES = (dates.DateFormatter, dates.AutoDateFormatter, dates.ConciseDateFormatter)
_FACTORS = (1.0, 1e2, 1e-3, 1e-6, 1e-9, 1e3, 1e6)
_CONTINUOUS = (Kind.LINE, Kind.STEP, Kind.AREA, Kind.BAND)
_DODGED = (Kind.BAR, Kind.BOX, Kind.VIOLIN)


def _period_days(axis: Any) -> Callable[[np.ndarray], np.ndarray] | None:
    """pandas counts a regular time series in periods of its own."""
    frequency = getattr(axis, "freq", None) or getattr(axis.axes, "freq", None)
    if not frequency or type(axis.get_major_formatter()).__name__ != "TimeSeries_DateFormatter":
        return None
    import pandas as pd

    def days(whole: np.ndarray) -> np.ndarray:
        periods = pd.PeriodIndex.from_ordinals(whole.astype("int64"), freq=frequency)
        weekly = periods.freqstr.startswith("W")
        stamps = periods.to_timestamp(how="end").normalize() if weekly else periods.to_timestamp()
        return np.asarray((stamps - pd.Timestamp(0)) / pd.Timedelta(days=1))

    return lambda x: days(np.floor(x)) + (x % 1) * (days(np.floor(x) + 1) - days(np.floor(x)))


def _scale(axis: LiveAxis) -> str:
    """`seaborn.objects` gives every scale as a pair of functions."""
    if axis.get_scale() != "function":
        return axis.get_scale()
    with np.errstate(all="ignore"):
        gaps = np.diff(axis.get_transform().transform(np.array([1.0, 10, 100])))
    ratio = gaps[1] / gaps[0] if gaps[0] else 0
    return "linear" if np.isclose(ratio, 10) else "log" if np.isclose(ratio, 1) else "function"


def _is_dated(axis: LiveAxis) -> bool:
    converter = type(axis.get_converter()).__name__
    return "Date" in converter or isinstance(axis.get_major_formatter(), _DATES)


def _tick_labels(axis: LiveAxis) -> dict[float, str]:
    """The labels that a script chose, by place. Empty where they are plain numbers."""
    formatter = axis.get_major_formatter()
    if isinstance(formatter, _PLAIN) or type(formatter).__name__ == "ThetaFormatter":
        return {}
    places = floats(axis.get_majorticklocs())
    labels = formatter.format_ticks(places)
    return {
        place: str(text) for place, text in zip(places, labels, strict=True) if str(text).strip()
    }


def is_ruled(ax: Any) -> bool:
    """Whether an Axes shows its axes. Three-dimensional ones have a switch of their own."""
    return bool(getattr(ax, "_axis3don", ax.axison))


def _shows_labels(axis: LiveAxis) -> bool:
    locator = axis.get_major_locator()
    no_ticks = isinstance(locator, ticker.FixedLocator) and not len(locator())
    blank = no_ticks or isinstance(axis.get_major_formatter(), ticker.NullFormatter)
    # Panels that share an axis share its labels.
    settings = [shared._major_tick_kw for shared in axis._get_shared_axis()]  # type: ignore[attr-defined]
    switched_on = any(kw.get("label1On", True) or kw.get("label2On") for kw in settings)
    return axis.get_visible() and is_ruled(axis.axes) and switched_on and not blank


def line_through(ticks: dict[float, str]) -> tuple[float, float] | None:
    """The slope and offset that turn places into the numbers printed at them."""
    printed = [as_number(label) for label in ticks.values()]
    if not all(printed):
        return None
    places = np.array(list(ticks))
    values, slack = np.array([number[:2] for number in printed if number]).T
    for factor in _FACTORS:
        if np.all(np.abs(np.abs(places * factor) - np.abs(values)) <= slack * 1.001):
            return factor, 0.0
    if len(places) < 2:
        return None
    slope, offset = np.polyfit(places, values, 1)
    exact = np.allclose(slope * places + offset, values, rtol=0, atol=1e-6 * np.ptp(values))
    return (float(slope), float(offset)) if exact and slope else None


class Ruler:
    def __init__(self, axis: LiveAxis) -> None:
        self._live = axis
        self._angular = axis.axes.name == "polar" and axis is axis.axes.xaxis
        self._convert: Callable[[np.ndarray], np.ndarray] = (
            np.degrees if self._angular else np.asarray
        )
        self.scale = _scale(axis)
        self._ticks: dict[float, str] = {}
        self._line: tuple[float, float] | None = None
        if periods := _period_days(axis):
            self.scale, self._convert = "date", periods
        elif _is_dated(axis):
            self.scale = "date"
        else:
            self._ticks = dict(sorted(self._named_places().items()))
            self._line = line_through(self._ticks) if self._ticks else (1.0, 0.0)

    def _named_places(self) -> dict[float, str]:
        ticks = _tick_labels(self._live)
        if self._angular:
            ticks = {place % (2 * np.pi): text for place, text in reversed(ticks.items())}
        hidden: dict[float, str] = trail.current().recall(self._live, "names", {})
        if mapping := getattr(self._live.units, "_mapping", None):
            hidden = {float(place): name for name, place in mapping.items()}
        agree = all(hidden.get(place, text) == text for place, text in ticks.items())
        if agree or not set(ticks) >= set(hidden):
            return hidden | {p: text for p, text in ticks.items() if p in hidden or not hidden}
        return ticks

    @property
    def is_worded(self) -> bool:
        """Whether its ticks are names, not the numbers of a scale."""
        listed = isinstance(self._live.get_major_formatter(), StrCategoryFormatter)
        return bool(self._ticks) and (listed or self._line is None)

    def _nearest_tick(self, at: list[Position]) -> np.ndarray | None:
        """The index of each position's tick, or None unless each clearly has one."""
        places, spots = np.array(list(self._ticks)), np.array(at, float)
        if self._angular:
            places, spots = np.append(places, places[0] + 2 * np.pi), (spots + 1e-9) % (2 * np.pi)
        nearest = np.searchsorted((places[:-1] + places[1:]) / 2, spots)
        reach = np.diff(places).min() / 2 if len(places) > 1 else 0.5
        return nearest % len(self._ticks) if np.all(abs(places[nearest] - spots) < reach) else None

    def fit(self, placed: list[Series], levels: list[float]) -> None:
        """Choose the scale, given the series that stand along this axis and any heatmap's rows."""
        if not self._ticks:
            return
        data = [s for s in placed if s.role == "data" and s.kind is not Kind.SHAPE]
        rows = [(s.kind in _CONTINUOUS, s.at) for s in data] + [(True, list(levels))] * bool(levels)
        indexes = [(distinct, self._nearest_tick(at)) for distinct, at in rows]
        at_ticks = bool(rows) and all(
            index is not None and (not distinct or len(set(index)) >= len(index) - 1)
            for distinct, index in indexes
        )
        relabelled = self._line is None or self._line[1] != 0 or self._line[0] not in _FACTORS
        if at_ticks and (self.is_worded or relabelled):
            self.scale = "category"
            self._convert = self._index
        elif self._line:
            slope, offset = self._line
            self._convert = lambda x: slope * np.asarray(x) + offset

    def _index(self, x: np.ndarray) -> np.ndarray:
        places = np.array(list(self._ticks))
        step = np.diff(places).mean() if len(places) > 1 else 1.0
        beyond = (np.minimum(x - places[0], 0) + np.maximum(x - places[-1], 0)) / step
        return np.asarray(np.interp(x, places, np.arange(len(places))) + beyond)

    def numbers(self, coordinates: Any) -> list[float]:
        return floats(self._convert(np.asarray(coordinates, float)))

    def lengths(self, lengths: list[float]) -> list[float]:
        zero, one = self.numbers([0, 1])
        return [length * (one - zero) for length in lengths]

    def positions(self, series: Series) -> list[Position]:
        if self.scale == "category":
            on_ticks = series.role == "data" or len(series.at) > 2
            if on_ticks and (index := self._nearest_tick(series.at)) is not None:
                names = list(self._ticks.values())
                return [names[i] for i in index]
        spots = np.array(series.at, float)
        if series.kind in _DODGED and not self._angular:
            spots = self._undodge(spots)
        if self._angular and self.scale != "category":
            return list(floats(np.round(np.degrees(spots), 9) % 360))
        return list(self.numbers(spots))

    def _undodge(self, spots: np.ndarray) -> np.ndarray:
        """Grouped bars stand beside the tick or whole number that they belong to."""
        locator = self._live.get_major_locator()
        homes = np.round(spots)
        if isinstance(locator, ticker.FixedLocator) and len(locator()) >= len(set(spots)):
            places = np.array(floats(locator()))
            homes = places[np.abs(spots[:, None] - places).argmin(axis=1)]
        shift = spots - homes
        room = np.diff(np.unique(homes)).min() / 2 if len(set(homes)) > 1 else 0.5
        dodged = np.ptp(shift) < 1e-6 and abs(shift[0]) < room - 1e-6
        return homes if dodged else spots

    def axis(self, label: Text) -> Axis:
        live, notes = self._live, trail.current()
        ends = live.axes.get_xlim() if live is live.axes.xaxis else live.axes.get_ylim()
        start, end = self.numbers(ends)
        steps = notes.recall(live, "limited")
        return Axis(
            label=label,
            scale=self.scale,
            limits=None if self._angular else (min(start, end), max(start, end)),
            fixed=steps is not None and not self._angular,
            reversed=start > end,
            categories=list(self._ticks.values())
            if self.scale == "category" or self.is_worded
            else [],
            labelled=_shows_labels(live),
            limits_origin=notes.spans(steps) if steps else (),
        )
