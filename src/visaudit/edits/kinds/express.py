"""plotly express's functions."""

from collections.abc import Iterator

from visaudit.edits.kinds.conversion import (
    BARS,
    Keywords,
    Site,
    as_parts,
    code,
    converting,
    from_parts,
    turning,
)
from visaudit.edits.program import Change
from visaudit.edits.syntax import called, items, keyword

_LINES = "markers line_shape line_group symbol symbol_sequence text orientation "
_ERRORS = "error_x error_y error_x_minus error_y_minus "
_SCALE = "color_continuous_scale color_continuous_midpoint range_color "
_NESTED = _SCALE + "path parents ids branchvalues maxdepth"
_KEYWORDS = Keywords(
    line=_LINES + _ERRORS + "line_dash line_dash_sequence line_dash_map",
    area=_LINES + "groupnorm pattern_shape",
    scatter=_ERRORS + _SCALE + "text symbol symbol_sequence size size_max trendline opacity "
    "orientation trendline_color_override",
    bar=_ERRORS + _SCALE + "text text_auto barmode base opacity pattern_shape orientation",
    funnel="text opacity orientation",
    histogram="nbins barmode barnorm histnorm histfunc marginal text_auto opacity cumulative",
    ecdf="markers opacity marginal",
    box="points boxmode notched orientation",
    violin="points box violinmode orientation",
    pie="hole opacity category_orders",
    funnel_area="opacity",
    treemap=_NESTED,
    sunburst=_NESTED,
    line_polar="line_close markers line_shape line_dash text symbol",
    scatter_polar=_SCALE + "text symbol size size_max opacity",
    bar_polar=_SCALE + "barmode barnorm base",
)  # fmt: skip
_FUNCTIONS = dict.fromkeys(BARS, "bar") | {"step": "line", "donut": "pie"}
_PLAIN = "line area scatter funnel histogram box violin pie funnel_area treemap sunburst"


def convert(site: Site, target: str) -> Iterator[Change]:
    call = site.call
    function = _FUNCTIONS.get(target, target)
    if target not in _FUNCTIONS and target not in _PLAIN.split():
        return
    add: dict[str, object] = {}
    drop = [keyword(call, "hole")] if target == "pie" else []
    drop += [keyword(call, "line_shape")] if target == "line" else []
    if site.panel.polar:
        function = {"bar": "bar_polar", "scatter": "scatter_polar"}.get(function, "line_polar")
        add |= {"line_close": True} if function == "line_polar" else {}
    elif called(call) == "histogram" and target == "step":
        function = "ecdf"
    elif target == "step":
        add["line_shape"] = "hv"
    add |= {"hole": 0.5} if target == "donut" else {}
    add |= {"barmode": "group"} if target == "grouped_bar" else {}
    drop += [keyword(call, "barmode")] if target == "stacked_bar" else []
    if function in ("pie", "funnel_area") and (path := keyword(call, "path")):
        add["names"] = (items(path.value) or [path.value])[-1]
    names = None if keyword(call, "parents") else keyword(call, "names")
    if function in ("treemap", "sunburst") and names:
        add["path"] = code(f"[{site.program.text(names.value)}]")
        drop.append(names)
    rename = as_parts(site, "names") if function == "pie" else {}
    if function == "treemap" and not site.series.kind.is_part:
        place, size = as_parts(site, "names")
        if given := keyword(call, place):
            add["path"], rename = code(f"[{site.program.text(given.value)}]"), {size: "values"}
            drop.append(given)
    elif function in ("bar", "funnel") and names:
        rename = from_parts(target, "names")
    turned = turning(site, target)
    add |= {"orientation": "h"} if target == "horizontal_bar" else {}
    drop += [keyword(call, "orientation")] if target == "vertical_bar" else []
    change = converting(site, _KEYWORDS, function, add=add, rename=rename, drop=drop)
    yield [site.program.renaming(call.func, function), *change, *turned]
    if target == "horizontal_bar":  # The marks may lie already, as points do.
        yield [site.program.renaming(call.func, function), *change]
    if target == "bar" and not site.panel.polar:
        yield from convert(site, "grouped_bar")
