"""Write a missing series into a script as one of its siblings is written."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.restoring.aliases import aliased
from visaudit.edits.restoring.copier import Copier
from visaudit.edits.restoring.entries import Entry, entries_around
from visaudit.edits.restoring.listing import lists_series, own_entries, parallel_entries
from visaudit.edits.restoring.placing import Placing, placings
from visaudit.edits.restoring.records import Member, Missing
from visaudit.edits.restoring.traces import value_argument
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, names_in, number, receiver, root

_MARKS = ("fill", "fill_between", "bar_label", "errorbar", "plot", "scatter")
_LABELS = ("text", "annotate", "add_annotation")


def _units(copier: Copier) -> tuple[list[Entry], list[ast.stmt]]:
    """The entries that are the model's, and the other statements that it figures in."""
    program = copier.program
    entries: dict[Entry, None] = {}
    statements: dict[ast.stmt, None] = {}
    for node in program.nodes:
        if node in copier.ours.nodes or (isinstance(node, ast.Name) and node.id in copier.renamed):
            listed = (
                entry for entry in entries_around(program, node) if lists_series(copier, entry)
            )
            if entry := next(listed, None):
                entries[entry] = None
            else:
                statements[program.statement(node)] = None
    return list(entries), list(statements)


def _is_fresh(copier: Copier, name: str) -> bool:
    return copier.renamed.get(name, name) not in (name, *copier.existing)


def _defines(copier: Copier, statement: ast.Assign) -> bool:
    """Whether it makes data that the missing series lacks. A correction of one value doesn't."""
    target = statement.targets[0]
    if isinstance(target, ast.Subscript):
        return copier.ours.within(target.slice) and number(statement.value) is None
    return any(_is_fresh(copier, name) for name in names_in(target))


def _belongs(copier: Copier, statement: ast.stmt) -> bool:
    """Whether a statement defines or decorates the model alone, so that each series needs one."""
    is_loop = isinstance(statement, ast.For)
    head = statement.iter if isinstance(statement, ast.For) else statement
    if any(traces.within(head) for traces in (copier.new, *copier.others)):
        return False
    if isinstance(statement, ast.Assign):
        return _defines(copier, statement)
    if isinstance(statement, ast.AugAssign):  # As when a radar's outline is closed.
        return isinstance(statement.target, ast.Name) and _is_fresh(copier, statement.target.id)
    call = getattr(
        statement.body[0] if isinstance(statement, ast.For) else statement, "value", None
    )
    if not isinstance(call, ast.Call):
        return False
    if called(call) == "append":
        return copier.renamed.get(root(call), "") not in copier.existing
    if any(called(c) == called(call) and copier.new.within(c) for c in copier.program.all_calls):
        return False
    names_it = any(part in copier.ours.words for part in ast.walk(call))
    return called(call) in _MARKS or (called(call) in _LABELS and (is_loop or names_it))


def _own_call(copier: Copier, entries: list[Entry]) -> ast.Call | None:
    """The call that draws the model and nothing else."""
    program = copier.program
    rest = (other.member.series for other in copier.others)
    theirs = {call for series in rest if series for call in program.calls(series.origin)}
    for call in program.calls(copier.series.origin):
        inside = {*ast.walk(call), *program.ancestors(call)}
        if (
            call not in theirs
            and copier.ours.within(call)
            and not any(e.holder in inside for e in entries)
        ):
            return call
    return None


def _link(copier: Copier, call: ast.Call) -> Edit | None:
    """One more link for a chain such as `go.Figure().add_bar(...).add_bar(...)`."""
    program, owner = copier.program, receiver(call)
    if not called(call).startswith("add_") or not isinstance(owner, ast.Call):
        return None
    whole, stem = copier.copy([call]), copier.copy([owner])
    place = program.end(owner if copier.missing.before else call)
    return Edit(place, place, whole.removeprefix(stem))


def _beside(copier: Copier, statement: ast.stmt, first: Change, before: bool) -> Edit:
    program = copier.program
    start = program.line_start(program.start(statement))
    place = start if before else program.line_end(program.end(statement))
    margin = program.code[start : program.start(statement)]
    return Edit(place, place, margin + copier.copy([statement], first) + program.newline)


@operation
def clone(
    program: Program, model: Member, others: list[Member], missing: Missing
) -> Iterator[Change]:
    if model.series and (grammar := grammar_of(program)):
        words = zip(model.words, missing.member.words, strict=False)
        yield from grammar.copying(program, model.series, {a: b for a, b in words if a})
    for first, *rest, new in aliased(program, [model, *others], missing.member):
        yield from _cloning(Copier(program, first, rest, replace(missing, member=new)))


def _layered(copier: Copier, call: ast.Call) -> Iterator[Placing]:
    """A stack of areas that is filled between running sums gets one more on top."""
    program, own = copier.program, value_argument(copier.program, copier.ours.member)
    floor, *floors = (max(s.base, default=0) for s in (copier.series, *copier.siblings))
    if own and floor >= max(floors, default=0) and 0 in floors:
        top = program.text(call.args[2])
        texts = top, f"{top} + {copier.copy([own])}"
        yield Placing(list(map(program.replacing, call.args[1:], texts)), on_top=True)


def _cloning(copier: Copier) -> Iterator[Change]:
    program, missing = copier.program, copier.missing
    entries, statements = _units(copier)
    call = _own_call(copier, entries)
    link = _link(copier, call) if call else None
    drawing = program.statement(call) if call else None
    copied = [s for s in statements if (not link if s is drawing else _belongs(copier, s))]
    listed = [*own_entries(copier, entries), *filter(None, [link])]
    plain, doubtful = parallel_entries(copier, entries)
    places = placings(program, call, copier.series, copier.siblings, missing.before)
    if call and called(call) == "fill_between" and len(call.args) == 3 and copier.series.base:
        is_stack = isinstance(call.args[2], ast.BinOp) and names_in(call.args[1]) < names_in(
            call.args[2]
        )
        places = _layered(copier, call) if is_stack else places
    for placing in places:
        before = missing.before and not placing.on_top
        added = [_beside(copier, statement, placing.edits, before) for statement in copied]
        for parallel in ([*plain, *doubtful], plain, []):
            yield [*listed, *added, *parallel]
