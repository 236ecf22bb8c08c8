"""Write a missing series into a script as one of its siblings is written."""

import ast
import keyword
import re
from collections.abc import Iterable, Iterator, Sequence

from visaudit.edits.colors import color_literals
from visaudit.edits.notation import FORMAT, color_of, plain_notation, written_like
from visaudit.edits.numbers import written_as
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.restoring.entries import Entry, entries_around, entries_of, inserting
from visaudit.edits.restoring.placing import placings, restyling
from visaudit.edits.restoring.records import Member, Missing
from visaudit.edits.restoring.traces import Cell, Traces, bindings, find_variables, unit_of
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, items, number, string
from visaudit.edits.texts import respelling

_DECORATIONS = (
    "fill",
    "fill_between",
    "bar_label",
    "errorbar",
    "append",
    "plot",
    "scatter",
    "text",
    "annotate",
)


class Copier:
    """Rewrites stretches of the script that belong to the model, for the missing series."""

    def __init__(
        self, program: Program, model: Member, others: list[Member], missing: Missing
    ) -> None:
        assert model.series
        self.program, self.missing, self.series = program, missing, model.series
        members = [model, missing.member, *others]
        shared = {run for run in model.runs if sum(run in member.runs for member in members) > 1}
        everyone = [Traces(program, member, shared) for member in members]
        find_variables(program, everyone)
        self.ours, self.new, *self.others = everyone
        self.renamed = self._renaming()

    def _renaming(self) -> dict[str, str]:
        """The model's variables, each with the one that the missing series has, or will have."""
        program = self.program
        used = {node.id for node in program.nodes if isinstance(node, ast.Name)}
        read = {
            n.id for n in program.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)
        }
        unpacked = [name for name, value in bindings(program) if value is None]
        spare = self.new.variables or [
            name
            for name in unpacked
            if name not in read and name != "fig" and set(unpacked) & set(self.ours.variables)
        ]
        renamed = dict(zip(self.ours.variables, spare, strict=False))
        name, label = (
            re.sub(r"\W+", "_", word.lower()).strip("_") for word in self.missing.member.words[:2]
        )
        stem = min(
            filter(str.isidentifier, [name, label, f"series_{name}"]), key=len, default="series"
        )
        for index, old in enumerate(self.ours.variables):
            fresh = f"{stem}_{old.rsplit('_', 1)[-1]}" if index else stem
            while fresh in used or keyword.iskeyword(fresh):
                fresh += "_values"
            used.add(renamed.setdefault(old, fresh))
        self.existing = set(spare)
        return renamed

    def _written(self, like: ast.AST, cell: Cell, unit: float, run: Sequence[Cell] = ()) -> str:
        if isinstance(cell, str):
            return self.program.rewording(like, cell).text
        whole = all(
            isinstance(other, float) and (other * unit).is_integer() for other in run or [cell]
        )
        text = self.program.text(like).partition(".")[0] if whole else self.program.text(like)
        return 'float("nan")' if cell is None else written_as(text, cell * unit)

    def _runs(self) -> Iterator[Edit]:
        program = self.program
        for track, index, unit in self.ours.tracks:
            run = self.missing.member.runs[index]
            if len(track) > len(self.ours.member.runs[index]):
                run = (*run, run[0])
            if len(run) == len(track):
                yield from (
                    program.replacing(n, self._written(n, c, unit, run))
                    for n, c in zip(track, run, strict=True)
                )
            else:
                listed = ", ".join(self._written(track[0], cell, unit) for cell in run)
                yield Edit(program.start(track[0]), program.end(track[-1]), listed)

    def _record(self, parts: list[ast.AST], row: int) -> Iterator[Edit]:
        """Literals that are cells of the model's first row become those of a row of the other."""
        free = dict(enumerate(self.ours.member.runs))
        for node in parts:
            if string(node) is None and (
                number(node) is None or number(self.program.parents[node]) is not None
            ):
                continue
            for index, run in free.items():
                if (
                    run
                    and row < len(self.missing.member.runs[index])
                    and (unit := unit_of([node], run[:1]))
                ):
                    yield self.program.replacing(
                        node, self._written(node, self.missing.member.runs[index][row], unit)
                    )
                    del free[index]
                    break

    def _colors(self, parts: list[ast.AST], any_color: bool) -> Iterator[Edit]:
        literals = (
            color_literals(self.program, parts, self.series.color) if self.series.color else []
        )
        for node in literals or [node for node in parts if any_color and color_of(node)]:
            old, new = string(node), self.missing.color
            if old and (text := written_like(old, new)):
                yield self.program.rewording(node, text)
            elif old:
                bare = self.program.rewording(node, FORMAT.sub(r"\1\3", old))
                yield bare._replace(
                    text=f"{bare.text}, color={self.program.literal(plain_notation(new))}"
                )
            else:
                yield self.program.replacing(node, self.program.literal(plain_notation(new)))

    def edits(
        self, nodes: Iterable[ast.AST], row: int | None = None, any_color: bool = False
    ) -> list[Edit]:
        """Where two touch the same text, the first counts."""
        program = self.program
        parts = sorted(
            (p for node in nodes for p in ast.walk(node) if hasattr(p, "lineno")), key=program.start
        )
        found = [
            respelling(program, node, self._word(node)) for node in parts if node in self.ours.words
        ]
        found += [
            program.replacing(n, self.renamed[n.id])
            for n in parts
            if isinstance(n, ast.Name) and n.id in self.renamed
        ]
        found += [*self._runs(), *self._colors(parts, any_color)]
        return found + (list(self._record(parts, row)) if row is not None else [])

    def _word(self, node: ast.AST) -> str:
        """Where the model's name is also its header, a subscript still needs the header."""
        index, parent = self.ours.words[node], self.program.parents[node]
        same = self.ours.member.words[0] == self.ours.member.words[1]
        looked_up = isinstance(parent, ast.Subscript) or isinstance(node, ast.Attribute)
        return self.missing.member.words[1 if index == 0 and same and looked_up else index]

    def text(self, first: ast.AST, last: ast.AST, edits: list[Edit]) -> str:
        start, end = self.program.start(first), self.program.end(last)
        kept: list[Edit] = []
        for edit in (edit for edit in edits if start <= edit.start and edit.end <= end):
            if not any(other.start < edit.end and edit.start < other.end for other in kept):
                kept.append(edit)
        code = self.program.apply(kept)
        return code[start : len(code) - (len(self.program.code) - end)]


