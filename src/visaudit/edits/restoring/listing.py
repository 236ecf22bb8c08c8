"""Add a series to the lists, dicts and calls that have an entry for each of its siblings."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from visaudit.chart import Kind
from visaudit.edits.notation import color_of
from visaudit.edits.program import Change
from visaudit.edits.restoring.copier import Copier
from visaudit.edits.restoring.entries import Entry, entries_around, entries_of, inserting
from visaudit.edits.restoring.placing import constant, free_shift
from visaudit.edits.restoring.traces import Traces
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, items, number, string

_SHAPES = ("figsize", "bbox_to_anchor", "xlim", "ylim", "range", "xytext", "sizes")
_HEADER_ROWS = ("columns", "names", "usecols")


def _has(entry: Entry, *everyone: Traces) -> bool:
    return any(traces.within(part) for traces in everyone for part in entry.parts)


def _is_record(copier: Copier, entry: Entry) -> bool:
    """Whether it is a row of a long table, which spells its series' name."""
    return any(item in copier.ours.words for item in items(entry.last))


def lists_series(copier: Copier, entry: Entry) -> bool:
    """Whether the entry is the model's, among entries that stand for other series."""
    parents = copier.program.parents
    rest = [other for other in entries_of(entry.holder) if other != entry]
    foreign = any(_has(other, copier.new, *copier.others) for other in rest)
    if any(_has(other, copier.ours) for other in rest):
        return len(rest) > 1 and (foreign or not copier.others) and _is_record(copier, entry)
    if foreign or copier.others:
        return foreign
    # The model is the only series left.
    if isinstance(getattr(entry.holder, "ctx", None), ast.Store):  # `(line,) = ax.plot(...)`
        return False
    keyed = entry.first in copier.ours.words and (
        entry.first is not entry.last or isinstance(entry.first, ast.keyword)
    )
    in_rows = any(
        entry.last in t and parents[t[-1]] is not parents[t[0]] for t, _, _ in copier.ours.tracks
    )
    header = getattr(parents[entry.holder], "arg", "") in _HEADER_ROWS
    return keyed or in_rows or header or not rest or called(entry.holder) == "stackplot"


def _mirroring(copier: Copier, entry: Entry) -> Iterator[Edit]:
    """A lone bar's offset from its tick becomes the opposite."""
    program = copier.program
    for item in items(entry.last) if copier.series.kind is Kind.BAR and not copier.others else ():
        if 0 < abs(constant(program, item) or 0) <= 0.5:
            text = program.text(item)
            yield program.replacing(item, text[1:] if text[0] == "-" else f"-{text.lstrip('+')}")
            return


def own_entries(copier: Copier, entries: list[Entry]) -> Iterator[Edit]:
    """A copy of each entry of the model's, where the missing series has none."""
    before, single = copier.missing.before, copier.is_one_mark
    for holder in dict.fromkeys(entry.holder for entry in entries):
        own = [entry for entry in entries if entry.holder is holder]
        if any(
            _has(e, copier.new) or getattr(e.last, "id", "") in copier.existing
            for e in entries_of(holder)
        ):
            continue
        rows: list[int | None] = [0 if single else None]
        if _is_record(copier, own[0]) and (len(own) > 1 or single):
            rows = list(range(copier.missing.member.rows))
        for row in rows:
            text = copier.copy(own[0].parts, _mirroring(copier, own[0]), row)
            yield inserting(copier.program, own[0 if before else -1], text, before)


def _counts_up(copier: Copier, node: ast.AST) -> bool:
    """Whether it lists the siblings' ticks, as `[1, 2, 3]` does."""
    steps = [number(item) or 0.0 for item in items(node)]
    parent = copier.program.parents[node]
    of_ticks = getattr(parent, "arg", "") in ("ticks", "positions") or called(parent).endswith(
        "ticks"
    )
    return of_ticks and steps == [steps[0] + index for index in range(len(steps))]


def _next_offset(copier: Copier, node: ast.List | ast.Tuple) -> str:
    """Where a list holds the bars' offsets from their tick, that of the free place."""
    program = copier.program
    shifts = [constant(program, item) for item in node.elts]
    known = sorted(shift for shift in shifts if shift is not None and abs(shift) < 0.5)
    if copier.series.kind is not Kind.BAR or len(known) < len(shifts) or not any(known):
        return ""
    width = min((b - a for a, b in pairwise(known)), default=2 * abs(known[0]))
    return f"{free_shift(known, width, copier.missing.before):g}" if width else ""


def parallel_entries(copier: Copier, entries: list[Entry]) -> tuple[Change, Change]:
    """One more entry in each other list with one for each series: where that is plain, and where
    it may only happen to be as long."""
    program, touched = copier.program, {entry.holder for entry in entries}
    places = {}
    for entry in entries:
        members = [e for e in entries_of(entry.holder) if _has(e, copier.ours, *copier.others)]
        places[len(members)] = members.index(entry) if entry in members else 0
    origin = tuple(span for series in (copier.series, *copier.siblings) for span in series.origin)
    plain, doubtful = [], []
    ticks = (node for node in program.nodes if items(node) and _counts_up(copier, node))
    keys = program.behind(*(call for call in program.all_calls if called(call) == "legend"))
    for node in dict.fromkeys([*program.feeding(tuple(dict.fromkeys(origin))), *ticks, *keys]):
        if (
            not isinstance(node, ast.List | ast.Tuple)
            or len(node.elts) not in places
            or node in touched
        ):
            continue
        if isinstance(node.ctx, ast.Store) or set(entries_around(program, node)) & set(entries):
            continue
        found, parent = entries_of(node), program.parents[node]
        entry = found[places[len(found)]]
        text = copier.copy(entry.parts, row=0 if copier.is_one_mark else None)
        edit = inserting(program, entry, text, copier.missing.before)
        if _counts_up(copier, node):
            plain.append(
                inserting(program, found[-1], f"{(number(found[-1].last) or 0) + 1:g}", False)
            )
        elif offset := _next_offset(copier, node):
            plain.append(inserting(program, entry, offset, copier.missing.before))
        elif all(map(color_of, node.elts)) or text != program.text(entry.last):
            plain.append(edit)
        elif (
            getattr(parent, "arg", "") not in _SHAPES and string(entry.last) not in copier.series.at
        ):
            doubtful += [edit] * (not isinstance(parent, ast.List | ast.Tuple | ast.Subscript))
    return plain, doubtful
