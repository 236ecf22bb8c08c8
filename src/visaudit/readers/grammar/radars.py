"""Neither library has polar lines, so a radar is drawn with sines and cosines. Undo them."""

from math import atan2, degrees, hypot

import numpy as np

from visaudit.chart import Axis
from visaudit.readers.grammar.layers import Glyph, Layer, grouped
from visaudit.readers.grammar.ruler import Ruler

_OUTLINES = ("line", "polygon")


def _polar(glyph: Glyph) -> tuple[float, float]:
    """Its angle, clockwise from the top, and its radius."""
    x, y = glyph.x or 0.0, glyph.y or 0.0
    return round(degrees(atan2(x, y)), 4) % 360, round(hypot(x, y), 9)


def _spokes(outlines: list[list[Glyph]]) -> list[float]:
    """The angles of the corners, if those are evenly spread around the origin."""
    uneven = [path for path in outlines if len({_polar(glyph)[1] for glyph in path}) > 1]
    angles = sorted({at for path in uneven for at, radius in map(_polar, path) if radius})
    even = len(angles) > 2 and np.allclose(np.diff(angles), 360 / len(angles), atol=0.01)
    return angles if even else []


def _take_names(layers: list[Layer], spokes: list[float]) -> list[str]:
    """The words that stand furthest out on each spoke are its name."""
    for layer in (layer for layer in layers if layer.shape == "text"):
        ends = {_polar(text)[0]: text.text for text in sorted(layer.glyphs, key=_polar)}
        if ends.keys() == set(spokes) and not all(
            n.strip("0123456789.%") == "" for n in ends.values()
        ):
            layers.remove(layer)
            return [ends[angle] for angle in spokes]
    return []


def unroll_radar(layers: list[Layer], rulers: dict[str, Ruler]) -> dict[str, Ruler]:
    """If the layers are a radar, put them in angles and radii, and return those two axes.
    Its rings and spokes are a grid, and go."""
    if set(rulers) != {"x", "y"} or any(ruler.axis.labelled for ruler in rulers.values()):
        return {}
    paths = {
        id(layer): grouped(layer.glyphs, lambda glyph: glyph.path)
        for layer in layers
        if layer.shape in _OUTLINES
    }
    if not (
        spokes := _spokes([path for found in paths.values() for path in found if len(path) > 2])
    ):
        return {}
    names = _take_names(layers, spokes)
    for layer in layers:
        if id(layer) in paths:
            data = [p for p in paths[id(layer)] if len(p) > 2]
            grid = all(len({_polar(glyph)[1] for glyph in path}) == 1 for path in data)
            corners = {(g.path, _polar(g)[0]): g for path in data for g in path if not grid}
            layer.glyphs = [corners[key] for key in sorted(corners, key=lambda key: key[1])]
            layer.shape = "area" if layer.shape == "polygon" else "line"
        elif layer.shape == "rule":
            layer.glyphs = []
        for glyph in layer.glyphs:
            angle, glyph.y = _polar(glyph)
            step = (angle - spokes[0]) % 360 / 360 * len(spokes)
            glyph.x = round(step, 3) % len(spokes) if names else angle
    layers[:] = [layer for layer in layers if layer.glyphs]
    return {
        "x": Ruler(Axis(scale="category", categories=names) if names else Axis()),
        "y": Ruler(Axis()),
    }
