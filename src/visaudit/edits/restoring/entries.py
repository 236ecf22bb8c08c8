"""The entries of lists, dicts and argument lists, and putting one more among them."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from visaudit.edits.program import Program
from visaudit.edits.source import Edit
from visaudit.edits.syntax import Sequence, called


class Entry(NamedTuple):
    holder: ast.AST
    first: ast.AST
    last: ast.AST
    """A dict's entry runs from its key to its value."""

    @property
    def parts(self) -> list[ast.AST]:
        return list(dict.fromkeys([self.first, self.last]))


def entries_of(holder: ast.AST) -> list[Entry]:
    if isinstance(holder, ast.Dict):
        return [
            Entry(holder, key or value, value)
            for key, value in zip(holder.keys, holder.values, strict=True)
        ]
    given: list[ast.AST] = list(holder.elts) if isinstance(holder, Sequence) else []
    if isinstance(holder, ast.Call) and called(holder) in ("dict", "assign"):
        given = list(holder.keywords)
    elif isinstance(holder, ast.Call) and called(holder) in ("stackplot", "zip"):
        given = list(holder.args)
    return [Entry(holder, node, node) for node in given]


def entries_around(program: Program, node: ast.AST) -> Iterator[Entry]:
    """Each entry that a node is or is in, innermost first."""
    for outer in program.ancestors(node):
        if isinstance(outer, ast.stmt):
            return
        yield from (entry for entry in entries_of(outer) if node in entry.parts)
        node = outer


def inserting(program: Program, entry: Entry, text: str, before: bool) -> Edit:
    """Put a new entry beside another, on a line of its own if that one is."""
    start, end = program.start(entry.first), program.end(entry.last)
    lead = program.code[program.line_start(start) : start]
    rest = program.code[end : program.line_end(end)].split("#")[0].strip()
    alone = "\n" in text or (not lead.strip() and rest in ("", ",")) or len(text) > 50
    margin = lead if not lead.strip() else " " * len(lead)
    gap = f",{program.newline}{margin}" if alone else ", "
    return Edit(start, start, text + gap) if before else Edit(end, end, gap + text)
