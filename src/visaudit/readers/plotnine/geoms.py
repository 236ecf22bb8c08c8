"""Turn the rows of a built layer into layers of glyphs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec.structs import replace

from visaudit.chart import Origin
from visaudit.readers.grammar import Layer, Shape
from visaudit.readers.plotnine import style
from visaudit.readers.plotnine.scales import numbers


class Rows:
    """One layer's rows in one panel. x and y are its aesthetics, which a flip hasn't swapped."""

    def __init__(self, layer: Any, table: Any, views: dict[str, Any], origin: Origin) -> None:
        self.geom, self.table, self.views, self.origin = layer.geom, table, views, origin
        self.stat = type(layer.stat).__name__
        self.looks = style.looks(layer.geom, table)
        self.color_scale: list[str] = []
        move = type(layer.position).__name__
        self._moved = "xy" if "jitter" in move else "x" if "dodge" in move else ""
        self._moved = "x" if self.stat == "stat_sina" else self._moved

    def numbers(self, name: str, letter: str = "") -> list[float | None]:
        """An infinite coordinate is the panel's edge."""
        if name not in self.table:
            return [None] * len(self.table)
        view = self.views[letter or name[0]]
        if name[0] in self._moved and f"home_{name}" in self.table:
            name = f"home_{name}"
        given = self.table[name].to_numpy(float)
        given = np.where(np.isinf(given), np.clip(given, *sorted(view.range)), given)
        return list(numbers(view.scale, given).tolist())

    def layer(self, shape: Shape, **columns: str) -> Layer:
        """`columns` names the column behind each of a glyph's coordinates."""
        values = zip(*(self.numbers(name, key[0]) for key, name in columns.items()), strict=True)
        paths = self.table["group"].tolist()
        glyphs = [
            replace(look, path=path, **dict(zip(columns, row, strict=True)))
            for look, path, row in zip(self.looks, paths, values, strict=True)
        ]
        return Layer(
            shape, glyphs, self.origin, color_scale=self.color_scale, dodged=bool(self._moved)
        )

    def samples(self, row: int, column: str = "samples") -> list[float]:
        given = self.table[column].iloc[row] if column in self.table else []
        return list(numbers(self.views["y"].scale, list(given)).tolist())


def _stand(layer: Layer, rows: Rows) -> Layer:
    """Stacking orders each mark's ends. One below the baseline starts at its upper end."""
    for glyph, low, high in zip(layer.glyphs, rows.table["ymin"], rows.table["ymax"], strict=True):
        if low in (0, -np.inf) or high == 0:  # Zero is off a log scale.
            glyph.y0, glyph.y = 0.0, glyph.y if low in (0, -np.inf) else glyph.y0
        elif high < 0 and layer.shape != "area":
            glyph.y0, glyph.y = glyph.y, glyph.y0
    return layer


def _bars(rows: Rows) -> list[Layer]:
    if rows.stat != "stat_bin":
        return [_stand(rows.layer("bar", x="x", y0="ymin", y="ymax"), rows)]
    return [_stand(rows.layer("bin", x0="xmin", x="xmax", y0="ymin", y="ymax"), rows)]


def _blocks(rows: Rows) -> list[Layer]:
    return [rows.layer("block", x0="xmin", x="xmax", y0="ymin", y="ymax")]


def _tiles(rows: Rows) -> list[Layer]:
    sides = (np.diff(rows.table[[f"{c}min", f"{c}max"]].to_numpy(float)) for c in "xy")
    sized = not all(np.allclose(side, side[0]) for side in sides)
    return _blocks(rows) if sized else [rows.layer("cell", x="x", y="y")]


def _areas(rows: Rows) -> list[Layer]:
    rows.looks = [rows.looks[i] for i in np.argsort(rows.table["x"].to_numpy(), kind="stable")]
    rows.table = rows.table.sort_values("x", kind="stable")
    layer = _stand(rows.layer("area", x="x", y0="ymin", y="ymax"), rows)
    if rows.stat == "stat_density" and rows.table["fill"].isna().all():
        layer.shape, layer.glyphs = "line", [replace(glyph, y0=None) for glyph in layer.glyphs]
    return [layer]


def _smooths(rows: Rows) -> list[Layer]:
    layers = [rows.layer("line", x="x", y="y")]
    if "ymin" in rows.table and rows.table["ymin"].notna().any():
        layers.append(band := rows.layer("area", x="x", y0="ymin", y="ymax"))
        for glyph, fill in zip(band.glyphs, rows.table["fill"], strict=True):
            glyph.color = style.paint(fill).color
    for glyph in layers[0].glyphs:
        glyph.opacity = 1.0  # `alpha` is the band's.
    return [replace(layer, role="fit") for layer in layers]


