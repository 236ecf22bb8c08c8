"""Run Vega through vl-convert, in the script's own confined process.

Only a child may call this: vl-convert starts threads, which a fork would lose.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from visaudit.readers import trail
from visaudit.readers.depth import Depth
from visaudit.readers.library import Picture

Json = dict[str, Any]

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


@contextmanager
def _converter() -> Iterator[Any]:
    """Vega reads some spellings of a date as local time and others as UTC. In UTC they agree."""
    try:
        import vl_convert
    except ImportError:
        raise ImportError("Altair's charts need VisAudit's `altair` extra") from None
    zone, os.environ["TZ"] = os.environ.get("TZ"), "UTC"
    try:
        yield vl_convert
    finally:
        del os.environ["TZ"]
        os.environ.update({} if zone is None else {"TZ": zone})


def _version() -> str:
    import altair

    return "_".join(altair.SCHEMA_VERSION.split(".")[:2])


def compile_spec(spec: Json) -> Json:
    with _converter() as converter:
        return dict(converter.vegalite_to_vega(json.dumps(spec), vl_version=_version()))


def lay_out(vega: Json) -> Json:
    """The scene's root group."""
    with _converter() as converter:
        scene = converter.vega_to_scenegraph(json.dumps(vega), allowed_base_urls=[])
    return dict(scene["scenegraph"]["items"][0])


def draw(figure: Any, depth: Depth) -> Picture:
    """A chart whose scene has been laid out can be drawn."""
    if depth is Depth.DRAW and trail.current().recall(figure, "laid out"):
        return Picture()
    vega = compile_spec(specification(figure))
    if depth is Depth.DRAW:
        lay_out(vega)
        return Picture()
    with _converter() as converter:
        return Picture(converter.vega_to_png(json.dumps(vega), scale=1.5, allowed_base_urls=[]))
