"""Give marks what a change of plotting function can't: their bins, sizes and lesser colours."""

import ast
from collections.abc import Iterator

from visaudit.chart import Origin
from visaudit.edits.canvas import family_of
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
    spelled = [
        name for name in _idle_names(program) if "bin" in name.lower() or "edge" in name.lower()
    ]
    if edges and all(edge.is_integer() for edge in edges):
        spelled.append(f"range({edges[0]:.0f}, {edges[-1] + 1:.0f}, {edges[1] - edges[0]:.0f})")
    elif edges:
        spelled.append(program.literal(edges))
    for bins in spelled:
        yield [program.setting(call, "bins", bins) for call in calls]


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
