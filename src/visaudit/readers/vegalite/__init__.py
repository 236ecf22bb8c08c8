"""Read Altair's charts from the scene that Vega lays out for them, with no browser."""

from importlib.util import find_spec

from visaudit.readers.vegalite.engine import draw
from visaudit.readers.vegalite.hooks import hooks, open_figures

# A confined script can't import this package, so it loads now; but only where it may be needed.
if find_spec("altair"):
    from visaudit.readers.vegalite.figure import read

__all__ = ["draw", "hooks", "open_figures", "read"]
