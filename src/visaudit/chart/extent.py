"""How much of an axis the marks take up, and whether its limits show them."""

import math
from collections.abc import Iterator

from visaudit.chart.model import Axis, Kind, Panel, Position, Series

Interval = tuple[float, float]

_ON_BASELINE = (Kind.BAR, Kind.HISTOGRAM, Kind.AREA)
_ON_VALUE_AXIS = ("low", "high", "q1", "q3")


def coordinates(axis: Axis | None, positions: list[Position]) -> list[float]:
    """Positions in the units of the axis's limits."""
    index = {name: float(i) for i, name in enumerate(axis.categories)} if axis else {}
    return [index.get(p, 0.0) if isinstance(p, str) else p for p in positions]


def _with_errors(series: Series, centres: list[float], down: str, up: str) -> Iterator[float]:
    yield from centres
    if down in series.extras:
        yield from (c - e for c, e in zip(centres, series.extras[down], strict=True))
        yield from (c + e for c, e in zip(centres, series.extras[up], strict=True))


def _along_values(series: Series, baseline: bool) -> Iterator[float]:
    yield from _with_errors(series, series.tops, "below", "above")
    yield from series.outliers
    for key in _ON_VALUE_AXIS:
        yield from series.extras.get(key, [])
    yield from (base for base in series.base if base or baseline)
    if baseline and not series.base and series.kind in _ON_BASELINE:
        yield 0.0


def _along_positions(series: Series, axis: Axis | None) -> Iterator[float]:
    yield from _with_errors(series, coordinates(axis, series.at), "before", "after")
    yield from series.extras.get("left", [])
    yield from series.extras.get("right", [])


def extent(panel: Panel, key: str, *, baseline: bool = True) -> Interval | None:
    """What an axis must span to show the data: outliers, error bars and stack totals too, and
    with `baseline`, the zero at which bars and areas start."""
    axis = panel.axes.get(key)
    found: list[float] = []
    for series in panel.series:
        if series.role != "data" or series.kind is Kind.SHAPE or series.kind.is_part:
            continue
        if key == series.value_axis:
            found += _along_values(series, baseline)
        elif key == series.position_axis:
            found += _along_positions(series, axis)
        elif key == "color":
            found += series.extras.get("shade", [])
        elif series.value_axis == "color" and key == series.y_axis and axis and axis.categories:
            found += coordinates(axis, [series.name])
    if axis and axis.scale == "log":
        found = [number for number in found if number > 0]
    return (min(found), max(found)) if found else None


def drawn(axis: Axis | None, number: float) -> float:
    """A number on a scale on which equal distances look equal."""
    return math.log10(max(number, 1e-300)) if axis and axis.scale == "log" else number


def span(axis: Axis | None, interval: Interval) -> float:
    return drawn(axis, interval[1]) - drawn(axis, interval[0])


def view(panel: Panel, key: str) -> Interval | None:
    """The axis's limits or, where a browser would choose them, about what it would choose."""
    axis = panel.axes.get(key)
    if axis and axis.limits:
        return axis.limits
    marks = extent(panel, key)
    if marks is None or (axis and axis.scale == "log"):
        return marks
    margin = 0.5 if axis and axis.scale == "category" else 0.05 * (marks[1] - marks[0])
    return marks[0] - margin, marks[1] + margin


def covers(axis: Axis, needed: Interval) -> bool:
    """Whether the limits show the interval. Automatic limits that aren't known always do."""
    if axis.limits is None:
        return True
    slack = 1e-3 * span(axis, axis.limits)
    low, high = (drawn(axis, limit) for limit in axis.limits)
    return low - slack <= drawn(axis, needed[0]) and drawn(axis, needed[1]) <= high + slack
