"""plotly's trace classes, and the `add_` methods named after them."""

import ast
from collections.abc import Iterator

from visaudit.edits.canvas import updating
from visaudit.edits.details import replacing_settings
from visaudit.edits.kinds.conversion import (
    BARS,
    Keywords,
    Site,
    as_parts,
    converting,
    from_parts,
    turning,
)
from visaudit.edits.program import Change
from visaudit.edits.syntax import called, items, keyword, settings

_SCATTER = "mode line fill fillcolor connectgaps marker_size marker_symbol marker_sizemode "
_SCATTER += "marker_sizeref texttemplate "
_BAR = "width base offset offsetgroup marker_pattern_shape "
_TEXTS = "textposition texttemplate insidetextanchor textangle "
_SPREAD = "line fillcolor jitter pointpos orientation marker_size width "
_PARTS = "textinfo texttemplate "
_NESTED = _PARTS + "parents ids branchvalues maxdepth root "
_KEYWORDS = Keywords(
    Scatter=_SCATTER + "stackgroup groupnorm error orientation",
    Scatterpolar=_SCATTER,
    Bar=_BAR + _TEXTS + "error orientation marker_cornerradius",
    Barpolar=_BAR,
    Funnel=_TEXTS + "textinfo connector orientation",
    Histogram="xbins ybins nbinsx nbinsy histnorm histfunc cumulative autobinx bingroup",
    Box=_SPREAD + "boxpoints boxmean notched whiskerwidth quartilemethod",
    Violin=_SPREAD + "points box meanline side spanmode span bandwidth scalemode scalegroup",
    Candlestick="increasing_fillcolor decreasing_fillcolor whiskerwidth line",
    Ohlc="tickwidth line",
    Heatmap="xgap ygap zsmooth texttemplate",
    Contour="contours ncontours texttemplate",
    Pie=_PARTS + "hole sort direction rotation pull textposition insidetextorientation",
    Funnelarea=_PARTS,
    Treemap=_NESTED + "tiling pathbar textposition marker_cornerradius",
    Sunburst=_NESTED + "insidetextorientation",
)  # fmt: skip
_OWN_CLASS = "funnel histogram box violin candlestick ohlc heatmap contour pie treemap sunburst"
_CLASSES = (
    dict.fromkeys(BARS, "Bar")
    | dict.fromkeys(("line", "step", "area", "scatter"), "Scatter")
    | {"donut": "Pie", "funnel_area": "Funnelarea"}
    | {kind: kind.title() for kind in _OWN_CLASS.split()}
)
_NOT_IN = {
    "Bar": ("size", "symbol", "sizemode", "sizeref"),
    "Barpolar": ("size", "symbol"),
    "Ohlc": ("fillcolor",),
    "Scatter": ("pattern", "cornerradius"),
}
_BAR_MODES = {"stacked_bar": "stack", "grouped_bar": "group"}


def _stroke(site: Site, target: str) -> tuple[dict[str, object], list[ast.AST | None]]:
    """What makes a scatter trace a line, steps, an area or points."""
    call, series = site.call, site.series
    add: dict[str, object] = {}
    drop: list[ast.AST | None] = []
    if target == "scatter":
        add["mode"] = "markers"
    elif series.kind not in ("line", "step", "area"):
        add["mode"] = "lines+markers" if series.kind == "scatter" else "lines"
    if target != "area":
        drop += [keyword(call, name) for name in ("fill", "stackgroup", "fillcolor", "groupnorm")]
    elif not keyword(call, "fill", "stackgroup"):
        add["fill"] = "toself" if site.panel.polar else "tozeroy"
    shapes = [v for name, v in settings(ast.walk(call)) if name in ("line_shape", "shape")]
    if target == "step":
        add["line_shape"] = "hv"
    elif series.kind == "step":
        drop += shapes
    return add, drop


def convert(site: Site, target: str) -> Iterator[Change]:
    program, call = site.program, site.call
    if (trace := _CLASSES.get(target)) is None:
        return
    if called(call) in ("add_trace", "add_traces", "Figure"):  # Its traces are plain dicts.
        own = "scatter" if site.series.kind in ("line", "step", "area") else site.series.kind
        yield replacing_settings(program, "type", own, trace.lower())
        return
    add, drop = _stroke(site, target) if trace == "Scatter" else ({}, [])
    trace += "polar" if site.panel.polar and trace in ("Scatter", "Bar") else ""
    add |= {"hole": 0.5} if target == "donut" else {}
    drop += [keyword(call, "hole")] if target == "pie" else []
    nested = [given for given in call.keywords if items(given.value)]
    inner = settings(part for given in nested for part in ast.walk(given.value))
    drop += [value for name, value in inner if name in _NOT_IN.get(trace, ())]
    rename = {"points": "boxpoints"} if trace == "Box" else {}
    if trace in ("Pie", "Treemap") and site.series.kind == "bar":
        rename |= as_parts(site, "labels") | {"marker_color": "marker_colors"}
    elif trace in ("Bar", "Funnel") and site.series.kind.is_part:
        rename |= from_parts(target, "labels") | {"marker_colors": "marker_color"}
    elif trace in ("Bar", "Barpolar") or target == "scatter":
        rename["line_color"] = "marker_color"
        if site.series.color and not keyword(call, "marker", *rename, *rename.values()):
            line = dict(settings(ast.walk(keyword(call, "line") or ast.Pass())))
            add |= {"marker_color": line["color"]} if "color" in line else {}
    elif trace.startswith("Scatter") and site.series.kind == "bar":
        rename["marker_color"] = "line_color" if not site.series.colors else "marker_color"
    function = f"add_{trace.lower()}" if called(call).startswith("add_") else trace
    add |= {"orientation": "h"} if target == "horizontal_bar" else {}
    drop += [keyword(call, "orientation")] if target == "vertical_bar" else []
    change = converting(site, _KEYWORDS, trace, add=add, rename=rename, drop=drop)
    change += [program.renaming(call.func, function), *turning(site, target)]
    if target in _BAR_MODES and not site.earlier:
        mode = program.literal(_BAR_MODES[target])
        change += next(updating(program, "update_layout", barmode=mode))
    yield change
