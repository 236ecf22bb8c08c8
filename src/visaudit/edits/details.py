"""Give marks what a change of plotting function can't: their bins, errors, markers and colours."""

import ast
import re
from collections.abc import Iterator

from visaudit.chart import Origin
from visaudit.edits.canvas import family_of
from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.syntax import argument, called, keyword, settings, string

_BINNING = ("hist", "histplot", "displot")


def idle_names(program: Program) -> list[str]:
    """Variables that the script sets and never uses, as one does whose keyword was removed."""
    names = [node for node in program.nodes if isinstance(node, ast.Name)]
    used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    idle = (name.id for name in names if name.id not in used | {"fig", "ax", "_"})
    return list(dict.fromkeys(idle))


def calls_to(program: Program, functions: tuple[str, ...]) -> list[ast.Call]:
    def function(call: ast.Call) -> str:
        kind = keyword(call, "kind")
        return (string(kind.value) if kind else None) or called(call)

    return [call for call in program.all_calls if function(call) in functions]


@operation
def set_bins(program: Program, edges: list[float]) -> Iterator[Change]:
    """Bin every histogram by a variable that looks left over or, failing that, at these edges."""
    calls = [call for call in calls_to(program, _BINNING) if not keyword(call, "bins", "binwidth")]
    idle = [name for name in idle_names(program) if re.search("bin|edge", name.lower())]
    spelled = list(idle)
    if edges and all(edge.is_integer() for edge in edges):
        spelled.append(f"range({edges[0]:.0f}, {edges[-1] + 1:.0f}, {edges[1] - edges[0]:.0f})")
    elif edges:
        spelled.append(program.literal(edges))
    for bins in spelled:
        yield [program.setting(call, "bins", bins) for call in calls]
    for call in calls_to(program, ("geom_histogram",)) if edges else ():
        if not keyword(call, "bins", "binwidth", "breaks"):
            yield [program.setting(call, "breaks", program.literal(edges))]
    traces = calls_to(program, ("Histogram", "add_histogram"))
    grid = [f"dict(start={edges[0]:g}, size={edges[1] - edges[0]:g})"] if edges else []
    for bins in [*idle, *grid] if traces else ():
        yield [program.setting(call, "xbins", bins) for call in traces]


@operation
def join_points(program: Program) -> Iterator[Change]:
    """Undo what turns a plot's lines off."""
    yield _reformatting(program, joined=True)
    styles = filter(None, (keyword(call, "linestyle", "ls") for call in program.all_calls))
    yield program.deleting(*(s for s in styles if string(s.value) in ("", " ", "none", "None")))


@operation
def part_points(program: Program) -> Iterator[Change]:
    """Turn off the lines between points that have error bars."""
    yield _reformatting(program, joined=False)


def _reformatting(program: Program, joined: bool) -> Change:
    formats = (argument(call, None, "fmt") for call in calls_to(program, ("errorbar",)))
    bare = {
        node: re.sub(r"-\.|[-:]", "", text) for node in formats if node and (text := string(node))
    }
    return [
        program.rewording(node, text + "-" if joined else text or "o")
        for node, text in bare.items()
    ]


@operation
def dot_lines(program: Program) -> Iterator[Change]:
    """Put markers on lines that have none."""
    if grammar := grammar_of(program):
        yield from grammar.dotting(program)
        return
    lines = [c for c in calls_to(program, ("plot", "lineplot", "line")) if len(c.args) < 3]
    yield [
        program.setting(call, "markers", "True")
        if family_of(program, call) == "express"
        else program.setting(call, "marker", program.literal("o"))
        for call in lines
        if not keyword(call, "marker", "markers", "style")
    ] + replacing_settings(program, "mode", "lines", "lines+markers")


@operation
def undot_traces(program: Program, before: Program) -> Iterator[Change]:
    """Leave plotly's lines bare, unless the script had such markers or styles them."""
    styled = re.search(r"lines\+markers|symbol|marker_size|\bsize=", before.code)
    yield [] if styled else replacing_settings(program, "mode", "lines+markers", "lines")


def replacing_settings(program: Program, name: str, old: str, new: str) -> Change:
    given = (value for key, value in settings(program.nodes) if key == name)
    return [program.rewording(value, new) for value in given if string(value) == old]


@operation
def set_errors(program: Program, errors: str | None) -> Iterator[Change]:
    """Tell seaborn's estimating functions which error bars to draw: `sd`, `se` or none."""
    calls = calls_to(program, ("lineplot", "barplot", "pointplot", "line", "bar", "point"))
    calls = [c for c in calls if family_of(program, c) == "seaborn" and not keyword(c, "errorbar")]
    yield [program.setting(call, "errorbar", program.literal(errors)) for call in calls]


@operation
def paint_part(program: Program, origin: Origin, part: str, color: str) -> Iterator[Change]:
    """Colour the `median` or `error` part of marks that leave it to the library."""
    text = program.literal(color)
    for call in program.calls(origin)[:1]:
        if part == "median":
            yield [program.setting(call, "medianprops", f"dict(color={text})")]
        elif part == "error":
            name = {"traces": "error_y_color", "seaborn": "err_kws"}.get(
                family_of(program, call), "ecolor"
            )
            yield [
                program.setting(call, name, f"dict(color={text})" if name == "err_kws" else text)
            ]


@operation
def paint_swatches(program: Program, origin: Origin, colors: dict[str, str]) -> Iterator[Change]:
    """Give a matplotlib legend patches of its own: an empty series lends it no colour."""
    for call in program.calls(origin)[:1]:
        if called(call) == "legend" and not call.args and not keyword(call, "handles", "labels"):
            each = f"name, color in {program.literal(colors)}.items()"
            handles = program.setting(
                call, "handles", f"[Patch(color=color, label=name) for {each}]"
            )
            imports = [n for n in program.tree.body if isinstance(n, ast.Import | ast.ImportFrom)]
            needed = [] if "Patch" in program.code else imports[-1:]
            line = "from matplotlib.patches import Patch"
            yield [handles, *(program.inserting_after(last, line) for last in needed)]
