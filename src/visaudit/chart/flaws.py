"""The ten ways in which a chart can be unfaithful."""

from enum import StrEnum


class Category(StrEnum):
    WRONG_TITLE = "wrong_title"
    WRONG_AXIS_LABEL = "wrong_axis_label"
    MISSING_LEGEND = "missing_legend"
    SWAPPED_LEGEND = "swapped_legend"
    SWAPPED_SERIES = "swapped_series"
    VALUE_PERTURBATION = "value_perturbation"
    DROPPED_SERIES = "dropped_series"
    WRONG_CHART_TYPE = "wrong_chart_type"
    COLOR_CONTRADICTION = "color_contradiction"
    AXIS_TRUNCATION = "axis_truncation"

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Category.WRONG_TITLE: "The title is wrong.",
    Category.WRONG_AXIS_LABEL: "An axis label is wrong, or the x and y labels are swapped.",
    Category.MISSING_LEGEND: "A legend that is needed to tell the series apart is missing.",
    Category.SWAPPED_LEGEND: "The names of two series are exchanged.",
    Category.SWAPPED_SERIES: "The values of two series are exchanged.",
    Category.VALUE_PERTURBATION: "One plotted value is wrong.",
    Category.DROPPED_SERIES: "One series is missing.",
    Category.WRONG_CHART_TYPE: "The data is drawn as the wrong type of chart.",
    Category.COLOR_CONTRADICTION: "The colour of an element contradicts the summary.",
    Category.AXIS_TRUNCATION: "An axis's limits cut off data or a baseline.",
}
