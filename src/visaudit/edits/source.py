"""A script's text with its syntax tree. Changes are spliced in, so all else stays as typed."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from visaudit.chart import Origin

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Edit(NamedTuple):
    """Put `text` in place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str = ""


class Source:
    def __init__(self, code: str) -> None:
        self.code = code
        body = code.removeprefix("\ufeff")
        self.tree = ast.parse(body)
        self.newline = "\r\n" if "\r\n" in code else "\n"
        self._lines = _LINE.findall(body)
        self._starts = list(accumulate(map(len, self._lines), initial=len(code) - len(body)))

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {kid: node for node in ast.walk(self.tree) for kid in ast.iter_child_nodes(node)}

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every statement, expression and keyword, in reading order."""
        placed = (node for node in self.parents if hasattr(node, "lineno"))
        return sorted(placed, key=self.start)

    @cached_property
    def all_calls(self) -> list[ast.Call]:
        return [node for node in self.nodes if isinstance(node, ast.Call)]

    @cached_property
    def imports(self) -> dict[str, str]:
        """What the script calls each module that it imports."""
        found: dict[str, str] = {}
        for node in self.nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                found |= {package + name.name: name.asname or name.name for name in node.names}
        return found

    def _offset(self, line: int, byte_count: int) -> int:
        text = self._lines[line - 1]
        column = byte_count if text.isascii() else len(text.encode()[:byte_count].decode())
        return self._starts[line - 1] + column

    def start(self, node: ast.AST) -> int:
        return self._offset(node.lineno, node.col_offset)  # type: ignore[attr-defined]

    def end(self, node: ast.AST) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)  # type: ignore[attr-defined]

    def text(self, node: ast.AST) -> str:
        return self.code[self.start(node) : self.end(node)]

    def line_start(self, offset: int) -> int:
        return max(self.code.rfind("\n", 0, offset) + 1, self._starts[0])

    def line_end(self, offset: int) -> int:
        """Just past the line break."""
        return self.code.find("\n", offset) + 1 or len(self.code)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(n for n in (node, *self.ancestors(node)) if isinstance(n, ast.stmt))

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        """The statement and its siblings."""
        parent = self.parents[statement]
        blocks = (getattr(parent, name, []) for name in ("body", "orelse", "finalbody"))
        return next(block for block in blocks if statement in block)

    def at(self, origin: Origin) -> list[ast.AST]:
        """The calls (or assignments) of an origin, innermost first."""
        found = []
        for span in origin:
            if span.end_line <= len(self._lines):
                # A method call's span starts at the method's name if that is on a later line.
                start = self._starts[span.line - 1] + span.column
                ending = self._ending.get(self._starts[span.end_line - 1] + span.end_column, [])
                found += [node for node in ending if self.start(node) <= start][-1:]
        return [n if isinstance(n, ast.Call) else self.statement(n) for n in found]

    def calls(self, origin: Origin) -> list[ast.Call]:
        return [node for node in self.at(origin) if isinstance(node, ast.Call)]

    @cached_property
    def _ending(self) -> dict[int, list[ast.AST]]:
        ending: dict[int, list[ast.AST]] = {}
        for node in self.nodes:
            if isinstance(node, ast.Call | ast.Attribute | ast.Subscript | ast.stmt):
                ending.setdefault(self.end(node), []).append(node)
        return ending

    @cached_property
    def quote(self) -> str:
        """The quotation mark that the script prefers."""
        return "'" if self.code.count("'") > self.code.count('"') else '"'

    def literal(self, value: object, quote: str = "") -> str:
        """A string, number, list or dict as this script would write it."""
        if isinstance(value, str):
            mark = quote or self.quote
            if mark in value:
                mark = next((other for other in "\"'" if other not in value), mark)
            body = (c if c.isprintable() and c != "\\" else repr(c)[1:-1] for c in value)
            return mark + "".join(body).replace(mark, "\\" + mark) + mark
        if isinstance(value, list):
            return f"[{', '.join(map(self.literal, value))}]"
        if isinstance(value, dict):
            pairs = (f"{self.literal(key)}: {self.literal(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        return f"{value:.12g}" if isinstance(value, float) else repr(value)

    def apply(self, edits: Iterable[Edit]) -> str:
        """The edited script. An edit inside the stretch of another is dropped."""
        pieces, done = [], 0
        for edit in sorted(dict.fromkeys(edits), key=lambda e: (e.start, e.end > e.start, -e.end)):
            if edit.start >= done:
                pieces += [self.code[done : edit.start], edit.text]
                done = edit.end
            elif not edit.text:
                done = max(done, edit.end)
        return "".join([*pieces, self.code[done:]])
