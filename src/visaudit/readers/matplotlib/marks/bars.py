"""What rectangles make: bars, histograms, funnels and treemaps."""

from dataclasses import replace
from itertools import compress

import numpy as np
from matplotlib.axes import Axes
from matplotlib.container import BarContainer

from visaudit.chart import Kind
from visaudit.readers import trail
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.marks.histograms import SEABORN, add_bins
from visaudit.readers.matplotlib.marks.rectangles import Batch, Block, find_rectangles
from visaudit.readers.matplotlib.marks.strokes import Stroke
from visaudit.readers.matplotlib.sheet import Sheet, floats


def tile_amounts(areas: np.ndarray) -> np.ndarray | None:
    """The numbers that squarify scaled into these areas, less any padding."""
    fitting = [
        (np.abs(areas / scaled - 1).max(), index, amounts)
        for index, (scaled, amounts) in enumerate(trail.current().recall(Axes, "tiles", []))
        if len(scaled) == len(areas) and np.allclose(areas, scaled, rtol=0.5)
    ]
    return min(fitting)[2] if fitting else None


def _is_treemap(sheet: Sheet, blocks: list[Block]) -> bool:
    if len(blocks) < 2 or sheet.polar:
        return False
    bounds = np.array([block.bounds for block in blocks])
    sizes = bounds[:, 2:] - bounds[:, :2]
    filled = sizes.prod(axis=1).sum() / (bounds[:, 2:].max(0) - bounds[:, :2].min(0)).prod()
    if tile_amounts(sizes.prod(axis=1)) is not None:
        return bool(filled > 0.7)
    # Stacked bars can fill a panel too, but are equally thick.
    sides = [np.ptp(side) > 1e-6 * side.max() for side in sizes.T]
    uneven = all(sides) if sheet.ax.containers else any(sides)
    unruled = not sheet.ax.axison or not (len(sheet.ax.get_xticks()) or len(sheet.ax.get_yticks()))
    return bool(uneven and filled > 0.9 and unruled)


def _add_tiles(sheet: Sheet, blocks: list[Block]) -> None:
    areas = np.array([abs(block.width * block.height) for block in blocks])
    amounts = tile_amounts(areas)
    for block, area in zip(blocks, areas if amounts is None else amounts, strict=True):
        sheet.take([block.artist])
        name = style.code_name(block.artist)
        tile = sheet.add(block.artist, Kind.TREEMAP, [0], [area], [block.paint], code_name=name)
        sheet.outlines.append((tile, block))


def _direction(batch: Batch) -> bool | None:
    """Loose rectangles are bars if they are equally thick."""
    if batch.horizontal is not None or len(batch.blocks) < 2:
        return batch.horizontal
    for horizontal in (False, True):
        thickness = [block.height if horizontal else block.width for block in batch.blocks]
        if np.allclose(thickness, thickness[0]):
            return horizontal
    return None


def _measures(batch: Batch) -> np.ndarray:
    """Rows of each bar's start and thickness across, and its base and length along."""
    rows = np.array([(b.x, b.width, b.y, b.height) for b in batch.blocks]).T
    return rows[[2, 3, 0, 1]] if batch.horizontal else rows


def _is_funnel(batches: list[Batch]) -> bool:
    """Whether the bars, or the stacks that they make, are centred on one line."""
    start, _, base, length = np.hstack([_measures(batch) for batch in batches])
    ends = np.array([base, base + length])
    if len(set(start)) < len(start):
        piles = [ends[:, start == spot] for spot in set(start)]
        ends = np.array([(pile.min(), pile.max()) for pile in piles]).T
    centred = np.ptp(ends.mean(axis=0)) <= 1e-3 * np.abs(length).max()
    # Shares that are stacked to a whole differ only by their rounding.
    return bool(centred and np.ptp(ends[0]) > 1e-2 * np.abs(length).max())


