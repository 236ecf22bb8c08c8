"""Read what a summary claims about a chart."""

from visaudit.chart.model import Chart
from visaudit.evidence.summary.records import Claims, ColorClaim, Quote

__all__ = ["Claims", "ColorClaim", "Quote", "claims"]


def claims(summary: str, chart: Chart) -> Claims:
    return Claims(summary)
