"""Repaint marks."""

import ast
import re
from collections.abc import Iterator

from visaudit.chart import Chart, Origin, Series
from visaudit.chart.color import distance
from visaudit.chart.color_words import word_for
from visaudit.edits.canvas import family_of, updating
from visaudit.edits.grammars import grammar_of
from visaudit.edits.grammars.common import group_colors
from visaudit.edits.notation import FORMAT, color_of, plain_notation, written_like
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.syntax import argument, called, keyword, settings, string

_SCALES = {
    "blue": "Blues", "red": "Reds", "green": "Greens", "orange": "Oranges", "purple": "Purples",
    "grey": "Greys", "black": "Greys", "brown": "YlOrBr", "pink": "RdPu", "yellow": "YlOrBr_r",
}  # fmt: skip
SCALE_KEYWORDS = ("cmap", "colormap", "colorscale", "color_continuous_scale", "palette")
_PALETTE = re.compile(r"cmap|colormaps|\.cm\.|color_palette|\.colors\b")
_COLOR_KEYWORDS = ("color", "c", "facecolor", "marker_color", "line_color", "fillcolor")


def color_literals(program: Program, nodes: list[ast.AST], color: str) -> list[ast.AST]:
    """The literals among the nodes that spell a colour, leaving out names such as "Gold"."""
    found = []
    for node in nodes:
        spelled, parent = color_of(node), program.parents[node]
        if not spelled or isinstance(parent, ast.Subscript | ast.JoinedStr):
            continue
        is_name = getattr(parent, "arg", "") in ("label", "name", "x", "y")
        is_key = isinstance(parent, ast.Dict) and node in parent.keys
        if not is_name and not is_key and distance(spelled, color) < 1:
            found.append(node)
    return sorted(found, key=lambda node: (string(node) or "").istitle())


def _repainting(program: Program, node: ast.AST, new: str) -> Change:
    old = string(node)
    if old is None:
        channels = bytes.fromhex((written_like("#000000", new) or "")[1:])
        pairs = zip(node.elts, channels, strict=False)  # type: ignore[attr-defined]
        return [program.replacing(part, f"{channel / 255:.2f}") for part, channel in pairs]
    if text := written_like(old, new):
        return [program.rewording(node, text)]
    call = program.parents[node]
    call = program.parents[call] if isinstance(call, ast.keyword) else call
    if not isinstance(call, ast.Call):
        return []
    color = program.setting(call, "color", program.literal(plain_notation(new)))
    return [program.rewording(node, FORMAT.sub(r"\1\3", old)), color]


def _literal_changes(program: Program, origin: Origin, old: str, new: str) -> Iterator[Change]:
    fed = color_literals(program, program.feeding(origin), old)
    every = color_literals(program, program.nearest_first(origin), old)
    # A fill and its outline change together; two entries of one palette don't.
    holders = [program.parents[node] for node in fed]
    together = [fed] if len(set(holders)) == len(holders) else []
    for group in [*together, *([node] for node in fed), every, *([node] for node in every)]:
        yield [edit for node in group for edit in _repainting(program, node, new)]


def _keyword_changes(program: Program, call: ast.Call, new: str) -> Iterator[Change]:
    """Give the call a colour of its own, in place of a shared or default one."""
    color, family = program.literal(plain_notation(new)), family_of(program, call)
    if family == "express":
        yield [program.setting(call, "color_discrete_sequence", f"[{color}]")]
    elif called(call) == "boxplot" and family == "matplotlib" and not keyword(call, "boxprops"):
        filled = program.setting(call, "patch_artist", "True")
        yield [filled, program.setting(call, "boxprops", f"dict(facecolor={color})")]
    elif given := keyword(call, *_COLOR_KEYWORDS):
        yield [program.replacing(given.value, color)]
    elif family == "traces":
        yield [program.setting(call, "marker_color", color)]
        yield [program.setting(call, "line_color", color)]
    else:
        yield [program.setting(call, "color", color)]


def _scale_for(new: str) -> str | None:
    return _SCALES.get(word_for(new) if new.startswith("#") else new.split()[-1])


