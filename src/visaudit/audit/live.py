"""Read a figure that the caller has already made, in the caller's own process."""

from typing import Any

from visaudit.chart.model import Chart
from visaudit.errors import VisAuditError
from visaudit.readers import trail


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
    if not chart.unread and not any(chart.all_series()):
        raise VisAuditError("The figure shows no data.")
    return chart
