"""What each geom draws, and how it looks."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle

from visaudit.readers.grammar import Glyph
from visaudit.readers.matplotlib import style
from visaudit.readers.picture.cover import FAINTEST

_FAMILIES = {
    "geom_point": "point", "geom_dotplot": "point", "geom_pointrange": "pointrange",
    "geom_step": "step", "geom_path": "line", "geom_smooth": "smooth", "geom_ribbon": "area",
    "geom_bar": "bar", "geom_tile": "tile", "geom_raster": "tile", "geom_rect": "block",
    "geom_boxplot": "box", "geom_violin": "violin", "geom_crossbar": "crossbar",
    "geom_errorbar": "error", "geom_errorbarh": "error", "geom_linerange": "rule",
    "geom_segment": "rule", "geom_hline": "rule", "geom_vline": "rule", "geom_abline": "slope",
    "geom_polygon": "polygon", "geom_text": "text",
    **dict.fromkeys(("geom_blank", "_geom_stripes", "_geom_logticks"), "decoration"),
    "geom_rug": "rug",
}  # fmt: skip
_FILLED = ("area", "bar", "tile", "block", "box", "violin", "crossbar", "polygon")
_STROKED = ("line", "step", "smooth", "rule", "slope", "error")


def family(geom: Any) -> str:
    names = (kind.__name__ for kind in type(geom).__mro__)
    return next((_FAMILIES[name] for name in names if name in _FAMILIES), "")


@lru_cache(maxsize=4096)
def paint(color: Any, alpha: float = 1.0) -> style.Paint:
    """A colour's own opacity overrides `alpha`."""
    if color is None or color != color or color == "":
        return style.Paint("", 0.0)
    found = style.paint(color)
    return found if found.opacity < 1 else style.Paint(found.color, float(alpha))


@lru_cache(maxsize=256)
def _line(linetype: Any, shape: Any) -> tuple[str, str, bool]:
    line = Line2D([], [], linestyle=linetype, marker=shape)
    return style.dash(line), style.line_marker(line), MarkerStyle(shape).is_filled()


def looks(geom: Any, rows: Any) -> list[Glyph]:
    """A glyph for each row, with its style and no place yet."""

    def column(name: str, default: Any = None) -> list[Any]:
        values = rows[name].tolist() if name in rows else [default] * len(rows)
        return [
            default if v is None or v != v else tuple(v) if isinstance(v, list | np.ndarray) else v
            for v in values
        ]

    kind, found = family(geom), []
    names = column("color"), column("fill"), column("alpha", 1.0)
    strokes = column("linetype", "solid"), column("shape", "none"), column("size", 1.0)
    for edge, face, alpha, linetype, shape, size in zip(*names, *strokes, strict=True):
        dash, marker, filled = _line(linetype, shape)
        color, opacity = paint(edge, 1.0 if kind in _FILLED else alpha)
        if kind in _FILLED or (kind.startswith("point") and filled):
            inside = paint(face, alpha)
            hollow = inside.opacity < FAINTEST or inside.color == "#ffffff"
            color, opacity = (color, opacity) if hollow and opacity >= FAINTEST else inside
        glyph = Glyph(color=color, opacity=opacity, dash=dash if kind in _STROKED else "")
        if kind.startswith("point"):
            glyph.marker, glyph.size = marker or "circle", float(size) ** 2
        found.append(glyph)
    return found