def _rules(rows: Rows, shape: Shape = "rule") -> list[Layer]:
    for columns in (
        {"y": "yintercept"},
        {"x": "xintercept"},
        {"x0": "x", "y0": "y", "x": "xend", "y": "yend"},
        {"y": "y", "x0": "xmin", "x": "xmax"} if "errorbarh" in type(rows.geom).__name__ else {},
        {"x": "x", "y0": "ymin", "y": "ymax"},
    ):
        if columns and set(columns.values()) <= set(rows.table):
            layer = rows.layer(shape, **columns)
            # A constant is drawn once for each row of the plot's table.
            once = {(g.x, g.y, g.x0, g.y0, g.color): g for g in layer.glyphs}
            return [replace(layer, glyphs=list(once.values()))]
    return []


def _slopes(rows: Rows) -> list[Layer]:
    left, right = rows.views["x"].range
    slope, intercept = rows.table["slope"], rows.table["intercept"]
    ends = {"y": intercept + slope * left, "yend": intercept + slope * right}
    rows.table = rows.table.assign(x=left, xend=right, **ends)
    return _rules(rows)


def _rugs(rows: Rows) -> list[Layer]:
    layers = []
    for letter, other, sides in (("x", "y", "bt"), ("y", "x", "lr")):
        if letter in rows.table and set(sides) & set(rows.geom.params["sides"]):
            low, high = rows.views[other].range
            rows.table = rows.table.assign(foot=low, head=low + 0.03 * (high - low))
            ends = {letter: letter, f"{other}0": "foot", other: "head"}
            layers.append(replace(rows.layer("rule", **ends), role="guide"))
    return layers


def _boxes(rows: Rows) -> list[Layer]:
    layer = rows.layer("box", x="x", y="middle")
    columns = {"low": "ymin", "q1": "lower", "q3": "upper", "high": "ymax"}
    ends = {key: rows.numbers(name, "y") for key, name in columns.items()}
    settings = rows.geom.params
    hidden = settings["outlier_shape"] in ("", None) or not settings["outlier_alpha"]
    for row, box in enumerate(layer.glyphs):
        box.ends = {key: column[row] or 0.0 for key, column in ends.items()}
        box.samples, box.outliers = (
            rows.samples(row),
            [] if hidden else rows.samples(row, "outliers"),
        )
    return [layer]


def _violins(rows: Rows) -> list[Layer]:
    layer = rows.layer("violin", x="x")
    levels = set(np.ravel(rows.geom.params["draw_quantiles"]).tolist())
    layer.details = ["median"] * (0.5 in levels) + ["quartiles"] * bool(levels - {0.5, None})
    firsts = {glyph.path: row for row, glyph in enumerate(layer.glyphs)}
    layer.glyphs = [replace(layer.glyphs[i], samples=rows.samples(i)) for i in firsts.values()]
    return [layer]


def _steps(rows: Rows) -> list[Layer]:
    riser = {"hv": "post", "vh": "pre"}.get(rows.geom.params["direction"], "mid")
    return [replace(rows.layer("step", x="x", y="y"), riser=riser)]


def _middles(rows: Rows) -> list[Layer]:
    layer = rows.layer("point", x="x", y="y")
    return [replace(layer, glyphs=[replace(glyph, marker="line-ew") for glyph in layer.glyphs])]


def _texts(rows: Rows) -> list[Layer]:
    layer, pattern = rows.layer("text", x="x", y="y"), rows.geom.params["format_string"]
    for glyph, label in zip(layer.glyphs, rows.table["label"], strict=True):
        glyph.text = "" if label is None else pattern.format(label) if pattern else str(label)
    once = {(glyph.x, glyph.y, glyph.text): glyph for glyph in layer.glyphs}
    return [replace(layer, glyphs=list(once.values()))]


def _plain(shape: Shape) -> Callable[[Rows], list[Layer]]:
    return lambda rows: [rows.layer(shape, x="x", y="y")]


READERS: dict[str, Callable[[Rows], list[Layer]]] = {
    "point": _plain("point"),
    "line": _plain("line"),
    "step": _steps,
    "polygon": _plain("polygon"),
    "pointrange": lambda rows: _plain("point")(rows) + _rules(rows, "error"),
    "error": lambda rows: _rules(rows, "error"),
    "crossbar": lambda rows: [rows.layer("bar", x="x", y0="ymin", y="ymax"), *_middles(rows)],
    "decoration": lambda rows: [],
    "rule": _rules,
    "slope": _slopes,
    "rug": _rugs,
    "smooth": _smooths,
    "area": _areas,
    "bar": _bars,
    "tile": _tiles,
    "block": _blocks,
    "box": _boxes,
    "violin": _violins,
    "text": _texts,
}
