"""The words on a chart, and what to call its parts in a message."""

from visaudit.chart.model import Chart, Origin, Panel
from visaudit.chart.text import plain

_AXES = {"x": "x-axis", "y": "y-axis", "x2": "second x-axis", "y2": "second y-axis"}


def quoted(text: str) -> str:
    return f"“{plain(text)}”"


def names(chart: Chart) -> set[str]:
    """Every text but the titles and the axis labels."""
    found = {note.text for note in chart.annotations}
    for legend in chart.legends:
        found |= {legend.title, *(entry.text for entry in legend.entries)}
    for panel in chart.panels:
        found |= {note.text for note in panel.annotations}
        found |= {name for axis in panel.axes.values() for name in axis.categories}
        found |= {name for series in panel.series for name in (series.name, series.parent)}
    return found - {""}


def axis_labels(chart: Chart) -> set[str]:
    return {axis.label.text for panel in chart.panels for axis in panel.axes.values()} - {""}


def titles(chart: Chart) -> set[str]:
    return {chart.title.text, *(panel.title.text for panel in chart.panels)} - {""}


def panel_name(chart: Chart, panel: Panel) -> str:
    """Such as " of panel 2", and nothing where there is only one."""
    if len(chart.panels) == 1:
        return ""
    return f" of panel {next(i for i, other in enumerate(chart.panels, 1) if other is panel)}"


def axis_name(chart: Chart, panel: Panel, key: str) -> str:
    name = "colour bar" if key == "color" else _AXES.get(key, f"{key} axis")
    return f"the {'radial axis' if panel.polar and key == 'y' else name}{panel_name(chart, panel)}"


def drawing(panel: Panel) -> Origin:
    """The code that draws a panel, to blame for what has no line of its own."""
    return next((series.origin for series in panel.series if series.origin), ())
