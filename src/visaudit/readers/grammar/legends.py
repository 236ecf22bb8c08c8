"""Name a grammar's marks by its legends."""

from visaudit.chart import Chart, Panel
from visaudit.readers.picture import Label, interpret


def _match_swatches(chart: Chart) -> None:
    """A legend has one style of swatch for all its marks. Make each swatch a line, a marker or a
    patch, like the first data that has its colour."""
    drawn = sorted((series for _, series in chart.all_series()), key=lambda s: s.role != "data")
    kinds = {
        color: series.kind for series in drawn[::-1] for color in {series.color, *series.colors}
    }
    for legend in chart.legends:
        for entry in legend.entries:
            if entry.swatch != "none" and entry.color in kinds:
                entry.swatch = kinds[entry.color].swatch
            if entry.swatch != "marker":
                entry.marker = ""


def _is_plain(panel: Panel) -> bool:
    looks = {(series.color, series.code_name) for series in panel.series if series.role == "data"}
    return len(looks) == 1 and not any(series.code_name or series.colors for series in panel.series)


def interpret_plots(chart: Chart, labels: list[list[Label]]) -> Chart:
    """As `interpret`. A plot in the default colour isn't the first group of its neighbour's key."""
    several = len(chart.panels) > 1
    apart = {i: panel for i, panel in enumerate(chart.panels) if several and _is_plain(panel)}
    for index in apart:
        chart.panels[index] = Panel()
    _match_swatches(chart)
    interpret(chart, [[] if index in apart else own for index, own in enumerate(labels)])
    for index, panel in apart.items():
        interpret(Chart(chart.library, [panel, Panel()]), [labels[index], []])
        chart.panels[index] = panel
    return chart
