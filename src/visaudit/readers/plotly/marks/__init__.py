"""A reader for each family of traces. Each takes the panel's traces of its types together."""

from collections.abc import Callable

from visaudit.readers.plotly.frames import FRAMES
from visaudit.readers.plotly.marks.bars import read_bars, read_candles, read_waterfalls
from visaudit.readers.plotly.marks.clouds import read_clouds
from visaudit.readers.plotly.marks.diagrams import (
    read_gauges,
    read_parallel_categories,
    read_parallel_coordinates,
    read_sankeys,
    read_tables,
)
from visaudit.readers.plotly.marks.distributions import read_distributions
from visaudit.readers.plotly.marks.grids import read_grids, read_images
from visaudit.readers.plotly.marks.histograms import read_densities, read_histograms
from visaudit.readers.plotly.marks.parts import read_slices, read_tiles
from visaudit.readers.plotly.marks.scatters import read_scatters
from visaudit.readers.plotly.trace import Trace

# In the order in which plotly draws them.
_FAMILIES: dict[str, Callable[[list[Trace]], None]] = {
    "image": read_images,
    "heatmap contour choropleth choroplethmap choroplethmapbox": read_grids,
    "histogram2d histogram2dcontour": read_densities,
    "surface mesh3d volume isosurface cone streamtube densitymap densitymapbox": read_clouds,
    "bar barpolar funnel": read_bars,
    "waterfall": read_waterfalls,
    "histogram": read_histograms,
    "box violin": read_distributions,
    "candlestick ohlc": read_candles,
    " ".join(
        ["scatter scattergl", *(name for name in FRAMES if name.startswith("scatter"))]
    ): read_scatters,
    "pie funnelarea": read_slices,
    "treemap sunburst icicle": read_tiles,
    "sankey": read_sankeys,
    "parcats": read_parallel_categories,
    "parcoords": read_parallel_coordinates,
    "indicator": read_gauges,
    "table": read_tables,
}
READERS = {tuple(names.split()): read for names, read in _FAMILIES.items()}
