"""Histograms, whether drawn as bars or as an outline."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import StepPatch
from numpy.typing import ArrayLike

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.marks.areas import edges_of
from visaudit.readers.matplotlib.sheet import Sheet, floats

SEABORN = "plot_univariate_histogram"


def add_bins(
    sheet: Sheet,
    artist: Artist,
    edges: tuple[ArrayLike, ArrayLike],
    counts: ArrayLike,
    paints: Sequence[style.Paint],
    **fields: Any,
) -> None:
    left, right = (np.asarray(side, float) for side in edges)
    filled = np.where(np.asarray(counts) == 0, np.nan, counts)
    extras = {"left": floats(left), "right": floats(right)}
    sheet.add(artist, Kind.HISTOGRAM, (left + right) / 2, filled, paints, extras=extras, **fields)


def _read_hist_calls(sheet: Sheet) -> None:
    for call in sheet.calls("hist"):
        heights, edges, groups = call.result
        if np.ndim(heights) == 1:
            heights, groups = [heights], [groups]
        stacked = call.kwargs.get("stacked") or call.kwargs.get("histtype") == "barstacked"
        base = np.zeros(len(edges[1:]))
        for tops, patches in zip(heights, groups, strict=True):
            if shown := sheet.take(patches):
                add_bins(
                    sheet,
                    patches[0],
                    (edges[:-1], edges[1:]),
                    tops - base,
                    [
                        style.patch_paint(p)
                        for p in (shown if len(shown) == len(tops) else shown[:1])
                    ],
                    base=floats(base),
                    horizontal=call.kwargs.get("orientation") == "horizontal",
                    hatch=style.hatch(shown[0]),
                )
            base = tops if stacked else base


def _read_seaborn_outlines(sheet: Sheet) -> None:
    for fill in sheet.left(PolyCollection):
        if SEABORN in sheet.notes.via(fill) and getattr(fill, "_step", None):
            at, base, tops, horizontal = edges_of(fill)
            sheet.take([fill])
            paints = style.collection_paints(fill, 1)
            fields = {"base": floats(base[:-1]), "horizontal": horizontal}
            add_bins(sheet, fill, (at[:-1], at[1:]), (tops - base)[:-1], paints, **fields)
    for line in sheet.left(Line2D):
        if SEABORN in sheet.notes.via(line) and line.get_drawstyle() == "steps-post":
            at, counts = np.asarray(line.get_xydata()).T
            sheet.take([line])
            add_bins(sheet, line, (at[:-1], at[1:]), counts[:-1], [style.line_paint(line)])


def _read_filled_stairs(sheet: Sheet) -> None:
    for stairs in sheet.take([patch for patch in sheet.left(StepPatch) if patch.get_fill()]):
        tops, edges, baseline = stairs.get_data()
        base = np.zeros(len(tops)) + (0 if baseline is None else baseline)
        fields = {"base": floats(base), "horizontal": stairs.orientation == "horizontal"}
        paints = [style.patch_paint(stairs)]
        add_bins(sheet, stairs, (edges[:-1], edges[1:]), tops - base, paints, **fields)


def read_histograms(sheet: Sheet) -> None:
    _read_filled_stairs(sheet)
    _read_hist_calls(sheet)
    _read_seaborn_outlines(sheet)
