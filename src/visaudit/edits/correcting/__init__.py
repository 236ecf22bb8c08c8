"""Put a wrong number right where it comes from: an override, or a miscopied literal."""

import ast
from collections.abc import Iterator, Sequence

from visaudit.chart import Origin, Span
from visaudit.edits.correcting.inferred import in_samples, in_whole
from visaudit.edits.correcting.literals import LIKELY, miscopies
from visaudit.edits.correcting.overrides import overrides
from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.syntax import called
from visaudit.edits.texts import respelling, spellings
from visaudit.evidence.ties import Tie

_MOST = 6
_AGGREGATING = {"pivot_table": "aggfunc", "barplot": "estimator", "lineplot": "estimator"}


def suspect(program: Program, tie: Tie) -> Origin:
    """Where a tie's wrong number stands in the script, if that is plain."""
    fed = program.feeding(tie.shown.series_at(tie.wrong[0]).origin)
    spelt = [node for one in overrides(program, tie) if one.spells_it for node in one.step.parts]
    places = [(program.start(node), program.end(node)) for node in spelt]
    places = places or [m.old[:2] for m in miscopies(program, tie, fed) if m.odds >= LIKELY]

    def place(offset: int) -> tuple[int, int]:
        return program.code.count("\n", 0, offset) + 1, offset - program.line_start(offset)

    return tuple(Span(*place(start), *place(end)) for start, end in places[:1])


@operation
def correct(program: Program, tie: Tie, stated: Sequence[float] = ()) -> Iterator[Change]:
    """Make a tie's wrong marks right. `stated` are numbers that other evidence gives."""
    fed = program.feeding(tie.shown.series_at(tie.wrong[0]).origin)
    steps = overrides(program, tie)
    undoings = [found.step.undoing for found in steps if found.is_likely][:_MOST]
    yield from undoings
    if grammar := grammar_of(program):
        yield from grammar.uncalculating(program, tie.shown.series_at(tie.wrong[0]).origin)
    literals = miscopies(program, tie, fed)
    for _, old, new in literals[:_MOST]:
        yield [new]
        # A radar repeats its first value to close, and a label may repeat any.
        yield [m.new for m in literals if (m.old.text, m.new.text) == (old.text, new.text)]
    for edit in (*in_samples(program, tie, fed, stated), *in_whole(program, tie, fed)):
        yield [edit]
    if len(tie.wrong) > 1:
        yield list({m.old.text: m.new for m in reversed(literals[: 2 * _MOST])}.values())
        yield [edit for undoing in undoings for edit in undoing]
    yield from (found.step.undoing for found in steps)


@operation
def reaggregate(program: Program, origin: Origin, old: str, new: str) -> Iterator[Change]:
    """Take the sum in place of the count, or the like, where the script names it or by default."""
    for node in spellings(program, program.feeding(origin), old):
        yield [respelling(program, node, new)]
    for call in program.behind(*program.calls(origin)):
        if isinstance(call, ast.Call) and (name := _AGGREGATING.get(called(call))):
            yield [program.setting(call, name, program.literal(new))]
