"""Read a figure that the caller has already made, in the caller's own process."""

from typing import Any

from visaudit.chart.model import Chart, Kind, Series
from visaudit.errors import VisAuditError
from visaudit.readers import trail

_PIECES = (Kind.BOX, Kind.LINE, Kind.STEP, Kind.SEGMENT, Kind.SHAPE, Kind.SCATTER)


def read_figure(thing: Any) -> Chart:
    """From a matplotlib figure or axes, a seaborn grid, or a plotly figure."""
    figure = getattr(thing, "figure", thing)
    if hasattr(figure, "to_plotly_json") and hasattr(figure, "layout"):
        from visaudit.readers.plotly import read
    elif hasattr(figure, "savefig"):
        from visaudit.readers.matplotlib import read
    else:
        raise VisAuditError(f"Give a script's path or a figure, not {type(thing).__name__}.")
    previous, trail.active = trail.active, trail.Trail("", "")
    try:
        chart = read(figure)
    finally:
        trail.active = previous
    if chart.library != "plotly":
        _allow_for_hindsight(chart)
    if not chart.unread and not any(chart.all_series()):
        raise VisAuditError("The figure shows no data.")
    return chart


def _allow_for_hindsight(chart: Chart) -> None:
    """Nobody watched this figure being made, so some of it can only be guessed."""
    for panel in chart.panels:
        for axis in panel.axes.values():
            axis.fixed = True
        if any(map(_may_be_box, panel.series)):
            chart.unread.append("box plots, whose numbers a finished figure doesn't keep")
            panel.series = [series for series in panel.series if series.kind not in _PIECES]


def _may_be_box(series: Series) -> bool:
    """Its outline is read as a short closed path between two values."""
    corners = list(zip(series.at, series.values, strict=True))
    closed = 3 <= len(corners) <= 6 and corners[0] == corners[-1] and len(set(series.values)) == 2
    return series.kind is Kind.BOX or (series.kind in _PIECES and closed)
