"""Position scales, legends and colour bars."""

from typing import Any

import numpy as np

from visaudit.chart import Axis, Legend, LegendEntry, Origin, Text
from visaudit.readers.grammar import Ruler
from visaudit.readers.grammar.layers import tidy
from visaudit.readers.origins import origin_of, read_text
from visaudit.readers.picture.cover import FAINTEST
from visaudit.readers.plotnine import style
from visaudit.readers.plotnine.hooks import limits_key

_KEYED = {"color", "fill", "shape", "linetype"}


def _kind(scale: Any) -> str:
    if not hasattr(scale, "_trans"):
        return "category"
    name = type(scale._trans).__name__.removesuffix("_trans")
    plain = {"identity": "linear", "reverse": "linear", "datetime": "date"}
    return "log" if name.startswith("log") and name != "log1p" else plain.get(name, name)


def numbers(scale: Any, coordinates: Any) -> np.ndarray:
    """plotnine keeps coordinates on their scale, and counts categories from 1."""
    given = np.asarray(coordinates, float)
    if not hasattr(scale, "_trans"):
        return np.asarray(given - 1)
    kind = type(scale._trans).__name__
    if kind == "identity_trans" or "time" in kind:
        return given
    finite = np.isfinite(given)
    found: np.ndarray = given.copy()
    found[finite] = [tidy(number) for number in scale.inverse(given[finite])]
    return found


def read_ruler(view: Any, letter: str, plot: Any, label: Text, side: str) -> Ruler:
    """`letter` is the scale's aesthetic, and `side` the axis that it is drawn along."""
    scale, coord = view.scale, plot.coordinates
    kind = _kind(scale)
    bend = getattr(coord, f"trans_{letter}", None)
    ends, breaks = (
        bend.inverse(np.array(p, float)) if bend else p for p in (view.range, view.breaks)
    )
    start, end = numbers(scale, ends).tolist()
    ticks = dict(zip(numbers(scale, breaks).tolist(), map(str, view.labels), strict=False))
    axis = Axis(label, kind, (min(start, end), max(start, end)), reversed=start > end)
    axis.labelled = bool(ticks) and not plot.theme.T.is_blank(f"axis_text_{side}")
    if bend and "log" in type(bend).__name__:
        axis.scale = "log"
    if kind == "category":
        axis.categories = [ticks.get(i, str(name)) for i, name in enumerate(scale.final_limits)]
    for limits in (None if kind == "category" else scale.limits, getattr(coord.limits, letter)):
        if limits is not None:
            axis.fixed, axis.limits_origin = True, origin_of(limits_key(letter, limits))
    return Ruler(axis, ticks if axis.labelled else {})


def color_scale(scale: Any) -> list[str]:
    low, high = scale.final_limits
    shades = scale.map(np.array([low, (low + high) / 2, high]))
    return [style.paint(shade)[0] for shade in shades]


def read_color_bar(guide: Any, scale: Any, origin: Origin) -> Axis:
    low, high = sorted(numbers(scale, scale.final_limits).tolist())
    kind = "log" if _kind(scale) == "log" else "linear"
    return Axis(read_text(guide.title, origin), kind, (low, high))


def read_legend(guide: Any, panel: int | None, origin: Origin) -> Legend | None:
    """A key to sizes or opacities is left out: like ticks, its entries follow from the values."""
    if not _KEYED & set(guide.key):
        return None
    entries = []
    for index, label in enumerate(guide.key["label"]):
        entry = LegendEntry(str(label), swatch="none")
        for part in guide._layer_parameters:
            if index not in part.data.index or style.family(part.geom) == "text":
                continue
            look = style.looks(part.geom, part.data.loc[[index]])[0]
            if entry.swatch == "none" and look.opacity >= FAINTEST:
                entry.swatch, entry.color, entry.opacity = "patch", look.color, look.opacity
            entry.marker, entry.dash = entry.marker or look.marker, entry.dash or look.dash
        entries += [entry] if entry.text.strip() else []
    return Legend(entries, str(guide.title or ""), panel, origin) if entries else None
