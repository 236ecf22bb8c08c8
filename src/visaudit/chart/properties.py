"""A chart as a flat map of named properties."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from visaudit.chart.model import Annotation, Axis, Chart, Panel, Position, Series

Properties = Iterator[tuple[str, Any]]
EPOCH = datetime(1970, 1, 1)


def shown(axis: Axis | None, position: Position) -> Position:
    """A position as a person would write it: a date as a date."""
    if isinstance(position, str):
        return position
    if axis and axis.scale == "date" and -719_000 < position < 2_900_000:
        moment = EPOCH + timedelta(seconds=round(position * 86400))
        return moment.isoformat(" ").removesuffix(" 00:00:00")
    return _rounded(position)


def _rounded(number: float) -> float:
    return float(f"{number:.12g}")


def _axis(axis: Axis) -> Properties:
    yield "label", axis.label.text
    yield "scale", axis.scale
    yield "reversed", axis.reversed
    yield "limits", axis.limits and [shown(axis, limit) for limit in axis.limits]
    yield "categories", axis.categories


def _series(series: Series, panel: Panel) -> Properties:
    axis = panel.axes.get(series.position_axis)
    yield "name", series.name
    yield "kind", series.kind.value
    yield "role", series.role != "data" and series.role
    yield "horizontal", series.horizontal
    yield "overlaid", series.dodged is False
    yield "banded", series.banded
    yield "axis", series.value_axis not in ("x", "y", "color") and series.value_axis
    yield "at", [shown(axis, position) for position in series.at]
    lists = {"values": series.values, "base": series.base, "outliers": series.outliers}
    for key, column in (lists | series.extras).items():
        yield key, [_rounded(number) for number in column]
    yield "color", series.color_scale or series.colors or series.color
    for key in ("marker", "dash", "hatch", "parent", "riser", "details"):
        yield key, getattr(series, key)


def _annotations(annotations: list[Annotation]) -> Properties:
    for number, annotation in enumerate(annotations, 1):
        place = annotation.at or annotation.fraction or ()
        yield f"annotation{number}", {"text": annotation.text, "at": [_rounded(p) for p in place]}


def _panel(panel: Panel) -> Properties:
    yield "title", panel.title.text
    yield "polar", panel.polar
    yield "projection", panel.projection
    for key, axis in panel.axes.items():
        yield from ((f"{key}.{name}", value) for name, value in _axis(axis))
    for number, series in enumerate(panel.series, 1):
        yield from ((f"series{number}.{name}", value) for name, value in _series(series, panel))
    yield from _annotations(panel.annotations)


def _chart(chart: Chart) -> Properties:
    yield "title", chart.title.text
    yield "panels", [[panel.row, panel.column] for panel in chart.panels]
    for number, panel in enumerate(chart.panels, 1):
        yield from ((f"panel{number}.{name}", value) for name, value in _panel(panel))
    for number, legend in enumerate(chart.legends, 1):
        yield f"legend{number}.title", legend.title
        for place, entry in enumerate(legend.entries, 1):
            targets = [f"panel{p + 1}.series{s + 1}" for p, s in entry.series]
            yield f"legend{number}.entry{place}", {"text": entry.text, "series": targets}
    yield from _annotations(chart.annotations)


def properties(chart: Chart) -> dict[str, Any]:
    return {name: value for name, value in _chart(chart) if value}
