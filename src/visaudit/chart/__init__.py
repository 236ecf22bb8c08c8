"""What a chart shows, whichever library drew it."""

from visaudit.chart.flaws import Category
from visaudit.chart.model import (
    Annotation,
    Axis,
    Chart,
    Kind,
    Legend,
    LegendEntry,
    Origin,
    Panel,
    Position,
    Series,
    Span,
    Text,
)

__all__ = [
    "Annotation",
    "Axis",
    "Category",
    "Chart",
    "Kind",
    "Legend",
    "LegendEntry",
    "Origin",
    "Panel",
    "Position",
    "Series",
    "Span",
    "Text",
]
