"""Read plotly figures from their specification, with no browser."""

from visaudit.readers.plotly.figure import read
from visaudit.readers.plotly.hooks import draw, hooks, open_figures

__all__ = ["draw", "hooks", "open_figures", "read"]
