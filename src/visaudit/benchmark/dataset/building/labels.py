"""A chart type and a library for a source that names none."""

import re
from collections import Counter

from visaudit.chart import Chart, Kind, Panel, Series

_ALIASES = {Kind.OHLC: "candlestick", Kind.FUNNEL_AREA: "funnel", Kind.BAND: "area"}
_DRAWN_BY = {
    "seaborn": r"\b(?:sns|seaborn)\.(?:\w+(?:plot|map|Grid)|objects)\b|from seaborn import",
    "pandas": r"\.plot\.\w+\(|\.(?:plot|hist|boxplot)\([^()]*\b(?:kind|ax|x|y|column|by) ?=",
}
_DECORATIONS = (Kind.BAND, Kind.SEGMENT, Kind.SHAPE)
_OVERLAYS = (Kind.LINE, Kind.SCATTER)


def library_of(code: str, chart: Chart) -> str:
    """Seaborn and pandas draw through matplotlib, so only the script tells them apart."""
    if chart.library != "matplotlib":
        return chart.library
    return next((name for name, call in _DRAWN_BY.items() if re.search(call, code)), chart.library)


def chart_type_of(chart: Chart) -> str:
    """That of most of its panels."""
    types = Counter(_type_of(panel) for panel in chart.panels if panel.series)
    return types.most_common(1)[0][0]


def _type_of(panel: Panel) -> str:
    data = [series for series in panel.series if series.role == "data"] or panel.series
    kinds = Counter(series.kind for series in data)
    kind = max(kinds, key=lambda k: (k not in _DECORATIONS, k not in _OVERLAYS, kinds[k]))
    own = [series for series in data if series.kind is kind]
    if panel.polar:
        return "rose" if kind in (Kind.BAR, Kind.HISTOGRAM) else "radar"
    if kind is not Kind.CANDLESTICK and len({series.value_axis for series in data}) > 1:
        return "multi_axis"
    if kind is Kind.BAR:
        return _bar_type(own)
    if kind is Kind.SCATTER and any("size" in series.extras for series in own):
        return "bubble"
    return _ALIASES.get(kind, kind.value)


def _bar_type(bars: list[Series]) -> str:
    places = [position for series in bars for position in series.at]
    shared = len(bars) > 1 and len(set(places)) < len(places)
    if shared and any(any(series.base) for series in bars):
        return "stacked_bar"
    return "horizontal_bar" if bars[0].horizontal else "grouped_bar" if shared else "bar"
