"""Read the marks of one frame of a scene into a panel."""

from collections.abc import Iterator

from visaudit.chart import Kind, Panel
from visaudit.readers.grammar import Layer, Ruler, read_panel
from visaudit.readers.origins import origin_of
from visaudit.readers.picture import Label
from visaudit.readers.vegalite.arcs import read_arcs
from visaudit.readers.vegalite.boxes import read_boxes
from visaudit.readers.vegalite.engine import Json
from visaudit.readers.vegalite.marks import Drawn

_PARTS_OF_BOXES = ("boxplot-rule", "boxplot-outliers")
_PROJECTED = ("geopoint", "geojson", "geoshape")


def marks_in(group: Json) -> Iterator[Json]:
    """A frame's own marks. Lines and areas come in a group for each path."""
    for mark in group.get("items", []):
        if mark.get("name", "").endswith("pathgroup"):
            for path in mark["items"]:
                yield from marks_in(path)
        elif mark.get("role") == "mark":
            yield mark


def _pin_texts(layer: Layer, drawn: Drawn, frame: Json, rulers: dict[str, Ruler]) -> None:
    """Place the texts that are given in pixels."""
    width, height = (frame.get(side) or 1 for side in ("width", "height"))
    for glyph, item in zip(layer.glyphs, drawn.paths[0], strict=True):
        shares = (item.get("x") or 0) / width, 1 - (item.get("y") or 0) / height
        if glyph.x is None and glyph.y is None:
            glyph.fraction = shares
        for letter, share in zip("xy", shares, strict=True):
            axis = rulers[letter].axis if letter in rulers else None
            if getattr(glyph, letter) is None and axis and axis.limits:
                start, end = axis.limits[:: -1 if axis.reversed else 1]
                setattr(glyph, letter, start + share * (end - start))


def _rulers(marks: list[Drawn]) -> tuple[dict[str, Ruler], dict[int, str]]:
    """Each axis by its key, and each scale's key. Scales that draw an axis come first."""
    rulers: dict[str, Ruler] = {}
    keys: dict[int, str] = {}
    for letter in "xy":
        used = [(scale, drawn) for drawn in marks if (scale := drawn.scale(letter, f"{letter}2"))]
        for scale, drawn in used:
            if id(scale) not in keys:
                twins = sum(key.startswith(letter) for key in rulers)
                key = keys[id(scale)] = f"{letter}{twins + 1}" if twins else letter
                rulers[key] = scale.ruler(letter, drawn.origin)
    return rulers, keys


def read_frame(frame: Json, marks: list[Drawn], unread: list[str]) -> tuple[Panel, list[Label]]:
    marks = [drawn for drawn in marks if any(drawn.paths)]
    if arcs := [drawn for drawn in marks if drawn.type == "arc"]:
        unread += [f"{d.type} mark among arcs" for d in marks if d.type not in ("arc", "text")]
        return read_arcs(arcs, [drawn for drawn in marks if drawn.type == "text"])
    rulers, keys = _rulers(marks)
    layers = []
    for drawn in marks:
        x, y = (keys.get(id(drawn.scale(letter, f"{letter}2")), letter) for letter in "xy")
        if drawn.type == "shape" or any(s["type"] in _PROJECTED for s in drawn.mark.transforms):
            unread.append("map")
        elif drawn.has_style("boxplot-box"):
            parts = [d for d in marks if d.has_style(*_PARTS_OF_BOXES) and d.origin == drawn.origin]
            layers.append(read_boxes(drawn, parts, (x, y)))
        elif drawn.has_style(*_PARTS_OF_BOXES):
            continue
        elif layer := drawn.layer((x, y)):
            layers.append(layer)
            if layer.shape == "text":
                _pin_texts(layer, drawn, frame, rulers)
            if layer.glyphs and not any(glyph.is_placed for glyph in layer.glyphs):
                unread.append(f"{drawn.type} mark")
        else:
            unread.append(f"{drawn.type} mark")
    panel, labels = read_panel(layers, rulers, origin_of)
    if violins := [series for series in panel.series if series.kind is Kind.VIOLIN]:
        # The axis across a violin measures only its density.
        panel.axes.pop(violins[0].position_axis, None)
        for violin in violins:
            violin.at = [violin.code_name]
    return panel, labels
