"""Name each series as a reader would: by the legend swatch that looks like it, or by its tick."""

from collections import Counter

from visaudit.chart import Chart, Kind, Legend, LegendEntry, Panel, Series
from visaudit.chart.color import SAME, distance

_KEYED_BY_COLOR = (Kind.CANDLESTICK, Kind.OHLC)

Unlikeness = tuple[float, ...]


def _unlikeness(entry: LegendEntry, series: Series, exact: bool) -> Unlikeness | None:
    """How far a swatch is from a series' look, most telling first; None if it is another's."""
    colors = {series.color, series.accents.get("outline"), series.accents.get("marker")}
    if series.kind in _KEYED_BY_COLOR or series.code_name == entry.text:
        colors.update(series.colors)
    if entry.swatch == "none" or (exact and entry.color not in colors):
        return None
    apart = 0.0 if exact else min(distance(entry.color, color or "") for color in colors)
    if apart > SAME:
        return None
    return (
        entry.swatch != series.kind.swatch and series.code_name != entry.text,
        round(apart),
        entry.color != series.color and series.code_name != entry.text,
        (entry.marker != series.marker) + (entry.dash != series.dash),
        entry.hatch != series.hatch,
        abs(entry.opacity - series.opacity) > 0.15 and series.code_name != entry.text,
    )


def _matches(entries: list[LegendEntry], panel: Panel, exact: bool) -> list[tuple[int, int]]:
    """(entry, series) pairs: the best series for each entry, then any that look just like it."""
    ranked = sorted(
        (unlike, series.code_name != entry.text, series.role != "data", e, s)
        for e, entry in enumerate(entries)
        for s, series in enumerate(panel.series)
        if not series.name or series.named_by == "label"
        if (unlike := _unlikeness(entry, series, exact)) is not None
    )
    best: dict[int, tuple[Unlikeness, Series]] = {}
    pairs: list[tuple[int, int]] = []
    taken: set[int] = set()
    for unlike, _, _, e, s in ranked:
        if e not in best and s not in taken:
            best[e] = unlike, panel.series[s]
            pairs.append((e, s))
            if panel.series[s].kind not in _KEYED_BY_COLOR:
                taken.add(s)
    for unlike, _, _, e, s in ranked:
        series = panel.series[s]
        if e in best and s not in taken and (e, s) not in pairs:
            first_unlike, first = best[e]
            alike = (series.kind, series.role) == (first.kind, first.role)
            if alike and unlike == first_unlike and series.code_name in ("", first.code_name):
                pairs.append((e, s))
                taken.add(s)
    return pairs


def _name_panel(legend: Legend, panel: Panel, place: int, only_data: bool = False) -> None:
    pending = legend.entries
    for exact in (True, False):
        pairs = _matches(pending, panel, exact)
        for e, s in pairs:
            entry, series = pending[e], panel.series[s]
            if only_data and series.role != "data" and series.code_name != entry.text:
                continue
            entry.series.append((place, s))
            # "Up" and "Down" explain a candle's colours; neither is its name.
            if series.kind not in _KEYED_BY_COLOR and not series.name:
                series.name, series.named_by = entry.text, "legend"
        matched = {e for e, _ in pairs}
        pending = [entry for e, entry in enumerate(pending) if e not in matched]
        if only_data:
            return


def _shares_legend(panel: Panel, home: Panel) -> bool:
    """Whether a reader would carry one panel's legend over to another."""
    data = [series for series in panel.series if series.role == "data"]
    if len(data) != 1:
        return True
    named = {series.name for series in home.series if series.name}
    key = data[0].value_axis
    label, home_label = (p.axes[key].label.text if key in p.axes else "" for p in (panel, home))
    return data[0].code_name in named or (not data[0].code_name and label in ("", home_label))


def name_by_legends(chart: Chart) -> None:
    for legend in chart.legends:
        for place, panel in enumerate(chart.panels):
            if legend.panel in (None, place):
                _name_panel(legend, panel, place)
    with_legend = {legend.panel for legend in chart.legends}
    for legend in chart.legends:
        for place, panel in enumerate(chart.panels):
            if legend.panel is None or place in with_legend:
                continue
            if _shares_legend(panel, chart.panels[legend.panel]):
                _name_panel(legend, panel, place, only_data=True)


def name_by_ticks(panel: Panel) -> None:
    """A box or violin that stands alone over a category takes its name."""
    bodies = [series for series in panel.series if series.kind in (Kind.BOX, Kind.VIOLIN)]
    counts = Counter((series.kind, series.at[0]) for series in bodies)
    for series in bodies:
        spot = series.at[0]
        if isinstance(spot, str) and counts[series.kind, spot] == 1 and series.name in ("", spot):
            series.name, series.named_by = spot, "tick"
