"""Find the rectangles that an Axes shows, however they were drawn."""

from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection, PatchCollection, PolyCollection
from matplotlib.container import BarContainer
from matplotlib.patches import FancyBboxPatch, Rectangle

from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet
from visaudit.readers.picture.cover import FAINTEST, OPAQUE


@dataclass
class Block:
    artist: Artist
    x: float
    y: float
    width: float
    height: float
    paint: style.Paint
    hatch: str

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        (left, right), (bottom, top) = (
            sorted((start, start + size))
            for start, size in ((self.x, self.width), (self.y, self.height))
        )
        return left, bottom, right, top

    def distance(self, x: float, y: float) -> float | None:
        left, bottom, right, top = self.bounds
        return 0.0 if left <= x <= right and bottom <= y <= top else None


@dataclass
class Batch:
    """The rectangles of one call. Loose ones don't say which way they point."""

    blocks: list[Block]
    horizontal: bool | None
    name: str


def _block(patch: Rectangle | FancyBboxPatch) -> Block:
    box = patch.get_bbox() if isinstance(patch, Rectangle) else None
    numbers = (patch.get_x(), patch.get_y(), patch.get_width(), patch.get_height())
    # Only a Rectangle's box turns dates and durations into coordinates.
    plain = all(isinstance(n, int | float | np.integer) for n in numbers)
    x, y, width, height = map(float, numbers if plain or box is None else box.bounds)
    return Block(patch, x, y, width, height, style.patch_paint(patch), style.hatch(patch))


def _collection_blocks(collection: Collection) -> list[Block]:
    paths = collection.get_paths()
    corners = [np.asarray(path.vertices) for path in paths]
    if not all(len(c) <= 5 and len(set(c[:4, 0])) == len(set(c[:4, 1])) == 2 for c in corners):
        return []
    paints = style.collection_paints(collection, len(paths))
    return [
        Block(
            collection, *c[:4].min(axis=0), *np.ptp(c[:4], axis=0), paint, style.hatch(collection)
        )  # type: ignore[call-arg]
        for c, paint in zip(corners, paints, strict=True)
    ]


def _uncover(sheet: Sheet, batches: list[Batch]) -> None:
    """Drop the rectangles that a later, opaque one hides."""
    blocks = [block for batch in batches for block in batch.blocks]
    if len(batches) < 2 or not blocks:
        return
    bounds = np.array([block.bounds for block in blocks])
    depth = np.array([sheet.depth(block.artist) for block in blocks])
    solid = np.array(
        [b.paint.opacity >= OPAQUE and getattr(b.artist, "fill", True) for b in blocks]
    )
    covers, cover_depth = bounds[solid], depth[solid]
    hidden = {
        id(block)
        for block, box, level in zip(blocks, bounds, depth, strict=True)
        if block.width and block.height
        if np.any(
            (cover_depth > level)
            & (covers[:, :2] <= box[:2]).all(axis=1)
            & (covers[:, 2:] >= box[2:]).all(axis=1)
        )
    }
    for batch in batches:
        batch.blocks = [block for block in batch.blocks if id(block) not in hidden]


def find_rectangles(sheet: Sheet) -> list[Batch]:
    """Bars are taken from the sheet. Loose rectangles stay, since they may be mere shapes."""
    batches = [
        Batch(list(map(_block, sheet.take(bars))), bars.orientation == "horizontal", name)
        for bars in sheet.ax.containers
        if isinstance(bars, BarContainer)
        for name in [style.code_name(bars)]
    ]
    patches: list[Rectangle | FancyBboxPatch] = [
        *sheet.left(Rectangle),
        *sheet.left(FancyBboxPatch),
    ]
    loose = [
        _block(patch)
        for patch in patches
        if all(sheet.in_data(patch)) and not getattr(patch, "angle", 0)
    ]
    batches.append(Batch(loose, None, ""))
    for collection in [*sheet.left(PolyCollection), *sheet.left(PatchCollection)]:
        if all(sheet.in_data(collection)) and not hasattr(collection, "t_direction"):
            horizontal = True if "broken_barh" in sheet.notes.via(collection) else None
            blocks = _collection_blocks(collection)
            batches.append(Batch(blocks, horizontal, style.code_name(collection)))
    for batch in batches:
        # seaborn adds empty rectangles to stand in its legend.
        sheet.take(b.artist for b in batch.blocks if not b.width and not b.height)
        batch.blocks = [
            block
            for block in batch.blocks
            if (block.width or block.height) and block.paint.opacity >= FAINTEST
            if np.isfinite([block.x, block.y, block.width, block.height]).all()
        ]
    batches = [batch for batch in batches if batch.blocks]
    _uncover(sheet, batches)
    return [batch for batch in batches if batch.blocks]
