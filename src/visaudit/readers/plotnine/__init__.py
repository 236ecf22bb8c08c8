"""Read plotnine's plots from their built layers, scales and guides. Matplotlib draws them."""

from importlib.util import find_spec

from visaudit.readers.matplotlib import draw
from visaudit.readers.plotnine.hooks import drew, hooks, open_figures

# A confined script can't import this package, so it loads now; but only where it may be needed.
if find_spec("plotnine"):
    from visaudit.readers.plotnine.figure import read

__all__ = ["draw", "drew", "hooks", "open_figures", "read"]
