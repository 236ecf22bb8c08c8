"""What rectangles make: bars, histograms, funnels and treemaps."""

import numpy as np
from matplotlib.axes import Axes

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.marks.histograms import SEABORN, add_bins
from visaudit.readers.matplotlib.marks.rectangles import Batch, Block, find_rectangles
from visaudit.readers.matplotlib.sheet import Sheet, floats


def _amounts(sheet: Sheet, areas: np.ndarray) -> np.ndarray | None:
    """The numbers that squarify scaled into these areas, less any padding."""
    fitting = [
        (np.abs(areas / scaled - 1).max(), index, amounts)
        for index, (scaled, amounts) in enumerate(sheet.notes.recall(Axes, "tiles", []))
        if len(scaled) == len(areas) and np.allclose(areas, scaled, rtol=0.5)
    ]
    return min(fitting)[2] if fitting else None


def _is_treemap(sheet: Sheet, blocks: list[Block]) -> bool:
    if len(blocks) < 2 or sheet.polar:
        return False
    bounds = np.array([block.bounds for block in blocks])
    sizes = bounds[:, 2:] - bounds[:, :2]
    filled = sizes.prod(axis=1).sum() / (bounds[:, 2:].max(0) - bounds[:, :2].min(0)).prod()
    if _amounts(sheet, sizes.prod(axis=1)) is not None:
        return bool(filled > 0.7)
    uneven = all(np.ptp(side) > 1e-6 * side.max() for side in sizes.T)
    unruled = not sheet.ax.axison or not (len(sheet.ax.get_xticks()) or len(sheet.ax.get_yticks()))
    return bool(uneven and filled > 0.9 and unruled)


def _add_tiles(sheet: Sheet, blocks: list[Block]) -> None:
    areas = np.array([abs(block.width * block.height) for block in blocks])
    amounts = _amounts(sheet, areas)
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
    _, _, base, length = np.hstack([_measures(batch) for batch in batches])
    centred = np.ptp(base + length / 2) <= 1e-3 * np.abs(length).max()
    return bool(len(base) > 1 and centred and np.ptp(base) > 0)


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


def read_bars(sheet: Sheet) -> None:
    batches = find_rectangles(sheet)
    blocks = [block for batch in batches for block in batch.blocks]
    if _is_treemap(sheet, blocks):
        _add_tiles(sheet, blocks)
        return
    for batch in batches:
        batch.horizontal = _direction(batch)
    bars = [batch for batch in batches if batch.horizontal is not None]
    kind = Kind.FUNNEL if bars and _is_funnel(bars) else Kind.BAR
    for batch in bars:
        _add_bars(sheet, batch, kind, bars)
