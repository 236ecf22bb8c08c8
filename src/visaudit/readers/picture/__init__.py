"""The picture decides: what a person makes of marks, whichever library drew them."""

from visaudit.chart import Chart, Text
from visaudit.readers.picture.cover import drop_covered
from visaudit.readers.picture.fits import mark_fits, mark_steps
from visaudit.readers.picture.grouping import group_by_look, join_unnamed
from visaudit.readers.picture.labels import Label, attach_labels
from visaudit.readers.picture.naming import name_by_legends, name_by_ticks

__all__ = ["Label", "interpret"]


def interpret(chart: Chart, labels: list[list[Label]]) -> Chart:
    """Group, name and label the raw marks, which come in drawing order. `labels` is by panel."""
    swatches = [entry for legend in chart.legends for entry in legend.entries]
    for panel in chart.panels:
        panel.series = join_unnamed(group_by_look(drop_covered(panel.series), swatches), swatches)
        mark_steps(panel)
        mark_fits(panel)
    if not any(series.role == "data" for _, series in chart.all_series()):
        for _, series in chart.all_series():  # A curve with nothing to fit is the data.
            series.role = "data" if series.role == "fit" else series.role
    name_by_legends(chart)
    for panel, texts in zip(chart.panels, labels, strict=True):
        name_by_ticks(panel)
        attach_labels(panel, texts)
    if len(chart.panels) == 1 and not chart.title.text:
        chart.title, chart.panels[0].title = chart.panels[0].title, Text()
    return chart