def _has(traces: Traces, entry: Entry) -> bool:
    return any(map(traces.within, entry.parts))


def _lists_series(copier: Copier, entry: Entry) -> bool:
    """Whether the entry is the model's, among entries that stand for other series."""
    rest = [other for other in entries_of(entry.holder) if other != entry]
    foreign = [other for other in rest if any(_has(t, other) for t in (copier.new, *copier.others))]
    if any(_has(copier.ours, other) for other in rest):
        return (
            bool(items(entry.last))
            and len(rest) > 1
            and (bool(foreign) or not copier.others)
            and _is_record(copier, entry)
        )
    if foreign:
        return True
    keyed = entry.first in copier.ours.words and (
        entry.first is not entry.last or isinstance(entry.first, ast.keyword)
    )
    in_rows = any(
        entry.last in track
        and copier.program.parents[track[-1]] is not copier.program.parents[track[0]]
        for track, _, _ in copier.ours.tracks
    )
    return not copier.others and (
        keyed
        or in_rows
        or not rest
        or called(entry.holder) == "stackplot"
        or _is_header_row(copier, entry)
    )


def _is_header_row(copier: Copier, entry: Entry) -> bool:
    parent = copier.program.parents[entry.holder]
    return getattr(parent, "arg", "") in ("columns", "names", "usecols")


def _is_record(copier: Copier, entry: Entry) -> bool:
    """Whether it is one row of a long table, which repeats the series' name."""
    return any(item in copier.ours.words for item in items(entry.last))


def _units(copier: Copier) -> tuple[list[Entry], list[ast.stmt]]:
    """The entries, and the statements, that are the model's alone."""
    program = copier.program
    entries: dict[Entry, None] = {}
    statements: dict[ast.stmt, None] = {}
    for node in program.nodes:
        if node in copier.ours.nodes or (isinstance(node, ast.Name) and node.id in copier.renamed):
            listed = (
                entry for entry in entries_around(program, node) if _lists_series(copier, entry)
            )
            if entry := next(listed, None):
                entries[entry] = None
            else:
                statements[program.statement(node)] = None
    return list(entries), list(statements)


def _entry_copies(copier: Copier, entries: list[Entry]) -> Iterator[Edit]:
    rows = max(map(len, copier.missing.member.runs), default=1)
    single = all(len(run) == 1 for run in copier.ours.member.runs)
    for holder in dict.fromkeys(entry.holder for entry in entries):
        own = [entry for entry in entries if entry.holder is holder]
        present = any(
            _has(copier.new, other) or getattr(other.last, "id", "") in copier.existing
            for other in entries_of(holder)
        )
        if present:
            continue
        first, before = own[0], copier.missing.before
        by_row = _is_record(copier, first) and (len(own) > 1 or single)
        texts = [
            copier.text(first.first, first.last, copier.edits(first.parts, row, any_color=True))
            for row in (range(rows) if by_row else [0 if single else None])
        ]
        yield from (
            inserting(copier.program, first if before else own[-1], text, before) for text in texts
        )


