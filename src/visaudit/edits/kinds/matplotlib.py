"""matplotlib's plotting methods, and squarify's."""

import ast
from collections.abc import Iterator

from visaudit.edits.kinds.conversion import BARS, Keywords, Site, code, converting
from visaudit.edits.notation import FORMAT
from visaudit.edits.program import Change
from visaudit.edits.source import Edit
from visaudit.edits.syntax import (
    argument,
    called,
    items,
    keyword,
    number,
    receiver,
    settings,
    string,
)

_STROKE = "linewidth lw linestyle ls "
_LINE = _STROKE + "marker markersize ms markerfacecolor mfc markeredgecolor mec markeredgewidth "
_LINE += "mew markevery solid_capstyle dashes c "
_PATCH = "edgecolor ec facecolor fc hatch linewidth lw "
_ERRORS = "yerr xerr capsize ecolor "
_BAR = _PATCH + _ERRORS + "align error_kw tick_label log "
_SPREAD = "positions widths vert orientation showmeans "
_GRID = "cmap vmin vmax norm "
_KEYWORDS = Keywords(
    plot=_LINE + "drawstyle ds",
    step=_LINE + "where",
    errorbar=_LINE + _ERRORS + "fmt elinewidth capthick",
    scatter=_GRID + "s c marker edgecolor edgecolors facecolors linewidths",
    bar=_BAR + "width bottom",
    barh=_BAR + "height left",
    fill_between=_PATCH + "step interpolate",
    fill_betweenx=_PATCH + "step interpolate",
    hist=_PATCH + "bins range density histtype rwidth stacked cumulative weights",
    ecdf="weights linewidth lw",
    boxplot=_SPREAD + "patch_artist notch whis showfliers tick_labels labels medianprops boxprops "
    "flierprops whiskerprops capprops meanprops meanline sym",
    violinplot=_SPREAD + "showmedians showextrema quantiles bw_method points side",
    imshow=_GRID + "aspect interpolation origin extent",
    pcolormesh=_GRID + "shading edgecolors linewidth linewidths",
    contourf=_GRID + "levels origin extent",
    pie="autopct startangle counterclock wedgeprops pctdistance labeldistance explode textprops",
    treemap="pad text_kwargs bar_kwargs value norm_x norm_y alpha edgecolor ec linewidth lw ax",
)  # fmt: skip
_XY = {"line": "plot", "step": "step", "scatter": "scatter", "area": "fill_between"}
_LYING = ("barh", "fill_betweenx")
_OTHERS = {"box": "boxplot", "violin": "violinplot", "contour": "contourf", "histogram": "hist"}
_PARTS = {"boxplot": ("bodies", "boxes"), "violinplot": ("boxes", "bodies")}


def holing(site: Site, target: str) -> Iterator[Change]:
    """Between a pie and a donut."""
    program, call = site.program, site.call
    style = argument(call, None, "wedgeprops")
    if target == "pie":
        for name, value in settings(program.behind(style) if style else ()):
            if name == "width":
                yield program.deleting(style if style and items(style) == [value] else value)
        holes = [c for c in program.all_calls if called(c) in ("Circle", "add_artist", "add_patch")]
        yield program.deleting(*{program.statement(hole) for hole in holes})
    elif isinstance(style, ast.Call):
        yield [program.setting(style, "width", "0.4")]
    elif isinstance(style, ast.Dict) and style.values:
        place = program.end(style.values[-1])
        yield [Edit(place, place, f", {program.literal('width')}: 0.4")]
    else:
        yield [program.setting(call, "wedgeprops", "dict(width=0.4)")]


def _bar_widths(site: Site) -> Iterator[ast.expr]:
    """A width that the script still offsets its series by."""
    program = site.program
    drawing = [c for c in program.all_calls if called(c) == called(site.call) and c.args]
    for node in program.behind(*(call.args[0] for call in drawing)):
        if isinstance(node, ast.Assign) and 0 < (number(node.value) or 0) < 1:
            yield node.targets[0]
    shifts = (getattr(call.args[0], "right", None) for call in drawing)
    if shift := next(filter(None, map(number, shifts)), None):
        yield code(f"{2 * shift if len(drawing) == 2 else shift:g}")


def _bases(site: Site) -> Iterator[ast.expr]:
    """What a stacked bar stands on: a running total that the script keeps, or the bars before."""
    for node in site.program.nodes:
        if isinstance(node, ast.Name) and node.id.startswith(("bottom", "base", "left", "start")):
            yield node
    below = [site.program.text(call.args[1]) for call in site.earlier if len(call.args) > 1]
    if len(below) > 1:
        yield code(f"[sum(parts) for parts in zip({', '.join(below)})]")
    yield from map(code, below[:1])


def _xy_function(site: Site, target: str) -> str:
    function = _XY.get(target, "bar")
    lying = called(site.call) in _LYING or site.series.horizontal or target == "horizontal_bar"
    if lying and target != "vertical_bar":
        function = {"bar": "barh", "fill_between": "fill_betweenx"}.get(function, function)
    return "errorbar" if function == "plot" and keyword(site.call, "yerr", "xerr") else function


