"""Changes to an Altair chart's scales, legends, texts and colours."""

import ast
import re
from collections.abc import Iterator
from itertools import islice

from visaudit.chart import Axis, Chart, Origin, Panel, Series
from visaudit.chart.extent import extent
from visaudit.edits.grammars.channels import Channel, chain, channels, unchaining
from visaudit.edits.grammars.common import (
    calls_behind,
    ends_of,
    extending,
    idle_layers,
    origin_on,
    resolved,
    reworded,
    written_limits,
)
from visaudit.edits.program import Change, Program
from visaudit.edits.source import Edit
from visaudit.edits.syntax import argument, called, is_constant, keyword, receiver

_COLORS = ("color", "fill", "stroke")
_KEYED = (*_COLORS, "shape", "strokeDash")
_ENDS = ("domainMin", "domainMax")
_HUES = {
    "Bu": "blue", "Gn": "green", "Gy": "grey", "Or": "orange", "Pu": "purple", "Rd": "red",
    "Yl": "yellow", "Br": "brown", "Pi": "pink",
}  # fmt: skip


def marks_of(program: Program, origin: Origin) -> list[ast.Call]:
    return [call for call in program.calls(origin) if called(call).startswith("mark_")]


def _has_mark(program: Program, node: ast.expr) -> bool:
    return any(called(call).startswith("mark_") for call in chain(resolved(program, node)))


def _on_axis(program: Program, panel: Panel, key: str) -> list[Channel]:
    names = _COLORS if key == "color" else ("radius",) if panel.polar else (key[0],)
    return [c for c in channels(program, origin_on(panel, key), *names) if not c.is_constant]


def limiting(program: Program, panel: Panel, key: str, low: float, high: float) -> Iterator[Change]:
    axis, marks = panel.axes[key], extent(panel, key)
    drawing = {call for series in panel.series for call in marks_of(program, series.origin)}
    # Unclipped, the marks that limits cut would spill over the rest of the chart.
    cuts = marks is not None and (low > marks[0] or high < marks[1])
    clips = [program.setting(call, "clip", "True") for call in drawing if cuts]
    found = _on_axis(program, panel, key)
    limited = [c for c in found if (s := c.holder("scale")) and keyword(s, "domain", *_ENDS)]
    for group in [*([c] for c in (limited or found)[:3]), limited]:
        old = next((argument(s, None, "domain") for c in group if (s := c.holder("scale"))), None)
        for ends in written_limits(program, axis, low, high, ends_of(program, old)):
            domain = f"[{', '.join(ends)}]"
            yield [
                e for c in group for e in c.setting_within("scale", _ENDS, domain=domain)
            ] + clips


def freeing(program: Program, axis: Axis) -> Iterator[Change]:
    for call in program.calls(axis.limits_origin)[:1]:
        doomed = [given for given in call.keywords if given.arg in ("domain", *_ENDS)]
        if len(doomed) == len(call.keywords) and called(call) == "scale":
            yield [unchaining(program, call)]
        elif len(doomed) == len(call.keywords) and isinstance(program.parents[call], ast.keyword):
            yield program.deleting(call)
        yield program.deleting(*doomed)


def labelling(program: Program, panel: Panel, key: str, text: str) -> Iterator[Change]:
    guide = "legend" if key == "color" else "axis"
    for channel in _on_axis(program, panel, key)[:3]:
        if (holder := channel.holder(guide)) and keyword(holder, "title"):
            yield [program.setting(holder, "title", text)]
        yield [channel.setting("title", text)]


def titling(program: Program, chart: Chart, text: str) -> Iterator[Change]:
    origin = origin_on(chart.panels[0], "y")
    for call in calls_behind(program, origin):
        if called(call) == "properties":
            yield [program.setting(call, "title", text)]
    for call in program.calls(origin)[::-1]:
        shown = receiver(call) if called(call) in ("save", "show", "display") else call
        yield [program.appending(shown or call, f".properties(title={text})")]


def _keys(program: Program, chart: Chart) -> list[Channel]:
    found = channels(program, origin_on(chart.panels[0], "y"), *_KEYED)
    return [channel for channel in found if not channel.is_constant]


def hiding_legend(program: Program, chart: Chart) -> Iterator[Change]:
    yield [channel.setting("legend", "None") for channel in _keys(program, chart)]


def showing_legend(program: Program, chart: Chart) -> Iterator[Change]:
    hidden = [c for c in _keys(program, chart) if is_constant(c.value("legend"), None)]
    for group in [*([channel] for channel in hidden), hidden]:
        yield [edit for channel in group for edit in channel.unsetting("legend")]
    for call in program.all_calls:
        if called(call) in ("configure_legend", "Legend", "legend") and (
            off := keyword(call, "disable")
        ):
            alone = len(call.keywords) == 1 and called(call) == "configure_legend"
            yield [unchaining(program, call)] if alone else program.deleting(off)


