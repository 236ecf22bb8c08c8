"""The runs of numbers that a chart shows, each of which should follow from the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from visaudit.chart.model import Chart, Kind, Panel, Position, Series

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

_BODIES = (Kind.BOX, Kind.VIOLIN)
_CANDLES = (Kind.CANDLESTICK, Kind.OHLC)
_UNTIED = (Kind.SHAPE, Kind.CONTOUR)
_EXTRAS = ("size", "shade", "below", "above", "before", "after", "low", "high", "q1", "q3")


@dataclass(eq=False)
class Shown:
    panel: int
    series: list[Series]
    """One series, or one for each value where each is a single mark, as slices are."""
    places: list[int]
    """Their indexes in the panel."""
    at: Sequence[Position]
    values: Floats
    channel: str = "value"
    """`value`, `samples`, `mean`, `position`, `open`, `close`, `base`, `top` or an extra."""
    title: str = ""
    """Its panel's."""
    axis_label: str = ""
    dated: bool = False
    """Whether its positions are days."""
    companions: "list[Shown]" = field(default_factory=list)
    """Further numbers of the same marks."""

    @property
    def is_joined(self) -> bool:
        return len(self.series) > 1 or self.series[0].kind.is_part

    @property
    def is_main(self) -> bool:
        return self.channel in ("value", "samples", "mean", "close", "top")

    @property
    def name(self) -> str:
        """What the picture calls it or, failing that, the code."""
        return "" if self.is_joined else name_of(self.series[0])

    def series_at(self, mark: int) -> Series:
        return self.series[mark if self.is_joined else 0]


def name_of(series: Series) -> str:
    return series.name or series.code_name


def _channels(series: Series) -> dict[str, list[float]]:
    """The first is the one that the others follow."""
    # Bodies drawn as bars show which end is the close by their colour alone.
    if series.kind in _CANDLES and (min(series.values) < 0 or not series.colors):
        found = {"close": series.tops, "open": series.base or [0.0] * len(series.values)}
    elif series.kind in (Kind.BAND, Kind.SEGMENT, *_CANDLES) and series.base:
        found = {"top": series.tops, "base": series.base}
    else:
        found = {"value": series.values}
    found |= {key: series.extras[key] for key in _EXTRAS if key in series.extras}
    for down, up in (("below", "above"), ("before", "after")):
        if down in found and np.allclose(found[down], found[up]):
            del found[down]
    places = [spot for spot in series.at if not isinstance(spot, str)]
    if len(places) == len(series.at) and series.kind in (Kind.SCATTER, Kind.LINE, Kind.STEP):
        found["position"] = places
    return found


def _shown(index: int, panel: Panel, places: list[int], at: Sequence[Position]) -> Shown:
    members = [panel.series[place] for place in places]
    first = members[0]
    across = panel.axes.get(first.position_axis)
    dated = bool(across and across.scale == "date")
    channels = _channels(Series.joined(members) if len(members) > 1 else first)
    if dated:
        channels.pop("position", None)

    def one(channel: str, values: list[float]) -> Shown:
        axis = across if channel == "position" else panel.axes.get(first.value_axis)
        label = axis.label.text if axis else ""
        numbers = np.array(values, dtype=float)
        return Shown(index, members, places, at, numbers, channel, panel.title.text, label, dated)

    main, *others = (one(*channel) for channel in channels.items())
    main.companions = others
    return main


def _mark_name(series: Series) -> Position:
    spot = series.at[0]
    return spot if isinstance(spot, str) and spot else name_of(series) or spot


def _panel(index: int, panel: Panel) -> Iterator[Shown]:
    parents = {series.parent for series in panel.series} - {""}
    singles: dict[object, list[int]] = {}
    for place, series in enumerate(panel.series):
        if series.role != "data" or series.kind in _UNTIED or not series.values:
            continue
        if series.samples:
            whole, samples = _shown(index, panel, [place], series.at), np.array(series.samples)
            yield replace(whole, at=[], values=samples, channel="samples", companions=[])
        elif series.kind.is_part:
            if series.name not in parents or series.name == series.parent:
                singles.setdefault(series.kind, []).append(place)
        elif len(series.values) == 1 and series.kind is not Kind.HISTOGRAM:
            hue = series.name if series.kind in _BODIES and series.named_by == "legend" else ""
            singles.setdefault((series.kind, series.value_axis, hue), []).append(place)
        else:
            yield _shown(index, panel, [place], series.at)
    for places in singles.values():
        members = [panel.series[place] for place in places]
        names = [_mark_name(series) for series in members]
        if len(set(names)) < len(names):
            names = [name_of(series) or series.at[0] for series in members]
        alone = len(places) == 1 and not members[0].kind.is_part
        yield _shown(index, panel, places, members[0].at if alone else names)


def shown_in(chart: Chart) -> list[Shown]:
    return [shown for index, panel in enumerate(chart.panels) for shown in _panel(index, panel)]


def summarised(bodies: list[Shown], panel: Panel) -> Iterator[Shown]:
    """Boxes or violins by their medians, then by their means."""
    places = [body.places[0] for body in bodies]
    medians = _shown(bodies[0].panel, panel, places, [_mark_name(b.series[0]) for b in bodies])
    yield medians
    means = np.array([body.values.mean() for body in bodies])
    yield replace(medians, values=means, channel="mean", companions=[])
