"""Draw a missing series against an axis that stands empty."""

import ast
from collections.abc import Iterator

from visaudit.chart import Kind
from visaudit.edits.canvas import family_of, output_call
from visaudit.edits.notation import plain_notation
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.restoring.cloning import Copier
from visaudit.edits.restoring.placing import _DASHES, _MARKERS
from visaudit.edits.restoring.records import Member, Missing
from visaudit.edits.restoring.traces import bindings, unused
from visaudit.edits.source import Edit
from visaudit.edits.syntax import argument, called, keyword, receiver, root

_FUNCTIONS = {
    Kind.BAR: "bar",
    Kind.AREA: "fill_between",
    Kind.SCATTER: "scatter",
    Kind.STEP: "step",
}


def _values(copier: Copier, given: ast.expr | None) -> Iterator[tuple[str, Change]]:
    """Expressions for the missing values, each with what must be added to define it."""
    program = copier.program
    yield from (
        (name, []) for name in dict.fromkeys([*unused(program), *copier.new.variables[::-1]])
    )
    if given is None:
        return
    defining = [
        program.statement(v)
        for name, v in bindings(program)
        if v and name in copier.renamed and name == root(given)
    ]
    added = [
        program.inserting_after(one, copier.text(one, one, copier.edits([one])))
        for one in defining[:1]
    ]
    yield copier.text(given, given, copier.edits([given])), added


def _axes(program: Program, on_twin: bool) -> tuple[str, ast.stmt] | None:
    """The twin's name or its host's, and the statement that makes the twin."""
    for name, value in bindings(program):
        if isinstance(value, ast.Call) and called(value) == "twinx" and (host := receiver(value)):
            return name if on_twin else program.text(host), program.statement(value)
    return None


def _matplotlib(copier: Copier, call: ast.Call, on_twin: bool) -> Iterator[Change]:
    program, missing = copier.program, copier.missing
    if not (found := _axes(program, on_twin)):
        return
    axes, made = found
    style = f"color={program.literal(plain_notation(missing.color))}"
    kind = missing.kind or Kind.LINE
    if kind is Kind.LINE and missing.marker:
        style += f", marker={program.literal(_MARKERS[missing.marker])}"
    if kind is Kind.LINE and missing.dash:
        style += f", linestyle={program.literal(_DASHES[missing.dash][0])}"
    style += f", label={program.literal(missing.member.words[0])}"
    owner = receiver(call)
    if family_of(program, call) == "pandas" and owner:
        given: ast.expr | None = owner.value if getattr(owner, "attr", "") == "plot" else owner  # type: ignore[attr-defined]
        across = (
            f"range(len({program.text(given or owner)}))"
            if copier.series.kind is Kind.BAR
            else f"{program.text(given or owner)}.index"
        )
        if column := argument(call, None, "y"):
            frame = program.text(given or owner)
            header = program.literal(missing.member.words[1])
            yield (
                [
                    program.inserting_after(
                        made,
                        f"{axes}.{_FUNCTIONS.get(kind, 'plot')}({across}, {frame}[{header}], {style})",
                    )
                ]
                if column
                else []
            )
    elif len(call.args) > 1:
        across, given = program.text(call.args[0]), call.args[1]
    else:
        return
    last = (
        max(made, program.statement(call), key=program.start)
        if on_twin
        else program.statement(call)
    )
    handle = copier.ours.variables[-1:] if isinstance(program.statement(call), ast.Assign) else []
    for values, added in _values(copier, given):
        line = f"{axes}.{_FUNCTIONS.get(kind, 'plot')}({across}, {values}, {style})"
        place = (
            made
            if not on_twin and all(program.start(made) > edit.start for edit in added)
            else last
        )
        insert = (
            program.inserting_before if place is made and not on_twin else program.inserting_after
        )
        yield from _with_handle(
            copier, handle, kind, line, lambda text: [*added, insert(place, text)]
        )  # noqa: B023


def _with_handle(
    copier: Copier, handle: list[str], kind: Kind, line: str, change
) -> Iterator[Change]:  # type: ignore[no-untyped-def]
    """Where the legend is given its handles, give it the new one too."""
    program = copier.program
    for call in (call for call in program.all_calls if called(call) == "legend" and handle):
        listed = argument(call, 0, "handles")
        if isinstance(listed, ast.List):
            name = copier.renamed[handle[0]]
            name = f"{name}_handle" if name in copier.existing else name
            target = f"({name},)" if kind in (Kind.LINE, Kind.STEP) else name
            edits = [Edit(program.end(listed) - 1, program.end(listed) - 1, f", {name}")]
            if isinstance(
                labels := argument(call, 1, "labels"), ast.List
            ) and not copier.new.within(labels):
                edits.append(
                    Edit(
                        program.end(labels) - 1,
                        program.end(labels) - 1,
                        f", {program.literal(copier.missing.member.words[0])}",
                    )
                )
            yield [*change(f"{target} = {line}"), *edits]
    yield change(line)


def _plotly(copier: Copier, call: ast.Call, on_twin: bool) -> Iterator[Change]:
    program, missing = copier.program, copier.missing
    output, across = output_call(program), argument(call, None, "x")
    statement = program.statement(call)
    if not output or not across:
        return
    color = program.literal(plain_notation(missing.color))
    kind = "Bar" if missing.kind is Kind.BAR else "Scatter"
    mode = (
        "markers"
        if missing.kind is Kind.SCATTER
        else "lines+markers"
        if missing.marker
        else "lines"
    )
    style = (
        f"marker_color={color}"
        if kind == "Bar"
        else f"mode={program.literal(mode)}, line_color={color}"
    )
    if missing.dash and kind != "Bar":
        style += f", line_dash={program.literal(_DASHES[missing.dash][1])}"
    if missing.kind is Kind.AREA:
        style += f", fill={program.literal('tozeroy')}"
    subplots = any(called(other) == "make_subplots" for other in program.all_calls)
    if on_twin:
        style += ", secondary_y=True" if subplots else f", yaxis={program.literal('y2')}"
    for values, added in _values(copier, argument(call, None, "y")):
        line = f"{root(output)}.add_{kind.lower()}(x={program.text(across)}, y={values}, name={program.literal(missing.member.words[0])}, {style})"
        yield [*added, program.inserting_after(statement, line)]
        yield [*added, program.inserting_before(output, line)]


@operation
def draw_on_twin(
    program: Program, model: Member, others: list[Member], missing: Missing, axis: str
) -> Iterator[Change]:
    """`axis` is `y` or `y2`. The model gives the positions."""
    copier = Copier(program, model, others, missing)
    for call in program.calls(copier.series.origin)[:1]:
        draw = (
            _plotly
            if family_of(program, call) in ("traces", "express") or keyword(call, "name")
            else _matplotlib
        )
        yield from draw(copier, call, axis != "y")
