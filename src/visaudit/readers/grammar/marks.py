"""The series of each shape of layer, in the rulers' numbers."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from visaudit.chart import Kind, Series
from visaudit.readers.grammar.layers import Glyph, Layer, Shape, grouped
from visaudit.readers.grammar.rectangles import read_bars, read_cells, tile_areas
from visaudit.readers.statistics import violin_summary

FEW = 3
"""So many strokes or fewer are guides, not data."""


def _points(layer: Layer) -> list[Series]:
    sized = len({dot.size for dot in layer.glyphs}) > 1
    return [
        layer.series(Kind.SCATTER, dots, extras={"size": [d.size for d in dots]} if sized else {})
        for dots in grouped(layer.glyphs, lambda dot: (dot.name, dot.marker))
    ]


def _paths(layer: Layer, kind: Kind) -> list[Series]:
    paths = [path for path in grouped(layer.glyphs, lambda glyph: glyph.path) if len(path) > 1]
    found = [layer.series(kind, path) for path in paths]
    for series in found:
        series.colors = []
    return found


def _areas(layer: Layer) -> list[Series]:
    """An area rests on a level or on another area. Any other is a band."""
    areas = _paths(layer, Kind.AREA)
    edges = {(at, round(top, 6)) for a in areas for at, top in zip(a.at, a.tops, strict=True)}
    for area in areas:
        floor = {(at, round(base, 6)) for at, base in zip(area.at, area.base, strict=False)}
        stacked = len(areas) > 1 and {spot for spot in floor if spot[1]} <= edges
        carries = any(other.base == area.tops for other in areas if other is not area)
        if len(set(area.base)) > 1 and not stacked and not carries:
            ends = np.array([area.base, area.tops])
            area.kind, area.base = Kind.BAND, ends.min(axis=0).tolist()
            area.values = np.ptp(ends, axis=0).tolist()
    return areas


def _spanning(layer: Layer, glyph: Glyph) -> Series:
    """A line or band across the whole panel, whose ends the panel fills in."""
    horizontal = glyph.y is None
    is_band = (glyph.x0 if horizontal else glyph.y0) is not None
    kind = Kind.BAND if is_band else Kind.LINE
    return layer.series(kind, [glyph, glyph], horizontal=horizontal, role="guide", at=[])


def _rules(layer: Layer) -> list[Series]:
    found, strokes = [], []
    for rule in layer.glyphs:
        start = replace(rule, x=rule.x if rule.x0 is None else rule.x0, x0=None, y0=None)
        start.y = rule.y if rule.y0 is None else rule.y0
        if rule.x0 is None and rule.y0 is None:
            found.append(_spanning(layer, rule))
        elif start.x != rule.x and start.y != rule.y:
            role = "guide" if len(layer.glyphs) <= FEW else layer.role
            ends = [start, replace(rule, x0=None, y0=None)]
            found.append(layer.series(Kind.LINE, ends, horizontal=False, role=role))
        else:
            strokes.append(rule)
    if strokes:
        horizontal = any(rule.x0 not in (None, rule.x) for rule in strokes)
        found.append(layer.series(Kind.SEGMENT, strokes, horizontal=horizontal))
    return found


def _blocks(layer: Layer) -> list[Series]:
    blocks = layer.glyphs
    if any(block.x is None or block.y is None for block in blocks):
        return [_spanning(layer, block) for block in blocks]
    if areas := tile_areas(layer):
        return [
            layer.series(Kind.TREEMAP, [block], at=[""], values=[area], base=[])
            for block, area in zip(blocks, areas, strict=True)
        ]
    found = []
    for block in blocks:
        (left, right), (low, high) = block.across(False), block.across(True)
        corners = [(left, low), (right, low), (right, high), (left, high)]
        outline = [replace(block, x=x, y=y, x0=None, y0=None) for x, y in corners]
        found.append(layer.series(Kind.SHAPE, outline, horizontal=False))
    return found


def _boxes(layer: Layer) -> list[Series]:
    return [
        layer.series(
            Kind.BOX,
            [box],
            extras={key: [end] for key, end in box.ends.items()},
            outliers=sorted(box.outliers),
            samples=sorted(box.samples),
        )
        for box in layer.glyphs
    ]


def _violins(layer: Layer) -> list[Series]:
    return [
        layer.series(Kind.VIOLIN, [body], values=[median], extras=ends, samples=samples)
        for body in layer.glyphs
        if (samples := sorted(body.samples))
        for median, ends in [violin_summary(samples)]
    ]


READERS: dict[Shape, Callable[[Layer], list[Series]]] = {
    "point": _points,
    "line": lambda layer: _paths(layer, Kind.LINE),
    "step": lambda layer: _paths(layer, Kind.STEP),
    "polygon": lambda layer: _paths(layer, Kind.SHAPE),
    "area": _areas,
    "bar": read_bars,
    "bin": read_bars,
    "cell": read_cells,
    "block": _blocks,
    "rule": _rules,
    "error": _rules,
    "box": _boxes,
    "violin": _violins,
}