def _rescaling(program: Program, origin: Origin, scale: str) -> Iterator[Change]:
    if grammar := grammar_of(program):
        yield from grammar.rescaling(program, origin, scale)
    named = settings(program.nearest_first(origin))
    given = [value for name, value in named if name.endswith(SCALE_KEYWORDS)]
    for value in given[:2]:
        for node in [n for n in program.behind(value) if string(n) and not color_of(n)][:1]:
            yield [program.rewording(node, scale)]
        yield [program.replacing(value, program.literal(scale))]
    for call in [] if given else program.calls(origin)[:1]:
        names = {"express": "color_continuous_scale", "traces": "colorscale"}
        yield [
            program.setting(
                call, names.get(family_of(program, call), "cmap"), program.literal(scale)
            )
        ]


rescale = operation(_rescaling)
"""Give the marks from `origin` the colour scale of this name."""


@operation
def recolor(program: Program, origin: Origin, old: str, new: str) -> Iterator[Change]:
    """Paint what is `old` (hex) in `new` (hex, or a colour word), in the script's notation."""
    yield from _literal_changes(program, origin, old, new)
    scaled = any(name in SCALE_KEYWORDS[:4] for name, _ in settings(program.feeding(origin)))
    if scaled and (scale := _scale_for(new)):
        yield from _rescaling(program, origin, scale)
    for call in program.calls(origin)[:1]:
        yield from _keyword_changes(program, call, new)


def _palette_changes(
    program: Program, call: ast.Call, peers: list[Series], colors: list[str]
) -> Iterator[Change]:
    """Spell out the colours of all that one call draws."""
    family, listed = family_of(program, call), program.literal(colors)
    names = [peer.name or peer.code_name for peer in peers]
    named = len(names) == len(colors) and all(names)
    mapped = [program.literal(dict(zip(names, colors, strict=True)))] if named else []
    stale = program.deleting(*filter(None, [keyword(call, "cmap", "colormap")]))
    if family == "seaborn":
        yield from ([program.setting(call, "palette", text)] for text in [*mapped, listed])
    elif family == "express":
        yield [program.setting(call, "color_discrete_sequence", listed)]
        yield from ([program.setting(call, "color_discrete_map", text)] for text in mapped)
    elif family == "traces":
        name = "marker_colors" if peers[0].kind.is_part else "marker_color"
        yield [program.setting(call, name, listed)]
    else:
        pie = called(call) in ("pie", "stackplot") or string(argument(call, None, "kind")) == "pie"
        yield [program.setting(call, "colors" if pie else "color", listed), *stale]


@operation
def pin_colors(program: Program, origin: Origin, models: list[Series]) -> Iterator[Change]:
    """Have a call paint each group by its name, as these series are painted."""
    for call in program.calls(origin)[:1]:
        yield from _palette_changes(
            program, call, models, [plain_notation(m.color) for m in models]
        )


def _looped_palette(program: Program, call: ast.Call, colors: list[str]) -> Iterator[Change]:
    """Spell out the named palette that a loop takes its colours from."""
    given = keyword(call, *_COLOR_KEYWORDS)
    for node in program.behind(given.value) if given else ():
        if isinstance(node, ast.Assign) and _PALETTE.search(program.text(node.value)):
            yield [program.replacing(node.value, program.literal(colors))]


@operation
def repaint(
    program: Program, chart: Chart, series: Series, new: str, old: str = ""
) -> Iterator[Change]:
    """As `recolor`, for a series (or its marks of colour `old`), even if its colour comes from a
    named palette or the default cycle."""
    old = old or series.color
    if series.color_scale and (scale := _scale_for(new)):
        yield from _rescaling(program, series.origin, scale)
        return
    yield from _literal_changes(program, series.origin, old, new)
    panel = next(panel for panel, other in chart.all_series() if other is series)
    peers = [s for s in panel.series if s.origin == series.origin and s.role == series.role]
    color = plain_notation(new)
    if grammar := grammar_of(program, chart):
        yield from grammar.painting(program, series, group_colors(chart, series, old, color))
        return
    if len(peers) > 1:
        colors = [color if peer is series else plain_notation(peer.color) for peer in peers]
    else:
        colors = [color if own == old else plain_notation(own) for own in series.colors]
    for call in program.calls(series.origin)[:1]:
        looped = any(isinstance(outer, ast.For) for outer in program.ancestors(call))
        if looped and len(peers) > 1:
            yield from _looped_palette(program, call, colors)
        elif colors:
            yield from _palette_changes(program, call, peers, colors)
        else:
            yield from _keyword_changes(program, call, new)
    name = series.code_name or series.name
    if chart.library == "plotly" and name:
        selector = f"dict(name={program.literal(name)})"
        for part in ("marker_color", "line_color"):
            yield from updating(
                program, "update_traces", **{part: program.literal(color)}, selector=selector
            )