def renaming(program: Program, chart: Chart, names: dict[str, str]) -> Iterator[Change]:
    quote = "'" if program.quote == '"' else '"'
    pairs = (f"{program.literal(a, quote)}: {program.literal(b, quote)}" for a, b in names.items())
    expression = program.literal(f"{{{', '.join(pairs)}}}[datum.label] || datum.label")
    for channel in _keys(program, chart)[:2]:
        yield channel.setting_within("legend", labelExpr=expression)


def uncalculating(program: Program, origin: Origin) -> Iterator[Change]:
    for call in calls_behind(program, origin):
        for given in call.keywords if called(call) == "transform_calculate" else ():
            yield program.deleting(given) if call.keywords[1:] else [unchaining(program, call)]


def dotting(program: Program) -> Iterator[Change]:
    lines = [call for call in program.all_calls if called(call) == "mark_line"]
    yield [program.setting(call, "point", "True") for call in lines if not keyword(call, "point")]


def copying(program: Program, model: Series, words: dict[str, str]) -> Iterator[Change]:
    for mark in marks_of(program, model.origin)[:1]:
        statement = program.statement(mark)
        layer = getattr(statement, "value", None)
        own = isinstance(statement, ast.Assign) and mark in chain(layer)
        if own and layer and (copy := reworded(program, layer, words)):
            yield [program.replacing(layer, f"{program.text(layer)} + {copy}")]


def exchanging(program: Program, a: Series, b: Series) -> Iterator[Change]:
    for call in calls_behind(program, a.origin):
        if given := keyword(call, "labelExpr"):
            yield program.deleting(given)
    yield from uncalculating(program, a.origin)
    letters = [(s, "x" if s.horizontal else "y") for s in (a, b)]
    found = [next(channels(program, series.origin, letter), None) for series, letter in letters]
    one, other = (channel and channel.shorthand for channel in found)
    if one and other and one is not other:
        yield program.exchanging(one, other)


def listing(program: Program, drawn: list[Series], name: str, color: str) -> Iterator[Change]:
    return extending(program, drawn, ("domain", "range"), name, color)


def relayering(program: Program, drawn: Series) -> Iterator[Change]:
    shown = [receiver(call) for call in program.calls(drawn.origin)[-1:]]
    parts = program.behind(*filter(None, shown))
    layered = [n for n in parts if isinstance(n, ast.Call) and called(n) == "layer" and n.args]
    names = [n for n in parts if isinstance(n, ast.Name) and _has_mark(program, n)]
    for idle in idle_layers(program, ("mark_",)):
        for call in layered[:1]:
            end = program.end(call.args[-1])
            yield [Edit(end, end, f", {idle}")]
        for name in names[:3]:
            alone = isinstance(program.parents[name], ast.Attribute)
            yield [
                program.replacing(name, ("({} + {})" if alone else "{} + {}").format(name.id, idle))
            ]


def painting(program: Program, series: Series, colors: dict[str, str]) -> Iterator[Change]:
    if "" in colors:
        for call in marks_of(program, series.origin):
            given = keyword(call, *_COLORS)
            yield [
                program.setting(call, (given and given.arg) or "color", program.literal(colors[""]))
            ]
        return
    listed = {
        "domain": program.literal(list(colors)),
        "range": program.literal(list(colors.values())),
    }
    for channel in islice(channels(program, series.origin, *_COLORS), 2):
        if not channel.is_constant:
            yield channel.setting_within("scale", ("scheme",), range=listed["range"])
            yield channel.setting_within("scale", ("scheme",), **listed)


def rescaling(program: Program, origin: Origin, scale: str) -> Iterator[Change]:
    """Vega spells ColorBrewer's names out: `YlOrRd` is `yelloworangered`."""
    name = re.sub(r"[A-Z][a-z]+", lambda hue: _HUES.get(hue[0], hue[0]), scale.removesuffix("_r"))
    settings = {"scheme": program.literal(name.lower())}
    settings |= {"reverse": "True"} if scale.endswith("_r") else {}
    for channel in islice((c for c in channels(program, origin, *_COLORS) if not c.is_constant), 2):
        yield channel.setting_within("scale", ("range", "reverse"), **settings)


def frames(program: Program, series: Series) -> Iterator[tuple[ast.expr, list[str]]]:
    names = [*_KEYED, "xOffset", "yOffset", "column", "row"]
    if series.named_by == "tick":
        names.insert(0, "y" if series.horizontal or series.value_axis == "color" else "x")
    columns = [channel.field for channel in channels(program, series.origin, *names)]
    for call in calls_behind(program, series.origin):
        if called(call) == "Chart" and (frame := argument(call, 0, "data")):
            yield frame, list(filter(None, columns))
