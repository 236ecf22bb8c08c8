"""Read the layers that share a frame into one panel."""

from collections.abc import Callable

from msgspec.structs import replace

from visaudit.chart import Annotation, Axis, Kind, Origin, Panel, Series
from visaudit.chart.extent import view
from visaudit.readers.grammar.layers import Glyph, Layer
from visaudit.readers.grammar.marks import READERS
from visaudit.readers.grammar.overlays import combine
from visaudit.readers.grammar.radars import unroll_radar
from visaudit.readers.grammar.rectangles import find_funnel, settle_blocks
from visaudit.readers.grammar.ruler import Ruler
from visaudit.readers.picture import Label
from visaudit.readers.picture.cover import FAINTEST
from visaudit.readers.picture.fits import demote_shapes

Rulers = dict[str, Ruler]


def _as_markers(texts: Layer) -> Layer:
    """With no other marks, texts that the data places are the marks, as in a pictogram."""
    placed = [text for text in texts.glyphs if text.fraction is None and text.text.strip()]
    return replace(texts, shape="point", glyphs=[replace(text, marker="other") for text in placed])


def _prepare(layer: Layer, rulers: Rulers) -> None:
    if layer.shape == "block":
        settle_blocks(layer)
    elif layer.shape in ("point", "line", "step"):
        x, y = (key not in rulers or rulers[key].axis.scale == "category" for key in layer.axes)
        layer.horizontal = y and not x


def _positions(layers: list[Layer], key: str) -> list[float]:
    return [
        glyph.centre(key[0] == "y")
        for layer in layers
        if layer.shape not in ("text", "rule", "block") and layer.role == "data"
        if key == layer.axes[layer.horizontal] or (layer.shape == "cell" and key in layer.axes)
        for glyph in layer.glyphs
    ]


def _measure(layer: Layer, rulers: Rulers) -> None:
    """From the library's coordinates to the numbers that the ticks print."""
    for letter, key in zip("xy", layer.axes, strict=True):
        if key not in rulers:
            continue
        number = rulers[key].number
        for glyph in layer.glyphs:
            for name in (letter, f"{letter}0"):
                if (coordinate := getattr(glyph, name)) is not None:
                    setattr(glyph, name, number(coordinate))
            if layer.shape in ("box", "violin") and (letter == "x") == layer.horizontal:
                glyph.ends = {name: number(end) for name, end in glyph.ends.items()}
                glyph.outliers = list(map(number, glyph.outliers))
                glyph.samples = list(map(number, glyph.samples))


def _name_positions(panel: Panel, series: Series, rulers: Rulers) -> None:
    across = rulers.get(series.position_axis)
    if series.role == "guide" and not series.at:
        series.at = list(view(panel, series.position_axis) or (0.0, 1.0))
    elif series.role == "data" and series.kind is not Kind.SHAPE and not series.kind.is_part:
        series.at = [across.position(float(at)) if across else "" for at in series.at]
    if series.kind is Kind.HEATMAP:
        down = rulers.get(series.y_axis)
        row = down.position(series.base[0]) if down else ""
        series.name = row if isinstance(row, str) else f"{row:g}"
        series.named_by, series.base = "tick", []
    # A colour for each category makes no groups, nor does one that picks some bars out.
    picked_out = series.code_name.lower() in ("true", "false")
    if series.kind is Kind.BAR and (picked_out or set(series.at) == {series.code_name}):
        series.code_name = ""


def _label(layer: Layer, glyph: Glyph, tiles: list[tuple[Glyph, Series]], origin: Origin) -> Label:
    note = Annotation(glyph.text, fraction=glyph.fraction, color=glyph.color, origin=origin)
    label = Label(note, axes=layer.axes)
    if glyph.fraction is None:
        x, y = label.anchor = note.at = glyph.x or 0.0, glyph.y or 0.0
        for tile, series in tiles:
            (left, right), (low, high) = tile.across(False), tile.across(True)
            if left <= x <= right and low <= y <= high:
                label.part = series
    return label


def read_panel(
    layers: list[Layer], rulers: Rulers, origin_of: Callable[[str], Origin]
) -> tuple[Panel, list[Label]]:
    """`origin_of` tells where the script wrote a text, if it did."""
    for layer in layers:
        layer.glyphs = [g for g in layer.glyphs if g.is_placed and g.opacity >= FAINTEST]
    layers = [layer for layer in layers if layer.glyphs]
    if all(layer.shape == "text" for layer in layers):
        layers += map(_as_markers, list(layers))
    if spokes := unroll_radar(layers, rulers):
        rulers = spokes
    for layer in layers:
        _prepare(layer, rulers)
    for key, ruler in rulers.items():
        ruler.fit(_positions(layers, key))
    drawn, errors = [], []
    tiles: list[tuple[Glyph, Series]] = []
    for layer in layers:
        _measure(layer, rulers)
        found = READERS[layer.shape](layer) if layer.shape != "text" else []
        drawn += found
        errors += found if layer.shape == "error" else []
        if found and found[0].kind is Kind.TREEMAP:
            tiles += zip(layer.glyphs, found, strict=True)
    panel = Panel(combine(drawn, errors), {key: ruler.axis for key, ruler in rulers.items()})
    panel.polar = bool(spokes)
    find_funnel(panel.series)
    demote_shapes(panel.series)
    for series in sorted(panel.series, key=lambda series: series.role != "data"):
        _name_positions(panel, series, rulers)
    if tiles:
        panel.axes = {key: Axis(axis.label) for key, axis in panel.axes.items() if axis.label.text}
    labels = [
        _label(layer, glyph, tiles, origin_of(glyph.text) or layer.origin)
        for layer in layers
        if layer.shape == "text"
        for glyph in layer.glyphs
        if glyph.text.strip()
    ]
    return panel, labels
