"""Have Vega compile a chart, lay it out and draw it."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from visaudit.readers import converter, trail
from visaudit.readers.depth import Depth
from visaudit.readers.library import Picture
from visaudit.readers.vegalite.chance import remove_chance

Json = dict[str, Any]

convert: Callable[[str, str], bytes] = converter.convert
"""The sandbox puts its warm process here, where a script has a way to reach it."""

_PARTS = ("layer", "hconcat", "vconcat", "concat")


def views(spec: Json) -> Iterator[Json]:
    """The specification and all those inside it."""
    yield spec
    for part in [*(part for key in _PARTS for part in spec.get(key, [])), spec.get("spec")]:
        if part:
            yield from views(part)


def specification(chart: Any) -> Json:
    """The chart with its tables inline. Images that it names are left blank."""
    import altair

    with altair.data_transformers.enable("default", max_rows=None):
        spec: Json = chart.to_dict(context={"pre_transform": False})
    for view in views(spec):
        lookups = [step.get("from", {}) for step in view.get("transform", [])]
        for source in (view, *lookups):
            if url := (source.get("data") or {}).get("url"):
                raise ValueError(f"VisAudit loads no data that a chart names ({url}): pass a table")
        for owner in (view.get("mark"), view.get("encoding")):
            if isinstance(owner, dict):
                owner.pop("url", None)
    for owner in spec.get("config", {}).values():
        if isinstance(owner, dict):
            for settings in (owner, *(part for part in owner.values() if isinstance(part, dict))):
                settings.pop("url", None)
    return spec


def compile_spec(spec: Json) -> Json:
    import altair

    version = "_".join(altair.SCHEMA_VERSION.split(".")[:2])
    vega: Json = json.loads(convert(version, json.dumps(spec)))
    remove_chance(vega)
    return vega


def lay_out(vega: Json) -> Json:
    """The scene's root group."""
    return dict(json.loads(convert("scene", json.dumps(vega)))["scenegraph"]["items"][0])


def draw(figure: Any, depth: Depth) -> Picture:
    """A chart whose scene has been laid out can be drawn."""
    if depth is Depth.DRAW and trail.current().recall(figure, "laid out"):
        return Picture()
    vega = compile_spec(specification(figure))
    if depth is Depth.DRAW:
        lay_out(vega)
        return Picture()
    return Picture(convert("png", json.dumps(vega)))
