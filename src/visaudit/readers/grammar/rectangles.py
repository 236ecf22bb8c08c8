"""What rectangles make: bars, histograms, funnels, heatmaps and treemaps."""

from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from visaudit.chart import Kind, Series
from visaudit.readers.grammar.layers import Glyph, Layer, grouped
from visaudit.readers.matplotlib.marks.bars import tile_amounts


def _merged(bars: list[Glyph], horizontal: bool) -> list[Glyph]:
    """Bars of one colour that stand on each other look like one."""
    merged: list[Glyph] = []
    for pile in grouped(bars, lambda bar: (bar.across(horizontal), bar.color)):
        top = None
        for bar in sorted(pile, key=lambda bar: [abs(end) for end in bar.along(horizontal)]):
            start, end = bar.along(horizontal)
            if top is not None and start and abs(start - top) <= 1e-9 * abs(top):
                merged[-1] = replace(merged[-1], **{"x" if horizontal else "y": end})
            else:
                merged.append(bar)
            top = end
    return merged


def read_bars(layer: Layer) -> list[Series]:
    found, horizontal = [], layer.horizontal
    for bars in grouped(_merged(layer.glyphs, horizontal), lambda bar: (bar.name, bar.opacity)):
        bars.sort(key=lambda bar: bar.centre(horizontal))
        if layer.shape == "bar":
            found.append(layer.series(Kind.BAR, bars))
        elif bins := [bar for bar in bars if len(set(bar.along(horizontal))) > 1]:
            left, right = map(list, zip(*(bar.across(horizontal) for bar in bins), strict=True))
            found.append(layer.series(Kind.HISTOGRAM, bins, extras={"left": left, "right": right}))
    spots = [at for series in found for at in set(series.at)]
    if len(set(spots)) < len(spots) and not any(series.base for series in found):
        for series in found:
            series.dodged = layer.dodged
    return found


def find_funnel(drawn: list[Series]) -> None:
    """Bars of different lengths about one centre line are a funnel."""
    bars = [series for series in drawn if series.kind is Kind.BAR]
    if not bars or not all(series.base for series in bars):
        return
    base, length = np.hstack([[series.base, series.values] for series in bars])
    if np.ptp(base) > 0 and np.ptp(base + length / 2) <= 1e-3 * np.abs(length).max():
        for series in bars:
            series.kind = Kind.FUNNEL


def read_cells(layer: Layer) -> list[Series]:
    """A heatmap's rows. Each row's place waits in `base` until the ruler makes it a name."""
    if not layer.color_scale:
        squares = [
            replace(cell, x=cell.centre(False), y=cell.centre(True), x0=None, y0=None)
            for cell in layer.glyphs
        ]
        groups = grouped(squares, lambda cell: cell.name)
        return [layer.series(Kind.SCATTER, group, marker="square") for group in groups]
    shaded = [cell for cell in layer.glyphs if cell.shade is not None]
    on_top = {(cell.centre(True), cell.centre(False)): cell for cell in shaded}
    found = []
    for row in grouped((on_top[spot] for spot in sorted(on_top)), lambda cell: cell.centre(True)):
        values, base = [cell.shade for cell in row], [row[0].centre(True)]
        series = layer.series(Kind.HEATMAP, row, values=values, base=base, horizontal=False)
        series.color, series.colors, series.extras, series.code_name = "", [], {}, ""
        found.append(series)
    return found


def tile_areas(layer: Layer) -> list[float] | None:
    """The blocks' areas, if they are the tiles of a treemap."""
    edges = np.array([[block.across(False), block.across(True)] for block in layer.glyphs])
    sides = edges[:, :, 1] - edges[:, :, 0]
    whole = (edges[:, :, 1].max(axis=0) - edges[:, :, 0].min(axis=0)).prod()
    uneven = (np.ptp(sides, axis=0) > 1e-6 * sides.max(axis=0)).all()
    standing = any(np.ptp(edges[:, side, 0]) == 0 for side in (0, 1))
    areas = sides.prod(axis=1)
    tiled = uneven and not standing and 0.8 * whole < areas.sum() < 1.001 * whole
    amounts = tile_amounts(areas)
    if amounts is not None:
        return list(amounts.tolist())
    return list(areas.tolist()) if tiled else None


def _is_even(layer: Layer, horizontal: bool) -> bool:
    thickness = np.diff([block.across(horizontal) for block in layer.glyphs])
    return bool(np.allclose(thickness, thickness[0]))


def settle_blocks(layer: Layer) -> None:
    """Equally thick blocks are bars; bins, if they also touch; cells, if they are all alike."""
    blocks = layer.glyphs
    even = [horizontal for horizontal in (False, True) if _is_even(layer, horizontal)]
    if len(blocks) < 2 or any(block.x is None or block.y is None for block in blocks):
        return
    if len(even) == 2 and (layer.color_scale or len({block.centre(True) for block in blocks}) > 1):
        layer.shape = "cell"
    elif even:
        layer.horizontal = even[0]
        spans = sorted({block.across(layer.horizontal) for block in blocks})
        touching = any(np.isclose(a[1], b[0], 1e-9) for a, b in pairwise(spans))
        standing = any(block.along(layer.horizontal)[0] == 0 for block in blocks)
        layer.shape = "bin" if touching and standing else "bar"
