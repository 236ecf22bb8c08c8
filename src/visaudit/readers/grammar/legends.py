"""A grammar's legend has one style of swatch for all its marks, so only colour tells its kind."""

from visaudit.chart import Chart


def match_swatches(chart: Chart) -> None:
    """Make each swatch a line, a marker or a patch, like the first data that has its colour."""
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
