"""What the two grammars' edits share."""

import ast
import math
import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from visaudit.chart import Axis, Chart, Origin, Panel, Series
from visaudit.edits.program import Change, Program
from visaudit.edits.source import Edit
from visaudit.edits.syntax import argument, called, items, number, string


def resolved(program: Program, node: ast.expr) -> ast.expr:
    """What a name was last assigned, or the expression itself."""
    while isinstance(node, ast.Name):
        values = [
            statement.value
            for statement in program.nodes
            if isinstance(statement, ast.Assign) and program.end(statement) <= program.start(node)
            if program.text(statement.targets[0]) == node.id
        ]
        if not values:
            break
        node = values[-1]
    return node


def calls_behind(program: Program, origin: Origin) -> list[ast.Call]:
    """The origin's own calls, then those that feed it, then the rest."""
    nodes = dict.fromkeys([*program.calls(origin), *program.nearest_first(origin)])
    return [node for node in nodes if isinstance(node, ast.Call)]


def origin_on(panel: Panel, key: str) -> Origin:
    """That of the first data that an axis measures."""
    drawn = sorted(panel.series, key=lambda s: (key not in (s.x_axis, s.y_axis), s.role != "data"))
    return drawn[0].origin if drawn else ()


def written_limits(
    program: Program, axis: Axis, low: float, high: float, old: list[ast.expr]
) -> Iterator[list[str]]:
    """Ways to write limits. Ticks may print shares as percentages, or thousands as units."""
    if axis.scale == "date":
        days = (datetime(1970, 1, 1) + timedelta(days=end) for end in (low, high))
        yield [program.literal(f"{day:%Y-%m-%d %H:%M}".removesuffix(" 00:00")) for day in days]
        return
    given = [end for end in map(number, old) if end is not None]
    units = [1.0, 100.0] if "%" in program.code or "percent" in program.code else [1.0]
    kept: dict[float, float] = {}
    if len(given) == 2 and axis.limits and given[0] != given[1] and axis.scale != "log":
        ratio = (axis.limits[1] - axis.limits[0]) / abs(given[1] - given[0])
        units = [10.0 ** round(math.log10(ratio))]
        # An end that stays put keeps its literal, to which the library may have added a margin.
        kept = {round(end, 6): was for end, was in zip(axis.limits, sorted(given), strict=True)}
    for unit in units:
        ends = [program.literal(kept.get(round(end, 6), end / unit)) for end in (low, high)]
        yield ends[::-1] if len(given) == 2 and given[0] > given[1] else ends


def group_colors(chart: Chart, series: Series, old: str, new: str) -> dict[str, str]:
    """The colour of each group that a layer draws, once the series' `old` has become `new`."""
    if series.colors:
        pairs = zip(series.at, series.colors, strict=True)
        return {str(at): new if color == old else color for at, color in pairs}
    peers = [
        other
        for _, other in chart.all_series()
        if other.role == series.role
        if other.origin == series.origin or (other.code_name and series.code_name)
    ]
    order = [entry.color for legend in chart.legends for entry in legend.entries]
    peers.sort(key=lambda peer: order.index(peer.color) if peer.color in order else len(order))

    def name(one: Series) -> str:
        return one.code_name or (one.name if one.named_by == "legend" else "")

    return {name(peer): peer.color for peer in peers} | {name(series): new}


def idle_layers(program: Program, prefixes: tuple[str, ...]) -> Iterator[str]:
    """The variables that hold a call of such a name, and that nothing uses."""
    used = {n.id for n in program.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    for node in program.nodes:
        if isinstance(node, ast.Assign) and (name := program.text(node.targets[0])) not in used:
            makes = any(called(part).startswith(prefixes) for part in ast.walk(node.value))
            yield from [name] if makes and name.isidentifier() else []


def reworded(program: Program, node: ast.AST, words: dict[str, str]) -> str | None:
    """An expression with these words replaced in its strings, or None if it has none of them."""
    pattern = "|".join(rf"(?<!\w){re.escape(word)}(?!\w)" for word in words)
    edits = [
        program.replacing(part, re.sub(pattern, lambda old: words[old[0]], program.text(part)))
        for part in ast.walk(node)
        if words and re.search(pattern, string(part) or "")
    ]
    after = len(program.code) - program.end(node)
    changed = program.apply(edits)
    return changed[program.start(node) : len(changed) - after] if edits else None


def extending(
    program: Program, drawn: list[Series], keys: tuple[str, str], name: str, color: str
) -> Iterator[Change]:
    """Add a name and its colour to the two lists of a scale that these keywords hold."""
    names = {series.code_name or series.name for series in drawn}
    for call in calls_behind(program, drawn[0].origin):
        listed, colors = (ends_of(program, argument(call, None, key)) for key in keys)
        if listed and set(map(string, listed)) == names:
            additions = [(listed, name), *([(colors, color)] * (len(colors) == len(listed)))]
            ends = [(program.end(entries[-1]), program.literal(new)) for entries, new in additions]
            yield [Edit(end, end, f", {text}") for end, text in ends]


def ends_of(program: Program, node: ast.expr | None) -> list[ast.expr]:
    return items(resolved(program, node)) if node else []
