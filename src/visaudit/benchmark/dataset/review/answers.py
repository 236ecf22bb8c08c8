"""The sample under review, and the file that keeps its answers."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import filelock
import msgspec

from visaudit.benchmark.dataset.candidates import Candidate, load_candidates
from visaudit.benchmark.dataset.instance import Instance
from visaudit.benchmark.dataset.review.agreement import Agreement, agreement
from visaudit.benchmark.dataset.store import load_dataset
from visaudit.benchmark.formats import read_header, write_header
from visaudit.errors import VisAuditError

FORMAT = 1
SIZE = 150
REFUSED_SHARE = 0.2
"""Without some that were refused, the builder has only one verdict, and kappa means nothing."""


class Answer(msgspec.Struct, frozen=True):
    """For each of a chart's flaws, in order."""

    present: tuple[bool, ...]
    repairable: tuple[bool, ...]
    note: str = ""

    @property
    def sound(self) -> bool:
        return all(self.present) and all(self.repairable)


class _File(msgspec.Struct):
    format: int
    dataset: str
    seed: int
    size: int
    answers: dict[str, Answer] = {}


@dataclass(frozen=True)
class Item:
    instance: Instance
    candidate: Candidate
    admitted: bool


class Results(msgspec.Struct, frozen=True):
    sample: int
    answered: int
    admitted: int
    """How many of those answered are in the set."""
    sound: int
    """How many of these have every flaw present and repairable."""
    gate: Agreement
    panel: Agreement

    def lines(self) -> list[tuple[str, str]]:
        share = f"{self.sound / self.admitted:.1%} of {self.admitted}" if self.admitted else "-"
        return [
            ("Answered", f"{self.answered} of {self.sample}"),
            ("The set's instances, present and repairable", share),
            ("Agreement with the gate", str(self.gate)),
            ("Agreement with the panel", str(self.panel)),
        ]


class Review:
    """Resumes from the answers' file, which fixes the sample."""

    def __init__(
        self, folder: Path | None, file: Path, size: int | None = None, seed: int | None = None
    ) -> None:
        dataset = load_dataset(folder)
        self.file = file
        self._new = _File(FORMAT, dataset.checksum, seed or 0, size or SIZE)
        stored = self._read()
        if size not in (None, stored.size) or seed not in (None, stored.seed):
            raise VisAuditError(
                f"{file} answers a sample of {stored.size} with seed {stored.seed}. "
                "Repeat those, or choose another --answers."
            )
        instances = {instance.id: instance for instance in dataset.instances}
        sources = {instance.source.id: instance.source for instance in dataset.instances}
        admitted, refused = [], []
        for each in load_candidates(folder, dataset):
            if not each.code:
                admitted.append(Item(instances[each.id], each, True))
            else:
                flaws = tuple(component.category for component in each.components)
                draft = Instance(
                    id=each.id, code=each.code, source=sources[each.source], flaws=flaws
                )
                refused.append(Item(draft, each, False))
        if not admitted:
            raise VisAuditError("This set has no flawed instance that `visaudit build` made.")
        chance = Random(stored.seed)
        most = int(min(stored.size, len(admitted)) * REFUSED_SHARE)
        self.items = chance.sample(refused, min(len(refused), most))
        self.items += chance.sample(admitted, min(len(admitted), stored.size - len(self.items)))
        chance.shuffle(self.items)

    @property
    def answers(self) -> dict[str, Answer]:
        return self._read().answers

    def save(self, item: Item, answer: Answer) -> None:
        """Returns once it is on the disk, beside any that another page has saved."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(self.file.with_name(f".{self.file.name}.lock")):
            stored = self._read()
            stored.answers[item.candidate.id] = answer
            write_header(self.file, stored)

    def results(self) -> Results:
        answers = self.answers
        done = [(i, answers[i.candidate.id].sound) for i in self.items if i.candidate.id in answers]
        in_set = [sound for item, sound in done if item.admitted]
        panel = [(item.candidate.panel, sound) for item, sound in done]
        return Results(
            sample=len(self.items),
            answered=len(done),
            admitted=len(in_set),
            sound=sum(in_set),
            gate=agreement([(item.candidate.gate, sound) for item, sound in done]),
            panel=agreement([(vote, sound) for vote, sound in panel if vote is not None]),
        )

    def _read(self) -> _File:
        if not self.file.exists():
            return msgspec.structs.replace(self._new, answers={})
        stored = read_header(self.file, _File, newest=FORMAT)
        if stored.dataset != self._new.dataset:
            raise VisAuditError(f"{self.file} reviews another set. Choose another --answers.")
        return stored
