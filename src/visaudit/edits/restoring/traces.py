"""The places in a script that belong to one series: its words, its numbers and its variables."""

import ast
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import zip_longest

import numpy as np

from visaudit.edits.notation import color_of
from visaudit.edits.numbers import UNITS
from visaudit.edits.program import Program
from visaudit.edits.restoring.entries import entries_of
from visaudit.edits.restoring.records import Cell, Member
from visaudit.edits.syntax import argument, called, items, number, receiver, settings, string
from visaudit.edits.texts import spellings
from visaudit.evidence.ties.names import likeness
from visaudit.evidence.ties.units import last_digit

_REPEATING = ast.For | ast.ListComp | ast.FunctionDef
_WORKINGS = ("array", "cumsum", "mean", "round", "div", "mul", "list")


def unit_of(nodes: Sequence[ast.AST], cells: Sequence[Cell]) -> float | None:
    """What the cells are multiplied by to give these literals, give or take rounding and one
    that is corrected later."""
    if any(isinstance(cell, str) for cell in cells):
        return 1.0 if [string(node) for node in nodes] == list(cells) else None
    pairs = zip(map(number, nodes), cells, strict=True)
    known = [(a, float(b)) for a, b in pairs if a is not None and b is not None]
    if len(known) < max(1, len(nodes) - 2):
        return None
    slack = 0.004 if len(known) > 2 else 1e-9
    rounding = last_digit(np.array([b for _, b in known])) / 2 if len(known) > 3 else 0
    # The table may be the rounded one, but only cells that range widely then tell runs apart.
    telling = np.ptp([b for _, b in known]) > 16 * rounding
    for unit in (*UNITS, -1.0):
        rounded = unit > 1 or (unit == 1 and telling)
        near = partial(math.isclose, rel_tol=slack, abs_tol=rounding * unit if rounded else 0)
        apart = sum(not near(a, b * unit) for a, b in known)
        if apart <= (len({b for _, b in known}) > 3):
            return unit
    return None


def _tracks(program: Program) -> Iterator[list[ast.expr]]:
    """Each list, and each column of a list of rows."""
    for node in program.nodes:
        if len(entries := items(node)) > 1:
            yield entries
            if all(rows := [items(entry) for entry in entries]):
                yield from map(list, zip(*rows, strict=False))


def _bound(statement: ast.Assign) -> Iterator[tuple[ast.expr, ast.AST | None]]:
    target = statement.targets[0]
    parts, values = items(target), items(statement.value)
    if len(parts) < 2:
        yield (parts or [target])[0], statement.value
    else:
        yield from zip_longest(parts, values if len(values) == len(parts) else ())


def _partly_read(program: Program, loop: ast.For) -> list[ast.expr]:
    """The variables that a loop unpacks together, if it then has no use for one of them."""
    for names in map(items, ast.walk(loop.target)):
        ids = {name.id for name in names if isinstance(name, ast.Name)}
        if len(ids) == len(names) > 1 and ids - {*read_names(program), "_"}:
            return list(names)
    return []


def bindings(program: Program) -> Iterator[tuple[str, ast.AST | None]]:
    """Each variable, with what goes into it where that is its own."""
    for node in program.nodes:
        found: Iterable[tuple[ast.expr | None, ast.AST | None]] = ()
        if isinstance(node, ast.Assign):
            found = _bound(node)
        elif isinstance(node, ast.Call) and called(node) == "append" and node.args:
            found = [(receiver(node), node.args[0])]
        elif isinstance(node, ast.For):
            found = [(name, None) for name in _partly_read(program, node)]
        yield from ((name.id, value) for name, value in found if isinstance(name, ast.Name))


class Traces:
    def __init__(self, program: Program, member: Member, shared: set[tuple[Cell, ...]]) -> None:
        """`shared` are the runs that other members have too, such as their positions."""
        self.member = member
        self.words: dict[ast.AST, int] = {}
        """Each node that spells one of its words, and which."""
        self.tracks: list[tuple[list[ast.expr], int, float]] = []
        """The literals that list one of its runs, which run, and in what unit."""
        self.variables: list[str] = []
        self.plotted = ""
        """The variable that its own call is given."""
        for index, word in reversed(list(enumerate(member.words))):
            for node in spellings(program, program.nodes, word) if word else ():
                if self._is_word(program, node, word):
                    self.words[node] = index
        for track in _tracks(program):
            for index, run in enumerate(member.runs):
                closed = (*run, run[0]) if len(track) == len(run) + 1 else run
                fits = run not in shared and len(track) == len(closed) > 2
                if fits and (unit := unit_of(track, closed)):
                    self.tracks.append((track, index, unit))
                    break
        self.nodes = {*self.words, *(node for track, _, _ in self.tracks for node in track)}

    def _is_word(self, program: Program, node: ast.AST, word: str) -> bool:
        """Words may differ only by case, as a name and its header do. Titles aren't names."""
        text, parent = string(node), program.parents[node]
        if text is not None and text != word and text in self.member.words:
            return False
        if isinstance(node, ast.Attribute) and isinstance(parent, ast.Call) and parent.func is node:
            return False
        titled = called(parent) or getattr(parent, "arg", "") or ""
        return not (isinstance(parent, ast.Call) and "label" in titled) and "title" not in titled

    def within(self, node: ast.AST) -> bool:
        return any(
            part in self.nodes or (isinstance(part, ast.Name) and part.id in self.variables)
            for part in ast.walk(node)
        )


