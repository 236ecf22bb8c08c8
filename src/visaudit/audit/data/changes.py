"""Which changes to a chart come with a change to its data."""

import re

from visaudit.audit.case import Case
from visaudit.chart.compare import Aspect, Difference
from visaudit.chart.model import Series

_OF_DATA = (Aspect.VALUES, Aspect.ERRORS, Aspect.SIZES, Aspect.CATEGORIES, Aspect.ANNOTATION)


def series_of(case: Case, change: Difference) -> Series | None:
    if change.panel is None or change.series is None:
        return None
    return case.chart.panels[change.panel].series[change.series]


def without_numbers(text: str) -> str:
    return re.sub(r"[\d.,]+", "", text)


def follows_values(case: Case, change: Difference) -> bool:
    """Values move ranks, colours given by rank or sign, fitted lines and the numbers in texts."""
    if change.aspect is Aspect.OFFSETS:  # A stack has come apart.
        return False
    series = series_of(case, change)
    if change.derived or change.aspect in (*_OF_DATA, Aspect.LIMITS, Aspect.COLOR):
        return True
    if series and series.role != "data":
        return True
    if change.aspect is Aspect.KIND:
        return change.expected.replace("stacked ", "") == change.got.replace("stacked ", "")
    texts = (Aspect.NAME, Aspect.LEGEND, Aspect.TITLE)
    return change.aspect in texts and without_numbers(change.expected) == without_numbers(
        change.got
    )
