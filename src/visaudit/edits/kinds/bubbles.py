"""Size a scatter's points."""

import ast
from collections.abc import Iterator

from visaudit.edits.canvas import family_of
from visaudit.edits.kinds.arranging import loop_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.syntax import argument, called, keyword, string

_POINTS = ("scatter", "scatterplot", "relplot", "Scatter", "add_scatter")
_AREA = 1200
"""Of the largest bubble, in square points or pixels."""


@operation
def set_sizes(program: Program, columns: list[str], variables: list[str]) -> Iterator[Change]:
    """By one of these columns, fetched as the call fetches its y, or else by a variable."""
    calls = [
        call
        for call in program.all_calls
        if called(call) in _POINTS and not keyword(call, "s", "size", "marker_size")
    ]
    for column in columns:
        yield from _in_grammar(program, column)
        sizes = [_like_y(program, call, column) for call in calls]
        if all(sizes):
            yield [e for pair in zip(calls, sizes, strict=True) for e in _sizing(program, *pair)]
    for name in variables if len(calls) == 1 else ():
        yield _sizing(program, calls[0], name)


def _like_y(program: Program, call: ast.Call, column: str) -> str:
    y = argument(call, 1, "y")
    if string(y) is not None:
        return program.literal(column)
    if isinstance(y, ast.Attribute | ast.Subscript):
        return f"{program.text(y.value)}[{program.literal(column)}]"
    return ""


def _sizing(program: Program, call: ast.Call, sizes: str) -> Change:
    family, named = family_of(program, call), sizes[0] in "'\""
    if family in ("express", "seaborn"):
        keyed = family == "express" or keyword(call, "hue", "style", "legend")
        unkeyed = [] if keyed else [program.setting(call, "legend", "False")]
        return [program.setting(call, "size", sizes), *unkeyed]
    if family == "traces":
        diameters = f"[({_AREA} * size / max({sizes})) ** 0.5 for size in {sizes}]"
        return [program.setting(call, "marker_size", diameters)]
    # Calls in a loop must share one scale, which the numbers themselves give.
    looped = loop_of(program, call)
    areas = f"[{_AREA} * size / max({sizes}) for size in {sizes}]"
    return [program.setting(call, "s", sizes if named or looped else areas)]


def _in_grammar(program: Program, column: str) -> Iterator[Change]:
    for call in program.all_calls:
        if called(call) in ("encode", "aes") and not keyword(call, "size"):
            yield [program.setting(call, "size", program.literal(column))]
            return
