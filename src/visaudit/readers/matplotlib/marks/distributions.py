"""Boxes and violins."""

from typing import Any

import numpy as np
from matplotlib import cbook
from matplotlib.artist import Artist
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.hooks import Call
from visaudit.readers.matplotlib.sheet import Sheet, floats
from visaudit.readers.statistics import violin_summary


def _is_horizontal(call: Call) -> bool:
    vertical = call.kwargs.get("vert")
    return call.kwargs.get("orientation") == "horizontal" if vertical is None else not vertical


def _box_samples(sheet: Sheet, stats: dict[str, Any]) -> list[float]:
    key = stats["q1"], stats["med"], stats["q3"]
    for quartiles, samples in reversed(sheet.notes.recall(cbook, "boxes", [])):
        if np.allclose(quartiles, key) and min(samples) <= stats["whislo"]:
            return sorted(floats(samples))
    return []


def read_boxes(sheet: Sheet) -> None:
    for call in sheet.calls("bxp"):
        shown = {id(artist) for artist in sheet.take(call.artists)}
        parts, horizontal = call.result, _is_horizontal(call)
        for index, stats in enumerate(call.argument(0, "bxpstats")):
            median: Line2D = parts["medians"][index]
            body = parts["boxes"][index] if parts["boxes"] else median
            if id(body) not in shown:
                continue
            fliers = parts["fliers"][index] if parts["fliers"] else None
            fliers_shown = fliers is not None and id(fliers) in shown and style.line_marker(fliers)
            ends = {"low": "whislo", "q1": "q1", "q3": "q3", "high": "whishi"}
            sheet.add(
                body,
                Kind.BOX,
                [np.mean(np.asarray(median.get_xydata())[:, int(horizontal)])],
                [stats["med"]],
                [style.patch_paint(body) if isinstance(body, Patch) else style.line_paint(body)],
                horizontal=horizontal,
                extras={name: [float(stats[key])] for name, key in ends.items()},
                outliers=sorted(floats(stats["fliers"])) if fliers_shown else [],
                details=["mean"] * any(id(m) in shown for m in parts["means"][index : index + 1]),
                samples=_box_samples(sheet, stats),
                accents={"median": style.line_paint(median).color},
            )


def _add_violin(sheet: Sheet, body: PolyCollection, samples: Any, horizontal: bool) -> None:
    across: Any = (
        np.asarray(body.get_paths()[0].vertices)[:, int(horizontal)] if body.get_paths() else []
    )
    numbers = sorted(filter(np.isfinite, floats(samples)))
    if len(across) and numbers:
        median, extras = violin_summary(numbers)
        sheet.add(
            body,
            Kind.VIOLIN,
            [(min(across) + max(across)) / 2],
            [median],
            style.collection_paints(body, 1),
            horizontal=horizontal,
            extras=extras,
            samples=numbers,
        )


def read_violins(sheet: Sheet) -> None:
    for call in sheet.calls("violinplot"):
        shown = sheet.take(call.artists)
        groups = cbook._reshape_2D(call.argument(0, "dataset"), "dataset")  # type: ignore[attr-defined]
        for body, samples in zip(call.result["bodies"], groups, strict=False):
            if body in shown:
                _add_violin(sheet, body, samples, _is_horizontal(call))
    for artist in sheet.left(Artist):
        if violin := sheet.notes.recall(artist, "violin"):
            sheet.take([artist])
            if isinstance(artist, PolyCollection):
                horizontal = "y" in violin["sub_vars"]
                scale = (sheet.ax.xaxis if horizontal else sheet.ax.yaxis).get_transform()
                # seaborn keeps observations on the axis's scale.
                samples = scale.inverted().transform(np.asarray(violin["observations"], float))
                _add_violin(sheet, artist, samples, horizontal)
