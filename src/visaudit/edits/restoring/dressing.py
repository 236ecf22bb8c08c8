"""The lists of colours and of names that lack an entry for a series which comes back."""

import ast
from collections.abc import Iterator

from visaudit.chart import Series
from visaudit.edits.colors import color_literals
from visaudit.edits.notation import color_of
from visaudit.edits.program import Change, Program
from visaudit.edits.restoring.entries import entries_of, inserting
from visaudit.edits.restoring.styling import recoloring
from visaudit.edits.syntax import called, items, string


def palettes(program: Program, drawn: list[Series]) -> list[ast.AST]:
    """The lists that hold the colours of these series and no more."""
    origin = tuple(dict.fromkeys(span for series in drawn for span in series.origin))
    return [
        node
        for node in program.feeding(origin)
        if isinstance(node, ast.List | ast.Tuple) and len(node.elts) == len(drawn)
        if all(
            color_literals(program, list(node.elts), series.color)
            for series in drawn
            if series.color
        )
        if all(map(color_of, node.elts))
    ]


def _captions(program: Program, drawn: list[Series]) -> Iterator[ast.AST]:
    """The lists that give a legend the names of these series and no more."""
    names = [series.name for series in drawn]
    for node in program.nodes:
        if names and list(map(string, items(node))) == names:
            parent = program.parents[node]
            if called(parent) == "legend" or getattr(parent, "arg", "") in ("label", "labels"):
                yield node


def dressings(
    program: Program, drawn: list[Series], name: str, color: str, ranks: list[int]
) -> Iterator[Change]:
    """Add the colour and the name to such lists, at each of the `ranks` in turn."""
    lists = [(entries_of(node), program.literal(name)) for node in _captions(program, drawn)]
    for entries in map(entries_of, palettes(program, drawn)[:1]):
        lists.append((entries, recoloring(program, entries[0].last, color).text))
    for rank in (rank for rank in ranks if lists and rank <= len(drawn)):
        yield [
            inserting(program, entries[max(rank - 1, 0)], text, before=not rank)
            for entries, text in lists
        ]
