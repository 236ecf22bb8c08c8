"""What is left: shaded spans, funnels made of polygons, and plain shapes."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet, floats

Outline = tuple[Artist, np.ndarray, style.Paint]


def _outlines(sheet: Sheet) -> list[Outline]:
    found: list[Outline] = []
    for patch in sheet.take(sheet.left(Patch)):
        if isinstance(patch, FancyArrowPatch) and patch._posA_posB:  # type: ignore[attr-defined]
            points = np.array([patch._convert_xy_units(p) for p in patch._posA_posB])  # type: ignore[attr-defined]
        else:
            points = patch.get_patch_transform().transform(patch.get_path().vertices)
        found.append((patch, np.asarray(points, float), style.patch_paint(patch)))
    for line in sheet.take(sheet.left(Line2D)):
        found.append((line, np.asarray(line.get_xydata()), style.line_paint(line)))
    for shapes in sheet.take(sheet.left(Collection)):
        paths = shapes.get_paths()
        paints = style.collection_paints(shapes, len(paths))
        found += [(shapes, np.asarray(p.vertices), c) for p, c in zip(paths, paints, strict=True)]
    return [outline for outline in found if len(outline[1])]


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
    for outline in _outlines(sheet):
        in_data = sheet.in_data(outline[0])
        if sum(in_data) == 1 and isinstance(outline[0], Patch):
            _add_span(sheet, outline, horizontal=in_data[0])
        else:
            shapes.append(outline)
    if _add_funnel(sheet, shapes):
        return
    role = "guide" if any(series.role == "data" for series in sheet.series()) else "data"
    for artist, points, paint in shapes:
        sheet.add(artist, Kind.SHAPE, points[:, 0], points[:, 1], [paint], role=role)
