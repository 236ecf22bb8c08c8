"""Write a new call for a missing series that is unlike its siblings: on another axis, or of
another kind."""

import ast
from collections.abc import Iterator

from visaudit.chart import Kind
from visaudit.edits.canvas import drawn_on, family_of, output_call
from visaudit.edits.notation import plain_notation
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.restoring.copier import Copier
from visaudit.edits.restoring.entries import entries_of, inserting
from visaudit.edits.restoring.records import Member, Missing
from visaudit.edits.restoring.styling import DASHES, MARKERS, PLOTLY_DASHES
from visaudit.edits.restoring.traces import bindings, idle_columns, unused
from visaudit.edits.syntax import (
    argument,
    called,
    items,
    keyword,
    names_in,
    number,
    receiver,
    root,
    string,
)
from visaudit.edits.texts import respelling

_FUNCTIONS = {
    Kind.BAR: "bar",
    Kind.AREA: "fill_between",
    Kind.SCATTER: "scatter",
    Kind.STEP: "step",
}


def _keywords(program: Program, **given: object) -> str:
    return ", ".join(f"{name}={program.literal(value)}" for name, value in given.items() if value)


def _values(copier: Copier, given: ast.expr | None, axis: str) -> Iterator[tuple[str, Change]]:
    """Expressions for the missing values, each with what must be added to define it."""
    program = copier.program
    same_column = copier.ours.member.words[1] == copier.missing.member.words[1]
    left = [*unused(program), *copier.new.variables[::-1]]
    words = [n for n in ast.walk(given) if string(n) or hasattr(n, "attr")] if given else []
    if given and words:
        idle = (respelling(program, words[0], column) for column in idle_columns(program))
        left += [copier.copy([given], [edit]) for edit in idle]
    if same_column and given and "cumul" in copier.missing.member.words[0].lower():
        numpy, text = program.imports.get("numpy"), program.text(given)
        running = f"{numpy}.cumsum({text})" if numpy else f"{text}.cumsum()"
        left.append(f"100 * {running} / sum({text})")  # A Pareto chart's line.
    elif same_column and given:  # The model is derived from what is missing.
        left += [
            program.text(n)
            for n in program.behind(given)
            if isinstance(n, ast.Subscript | ast.Name)
        ][1:4]
    yield from ((name, []) for name in dict.fromkeys(left))
    if given and not same_column and not copier.missing.is_derived:
        while axis and isinstance(given, ast.BinOp) and number(given.right) is not None:
            given = given.left  # The model's unit is that of its own axis.
        own = [
            value
            for name, value in bindings(program)
            if value and name in copier.renamed and name == root(given)
        ]
        statements = map(program.statement, own[:1])
        yield (
            copier.copy([given]) + copier.missing.unit,
            [program.inserting_after(s, copier.copy([s])) for s in statements],
        )


def _data(copier: Copier, call: ast.Call, axis: str) -> Iterator[tuple[str, str, Change]]:
    """Positions and values for a matplotlib call, with what must be added to define them."""
    program, owner = copier.program, receiver(call)
    if family_of(program, call) == "pandas" and owner:
        frame = owner.value if isinstance(owner, ast.Attribute) and owner.attr == "plot" else owner
        text, column = program.text(frame), argument(call, None, "x")
        across = f"{text}[{program.text(column)}]" if column else f"{text}.index"
        across = f"range(len({text}))" if copier.series.kind is Kind.BAR else across
        if keyword(call, "y"):
            yield across, f"{text}[{program.literal(copier.missing.member.words[1])}]", []
        yield from ((across, *values) for values in _values(copier, frame, axis))
    elif len(call.args) > 1:
        yield from (
            (program.text(call.args[0]), *values) for values in _values(copier, call.args[1], axis)
        )


