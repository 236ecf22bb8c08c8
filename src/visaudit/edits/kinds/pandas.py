"""pandas' `plot(kind=...)` and `plot.kind(...)`."""

import ast
from collections.abc import Iterator

from visaudit.edits.kinds.conversion import BARS, Keywords, Site, code, converting
from visaudit.edits.kinds.matplotlib import holing
from visaudit.edits.program import Change
from visaudit.edits.syntax import called, keyword, number, receiver, settings, string

_BAR = "stacked width edgecolor linewidth lw yerr xerr capsize hatch position align rot alpha"
_KEYWORDS = Keywords(
    line="marker markersize ms style linewidth lw linestyle ls drawstyle yerr capsize rot alpha",
    area="stacked linewidth lw rot alpha",
    bar=_BAR,
    barh=_BAR,
    scatter="s c marker edgecolor colorbar rot alpha",
    hist="bins stacked edgecolor linewidth rwidth density histtype rot alpha",
    kde="linewidth lw rot alpha",
    box="vert patch_artist showmeans showfliers whis medianprops boxprops rot",
    pie="autopct startangle counterclock wedgeprops pctdistance labeldistance explode labels "
    "textprops shadow",
)  # fmt: skip
_KINDS = dict.fromkeys(BARS, "bar") | {
    "horizontal_bar": "barh", "line": "line", "step": "line", "area": "area", "box": "box",
    "scatter": "scatter", "histogram": "hist", "pie": "pie", "donut": "pie",
}  # fmt: skip


def _unpacked_kind(site: Site) -> ast.expr | None:
    """The `kind` in a dict of options that the call unpacks."""
    options = site.program.behind(*(given.value for given in site.call.keywords if not given.arg))
    return next((node for name, node in settings(options) if name == "kind" and string(node)), None)


def convert(site: Site, target: str) -> Iterator[Change]:
    program, call, series = site.program, site.call, site.series
    if (kind := _KINDS.get(target)) is None:
        return
    if {target, series.kind} == {"pie", "donut"}:
        yield from holing(site, target)
        return
    add: dict[str, object] = {}
    if target == "scatter" and not (keyword(call, "x") and keyword(call, "y")):
        kind, add = "line", {"marker": "o", "linestyle": ""}
    elif target == "line" and series.kind == "histogram":
        kind = "kde"
    elif kind == "bar" and series.horizontal and target != "vertical_bar":
        kind = "barh"
    add |= {"stacked": True} if target == "stacked_bar" else {}
    add |= {"drawstyle": "steps-post"} if target == "step" else {}
    add |= {"wedgeprops": code("dict(width=0.4)")} if target == "donut" else {}
    drop = [keyword(call, "drawstyle")] if target != "step" else []
    drop += [keyword(call, "stacked")] if target == "grouped_bar" else []
    stroke = keyword(call, "linewidth", "lw")
    drop += [stroke] if stroke and number(stroke.value) == 0 else []
    naming = []
    if getattr(receiver(call), "attr", "") == "plot":
        naming = [program.renaming(call.func, kind)]
    elif unpacked := _unpacked_kind(site):
        naming = [program.rewording(unpacked, kind)]
    elif called(call) == "plot":
        add["kind"] = kind
    else:
        naming = [program.renaming(call.func, f"plot.{kind}")]
    rename = {"color": "colors"} if kind == "pie" else {"colors": "color"}
    yield naming + converting(site, _KEYWORDS, kind, add=add, rename=rename, drop=drop)
    if target == "bar" and not keyword(call, "stacked"):
        yield from convert(site, "stacked_bar")
