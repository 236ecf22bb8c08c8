"""Read matplotlib figures, and so seaborn's and pandas' too."""

from visaudit.readers.matplotlib.figure import read
from visaudit.readers.matplotlib.hooks import hooks
from visaudit.readers.matplotlib.output import draw, open_figures

__all__ = ["draw", "hooks", "open_figures", "read"]
