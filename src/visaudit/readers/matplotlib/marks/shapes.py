"""What is left: shaded spans, funnels made of polygons, and plain shapes."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.lines import Line2D
from matplotlib.patches import ConnectionPatch, Patch

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet, floats
from visaudit.readers.picture.fits import demote_shapes

Outline = tuple[Artist, np.ndarray, style.Paint]


def outlines_of(artist: Any) -> list[Outline]:
    """The points of a patch, a line or each member of a collection."""
    if isinstance(artist, Collection):
        paths = [path.vertices for path in artist.get_paths()]
        paints = style.collection_paints(artist, len(paths))
    elif isinstance(artist, Line2D):
        paths, paints = [artist.get_xydata()], [style.line_paint(artist)]
    elif ends := getattr(artist, "_posA_posB", None):
        paths, paints = [list(map(artist._convert_xy_units, ends))], [style.patch_paint(artist)]
    elif isinstance(artist, ConnectionPatch):  # Its path is in pixels.
        ends = np.array([artist.xy1, artist.xy2])
        paths, paints = [ends] * (ends.dtype.kind in "fi"), [style.patch_paint(artist)]
    else:
        paths = [artist.get_patch_transform().transform(artist.get_path().vertices)]
        paints = [style.patch_paint(artist)]
    outlines = [(artist, np.asarray(p, float), c) for p, c in zip(paths, paints, strict=False)]
    return [outline for outline in outlines if len(outline[1])]


def _add_span(sheet: Sheet, outline: Outline, horizontal: bool) -> None:
    artist, points, paint = outline
    low, high = (f(points[:, int(not horizontal)]) for f in (np.min, np.max))
    across = sheet.ax.get_ylim() if horizontal else sheet.ax.get_xlim()
    fields = {"base": floats([low, low]), "horizontal": horizontal, "role": "guide"}
    sheet.add(artist, Kind.BAND, across, [high - low] * 2, [paint], **fields)


def _stage(points: np.ndarray) -> tuple[float, float, float] | None:
    """The level, centre and greater width of a trapezoid that is symmetric about an upright."""
    levels = np.unique(points[:, 1])
    if len(levels) != 2 or len(points) > 7:
        return None
    sides = [points[points[:, 1] == level, 0] for level in levels]
    centres = [(side.min() + side.max()) / 2 for side in sides]
    if not np.isclose(*centres):
        return None
    return float(levels.mean()), float(centres[0]), float(max(map(np.ptp, sides)))


def _add_funnel(sheet: Sheet, outlines: list[Outline]) -> bool:
    stages = [stage for _, points, _ in outlines if (stage := _stage(points))]
    if len(stages) < 3 or len(stages) < len(outlines) or sheet.series(Kind.FUNNEL):
        return False
    levels, centres, widths = np.array(stages).T
    if not np.allclose(centres, centres[0]) or not np.ptp(widths):
        return False
    paints = [paint for _, _, paint in outlines]
    base = floats(centres - widths / 2)
    sheet.add(outlines[0][0], Kind.FUNNEL, levels, widths, paints, base=base, horizontal=True)
    return True


def read_filled_funnel(sheet: Sheet) -> None:
    """A funnel with a `fill_betweenx` for each stage."""
    fills = [fill for fill in sheet.left(Collection) if hasattr(fill, "t_direction")]
    outlines: list[Outline] = [
        (fill, np.asarray(path.vertices), style.collection_paints(fill, 1)[0])
        for fill in fills
        if all(sheet.in_data(fill))
        for path in fill.get_paths()
    ]
    if not sheet.left(Line2D) and _add_funnel(sheet, outlines):
        sheet.take(fills)


def read_shapes(sheet: Sheet) -> None:
    shapes = []
    artists = sheet.take([*sheet.left(Patch), *sheet.left(Line2D), *sheet.left(Collection)])
    for outline in (outline for artist in artists for outline in outlines_of(artist)):
        in_data = sheet.in_data(outline[0])
        if sum(in_data) == 1 and isinstance(outline[0], Patch):
            _add_span(sheet, outline, horizontal=in_data[0])
        else:
            shapes.append(outline)
    if _add_funnel(sheet, shapes):
        return
    for artist, points, paint in shapes:
        sheet.add(artist, Kind.SHAPE, points[:, 0], points[:, 1], [paint])
    demote_shapes(sheet.series())
