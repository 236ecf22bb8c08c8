"""The kinds of subplot, and the names that each gives to its coordinates and axes."""

from typing import NamedTuple


class Frame(NamedTuple):
    projection: str = ""
    subplot: str = ""
    """The layout's name for the first such subplot."""
    chooser: str = "subplot"
    """The setting by which a trace chooses another."""
    columns: tuple[str, ...] = ("x", "y")
    axes: tuple[str, ...] = ("xaxis", "yaxis")


PLAIN = Frame()
NONE = Frame(columns=(), axes=())
"""A trace that has a part of the figure to itself."""
POLAR = Frame("", "polar", columns=("theta", "r"), axes=("angularaxis", "radialaxis"))
SOLID = Frame("3d", "scene", "scene", ("x", "y", "z"), ("xaxis", "yaxis", "zaxis"))
_MAP = Frame("map", "map", columns=("lon", "lat"), axes=("lonaxis", "lataxis"))
_TYPES = {
    NONE: "pie funnelarea treemap sunburst icicle sankey parcats parcoords indicator table",
    POLAR: "scatterpolar scatterpolargl barpolar",
    SOLID: "scatter3d surface mesh3d volume isosurface cone streamtube",
    _MAP: "scattermap densitymap choroplethmap",
    _MAP._replace(subplot="mapbox"): "scattermapbox densitymapbox choroplethmapbox",
    _MAP._replace(subplot="geo", chooser="geo"): "scattergeo choropleth",
    Frame(
        "ternary", "ternary", "subplot", ("b", "a", "c"), ("baxis", "aaxis", "caxis")
    ): "scatterternary",
    Frame(
        "smith", "smith", "subplot", ("real", "imag"), ("realaxis", "imaginaryaxis")
    ): "scattersmith",
}
FRAMES = {name: frame for frame, names in _TYPES.items() for name in names.split()}
