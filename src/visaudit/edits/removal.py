"""Take statements and list items out of a script, leaving no gap, stray comma or comment."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from visaudit.edits.source import Edit, Source
from visaudit.edits.syntax import Sequence, names_in

_REST_OF_LINE = re.compile(r"[ \t]*[,;]?[ \t]*(?:#[^\r\n]*)?(?:\r?\n|\Z)")
_BLANK_LINE = re.compile(r"[ \t]*\r?\n")


def removing(source: Source, nodes: Iterable[ast.AST]) -> list[Edit]:
    doomed: dict[ast.AST, set[ast.AST]] = defaultdict(set)
    for node in nodes:
        if isinstance(source.parents[node], ast.keyword | ast.Expr):
            node = source.parents[node]
        doomed[source.parents[node]].add(node)
    edits: list[Edit] = []
    for parent, parts in doomed.items():
        if statements := [part for part in parts if isinstance(part, ast.stmt)]:
            edits += _statements(source, statements)
        else:
            edits += _items(source, parent, parts)
    return edits


def _whole_lines(source: Source, start: int, end: int) -> Edit | None:
    first, rest = source.line_start(start), _REST_OF_LINE.match(source.code, end)
    return Edit(first, rest.end()) if rest and not source.code[first:start].strip() else None


def _statements(source: Source, statements: list[ast.stmt]) -> Iterator[Edit]:
    for statement in statements:
        block = source.block(statement)
        lines = _whole_lines(source, source.start(statement), source.end(statement))
        if lines is None or (statement is block[0] and set(block) <= set(statements)):
            yield Edit(source.start(statement), source.end(statement), "pass")
            continue
        start, end = lines.start, lines.end
        blank_after = _BLANK_LINE.match(source.code, end)
        above = source.line_start(start - 1) if start else 0
        if blank_after and source.code[above:start].lstrip().startswith("#") and above:
            start, above = above, source.line_start(above - 1)
        if blank_after and not source.code[above:start].strip():
            end = blank_after.end()
        yield Edit(start, end)


def _entries(parent: ast.AST) -> list[tuple[ast.AST, ast.AST]]:
    """The first and last node of each comma-separated entry."""
    if isinstance(parent, ast.Dict):
        return [
            (key or value, value) for key, value in zip(parent.keys, parent.values, strict=True)
        ]
    if isinstance(parent, ast.Call):
        given: list[ast.expr | ast.keyword] = [*parent.args, *parent.keywords]
        return [(n, n) for n in sorted(given, key=lambda n: (n.lineno, n.col_offset))]
    return [(node, node) for node in parent.elts] if isinstance(parent, Sequence) else []


def _items(source: Source, parent: ast.AST, doomed: set[ast.AST]) -> Iterator[Edit]:
    entries = _entries(parent)
    spans = [(source.start(first), source.end(last)) for first, last in entries]
    gone = [bool(doomed & set(entry)) for entry in entries]
    if isinstance(parent, ast.Tuple) and gone.count(False) == 1:
        (start, end), finish = spans[gone.index(False)], spans[-1][1]
        comma = "" if source.code[finish:].lstrip().startswith(",") else ","
        yield from (Edit(spans[0][0], start), Edit(end, finish, comma))
        return
    for going, run in groupby(range(len(entries)), gone.__getitem__):
        if going:
            places = list(run)
            yield _run(source, spans, places[0], places[-1])


def _run(source: Source, spans: list[tuple[int, int]], first: int, last: int) -> Edit:
    """Remove neighbouring entries with one of the commas beside them."""
    start, end = spans[first][0], spans[last][1]
    if lines := _whole_lines(source, start, end):
        return lines
    at_end = last + 1 == len(spans)
    if first and (at_end or "\n" not in source.code[spans[first - 1][1] : start]):
        return Edit(spans[first - 1][1], end)
    return Edit(start, end + source.code.startswith(",", end) if at_end else spans[last + 1][0])


def orphans(source: Source, removed: Iterable[ast.AST]) -> list[ast.stmt]:
    """The assignments whose names only the removed nodes used, and theirs in turn."""
    gone = {part for node in removed for part in ast.walk(node)}
    found: list[ast.stmt] = []
    for statement in reversed(source.nodes):
        if not isinstance(statement, ast.Assign) or statement in gone:
            continue
        names = names_in(statement.targets[0])
        own = set(ast.walk(statement))
        uses = [
            n for n in source.nodes if isinstance(n, ast.Name) and n.id in names and n not in own
        ]
        if uses and all(use in gone for use in uses):
            found.append(statement)
            gone |= own
    return found
