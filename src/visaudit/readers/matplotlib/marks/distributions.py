"""Boxes and violins."""

from typing import Any

import numpy as np
from matplotlib import cbook
from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from visaudit.chart import Kind
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.hooks import Call
from visaudit.readers.matplotlib.sheet import Sheet, floats
from visaudit.readers.statistics import violin_summary

_PARTS = {"cmedians": "median", "cmeans": "mean", "cbars": "whiskers"}
_INNER = {
    "box": ("whiskers", "quartiles", "median"),
    "qua": ("quartiles", "median", "quartiles"),
    "poi": ("points",),
    "sti": ("points",),
}
"""What seaborn draws inside a violin, in order, by the first letters of `inner`."""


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


def _add_violin(sheet: Sheet, body: Any, samples: Any, horizontal: bool, **fields: Any) -> None:
    paths = [body.get_path()] if isinstance(body, Line2D) else body.get_paths()
    across: Any = np.asarray(paths[0].vertices)[:, int(horizontal)] if paths else []
    numbers = sorted(filter(np.isfinite, floats(samples)))
    if len(across) and numbers:
        median, extras = violin_summary(numbers)
        fields |= {"horizontal": horizontal, "extras": extras, "samples": numbers}
        centre = (min(across) + max(across)) / 2
        sheet.add(body, Kind.VIOLIN, [centre], [median], [_paint(body)], **fields)


def _paint(artist: Any, index: int = 0) -> style.Paint:
    if isinstance(artist, Line2D):
        return (
            style.line_paint(artist) if len(artist.get_path()) > 1 else style.marker_paint(artist)
        )
    return style.collection_paints(artist, index + 1)[index]


def _read_violin_calls(sheet: Sheet) -> None:
    for call in sheet.calls("violinplot"):
        shown, parts = sheet.take(call.artists), call.result
        details = {detail for key, detail in _PARTS.items() if parts.get(key) in shown}
        if parts.get("cquantiles") in shown:
            levels = set(np.hstack(call.kwargs.get("quantiles", [0])))
            details |= {"median" if level == 0.5 else "quartiles" for level in levels}
        groups = cbook._reshape_2D(call.argument(0, "dataset"), "dataset")  # type: ignore[attr-defined]
        for index, (body, samples) in enumerate(zip(parts["bodies"], groups, strict=False)):
            fields: dict[str, Any] = {"details": sorted(details)}
            if parts.get("cmedians") in shown:
                fields["accents"] = {"median": _paint(parts["cmedians"], index).color}
            if body in shown:
                _add_violin(sheet, body, samples, _is_horizontal(call), **fields)


def _read_seaborn_violins(sheet: Sheet) -> None:
    drawn: dict[int, list[Artist]] = {}
    for artist in sheet.ax._children:  # type: ignore[attr-defined]
        if (noted := sheet.notes.recall(artist, "violin")) and noted[0]:
            drawn.setdefault(id(noted[0]), []).append(artist)
    # The body comes first. That of equal samples is a mere line.
    for body, *inside in drawn.values():
        violin, inner = sheet.notes.recall(body, "violin")
        marks = list(zip(inside, _INNER.get(str(inner)[:3], ()), strict=False))
        shown, horizontal = sheet.take([body, *inside]), "y" in violin["sub_vars"]
        if body in shown:
            scale = (sheet.ax.xaxis if horizontal else sheet.ax.yaxis).get_transform()
            # seaborn keeps observations on the axis's scale.
            samples = scale.inverted().transform(np.asarray(violin["observations"], float))
            details = sorted({detail for mark, detail in marks if mark in shown})
            accents = {key: _paint(mark).color for mark, key in marks if key == "median"}
            _add_violin(sheet, body, samples, horizontal, details=details, accents=accents)


def read_violins(sheet: Sheet) -> None:
    _read_violin_calls(sheet)
    _read_seaborn_violins(sheet)
