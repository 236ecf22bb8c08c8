"""Give marks what a change of plotting function can't: their bins, sizes, bases and colours."""

import ast
import re
from collections.abc import Iterator
from itertools import islice

from visaudit.chart import Origin
from visaudit.edits.canvas import family_of
from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.syntax import called, keyword, string

_BINNING = ("hist", "histplot", "displot")
_BUBBLE_AREA = 1200
"""Of the largest bubble, in square points."""


def _idle_names(program: Program) -> list[str]:
    """Variables that the script sets and never uses, as one does whose keyword was removed."""
    names = [node for node in program.nodes if isinstance(node, ast.Name)]
    used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    idle = (name.id for name in names if name.id not in used | {"fig", "ax", "_"})
    return list(dict.fromkeys(idle))


def _calls_to(program: Program, functions: tuple[str, ...]) -> list[ast.Call]:
    def function(call: ast.Call) -> str:
        kind = keyword(call, "kind")
        return (string(kind.value) if kind else None) or called(call)

    return [call for call in program.all_calls if function(call) in functions]


@operation
def set_bins(program: Program, edges: list[float]) -> Iterator[Change]:
    """Bin every histogram by a variable that looks left over or, failing that, at these edges."""
    calls = [call for call in _calls_to(program, _BINNING) if not keyword(call, "bins", "binwidth")]
    idle = [name for name in _idle_names(program) if re.search("bin|edge", name.lower())]
    spelled = list(idle)
    if edges and all(edge.is_integer() for edge in edges):
        spelled.append(f"range({edges[0]:.0f}, {edges[-1] + 1:.0f}, {edges[1] - edges[0]:.0f})")
    elif edges:
        spelled.append(program.literal(edges))
    for bins in spelled:
        yield [program.setting(call, "bins", bins) for call in calls]
    for call in _calls_to(program, ("geom_histogram",)) if edges else ():
        if not keyword(call, "bins", "binwidth", "breaks"):
            yield [program.setting(call, "breaks", program.literal(edges))]
    traces = _calls_to(program, ("Histogram", "add_histogram"))
    grid = [f"dict(start={edges[0]:g}, size={edges[1] - edges[0]:g})"] if edges else []
    for bins in [*idle, *grid] if traces else ():
        yield [program.setting(call, "xbins", bins) for call in traces]


@operation
def stack_bars(program: Program) -> Iterator[Change]:
    """Stand matplotlib's bars on those drawn before, or on a total that their loop keeps."""
    calls = [call for call in _calls_to(program, ("bar", "barh")) if len(call.args) > 1]
    if not calls or any(keyword(call, "bottom", "left") for call in calls):
        return
    name = "left" if called(calls[0]) == "barh" else "bottom"
    sizes = [program.text(call.args[1]) for call in calls]
    sums = [f"[sum(parts) for parts in zip({', '.join(sizes[:n])})]" for n in range(2, len(calls))]
    bases = zip(calls[1:], [sizes[0], *sums], strict=False)
    yield [program.setting(call, name, base) for call, base in bases]
    loops = (outer for outer in program.ancestors(calls[0]) if isinstance(outer, ast.For))
    for loop in islice(loops, len(calls) == 1):
        names = [node for node in ast.walk(loop) if isinstance(node, ast.Name)]
        given = {node.id for node in ast.walk(calls[0]) if isinstance(node, ast.Name)}
        kept = [node.id for node in names if isinstance(node.ctx, ast.Store)]
        for total in [total for total in dict.fromkeys(kept) if total not in given][:3]:
            yield [program.setting(calls[0], name, total)]


@operation
def join_points(program: Program) -> Iterator[Change]:
    """Remove the keywords that turn a plot's lines off."""
    styles = filter(None, (keyword(call, "linestyle", "ls") for call in program.all_calls))
    yield program.deleting(*(s for s in styles if string(s.value) in ("", " ", "none", "None")))


@operation
def dot_lines(program: Program) -> Iterator[Change]:
    """Put markers on Altair's or plotnine's lines, where they are no keyword that would stay."""
    if grammar := grammar_of(program):
        yield from grammar.dotting(program)


@operation
def stack_traces(program: Program) -> Iterator[Change]:
    """Pile up plotly's filled traces."""
    fills = [keyword(call, "fill") for call in _calls_to(program, ("Scatter", "add_scatter"))]
    group = f"stackgroup={program.literal('total')}"
    yield [program.replacing(fill, group) for fill in fills if fill]


@operation
def set_sizes(program: Program) -> Iterator[Change]:
    """Size a matplotlib scatter's points by a variable that looks left over."""
    calls = [call for call in _calls_to(program, ("scatter",)) if not keyword(call, "s", "size")]
    if len(calls) == 1 and family_of(program, calls[0]) == "matplotlib":
        for name in _idle_names(program)[:3]:
            areas = f"[{_BUBBLE_AREA} * size / max({name}) for size in {name}]"
            yield [program.setting(calls[0], "s", areas)]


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