def _along_xy(site: Site, target: str) -> Iterator[Change]:
    program, call, series = site.program, site.call, site.series
    function, lying = _xy_function(site, target), called(call) in _LYING
    add: dict[str, object] = {"where": "post"} if function == "step" else {}
    drop: list[ast.AST | None] = [*call.args[2:], keyword(call, "drawstyle", "ds")]
    style = string(argument(call, 2))
    if style is not None and function in ("plot", "step") and series.kind != "scatter":
        drop = drop[1:]
    elif style and (match := FORMAT.fullmatch(style)) and not keyword(call, "color"):
        add["color"] = match[2]
    if function == "plot" and series.kind == "scatter":
        drop += [keyword(call, "linestyle", "ls"), keyword(call, "fmt")]
    if function.startswith("bar") and (width := next(_bar_widths(site), None)):
        add["height" if function == "barh" else "width"] = width
    if target == "stacked_bar" and (base := next(_bases(site), None)):
        add["left" if function == "barh" else "bottom"] = base
    rename = {} if function in ("scatter", "plot", "step") else {"c": "color"}
    change = converting(site, _KEYWORDS, function, add=add, rename=rename, drop=drop)
    change.append(program.renaming(call.func, function))
    turned = lying != (function in _LYING) and len(call.args) > 1
    if turned and called(call) != "bar":
        yield change + program.exchanging(*call.args[:2])
    yield change


def _between_wholes(site: Site, target: str) -> Iterator[Change]:
    """Between a pie and a treemap."""
    program, call = site.program, site.call
    if target == "treemap":
        rename = {"x": "sizes", "labels": "label", "colors": "color"}
        naming = program.replacing(call.func, "squarify.plot")
        missing = [] if "squarify" in program.imports else program.tree.body[:1]
        imports = [program.inserting_after(first, "import squarify") for first in missing]
        yield [naming, *imports, *converting(site, _KEYWORDS, "treemap", rename=rename)]
        return
    axes = argument(call, None, "ax")
    owner = program.text(axes) if axes else program.imports.get("matplotlib.pyplot")
    rename = {"sizes": "x", "label": "labels", "color": "colors"}
    naming = program.replacing(call.func, f"{owner}.pie")
    yield [naming, *converting(site, _KEYWORDS, "pie", rename=rename)]


def _in_place(site: Site, function: str) -> Change:
    """For functions whose positional arguments already fit."""
    program = site.program
    add = {"patch_artist": True} if function == "boxplot" and "bodies" in program.code else {}
    change = converting(site, _KEYWORDS, function, add=add)
    old, new = _PARTS.get(function, ("", ""))
    parts = [node for node in program.nodes if old and string(node) == old]
    naming = program.renaming(site.call.func, function)
    change += _naming_ticks(site) if function == "violinplot" else []
    return [naming, *change, *(program.rewording(node, new) for node in parts)]


def _naming_ticks(site: Site) -> Change:
    """`boxplot` names its own ticks, and `violinplot` can't."""
    program, call = site.program, site.call
    names, axes = argument(call, None, "tick_labels", "labels"), receiver(call)
    if names is None or axes is None:
        return []
    owner, labels = program.text(axes), program.text(names)
    positions = argument(call, None, "positions")
    places = program.text(positions) if positions else f"range(1, len({labels}) + 1)"
    setter = "" if owner == program.imports.get("matplotlib.pyplot") else "set_"
    ticks = "yticks" if site.series.horizontal else "xticks"
    return [program.inserting_after(call, f"{owner}.{setter}{ticks}({places}, {labels})")]


def _bars_as_slices(site: Site, target: str) -> Change:
    program, call = site.program, site.call
    add: dict[str, object] = {"labels": call.args[0]}
    add |= {"wedgeprops": code("dict(width=0.4)")} if target == "donut" else {}
    drop = [*call.args[2:], keyword(call, "alpha", "label")]
    change = converting(site, _KEYWORDS, "pie", add=add, rename={"color": "colors"}, drop=drop)
    names = Edit(program.start(call.args[0]), program.start(call.args[1]), "")
    return [program.renaming(call.func, "pie"), names, *change]


def _slices_as_bars(site: Site, target: str) -> Iterator[Change]:
    program, call = site.program, site.call
    if call.args and (names := keyword(call, "labels")):
        function = "barh" if target == "horizontal_bar" else "bar"
        change = converting(site, _KEYWORDS, function, rename={"colors": "color"}, drop=[names])
        place = program.start(call.args[0])
        first = Edit(place, place, f"{program.text(names.value)}, ")
        yield [program.renaming(call.func, function), first, *change]


def convert(site: Site, target: str) -> Iterator[Change]:
    kind, name = site.series.kind, called(site.call)
    if {target, kind} == {"pie", "donut"}:
        yield from holing(site, target)
    elif kind.is_part and target in ("pie", "treemap"):
        yield from _between_wholes(site, target)
    elif name in ("bar", "barh") and target in ("pie", "donut") and len(site.call.args) > 1:
        yield _bars_as_slices(site, target)
    elif name == "pie" and target in BARS:
        yield from _slices_as_bars(site, target)
    elif target == "heatmap":
        yield from (_in_place(site, function) for function in ("imshow", "pcolormesh"))
    elif name == "hist" and target == "step":
        yield _in_place(site, "ecdf")
    elif target in _OTHERS:
        yield _in_place(site, _OTHERS[target])
    elif (target in _XY or target in BARS) and name not in ("stackplot", "pie", "hist"):
        yield from _along_xy(site, target)