def value_argument(program: Program, member: Member) -> ast.expr | None:
    """What gives its values to the call that draws it, unless that call draws others too."""
    calls = program.calls(member.series.origin) if member.series else []
    if not calls or any(isinstance(n, _REPEATING) for n in program.ancestors(calls[0])):
        return None
    if called(calls[0]) == "fill_between" and (top := argument(calls[0], 2, "y2")):
        return top.right if isinstance(top, ast.BinOp) else top
    across = member.series is not None and member.series.horizontal
    return argument(calls[0], 1, *(("x", "width") if across else ("y", "r", "height")))


def find_variables(program: Program, everyone: list[Traces]) -> None:
    """A variable is a series' own if nothing of another's goes into it."""
    bound = list(bindings(program))
    given = [getattr(value_argument(program, traces.member), "id", "") for traces in everyone]
    spelt_out = {name for name, value in bound if value and items(value)}
    for traces, plotted in zip(everyone, given, strict=True):
        if given.count(plotted) == 1 and plotted not in spelt_out:
            traces.plotted = plotted
    for name, value in bound:
        if any(name in traces.variables for traces in everyone):
            continue
        if owners := [traces for traces in everyone if traces.plotted == name]:
            pass
        elif value is None or (isinstance(value, ast.List) and not value.elts):
            alike = [max(likeness(name, word) for word in t.member.words) for t in everyone]
            owners = [t for t, a in zip(everyone, alike, strict=True) if a == max(alike) >= 0.5]
        else:
            owners = [traces for traces in everyone if traces.within(value)]
            fed = [other for bound_name, other in bound if bound_name == name and other]
            if any(t not in owners and t.within(other) for t in everyone for other in fed):
                continue
        if len(owners) == 1 and not _holds_series(program, value, owners[0]):
            owners[0].variables.append(name)


def _holds_series(program: Program, value: ast.AST | None, traces: Traces) -> bool:
    """Whether it is a collection of series that happens to hold only one."""
    for part in ast.walk(value) if value else ():
        keyed = (
            e.first
            for e in entries_of(part)
            if not isinstance(e.last, ast.expr) or e.first is not e.last
        )
        if any(key in traces.words for key in keyed):
            return True
        if isinstance(part, ast.List | ast.Tuple) and len(part.elts) == 1 and traces.within(part):
            return True
    return False


def read_names(program: Program) -> set[str]:
    return {n.id for n in program.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def unused(program: Program) -> list[str]:
    """The variables that are worked out and then never read."""
    read, computed = read_names(program), ast.BinOp | ast.Subscript | ast.List | ast.ListComp
    found = [(name, value) for name, value in bindings(program) if name not in read]
    return [
        name
        for name, value in found
        if isinstance(value, computed) or called(value or ast.Pass()) in _WORKINGS
    ]


def idle_columns(program: Program) -> list[str]:
    """The columns and keys that the script makes and then never speaks of."""
    made = [name for name, value in settings(program.nodes) if _is_made(program, value)]
    for node in program.nodes:
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            made.append(string(node.slice) or "")
        elif isinstance(node, ast.Call) and called(node) == "eval" and node.args:
            made += re.findall(r"(\w+) *=(?!=)", string(node.args[0]) or "")
    return [n for n in made if n and len(re.findall(rf"\b{re.escape(n)}\b", program.code)) == 1]


def _is_made(program: Program, value: ast.expr) -> bool:
    holder = program.parents[value]
    if isinstance(holder, ast.keyword):
        return called(program.parents[holder]) in ("assign", "agg", "transform_calculate")
    return len(items(value)) > 2


def names_left(program: Program, label: str) -> Iterator[str]:
    """What the script may still call a series that it doesn't draw."""
    for node in program.nodes:
        if isinstance(node, ast.Dict):
            pairs = zip(map(string, node.keys), map(string, node.values), strict=True)
            yield from (
                b if a == label else a
                for a, b in pairs
                if a and b and label in (a, b) and not color_of(ast.Constant(b))
            )
    for name in unused(program):
        if "_" in name and likeness(name, label) > 0.5:
            yield name.replace("_", " ")
