"""Show or remove a legend."""

import ast
from collections.abc import Iterator, Sequence

from visaudit.chart import Chart, Panel
from visaudit.edits.canvas import Handle, family_of, handles, output_call, updating
from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.removal import orphans
from visaudit.edits.syntax import (
    argument,
    called,
    is_constant,
    items,
    names_in,
    receiver,
    settings,
    string,
)

_MAKERS = ("legend", "figlegend", "add_legend")
_SWITCHES = ("legend", "showlegend", "legend_visible")


def _statements(program: Program) -> list[ast.stmt]:
    """The statements that make, move, restyle or hide a matplotlib legend."""
    found: dict[ast.stmt, None] = {}
    held: set[str] = set()
    for node in program.nodes:
        word = getattr(node, "attr", "")
        about = word in (*_MAKERS, "get_legend", "legend_", "_legend", "move_legend")
        if about or (isinstance(node, ast.Name) and node.id in held):
            statement = program.statement(node)
            found[statement] = None
            if isinstance(statement, ast.Assign):
                held |= names_in(statement.targets[0])
    return list(found)


def _switches(program: Program, state: bool) -> list[ast.Constant]:
    named = settings(program.nodes)
    found = [v for name, v in named if name in _SWITCHES and is_constant(v, state)]
    return found + [
        node.value
        for node in program.nodes
        if isinstance(node, ast.Assign)
        and getattr(node.targets[0], "attr", "") == "showlegend"
        and is_constant(node.value, state)
    ]


def is_switched_off(program: Program) -> bool:
    """Whether a library was told to leave out the legend that it has the names for."""
    return any(name == "legend" and is_constant(v, False) for name, v in settings(program.nodes))


def _removing_plotly(program: Program) -> Iterator[Change]:
    yield [program.replacing(node, "False") for node in _switches(program, True)]
    for call in program.all_calls:
        styling = [k for k in call.keywords if (k.arg or "").startswith("legend")]
        if styling and called(call) == "update_layout":
            yield [
                program.replacing(styling[0], "showlegend=False"),
                *program.deleting(*styling[1:]),
            ]
    yield from updating(program, "update_layout", showlegend="False")


@operation
def remove_legend(program: Program, chart: Chart) -> Iterator[Change]:
    """Remove every legend, be it asked for or drawn by default."""
    if grammar := grammar_of(program, chart):
        yield from grammar.hiding_legend(program, chart)
        return
    if chart.library == "plotly":
        yield from _removing_plotly(program)
        return
    statements = _statements(program)
    made = {call for legend in chart.legends for call in program.calls(legend.origin)[:1]}
    drawing = {call for _, s in chart.all_series() for call in program.calls(s.origin)[:1]}
    statements = [s for s in statements if not drawing & set(ast.walk(s))]
    automatic = [
        c for c in program.all_calls if c in drawing and (c in made or _adds_own(program, c))
    ]
    silenced = [program.setting(call, "legend", "False") for call in automatic]
    yield program.deleting(*statements, *_unused_handles(program, statements)) + silenced
    yield program.deleting(*statements)
    for legend in chart.legends[:1]:
        for handle in handles(program, chart, chart.panels[legend.panel or 0]):
            yield [program.inserting_after(handle.after, f"{handle.axes}.get_legend().remove()")]


def _adds_own(program: Program, call: ast.Call) -> bool:
    """Whether a plotting call draws a legend unasked."""
    family = family_of(program, call)
    if is_constant(argument(call, None, "legend"), False):
        return False
    if family == "seaborn":
        return bool(argument(call, None, "hue", "label")) or not argument(call, None, "x", "y")
    return family == "pandas" and not argument(call, None, "label")


def _unused_handles(program: Program, removed: list[ast.stmt]) -> list[ast.stmt]:
    """Lists of names stay: they may be all that says which series is which."""
    return [s for s in orphans(program, removed) if "get_legend_handles_labels" in program.text(s)]


def _unhiding(program: Program) -> Iterator[Change]:
    switches = _switches(program, False)
    for group in [switches, *([switch] for switch in switches)]:
        yield [program.replacing(switch, "True") for switch in group]
    for statement in _statements(program):
        call = getattr(statement, "value", None)
        if isinstance(call, ast.Call) and called(call) in ("remove", "set_visible"):
            owner = call.func.value  # type: ignore[attr-defined]
            if called(owner) in _MAKERS:
                yield [program.replacing(call, program.text(owner))]
            yield program.deleting(statement)


def _name_lists(program: Program, panel: Panel, names: Sequence[str]) -> Iterator[str]:
    """Expressions that list a name for each series: the script's own, if it has one."""
    count = len(names) or sum(series.role == "data" for series in panel.series)
    for node in program.nodes:
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.List | ast.Tuple):
            words = [string(item) for item in items(node.value)]
            name = program.text(node.targets[0])
            unused = sum(getattr(other, "id", "") == name for other in program.nodes) == 1
            if words == list(names) or (
                not names and unused and len(words) == count and all(words)
            ):
                yield name
    if names:
        yield program.literal(list(names))


def _legend_calls(
    program: Program, chart: Chart, panel: Panel, handle: Handle, names: Sequence[str]
) -> Iterator[str]:
    labelled = any(series.code_name for series in panel.series)
    if labelled and "y2" in panel.axes:
        for twin in list(handles(program, chart, panel, "y2"))[:1]:
            if twin.is_pyplot:
                yield f"{twin.name}.figlegend()"
            each = [f"{side.axes}.get_legend_handles_labels()[0]" for side in (handle, twin)]
            yield f"{twin.name}.legend(handles={' + '.join(each)})"
    elif labelled:
        yield f"{handle.name}.legend()"
    for listed in _name_lists(program, panel, names):
        yield f"{handle.name}.legend({listed})"
        for marks in ("containers", "lines", "collections"):
            yield f"{handle.name}.legend({handle.axes}.{marks}, {listed})"


def _naming_traces(program: Program, names: Sequence[str]) -> Iterator[Change]:
    output = output_call(program)
    if output and isinstance(figure := receiver(output), ast.Name):
        pairs = f"zip({figure.id}.data, {program.literal(list(names))})"
        loop = program.inserting_before(
            output, f"for trace, name in {pairs}:\n    trace.name = name"
        )
        yield [loop, *(program.replacing(switch, "True") for switch in _switches(program, False))]


@operation
def add_legend(program: Program, chart: Chart, names: Sequence[str] = ()) -> Iterator[Change]:
    """Show a legend. `names`, in the order of drawing, serve where the code names no series."""
    if grammar := grammar_of(program, chart):
        yield from grammar.showing_legend(program, chart)
        return
    if chart.library == "plotly" and names:
        yield from _naming_traces(program, names)
        return
    yield from _unhiding(program)
    if chart.library == "plotly":
        yield from updating(program, "update_layout", showlegend="True")
        return
    crowded = [p for p in chart.panels if sum(s.role == "data" for s in p.series) > 1]
    for panel in crowded or chart.panels:
        for handle in handles(program, chart, panel):
            last = max(
                [handle.after, *(t.after for t in list(handles(program, chart, panel, "y2"))[:1])],
                key=program.start,
            )
            for call in _legend_calls(program, chart, panel, handle, names):
                yield [program.inserting_after(last if "y2" in panel.axes else handle.after, call)]
