"""Undo a filter, a slice or a switch that keeps a series off the chart."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.restoring.dressing import dressings
from visaudit.edits.restoring.records import Drawn
from visaudit.edits.restoring.selections import STATEMENTS, in_step, selections
from visaudit.edits.restoring.traces import bindings, read_names
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, items, names_in, number, string
from visaudit.edits.undoing import rewritings


def _selector(node: ast.AST) -> list[ast.AST]:
    """The part that does the choosing, without what it chooses from."""
    if isinstance(node, ast.Call):
        return [part for given in (*node.args, *node.keywords) for part in ast.walk(given)]
    return list(ast.walk(node.slice if isinstance(node, ast.Subscript) else node))


def _uncommenting(program: Program, words: Sequence[str]) -> Change:
    """Lines of code about the series that are commented out."""
    about = "|".join(map(re.escape, words))
    lines = re.finditer(rf"(?mi)^[ \t]*(# ?)(?=.*(?:{about})).*[\]),][ \t]*\r?$", program.code)
    return [Edit(*line.span(1)) for line in lines if re.search(r"[=(\[]", line[0])]


def _rejoinings(program: Program, fed: list[ast.AST]) -> Iterator[Change]:
    """Put rows that nothing reads back among those that are joined, as in `north + south`."""
    values = dict(bindings(program))
    order = list(values)
    for node in fed:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            parts, link = [node.left, node.right], " + "
        elif isinstance(node, ast.Call) and called(node) == "concat" and node.args:
            parts, link = list(items(node.args[0])), ", "
        else:
            continue
        joined = [part for part in parts if isinstance(part, ast.Name) and values.get(part.id)]
        kinds = {type(values[part.id]) for part in joined}
        if link == " + " and kinds != {ast.List}:  # A sum of numbers.
            continue
        read = read_names(program)
        for name in (n for n in order if n not in read and type(values[n]) in kinds):
            later = [part for part in joined if order.index(part.id) > order.index(name)]
            beside = later[0] if later else joined[-1]
            pair = (name, beside.id) if later else (beside.id, name)
            yield [program.replacing(beside, link.join(pair))]


@operation
def unfilter(
    program: Program, siblings: Drawn, words: tuple[str, str], named: bool, color: str
) -> Iterator[Change]:
    """Take away a selection: one that spells the series' label or name, its `words`, if `named`,
    else another. Lists for just its siblings get its colour and name."""
    drawn = siblings.series

    def spells(part: ast.AST) -> bool:
        text = string(part) or (f"{value:g}" if (value := number(part)) is not None else "")
        return any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text) for word in words)

    origin = tuple(dict.fromkeys(span for series in drawn for span in series.origin))
    fed = program.feeding(origin)
    skips = [
        n for n in program.nodes if isinstance(n, ast.If) and "__name__" not in names_in(n.test)
    ]
    hidden = [call for call in program.all_calls if called(call) in STATEMENTS]
    found = list(selections(program, list(dict.fromkeys([*fed, *hidden, *skips]))))
    found = [*in_step(program, found), *found]
    # Looking things up by a loop's variable selects nothing away.
    found.sort(key=lambda pair: sum(isinstance(part, ast.Name) for part in _selector(pair[0])))
    found += [
        (s.parts[0], s.undoing) for s in rewritings(program, origin) if s.is_statement and s.parts
    ]
    paintings = list(dressings(program, siblings, *words, color))[: 3 if named else 2]
    grammar = grammar_of(program) if drawn else None
    listings = list(grammar.listing(program, drawn, words[-1], color)) if grammar else []
    paintings = listings or paintings
    if not named:  # A list that is one short cuts what is zipped with it.
        yield from paintings
    for node, change in found:
        spelt = list(filter(spells, _selector(node)))
        if bool(spelt) == named:
            listed = [part for part in spelt if len(items(program.parents.get(part, part))) > 1]
            for undoing in [program.deleting(listed[0]), change] if listed else [change]:
                yield from ([*undoing, *painting] for painting in (*paintings, []))
    if named:
        yield _uncommenting(program, words)
        for joining in islice(_rejoinings(program, fed), 2):
            yield from ([*joining, *painting] for painting in (*paintings[:1], []))
    if named and grammar:
        yield from listings
        yield from grammar.relayering(program, drawn[0])
