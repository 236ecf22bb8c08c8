"""Pies, donuts and roses."""

from math import isclose, tau

from msgspec.structs import replace

from visaudit.chart import Annotation, Axis, Kind, Panel, Series
from visaudit.readers.grammar import Glyph, Layer, Ruler, read_panel
from visaudit.readers.origins import origin_of
from visaudit.readers.picture import Label
from visaudit.readers.picture.cover import FAINTEST
from visaudit.readers.vegalite import scene
from visaudit.readers.vegalite.engine import Json
from visaudit.readers.vegalite.marks import Drawn


def _angles(arc: Json) -> tuple[float, float]:
    start, end = sorted((arc.get("startAngle") or 0.0, arc.get("endAngle") or 0.0))
    return start, end


def _holds(arc: Json, text: Json) -> bool:
    start, end = _angles(arc)
    return (
        bool(text.get("radius")) and ((text.get("theta") or 0.0) - start + 1e-9) % tau < end - start
    )


def _is_rose(drawn: Drawn) -> bool:
    """Its radius carries the numbers, and its wedges are equally wide."""
    widths = [end - start for start, end in map(_angles, drawn.paths[0])]
    return bool(drawn.field("outerRadius")) and isclose(min(widths), max(widths), rel_tol=1e-6)


def _read_rose(arcs: list[Drawn], texts: list[Drawn]) -> tuple[Panel, list[Label]]:
    wedges = {_angles(arc): (drawn, arc) for drawn in arcs for arc in drawn.paths[0]}
    order = sorted(wedges)

    def name(drawn: Drawn, arc: Json) -> str:
        scale = drawn.scale("startAngle")
        if scale and scale.kind == "category":
            return scene.name_of(drawn.notes(arc)["startAngle"])
        return drawn.glyph(arc).name

    def wedge(drawn: Drawn, arc: Json) -> Glyph:
        notes = drawn.notes(arc)
        place = {"x": float(order.index(_angles(arc))), "y0": notes.get("innerRadius")}
        return replace(drawn.glyph(arc), y=notes["outerRadius"] or 0.0, **place)

    def label(drawn: Drawn, text: Json) -> Glyph:
        under = (float(i) for i, key in enumerate(order) if _holds(wedges[key][1], text))
        glyph = replace(drawn.glyph(text), x=next(under, None), y=drawn.notes(text).get("radius"))
        return glyph if glyph.x is not None else replace(glyph, fraction=(0.5, 0.5))

    names = [name(*wedges[key]) for key in order]
    angle = Axis(scale="category", categories=names)
    if len(set(names)) < len(names):
        angle = Axis()
    radii = arcs[0].scale("outerRadius")
    assert radii
    radius = radii.ruler("x", arcs[0].origin)
    radius.axis.scale = "linear"
    layers = [Layer("bar", [wedge(d, arc) for arc in d.paths[0]], d.origin) for d in arcs]
    layers += [Layer("text", [label(d, text) for text in d.paths[0]], d.origin) for d in texts]
    degrees = {float(i): f"{sum(key) / 2 / tau * 360:.9f}" for i, key in enumerate(order)}
    panel, labels = read_panel(layers, {"x": Ruler(angle, degrees), "y": radius}, origin_of)
    panel.polar = True
    return panel, labels


def _slice(drawn: Drawn, arc: Json) -> Series | None:
    notes, glyph = drawn.notes(arc), drawn.glyph(arc)
    start, end = _angles(arc)
    if start == end or glyph.opacity < FAINTEST:
        return None
    # Slices that stand for categories alone have only their shares.
    ends = [notes.get(key, "") for key in ("startAngle", "endAngle")]
    numeric = all(isinstance(number, int | float) for number in ends)
    glyph.y0, glyph.y = sorted(map(float, ends if numeric else (start / tau, end / tau)))
    layer = Layer("block", [], drawn.origin, color_scale=drawn.color_scale)
    kind = Kind.DONUT if arc.get("innerRadius") else Kind.PIE
    extras = {"size": [notes["outerRadius"] or 0.0]} if drawn.field("outerRadius") else {}
    return layer.series(kind, [glyph], at=[""], base=[], extras=extras)


def read_arcs(arcs: list[Drawn], texts: list[Drawn]) -> tuple[Panel, list[Label]]:
    if all(map(_is_rose, arcs)):
        return _read_rose(arcs, texts)
    slices = [
        (arc, made) for drawn in arcs for arc in drawn.paths[0] if (made := _slice(drawn, arc))
    ]
    labels = []
    for drawn in texts:
        for text in drawn.paths[0]:
            glyph = drawn.glyph(text)
            if glyph.text.strip() and glyph.opacity >= FAINTEST:
                origin = origin_of(glyph.text) or drawn.origin
                note = Annotation(glyph.text, color=glyph.color, origin=origin)
                labels.append(
                    Label(note, part=next((s for a, s in slices if _holds(a, text)), None))
                )
    return Panel([series for _, series in slices]), labels
