"""A reader for each family of traces. Each takes the panel's traces of its types together."""

from collections.abc import Callable

from visaudit.readers.plotly.marks.bars import read_bars, read_candles, read_waterfalls
from visaudit.readers.plotly.marks.distributions import read_distributions
from visaudit.readers.plotly.marks.grids import read_grids
from visaudit.readers.plotly.marks.histograms import read_histograms
from visaudit.readers.plotly.marks.parts import read_slices, read_tiles
from visaudit.readers.plotly.marks.scatters import read_scatters
from visaudit.readers.plotly.trace import Trace

# In the order in which plotly draws them.
READERS: dict[tuple[str, ...], Callable[[list[Trace]], None]] = {
    ("heatmap", "contour"): read_grids,
    ("bar", "barpolar", "funnel"): read_bars,
    ("waterfall",): read_waterfalls,
    ("histogram",): read_histograms,
    ("box", "violin"): read_distributions,
    ("candlestick", "ohlc"): read_candles,
    ("scatter", "scattergl", "scatterpolar", "scatterpolargl"): read_scatters,
    ("pie", "funnelarea"): read_slices,
    ("treemap", "sunburst"): read_tiles,
}
WITHOUT_AXES = ("pie", "funnelarea", "treemap", "sunburst")