def _join_halves(bars: list[Batch]) -> list[Batch]:
    """Bars beside their own mirror image are one bar."""
    if len(bars) != 2 or not all(batch.horizontal for batch in bars):
        return bars
    left, right = ([(b.x, b.y, b.width, b.paint) for b in batch.blocks] for batch in bars)
    if left != [(x, y, -width, paint) for x, y, width, paint in right]:
        return bars
    blocks = [replace(b, x=b.x - abs(b.width), width=2 * abs(b.width)) for b in bars[0].blocks]
    return [replace(bars[0], blocks=blocks)]


def _bin_edges(batch: Batch, peers: list[Batch]) -> tuple[np.ndarray, np.ndarray]:
    """seaborn shrinks and dodges bars within their bins."""
    start, thickness, _, _ = _measures(batch)
    if len(start) < 2 or np.allclose(start[1:], (start + thickness)[:-1]):
        return start, start + thickness
    rows = [_measures(peer) for peer in peers if len(peer.blocks) == len(start)]
    centres = np.mean([row[0] + row[1] / 2 for row in rows], axis=0)
    half = np.diff(centres).min() / 2
    return centres - half, centres + half


def _add_bars(sheet: Sheet, batch: Batch, kind: Kind, peers: list[Batch]) -> None:
    first = batch.blocks[0].artist
    start, thickness, base, length = _measures(batch)
    paints = [block.paint for block in batch.blocks]
    fields = {"base": floats(base), "horizontal": batch.horizontal, "code_name": batch.name}
    fields["hatch"] = batch.blocks[0].hatch
    sheet.take(block.artist for block in batch.blocks)
    if SEABORN in sheet.notes.via(first):
        add_bins(sheet, first, _bin_edges(batch, peers), length, paints, **fields)
    else:
        sheet.add(first, kind, start + thickness / 2, length, paints, **fields)


def _wicks(bars: list[Batch]) -> list[Batch]:
    """The thin floating bars that run through thick ones, as a candle's wicks do."""
    rows = [_measures(batch) for batch in bars]
    if not bars or any(b.horizontal for b in bars) or not all(row[2].all() for row in rows):
        return []
    thickest = max(row[1].max() for row in rows)
    thin = [3 * row[1].max() <= thickest for row in rows]
    spots: list[set[float]] = [set(), set()]
    for is_thin, (start, thickness, _, _) in zip(thin, rows, strict=True):
        spots[int(is_thin)].update(np.round(start + thickness / 2, 6))
    return list(compress(bars, thin)) if spots[0] == spots[1] else []


def mark_dodging(sheet: Sheet) -> None:
    """Note whether several sets of bars that start at zero stand side by side or overlap."""
    series = sheet.series(Kind.BAR, Kind.HISTOGRAM)
    if len(series) < 2 or any(one.base for one in series):
        return
    spans = [
        sorted(bar.get_bbox().get_points()[:, int(bars.orientation == "horizontal")])
        for bars in sheet.ax.containers
        if isinstance(bars, BarContainer)
        for bar in bars
        if bar.axes and style.is_visible(bar)
    ]
    if len(spans) > 1:
        starts, ends = np.array(sorted(spans)).T
        widths = ends - starts
        overlaps = np.mean(ends[:-1] - starts[1:] > 0.6 * np.minimum(widths[:-1], widths[1:]))
        for one in series:
            one.dodged = False if overlaps > 0.4 else None if overlaps else True


def read_bars(sheet: Sheet) -> list[Stroke]:
    """Returns the bars that are only strokes."""
    batches = find_rectangles(sheet)
    blocks = [block for batch in batches for block in batch.blocks]
    if _is_treemap(sheet, blocks):
        _add_tiles(sheet, blocks)
        return []
    for batch in batches:
        batch.horizontal = _direction(batch)
    bars = [batch for batch in batches if batch.horizontal is not None]
    wicks = _wicks(bars)
    bars = _join_halves([batch for batch in bars if batch not in wicks])
    kind = Kind.FUNNEL if bars and _is_funnel(bars) else Kind.BAR
    for batch in bars:
        _add_bars(sheet, batch, kind, bars)
    thin = [block for batch in wicks for block in batch.blocks]
    sheet.take(block.artist for block in thin)
    return [Stroke(b.artist, False, b.x + b.width / 2, b.y, b.y + b.height, b.paint) for b in thin]
