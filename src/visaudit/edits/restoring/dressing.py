"""The lists of colours and of names that lack an entry for a series which comes back."""

import ast
from collections.abc import Iterator

from visaudit.chart import Series
from visaudit.edits.colors import color_literals
from visaudit.edits.notation import color_of
from visaudit.edits.program import Change, Program
from visaudit.edits.restoring.entries import Entry, entries_of, inserting
from visaudit.edits.restoring.records import Drawn
from visaudit.edits.restoring.styling import recoloring
from visaudit.edits.syntax import string

_ONE_EACH = ("explode", "pull", "markers", "dashes", "hatch", "style", "linestyles", "widths")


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


def _rosters(program: Program, names: set[str]) -> Iterator[list[Entry]]:
    """The lists of these names and no more, and the dicts that give each one thing."""
    for node in program.nodes:
        entries = entries_of(node) if not isinstance(getattr(node, "ctx", None), ast.Store) else []
        if entries and len(entries) == len(names) and {_key(e) for e in entries} == names:
            yield entries


def _key(entry: Entry) -> str | None:
    return string(entry.first) or getattr(entry.first, "arg", None)


def _entry(program: Program, like: Entry, key: str, name: str, color: str) -> str:
    """A roster's entry for one more: its colour or its name, or else what its neighbour has."""
    is_keyword = isinstance(like.first, ast.keyword)
    if like.first is like.last and not is_keyword:
        return program.rewording(like.first, key).text
    value = like.first.value if isinstance(like.first, ast.keyword) else like.last
    text = program.text(value)
    if color_of(value):
        text = recoloring(program, value, color).text
    elif len(string(value) or "") > 2 and key != name:
        text = program.rewording(value, name).text
    if is_keyword:
        return f"{key}={text}" if key.isidentifier() else f"**{{{program.literal(key)}: {text}}}"
    return f"{program.rewording(like.first, key).text}: {text}"


def dressings(
    program: Program, drawn: Drawn, label: str, name: str, color: str
) -> Iterator[Change]:
    """Add the series to all such lists, at each of its likely ranks in turn."""
    lists = [
        (entries, _entry(program, entries[-1], key, name, color))
        for names, key in {
            frozenset(s.name for s in drawn.series): name,
            drawn.labels: label,
        }.items()
        for entries in _rosters(program, set(names))
        if all(isinstance(getattr(e.last, "value", None), str | ast.Constant) for e in entries)
    ]
    for entries in map(entries_of, palettes(program, drawn.series)[:1]):
        lists.append((entries, recoloring(program, entries[0].last, color).text))
    for call in program.calls(drawn.series[0].origin)[:1] if drawn.series else ():
        listed = (entries_of(given.value) for given in call.keywords if given.arg in _ONE_EACH)
        lists += [(e, program.text(e[-1].last)) for e in listed if len(e) == len(drawn.series)]
    for rank in drawn.ranks if lists else ():
        yield [
            inserting(program, entries[min(max(rank - 1, 0), len(entries) - 1)], text, not rank)
            for entries, text in lists
        ]