def _parallel_copies(copier: Copier, entries: list[Entry]) -> tuple[Change, Change]:
    """One more entry in each list that has one for each series: of colours, and of all else."""
    program, touched = copier.program, {entry.holder for entry in entries}
    places = {}
    for entry in entries:
        members = [
            e
            for e in entries_of(entry.holder)
            if any(_has(t, e) for t in (copier.ours, *copier.others))
        ]
        places[len(members)] = members.index(entry) if entry in members else 0
    colors, rest = [], []
    for node in program.feeding(copier.series.origin):
        found = entries_of(node) if isinstance(node, ast.List | ast.Tuple) else []
        inner = any(e in entries for e in entries_around(program, node))
        if (
            len(found) not in places
            or node in touched
            or inner
            or isinstance(getattr(node, "ctx", None), ast.Store)
        ):
            continue
        entry = found[places[len(found)]]
        single = all(len(run) == 1 for run in copier.ours.member.runs)
        text = copier.text(
            entry.first,
            entry.last,
            copier.edits(entry.parts, 0 if single else None, any_color=True),
        )
        edit = inserting(program, entry, text, copier.missing.before)
        is_shape = getattr(program.parents[node], "arg", "") in (
            "figsize",
            "bbox_to_anchor",
            "xlim",
            "ylim",
            "range",
            "xytext",
        )
        steps = [number(e.last) or 0 for e in found]
        if (
            getattr(program.parents[node], "arg", "") in ("ticks", "positions")
            or called(program.parents[node]).endswith("ticks")
            and steps == list(range(int(steps[0]), int(steps[0]) + len(steps)))
        ):
            colors.append(inserting(program, found[-1], f"{steps[-1] + 1:g}", False))
        elif all(color_of(other.last) for other in found) or text != program.text(entry.last):
            colors.append(edit)
        elif (
            not is_shape
            and not items(program.parents[node])
            and string(entry.last) not in copier.series.at
        ):
            rest.append(edit)
    return colors, rest


def _is_copied(copier: Copier, statement: ast.stmt, own_calls: list[ast.Call]) -> bool:
    if any(copier.program.statement(call) is statement for call in own_calls):
        return True
    head = statement.iter if isinstance(statement, ast.For) else statement
    if any(traces.within(head) for traces in (copier.new, *copier.others)):
        return False
    if isinstance(statement, ast.Assign):
        names = {part.id for part in ast.walk(statement.targets[0]) if isinstance(part, ast.Name)}
        keyed = isinstance(statement.targets[0], ast.Subscript) and copier.ours.within(
            statement.targets[0]
        )
        return keyed or any(
            copier.renamed.get(name, name) not in {name, *copier.existing} for name in names
        )
    call = getattr(
        statement.body[0] if isinstance(statement, ast.For) else statement, "value", None
    )
    if call is None or called(call) not in _DECORATIONS:
        return False
    if called(call) == "append":
        return copier.renamed.get(getattr(call.func.value, "id", ""), "") not in copier.existing
    about_all = isinstance(statement, ast.For) or any(
        part in copier.ours.words for part in ast.walk(call)
    )
    return called(call) not in ("text", "annotate") or about_all


@operation
def clone(
    program: Program, model: Member, others: list[Member], missing: Missing
) -> Iterator[Change]:
    copier = Copier(program, model, others, missing)
    entries, statements = _units(copier)
    theirs = {
        call for other in others if other.series for call in program.calls(other.series.origin)
    }
    own_calls = [
        c for c in program.calls(copier.series.origin) if c not in theirs and copier.ours.within(c)
    ]
    own_calls = [call for call in own_calls if not any(e.holder in ast.walk(call) for e in entries)]
    copied = [statement for statement in statements if _is_copied(copier, statement, own_calls)]
    listed = list(_entry_copies(copier, entries))
    colors, rest = _parallel_copies(copier, entries)
    call = own_calls[0] if own_calls and program.statement(own_calls[0]) in copied else None
    siblings = [other.series for other in others if other.series]
    for placing in placings(program, call, copier.series, siblings, missing, copier.renamed):
        styled = restyling(program, call, copier.series, missing) if call else []
        added = []
        for statement in copied:
            text = copier.text(
                statement, statement, [*placing.within, *styled, *copier.edits([statement])]
            )
            start = program.line_start(program.start(statement))
            place = (
                start
                if missing.before and not placing.on_top
                else program.line_end(program.end(statement))
            )
            added.append(
                Edit(
                    place,
                    place,
                    program.code[start : program.start(statement)] + text + program.newline,
                )
            )
        for parallel in ([*colors, *rest], colors, []):
            yield [*listed, *added, *placing.elsewhere, *parallel]
