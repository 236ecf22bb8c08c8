"""Rewrite one call for another plotting function."""

import ast
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from visaudit.chart import Panel, Series
from visaudit.edits.program import Change, Program
from visaudit.edits.source import Edit
from visaudit.edits.syntax import keyword

BARS = ("bar", "grouped_bar", "stacked_bar", "horizontal_bar", "vertical_bar")


class Site(NamedTuple):
    """A call that draws marks."""

    program: Program
    call: ast.Call
    panel: Panel
    series: Series
    earlier: list[ast.Call]
    """The calls that drew such marks on this panel before it."""


class Keywords:
    """The keywords that only some of a library's functions take. All others are left alone."""

    def __init__(self, **functions: str) -> None:
        self._taken = {function: set(names.split()) for function, names in functions.items()}
        self._particular = set().union(*self._taken.values())

    def refused(self, function: str, name: str) -> bool:
        # plotly spells `line=dict(width=2)` as `line_width=2` too.
        known = next((n for n in (name, name.partition("_")[0]) if n in self._particular), None)
        return known is not None and known not in self._taken[function]


def converting(
    site: Site,
    keywords: Keywords,
    function: str,
    *,
    add: Mapping[str, object] = {},
    rename: Mapping[str, str] = {},
    drop: Iterable[ast.AST | None] = (),
) -> Change:
    """Fit a call's keywords to a function. A value in `add` that is a node stands for its code."""
    program, call = site.program, site.call
    doomed = [node for node in drop if node]
    change = []
    for given in call.keywords:
        name = given.arg or ""
        if name in rename and not keyword(call, rename[name]):
            change.append(
                Edit(program.start(given), program.start(given) + len(name), rename[name])
            )
        elif name not in add and keywords.refused(function, name):
            doomed.append(given)
    for name, value in add.items():
        text = _written(program, value)
        spare = next((n for n in doomed if isinstance(n, ast.keyword)), None)
        if spare and not keyword(call, name):
            doomed.remove(spare)
            change.append(program.replacing(spare, f"{name}={text}"))
        else:
            change.append(program.setting(call, name, text))
    return change + program.deleting(*doomed)


def as_parts(site: Site, names: str) -> dict[str, str]:
    """What plotly calls the x and y of bars, once they are parts of a whole."""
    return {"y": names, "x": "values"} if site.series.horizontal else {"x": names, "y": "values"}


def from_parts(target: str, names: str) -> dict[str, str]:
    """The reverse: the x and y of bars or a funnel."""
    lying = target in ("horizontal_bar", "funnel")
    return {names: "y", "values": "x"} if lying else {names: "x", "values": "y"}


def turning(site: Site, target: str) -> Change:
    """Exchange a call's `x` and `y`, if its marks are to lie the other way."""
    x, y = keyword(site.call, "x"), keyword(site.call, "y")
    wanted = {"horizontal_bar": True, "vertical_bar": False}.get(target, site.series.horizontal)
    return (
        site.program.exchanging(x.value, y.value)
        if x and y and wanted != site.series.horizontal
        else []
    )


def _written(program: Program, value: object) -> str:
    if not isinstance(value, ast.AST):
        return program.literal(value)
    return program.text(value) if value in program.parents else ast.unparse(value)


def code(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body
