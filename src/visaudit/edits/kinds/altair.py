"""Draw an Altair mark as another type of chart."""

import ast
from collections.abc import Iterator

from visaudit.chart import Kind
from visaudit.edits.grammars.channels import Channel, alt, channels
from visaudit.edits.kinds.conversion import BARS, Keywords, Site, converting
from visaudit.edits.program import Change
from visaudit.edits.syntax import called, keyword

_KEYWORDS = Keywords(
    line="point interpolate strokeDash strokeWidth tension",
    area="point interpolate line tension",
    bar="width height binSpacing cornerRadius cornerRadiusEnd cornerRadiusTopLeft"
    " cornerRadiusTopRight",
    circle="size",
    rect="",
    arc="innerRadius outerRadius padAngle cornerRadius",
    boxplot="extent outliers median ticks",
    point="filled shape thickness",
)
_MARKS = {
    "line": "line", "step": "line", "area": "area", "scatter": "circle", "box": "boxplot",
    "pie": "arc", "donut": "arc", "heatmap": "rect", "treemap": "rect", "violin": "area",
    **dict.fromkeys((*BARS, "histogram", "funnel", "candlestick"), "bar"),
}  # fmt: skip


def _redrawing(site: Site, mark: str, drop: str = "", **add: object) -> Change:
    doomed = [keyword(site.call, drop)] if drop else []
    change = converting(site, _KEYWORDS, mark, add=add, drop=doomed)
    return [site.program.renaming(site.call.func, f"mark_{mark}"), *change]


def _moving(channel: Channel, name: str) -> Change:
    """Give a channel's field to another channel."""
    program, shorthand = channel.program, channel.shorthand
    parent = program.parents[channel.given]
    text = program.text(shorthand or channel.given)
    if isinstance(parent, ast.keyword):
        return [program.replacing(parent, f"{name}={text}")]
    return [program.replacing(channel.given, f"{alt(program, name.title())}({text})")]


def _swapping_axes(x: Channel, y: Channel) -> Change:
    program, change = x.program, []
    for channel, name in ((x, "y"), (y, "x")):
        parent = program.parents[channel.given]
        if isinstance(parent, ast.keyword):
            start = program.start(parent)
            change.append(program.replacing(parent, name)._replace(end=start + 1))
        makers = (n for n in ast.walk(channel.node) if isinstance(n, ast.Call))
        change += [
            program.renaming(n.func, name.upper()) for n in makers if called(n) in ("X", "Y")
        ]
    return change


def _to_arcs(site: Site, target: str, found: dict[str, Channel]) -> Iterator[Change]:
    hole = {"innerRadius": 60} if target == "donut" else {}
    change = _redrawing(site, "arc", "" if hole else "innerRadius", **hole)
    across, along = ("y", "x") if site.series.horizontal else ("x", "y")
    if "theta" in found:
        yield change
    elif across in found and along in found:
        names = found[across]
        keyed = "color" in found and not found["color"].is_constant
        change += site.program.deleting(names.given) if keyed else _moving(names, "color")
        yield change + _moving(found[along], "theta")


def _to_bars(site: Site, target: str, found: dict[str, Channel]) -> Iterator[Change]:
    program, change = site.program, _redrawing(site, "bar")
    offset = "yOffset" if site.series.horizontal else "xOffset"
    groups = found.get("color")
    if target == "stacked_bar" and offset in found:
        change += program.deleting(found[offset].given)
    elif target == "grouped_bar" and offset not in found and groups and groups.shorthand:
        change.append(program.setting(groups.encode, offset, program.text(groups.shorthand)))
    turned = target == "horizontal_bar" and not site.series.horizontal
    upright = target == "bar" and site.series.horizontal and site.series.kind is Kind.BAR
    if (turned or upright) and "x" in found and "y" in found:
        change += _swapping_axes(found["x"], found["y"])
    if target == "stacked_bar":
        values = found.get("x" if site.series.horizontal else "y")
        change += values.unsetting("stack") if values else []
    yield change


def convert(site: Site, target: str) -> Iterator[Change]:
    program, mark = site.program, _MARKS.get(target)
    found: dict[str, Channel] = {}
    names = ("x", "y", "theta", "radius", "color", "xOffset", "yOffset")
    for channel in channels(program, site.series.origin, *names):
        found.setdefault(channel.name, channel)
    if mark is None:
        return
    if mark == "arc":
        yield from _to_arcs(site, target, found)
    elif "radius" in found and mark == "bar":
        yield _redrawing(site, "arc")
    elif "theta" in found and "x" not in found:
        if (slices := found.get("color")) and slices.shorthand:
            placing = program.setting(slices.encode, "x", program.text(slices.shorthand))
            yield [*_redrawing(site, mark), *_moving(found["theta"], "y"), placing]
    elif target in BARS:
        yield from _to_bars(site, target, found)
    elif target == "step":
        yield _redrawing(site, mark, interpolate="step-after")
    elif target == "line":
        yield _redrawing(site, mark, "interpolate" if site.series.kind is Kind.STEP else "")
    else:
        yield _redrawing(site, mark)
