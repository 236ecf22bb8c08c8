"""How an artist looks."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.colors import Colormap, to_rgba
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Patch
from matplotlib.path import Path

from visaudit.chart.color import hex_color
from visaudit.readers.picture.cover import FAINTEST

_MARKERS = {
    "o": "circle", ".": "circle", "s": "square", "D": "diamond", "d": "diamond",
    "^": "triangle-up", "v": "triangle-down", "<": "triangle-left", ">": "triangle-right",
    "x": "x", "X": "x", "+": "cross", "P": "cross", "*": "star", "p": "pentagon",
    "h": "hexagon", "H": "hexagon", "|": "line-ns", "_": "line-ew",
}  # fmt: skip


class Paint(NamedTuple):
    color: str
    opacity: float


def paint(color: Any, alpha: float | None = None) -> Paint:
    rgba = to_rgba(color, alpha)
    return Paint(hex_color(rgba), float(rgba[3]))


def _face_or_edge(face: Paint, edge: Paint) -> Paint:
    """A hollow or white shape goes by the colour of its edge."""
    hollow = face.opacity < FAINTEST or face.color == "#ffffff"
    return edge if hollow and edge.opacity >= FAINTEST else face


def patch_paint(patch: Patch) -> Paint:
    edge = paint(patch.get_edgecolor() if patch.get_linewidth() else "none")
    return _face_or_edge(paint(patch.get_facecolor() if patch.get_fill() else "none"), edge)


def collection_paints(collection: Collection, count: int) -> list[Paint]:
    collection.update_scalarmappable()
    faces, edges = (
        np.asarray(colors if len(colors) else [(0.0, 0.0, 0.0, 0.0)])
        for colors in (collection.get_facecolor(), collection.get_edgecolor())
    )
    rows = np.arange(count if max(len(faces), len(edges)) > 1 else 1)
    pairs = np.hstack([faces[rows % len(faces)], edges[rows % len(edges)]])
    distinct, index = np.unique(pairs, axis=0, return_inverse=True)
    paints = [_face_or_edge(paint(pair[:4]), paint(pair[4:])) for pair in distinct]
    return [paints[i] for i in np.resize(index, count)]


def line_paint(line: Line2D) -> Paint:
    return paint(line.get_color(), line.get_alpha())


def marker_paint(line: Line2D) -> Paint:
    edge = paint(line.get_markeredgecolor(), line.get_alpha())
    if not line._marker.is_filled():  # type: ignore[attr-defined]
        return edge
    return _face_or_edge(paint(line.get_markerfacecolor(), line.get_alpha()), edge)


def color_scale(colormap: Colormap) -> list[str]:
    return [hex_color(colormap(share)) for share in (0.0, 0.5, 1.0)]


def is_stroked(line: Line2D) -> bool:
    return line.get_linestyle() not in ("None", "", " ") and line.get_linewidth() > 0


def _outline(path: Path) -> bytes:
    vertices = np.asarray(path.vertices)
    return bytes((np.round(vertices / (np.abs(vertices).max() or 1), 2) + 0.0).tobytes())


def _marker_path(marker: Any) -> Path:
    style = MarkerStyle(marker)
    return style.get_path().transformed(style.get_transform())


@cache
def _marker_names() -> dict[bytes, str]:
    return {_outline(_marker_path(marker)): name for marker, name in _MARKERS.items()}


def path_marker(path: Path) -> str:
    return _marker_names().get(_outline(path), "other") if len(path) else ""


def line_marker(line: Line2D) -> str:
    marker = line.get_marker()
    if not line.get_markersize():
        return ""
    if isinstance(marker, str):
        return "" if marker.strip().lower() in ("", "none") else _MARKERS.get(marker, "other")
    return path_marker(_marker_path(marker))


def dash(artist: Line2D | Collection) -> str:
    if isinstance(artist, Line2D):
        pattern = artist._unscaled_dash_pattern[1]  # type: ignore[attr-defined]
    else:
        pattern = artist._us_linestyles[0][1]  # type: ignore[attr-defined]
    if not pattern:
        return ""
    return "dashdot" if len(pattern) > 2 else "dotted" if pattern[0] < 2 else "dashed"


def hatch(artist: Patch | Collection) -> str:
    return "".join(sorted(set(artist.get_hatch() or "")))


def code_name(artist: Any) -> str:
    label = str(artist.get_label() or "")
    return "" if label.startswith("_") else label


def is_visible(artist: Artist) -> bool:
    alpha = artist.get_alpha()
    return artist.get_visible() and (alpha is None or bool(np.max(alpha) >= FAINTEST))