def _in_legend(copier: Copier, line: str, kind: Kind) -> tuple[str, Change]:
    """Where the legend is given its handles, give it the new one too."""
    program = copier.program
    is_list = kind in (Kind.LINE, Kind.STEP)
    for call in (call for call in program.all_calls if called(call) == "legend"):
        listed, labels = argument(call, 0, "handles"), argument(call, 1, "labels")
        if listed and items(listed) and all(map(string, items(listed))):
            name = program.literal(copier.missing.member.words[0])
            return line, [inserting(program, entries_of(listed)[-1], name, False)]
        if (
            listed is None
            or "get_legend_handles_labels" in program.code
            or copier.new.within(listed)
        ):
            continue
        if isinstance(listed, ast.Name) and is_list and not isinstance(labels, ast.List):
            return f"{listed.id} += {line}", []
        name = copier.fresh_name(names_in(program.tree) | set(copier.renamed.values()), "")
        name = "line" if is_list and "line" not in names_in(program.tree) else name
        edits = [program.replacing(listed, f"[*{program.text(listed)}, {name}]")]
        if isinstance(listed, ast.List) and listed.elts:
            edits = [inserting(program, entries_of(listed)[-1], name, False)]
        if isinstance(labels, ast.List) and labels.elts and not copier.new.within(labels):
            edits.append(
                inserting(
                    program,
                    entries_of(labels)[-1],
                    program.literal(copier.missing.member.words[0]),
                    False,
                )
            )
        return f"({name},) = {line}" if is_list else f"{name} = {line}", edits
    return line, []


def _matplotlib(copier: Copier, call: ast.Call, axis: str) -> Iterator[Change]:
    program, look, on_twin = copier.program, copier.missing.look, axis == "y2"
    twin = next((other for other in program.all_calls if called(other) == "twinx"), None)
    made, opening = program.statement(twin or call), ""
    if twin and axis and (host := receiver(twin)):
        axes = program.text(made.targets[0] if on_twin and isinstance(made, ast.Assign) else host)
    elif not (axes := drawn_on(program, call) or ""):
        return
    elif on_twin:
        axes, opening = "twin", f"twin = {axes}.twinx()\n"
    kind = look.kind or (Kind.LINE if axis else copier.series.kind)
    lined = kind in (Kind.LINE, Kind.STEP)
    style = _keywords(
        program,
        color=plain_notation(look.color),
        marker=lined and MARKERS.get(look.marker),
        linestyle=lined and DASHES.get(look.dash),
        label=copier.missing.member.words[0],
    )
    if data := keyword(call, "data"):
        style = f"{program.text(data)}, {style}"
    last = max(made, program.statement(call), key=program.start)
    for across, values, added in _data(copier, call, axis):
        line = f"{axes}.{_FUNCTIONS.get(kind, 'plot')}({across}, {values}, {style})"
        line, listed = _in_legend(copier, line, kind)
        if axis == "y":
            yield [*added, *listed, program.inserting_before(made, line)]
        yield [*added, *listed, program.inserting_after(last, opening + line)]


def _plotly(copier: Copier, call: ast.Call, axis: str) -> Iterator[Change]:
    program, look, on_twin = copier.program, copier.missing.look, axis == "y2"
    output, across = output_call(program), argument(call, None, "x")
    if not output or not across:
        return
    is_bar = look.kind is Kind.BAR
    mode = "markers" if look.kind is Kind.SCATTER else "lines+markers" if look.marker else "lines"
    subplots = any(called(other) == "make_subplots" for other in program.all_calls)
    style = _keywords(
        program,
        name=copier.missing.member.words[0],
        mode=not is_bar and mode,
        fill=look.kind is Kind.AREA and "tozeroy",
        **{"marker_color" if is_bar else "line_color": plain_notation(look.color)},
        line_dash=not is_bar and PLOTLY_DASHES.get(look.dash),
        secondary_y=on_twin and subplots,
        yaxis=on_twin and not subplots and "y2",
    )
    for values, added in _values(copier, argument(call, None, "y"), axis):
        method = f"{root(output)}.add_{'bar' if is_bar else 'scatter'}"
        line = f"{method}(x={program.text(across)}, y={values}, {style})"
        yield [*added, program.inserting_after(call, line)]
        yield [*added, program.inserting_before(output, line)]


@operation
def draw_afresh(
    program: Program, model: Member, others: list[Member], missing: Missing, axis: str
) -> Iterator[Change]:
    """`axis` is `y`, `y2` or, for that of the model, empty. The model gives the positions."""
    copier = Copier(program, model, others, missing)
    for call in program.calls(copier.series.origin)[:1]:
        draw = (
            _plotly if any(name.startswith("plotly") for name in program.imports) else _matplotlib
        )
        yield from draw(copier, call, axis)
