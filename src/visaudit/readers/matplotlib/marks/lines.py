"""Lines, steps, and the guides that span a panel."""

from itertools import pairwise

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.lines import AxLine, Line2D
from matplotlib.patches import StepPatch

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.sheet import Sheet

_RISERS = {"steps": "pre", "steps-pre": "pre", "steps-mid": "mid", "steps-post": "post"}
_FITS = frozenset({"regplot", "residplot", "plot_univariate_histogram"})


def open_ring(points: np.ndarray) -> np.ndarray:
    """A radar's outline without the point that closes it."""
    turn = (points[-1, 0] - points[0, 0]) / (2 * np.pi) if len(points) > 2 else 0.5
    closed = np.isclose(turn, round(turn)) and np.isclose(points[-1, 1], points[0, 1])
    return points[:-1] if closed else points


def _add_guide(sheet: Sheet, line: Line2D, in_data: tuple[bool, bool]) -> None:
    points = np.asarray(line.get_xydata())
    limits = np.array([sheet.ax.get_xlim(), sheet.ax.get_ylim()])
    upright = in_data == (True, False)
    if isinstance(line, AxLine):
        ends = (line.get_transform() - sheet.ax.transData).transform([(0, 0), (1, 1)])
        at, values = np.asarray(ends).T
    else:
        at, values = limits[int(upright)], points[[0, -1], int(not upright)]
    paints = [style.line_paint(line)]
    sheet.add(
        line, Kind.LINE, at, values, paints, role="guide", horizontal=upright, dash=style.dash(line)
    )


def _add_line(sheet: Sheet, line: Line2D) -> None:
    points = np.asarray(line.get_xydata())
    if sheet.polar:
        points = open_ring(points)
    marker = style.line_marker(line)
    stroked = style.is_stroked(line) and np.isfinite(points).all(axis=1).sum() > 1
    if not stroked:
        if marker:
            sheet.add(
                line,
                Kind.SCATTER,
                points[:, 0],
                points[:, 1],
                [style.marker_paint(line)],
                marker=marker,
                extras={"size": [line.get_markersize() ** 2] * len(points)},
            )
        return
    name = style.code_name(line)
    for container in sheet.ax.containers:
        if container and container[0] is line:
            name = style.code_name(container)
    sheet.add(
        line,
        Kind.LINE if line.get_drawstyle() == "default" else Kind.STEP,
        points[:, 0],
        points[:, 1],
        [style.line_paint(line)],
        role="fit" if sheet.notes.via(line) & _FITS else "data",
        code_name=name,
        details=["open"] * (sheet.polar and len(points) == len(np.asarray(line.get_xydata()))),
        riser=_RISERS.get(line.get_drawstyle(), ""),
        marker=marker,
        width=float(line.get_linewidth()),
        dash=style.dash(line),
        accents={"marker": style.marker_paint(line).color} if marker else {},
    )


def _are_chained(paths: list[np.ndarray]) -> bool:
    """Whether they are the pieces of one line, as when its colour changes along its length."""
    return len(paths) > 2 and all(
        len(a) and len(b) and np.array_equal(a[-1], b[0]) for a, b in pairwise(paths)
    )


def _read_collections(sheet: Sheet) -> None:
    for lines in sheet.left(LineCollection):
        if all(sheet.in_data(lines)):
            sheet.take([lines])
            paths = [np.asarray(path) for path in lines.get_segments()]
            paints = style.collection_paints(lines, len(paths))
            if _are_chained(paths):
                x, y = np.vstack([paths[0][:1], *(path[1:] for path in paths)]).T
                each = [paint for path, paint in zip(paths, paints, strict=True) for _ in path[1:]]
                sheet.add(lines, Kind.LINE, x, y, paints[:1] + each, dash=style.dash(lines))
                continue
            for path, paint in zip(paths, paints, strict=True):
                if len(path):
                    x, y = np.asarray(path).T
                    sheet.add(lines, Kind.LINE, x, y, [paint], dash=style.dash(lines))


def _read_stairs(sheet: Sheet) -> None:
    for stairs in sheet.take(sheet.left(StepPatch)):
        levels, edges, _ = stairs.get_data()
        horizontal = stairs.orientation == "horizontal"
        paints = [style.patch_paint(stairs)]
        levels = np.append(levels, np.asarray(levels)[-1])
        sheet.add(stairs, Kind.STEP, edges, levels, paints, horizontal=horizontal, riser="post")


def read_lines(sheet: Sheet) -> None:
    for line in sheet.left(Line2D):
        in_data = sheet.in_data(line)
        if not len(np.asarray(line.get_xydata())):
            sheet.take([line])
        elif isinstance(line, AxLine) or (sum(in_data) == 1 and style.is_stroked(line)):
            sheet.take([line])
            _add_guide(sheet, line, in_data)
        elif all(in_data):
            sheet.take([line])
            _add_line(sheet, line)
    _read_collections(sheet)
    _read_stairs(sheet)
