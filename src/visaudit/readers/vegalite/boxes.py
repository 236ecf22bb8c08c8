"""Box plots, which Vega-Lite draws as several marks."""

from msgspec.structs import replace

from visaudit.readers.grammar import Layer
from visaudit.readers.vegalite.engine import Json
from visaudit.readers.vegalite.marks import Drawn


def read_boxes(body: Drawn, others: list[Drawn], axes: tuple[str, str]) -> Layer:
    """`others` are the marks of the whiskers and outliers."""
    horizontal = body.field("x").startswith("lower_box")
    layer = Layer("box", [], body.origin, horizontal, axes)

    def key(drawn: Drawn, item: Json) -> tuple[object, ...]:
        return drawn.glyph(item).centre(horizontal), str(drawn.notes(item).get("lane"))

    reaches: dict[tuple[bool, object], list[float]] = {}
    for drawn in others:
        for item in drawn.paths[0]:
            ends = drawn.glyph(item).along(horizontal)
            outlying = drawn.type == "symbol"
            reaches.setdefault((outlying, key(drawn, item)), []).extend(ends[outlying:])
    for item in body.paths[0]:
        box, notes = body.glyph(item), body.notes(item)
        q1, q3 = box.along(horizontal)
        box.samples = [float(sample) for sample in notes["samples"] if sample is not None]
        own = set(box.samples) | {q1, q3}
        whiskers = [end for end in reaches.get((False, key(body, item)), []) if end in own]
        box.ends = {
            "low": min([q1, *whiskers]),
            "q1": q1,
            "q3": q3,
            "high": max([q3, *whiskers]),
        }
        outliers = reaches.get((True, key(body, item)), [])
        box.outliers = [
            v for v in outliers if v in own and not box.ends["low"] <= v <= box.ends["high"]
        ]
        letter = "x" if horizontal else "y"
        layer.glyphs.append(replace(box, **{letter: notes["median"] or 0.0, f"{letter}0": None}))
    return layer
