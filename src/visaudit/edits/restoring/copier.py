"""Rewrite a stretch of script that belongs to one series, the model, for another."""

import ast
import keyword
import re
from collections.abc import Iterable, Iterator, Sequence

from visaudit.edits.numbers import written_as
from visaudit.edits.program import Program
from visaudit.edits.restoring.records import Cell, Member, Missing
from visaudit.edits.restoring.styling import restyling
from visaudit.edits.restoring.traces import Traces, bindings, find_variables, read_names, unit_of
from visaudit.edits.source import Edit
from visaudit.edits.syntax import items, number, string
from visaudit.edits.texts import respelling


class Copier:
    def __init__(
        self, program: Program, model: Member, others: list[Member], missing: Missing
    ) -> None:
        assert model.series
        self.program, self.missing, self.series = program, missing, model.series
        self.siblings = [other.series for other in others if other.series]
        # The model itself recurs in other panels.
        members = [model, missing.member, *(m for m in others if m.words[1] != model.words[1])]
        shared = {run for run in model.runs if sum(run in member.runs for member in members) > 1}
        everyone = [Traces(program, member, shared) for member in members]
        find_variables(program, everyone)
        self.ours, self.new, *self.others = everyone
        self.existing = self.new.variables or self._unpacked_in_vain()
        """The variables that the script still has for the missing series."""
        self.renamed = dict(self._renamings())

    @property
    def is_one_mark(self) -> bool:
        """Whether each series is a single number or row, rather than a list."""
        return self.ours.member.rows == 1 or (
            len(self.series.values) == 1 and not self.series.samples
        )

    def _unpacked_in_vain(self) -> list[str]:
        """Those unpacked with the model's that nothing reads, or else that no call plots."""
        unpacked = [name for name, value in bindings(self.program) if value is None]
        if set(unpacked).isdisjoint(self.ours.variables):
            return []
        unread = [name for name in unpacked if name not in {*read_names(self.program), "fig", "_"}]
        taken = {name for traces in (self.ours, *self.others) for name in traces.variables}
        place = next(index for index, name in enumerate(unpacked) if name in self.ours.variables)
        beside = unpacked[:place][-1:] if self.missing.before else unpacked[place + 1 :][:1]
        return unread or [name for name in beside if name not in taken]

    def _renamings(self) -> Iterator[tuple[str, str]]:
        used = {node.id for node in self.program.nodes if isinstance(node, ast.Name)}
        yield from zip(self.ours.variables, self.existing, strict=False)
        for old in self.ours.variables[len(self.existing) :]:
            used.add(fresh := self.fresh_name(used, old))
            yield old, fresh

    def fresh_name(self, used: set[str], like: str) -> str:
        name, label = (
            re.sub(r"\W+", "_", w.lower()).strip("_") for w in self.missing.member.words[:2]
        )
        stem = min(
            filter(str.isidentifier, [name, label, f"series_{name}"]), key=len, default="more"
        )
        theirs = {
            part for word in self.ours.member.words for part in re.split(r"\W+|_", word.lower())
        }
        own = [part for part in like.split("_")[1:] if part not in theirs]
        fresh = "_".join([stem, *own])
        while fresh in used or keyword.iskeyword(fresh):
            fresh += "_bars" if self.series.kind == "bar" and stem in used else "_values"
        return fresh

    def _written(self, like: ast.AST, cell: Cell, unit: float, run: Sequence[Cell]) -> str:
        if isinstance(cell, str):
            return self.program.rewording(like, cell).text
        if cell is None:
            return 'float("nan")'
        text = self.program.text(like)
        whole = all(isinstance(other, float) and (other * unit).is_integer() for other in run)
        return written_as(text.partition(".")[0] if whole else text, cell * unit)

    def _runs(self) -> Iterator[Edit]:
        program = self.program
        for track, index, unit in self.ours.tracks:
            run = self.missing.member.runs[index]
            if len(track) > len(self.ours.member.runs[index]):
                run = (*run, run[0])
            if len(run) == len(track):
                for node, cell in zip(track, run, strict=True):
                    yield program.replacing(node, self._written(node, cell, unit, run))
            else:
                listed = ", ".join(self._written(track[0], cell, unit, run) for cell in run)
                yield Edit(program.start(track[0]), program.end(track[-1]), listed)

    def _record(self, parts: list[ast.AST], row: int) -> Iterator[Edit]:
        """Literals that are cells of the model's first row become those of a row of the other."""
        pairs = zip(self.ours.member.runs, self.missing.member.runs, strict=False)
        free = [(ours[:1], theirs[row]) for ours, theirs in pairs if ours and row < len(theirs)]
        for node in parts:
            if string(node) is not None or (
                number(node) is not None and number(self.program.parents[node]) is None
            ):
                units = [(unit, pair) for pair in free if (unit := unit_of([node], pair[0]))]
                for unit, pair in sorted(units, key=lambda one: one[0] != 1)[:1]:
                    yield self.program.replacing(node, self._written(node, pair[1], unit, pair[1:]))
                    free.remove(pair)

    def _word(self, node: ast.AST) -> str:
        """Where the model's name is also its header, a subscript still needs the header."""
        index, words = self.ours.words[node], self.ours.member.words
        looked_up = isinstance(self.program.parents[node], ast.Subscript) or isinstance(
            node, ast.Attribute
        )
        word = self.missing.member.words[1 if looked_up and words[index] == words[1] else index]
        # A key from which both the header and the name are made.
        return word.lower() if string(node) == words[index].lower() != words[index] else word

    def _indexes(self, parts: list[ast.AST]) -> Iterator[Edit]:
        """Where each series is picked by its number, as in `data[:, 1]`, the one that none has."""
        program = self.program

        def picks(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
            for node in (node for node in nodes if isinstance(node, ast.Subscript)):
                numbered = [i for i in items(node.slice) or [node.slice] if number(i) is not None]
                yield from ((program.text(node.value), index) for index in numbered[:1])

        origins = dict.fromkeys(series.origin for series in (self.series, *self.siblings))
        calls = [call for origin in origins for call in program.calls(origin)]
        taken = list(picks(program.behind(*calls)))
        for owner, index in picks(parts):
            used = {number(other) for name, other in taken if name == owner}
            own, step = number(index) or 0, -1 if self.missing.before else 1
            if own in used and len(used) >= len(origins) and own + step not in (*used, -1):
                yield program.replacing(index, f"{own + step:.0f}")

    def copy(
        self, nodes: Sequence[ast.AST], first: Iterable[Edit] = (), row: int | None = None
    ) -> str:
        """The text from the first node to the last. Edits that come `first` overrule the usual
        ones, and `row` is the record to write."""
        program = self.program
        walked = (part for node in nodes for part in ast.walk(node) if hasattr(part, "lineno"))
        parts = sorted(walked, key=program.start)
        edits = [
            *first,
            *(respelling(program, n, self._word(n)) for n in parts if n in self.ours.words),
        ]
        for node in parts:
            if isinstance(node, ast.Name) and node.id in self.renamed:
                edits.append(program.replacing(node, self.renamed[node.id]))
        edits += [
            *self._runs(),
            *self._indexes(parts),
            *restyling(program, parts, self.series, self.missing.look),
        ]
        edits += self._record(parts, row) if row is not None else ()
        start, end = program.start(nodes[0]), program.end(nodes[-1])
        kept: list[Edit] = []
        for edit in (edit for edit in edits if start <= edit.start and edit.end <= end):
            if not any(other.start < edit.end and edit.start < other.end for other in kept):
                kept.append(edit)
        code = program.apply(kept)
        return code[start : len(code) - (len(program.code) - end)]
