"""Stack marks on each other, or set them side by side."""

import ast
from collections.abc import Iterator

from visaudit.edits.canvas import family_of
from visaudit.edits.details import calls_to, replacing_settings
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.syntax import argument, called, keyword, receiver

_ARRANGEMENTS = {"barmode": ("group", "stack"), "multiple": ("dodge", "stack")}
_ROOM = 0.8
"""Of a category, for all of its bars."""


@operation
def arrange_bars(program: Program, stacked: bool) -> Iterator[Change]:
    """Turn round the one setting that stacks or groups bars, wherever it stands."""
    for name, (apart, piled) in _ARRANGEMENTS.items():
        for old, new in [(apart, piled)] if stacked else [(piled, apart), ("relative", apart)]:
            yield replacing_settings(program, name, old, new)
            yield replacing_settings(program, name, "overlay", new)


@operation
def stack_bars(program: Program) -> Iterator[Change]:
    """Stand bars on those drawn before, or on a total that their loop keeps."""
    drawing = calls_to(program, ("bar", "barh"))
    frames = [call for call in drawing if family_of(program, call) == "pandas"]
    yield [program.setting(call, "stacked", "True") for call in frames]
    calls = [call for call in drawing if len(call.args) > 1]
    if not calls or any(keyword(call, "bottom", "left") for call in calls):
        return
    name = "left" if called(calls[0]) == "barh" else "bottom"
    sizes = [program.text(call.args[1]) for call in calls]
    sums = [f"[sum(parts) for parts in zip({', '.join(sizes[:n])})]" for n in range(2, len(calls))]
    bases = zip(calls[1:], [sizes[0], *sums], strict=False)
    yield [program.setting(call, name, base) for call, base in bases]
    if len(calls) == 1 and (loop := loop_of(program, calls[0])):
        names = [node for node in ast.walk(loop) if isinstance(node, ast.Name)]
        given = {node.id for node in ast.walk(calls[0]) if isinstance(node, ast.Name)}
        kept = [node.id for node in names if isinstance(node.ctx, ast.Store)]
        for total in [total for total in dict.fromkeys(kept) if total not in given][:3]:
            yield [program.setting(calls[0], name, total)]


@operation
def stack_traces(program: Program) -> Iterator[Change]:
    """Pile up plotly's filled traces."""
    fills = [keyword(call, "fill") for call in calls_to(program, ("Scatter", "add_scatter"))]
    group = f"stackgroup={program.literal('total')}"
    yield [program.replacing(fill, group) for fill in fills if fill]


@operation
def unstack_areas(program: Program) -> Iterator[Change]:
    """Let pandas' areas overlap."""
    yield [program.setting(call, "stacked", "False") for call in calls_to(program, ("area",))]


def loop_of(program: Program, call: ast.Call) -> ast.For | None:
    return next((outer for outer in program.ancestors(call) if isinstance(outer, ast.For)), None)


@operation
def group_bars(program: Program, count: int, names: list[str]) -> Iterator[Change]:
    """Set matplotlib's `count` series of bars side by side, at categories of these `names`."""
    calls = [call for call in calls_to(program, ("bar", "barh")) if len(call.args) > 1]
    loop = loop_of(program, calls[0]) if len(calls) == 1 else None
    if len(calls) != (1 if loop else count):
        return
    width, lying = round(_ROOM / count, 2), called(calls[0]) == "barh"
    common: Change = []
    shifts = [f"{(index - (count - 1) / 2) * width:+.3g}" for index in range(count)]
    shifts = [f"{shift[0]} {shift[1:]}" for shift in shifts]
    if loop:
        counter, common = _counting(program, loop)
        shifts = [f"+ ({counter} - {(count - 1) / 2:g}) * {width}"]
    for call in calls:
        common += program.deleting(*filter(None, [keyword(call, "bottom", "left")]))
        if len(call.args) > 2:
            common.append(program.replacing(call.args[2], str(width)))
        else:
            common.append(program.setting(call, "height" if lying else "width", str(width)))
    places = [(call.args[0], shift) for call, shift in zip(calls, shifts, strict=False)]
    for form in ("{x} {shift}", "[place {shift} for place in {x}]"):
        moved = [(x, form.format(x=program.text(x), shift=shift)) for x, shift in places]
        yield common + [program.replacing(x, text) for x, text in moved]
    if names and (axes := receiver(calls[-1])):
        every, owner = program.text(calls[0].args[0]), program.text(axes)
        setter = "" if owner == program.imports.get("matplotlib.pyplot") else "set_"
        ticks = f"{owner}.{setter}{'y' if lying else 'x'}ticks(range(len({every})), {every})"
        yield [
            *common,
            *(
                program.replacing(x, f"[place {by} for place in range(len({every}))]")
                for x, by in places
            ),
            program.inserting_after(loop or calls[-1], ticks),
        ]


def _counting(program: Program, loop: ast.For) -> tuple[str, Change]:
    """A loop's counter, and the change that gives it one."""
    target = loop.target
    if called(loop.iter) == "enumerate" and isinstance(target, ast.Tuple):
        return program.text(target.elts[0]), []
    names = program.text(target)
    names = f"({names})" if isinstance(target, ast.Tuple) and names[0] != "(" else names
    counted = program.replacing(loop.iter, f"enumerate({program.text(loop.iter)})")
    return "slot", [program.replacing(target, f"slot, {names}"), counted]


@operation
def pile_areas(program: Program) -> Iterator[Change]:
    """Draw with one `stackplot` what matplotlib draws a series at a time."""
    drawing = calls_to(program, ("plot", "step", "bar", "fill_between"))
    calls = [call for call in drawing if len(call.args) > 1 and keyword(call, "label")]
    if not calls or not (axes := receiver(calls[0])):
        return
    loop = loop_of(program, calls[0]) if len(calls) == 1 else None

    def listed(index: int | None, *names: str) -> str:
        nodes = [argument(call, index, *names) for call in calls]
        texts = ", ".join(program.text(node) for node in nodes if node)
        each = f" for {program.text(loop.target)} in {program.text(loop.iter)}" if loop else ""
        return f"[{texts}{each}]" if all(nodes) else ""

    styles = {"labels": listed(None, "label"), "colors": listed(None, "color", "c")}
    given = [
        program.text(calls[0].args[0]),
        listed(1),
        *(f"{k}={v}" for k, v in styles.items() if v),
    ]
    first, *others = [loop] if loop else map(program.statement, calls)
    piled = f"{program.text(axes)}.stackplot({', '.join(given)})"
    yield [program.replacing(first, piled), *program.deleting(*others)]


@operation
def unpile_areas(program: Program) -> Iterator[Change]:
    """Draw a `stackplot`'s layers as lines, from which other marks are one step away."""
    for call in calls_to(program, ("stackplot",)):
        if len(call.args) < 2 or not (axes := receiver(call)):
            continue
        layers = ", ".join(map(program.text, call.args[1:]))
        lists = {"layer": f"[{layers}]" if len(call.args) > 2 else layers.lstrip("*")}
        for name in ("label", "color"):
            if given := argument(call, None, f"{name}s"):
                lists[name] = program.text(given)
        styles = "".join(f", {name}={name}" for name in list(lists)[1:])
        line = f"{program.text(axes)}.plot({program.text(call.args[0])}, layer{styles})"
        each = f"zip({', '.join(lists.values())})" if styles else lists["layer"]
        loop = f"for {', '.join(lists)} in {each}:\n    {line}"
        yield [program.inserting_before(call, loop), *program.deleting(program.statement(call))]
