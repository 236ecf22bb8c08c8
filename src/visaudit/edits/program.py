"""A parsed script, what feeds each of its calls, and the edits that operations are made of."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec

from visaudit.chart import Origin
from visaudit.edits.removal import removing
from visaudit.edits.slicing import Slicer
from visaudit.edits.source import Edit, Source
from visaudit.edits.syntax import keyword

WIDTH = 100
"""A keyword that would end past this column goes on a line of its own."""

P = ParamSpec("P")
Change = list[Edit]


class Program(Source):
    """Methods that end in -ing give edits, to be combined with `apply`. The rest give a script."""

    @cached_property
    def _slicer(self) -> Slicer:
        return Slicer(self)

    def feeding(self, origin: Origin) -> list[ast.AST]:
        """The origin's calls, all that may feed them and what restyles their results: every
        statement, expression and keyword, nearest first."""
        return self._slicer.feeding(self.at(origin), afterwards=True)

    def behind(self, *nodes: ast.AST) -> list[ast.AST]:
        """These expressions and all that may feed them, nearest first."""
        return self._slicer.feeding(nodes, afterwards=False)

    def nearest_first(self, origin: Origin) -> list[ast.AST]:
        """What feeds the origin, then the rest of the script."""
        return list(dict.fromkeys([*self.feeding(origin), *self.nodes]))

    def replacing(self, node: ast.AST, text: str) -> Edit:
        return Edit(self.start(node), self.end(node), text)

    def rewording(self, node: ast.AST, value: str) -> Edit:
        """Give a string literal another value, in its own quotes."""
        mark = self.text(node)[-1]
        return self.replacing(node, self.literal(value, mark if mark in "\"'" else ""))

    def exchanging(self, a: ast.AST, b: ast.AST) -> Change:
        return [self.replacing(a, self.text(b)), self.replacing(b, self.text(a))]

    def appending(self, node: ast.expr, suffix: str) -> Edit:
        """Put `.method(...)` or `[...]` after an expression."""
        bare = ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.List | ast.ListComp
        if isinstance(node, bare):
            return Edit(self.end(node), self.end(node), suffix)
        return self.replacing(node, f"({self.text(node)}){suffix}")

    def renaming(self, node: ast.expr, name: str) -> Edit:
        """Change a name, or the last part of a dotted one."""
        old = node.attr if isinstance(node, ast.Attribute) else self.text(node)
        return Edit(self.end(node) - len(old), self.end(node), name)

    def deleting(self, *nodes: ast.AST) -> Change:
        """Remove statements, arguments, keywords, elements and (by key or value) dict entries."""
        return removing(self, nodes)

    def _lines_like(self, statement: ast.stmt, text: str) -> str:
        start = self.start(statement)
        margin = re.match(r"[ \t]*", self.code[self.line_start(start) : start])
        assert margin
        return "".join(margin[0] + line + self.newline for line in text.split("\n"))

    def inserting_after(self, node: ast.AST, text: str) -> Edit:
        statement = self.statement(node)
        place = self.line_end(self.end(statement))
        opening = "" if self.code[place - 1] == "\n" else self.newline
        return Edit(place, place, opening + self._lines_like(statement, text))

    def inserting_before(self, node: ast.AST, text: str) -> Edit:
        statement = self.statement(node)
        place = self.line_start(self.start(statement))
        return Edit(place, place, self._lines_like(statement, text))

    def setting(self, call: ast.Call, name: str, value: str) -> Edit:
        """Give a call a keyword argument, or give the one that it has another value."""
        if given := keyword(call, name):
            return self.replacing(given.value, value)
        text, close = f"{name}={value}", self.end(call) - 1
        given_all = sorted([*call.args, *call.keywords], key=self.start)
        if not given_all:
            return Edit(close, close, text)
        if self.end(given_all[-1]) > close:  # A lone generator shares the call's brackets.
            return self.replacing(given_all[-1], f"({self.text(given_all[-1])}, {text})")
        tail = self.code[self.end(given_all[-1]) : close]
        place = self.end(given_all[-1]) + len(re.split(r"(?!\))", tail, maxsplit=1)[0])
        first = self.start(given_all[0])
        lead = self.code[self.line_start(first) : first]
        own_line = "\n" in tail and not lead.strip()
        if own_line or place - self.line_start(place) + len(text) + 3 > WIDTH:
            margin = lead if not lead.strip() else " " * len(lead)
            return Edit(place, place, f",{self.newline}{margin}{text}")
        return Edit(place, place, f", {text}")

    def replace(self, node: ast.AST, text: str) -> str:
        return self.apply([self.replacing(node, text)])

    def insert_after(self, node: ast.AST, text: str) -> str:
        return self.apply([self.inserting_after(node, text)])

    def delete(self, *nodes: ast.AST) -> str:
        return self.apply(self.deleting(*nodes))


def operation(
    changes: Callable[Concatenate[Program, P], Iterable[Change]],
) -> Callable[Concatenate[Program, P], Iterator[str]]:
    """Turn a generator of changes into one of scripts: each new, and valid Python."""

    @wraps(changes)
    def scripts(program: Program, /, *args: P.args, **kwargs: P.kwargs) -> Iterator[str]:
        seen = {program.code}
        for change in changes(program, *args, **kwargs):
            code = program.apply(change)
            if code not in seen and _parses(code):
                yield code
            seen.add(code)

    return scripts


def _parses(code: str) -> bool:
    try:
        ast.parse(code.removeprefix("\ufeff"))
    except SyntaxError:
        return False
    return True


def distinct(scripts: Iterable[str]) -> Iterator[str]:
    """The candidates of several operations, each once."""
    seen = set()
    for code in scripts:
        if code not in seen:
            seen.add(code)
            yield code
