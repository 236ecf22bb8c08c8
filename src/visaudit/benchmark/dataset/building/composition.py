"""Give a source its flaws, one after another."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from visaudit.benchmark.dataset.building.asking import connect
from visaudit.benchmark.dataset.building.gate import Doubted, Gate, Step
from visaudit.benchmark.dataset.building.generator import generate
from visaudit.benchmark.dataset.building.panel import judge
from visaudit.benchmark.dataset.building.records import (
    Attempt,
    Job,
    Rejected,
    Rejection,
    Stage,
    as_rejection,
)
from visaudit.benchmark.dataset.candidates import Candidate
from visaudit.benchmark.dataset.instance import opaque_id
from visaudit.benchmark.dataset.scenarios import Scenario
from visaudit.benchmark.flaws import FLAWS, Flaw, Subject
from visaudit.models import ModelSpec

if TYPE_CHECKING:
    from visaudit.models.client import Model

MOST_CANDIDATES = 8


def compose(job: Job) -> list[Attempt]:
    """One source's share of a build: a pure function of plain data, so it may run on any worker."""
    with ExitStack() as stack:
        composer = Composer(job, connect(job.recipe, job.access, stack))
        return [composer.attempt(scenario) for scenario in job.scenarios]


class Composer:
    """Scenarios that start with the same flaws share the work on them."""

    def __init__(self, job: Job, models: "Mapping[ModelSpec, Model]") -> None:
        self._source, self._recipe, self._models = job.reference.source, job.recipe, models
        self._gate = Gate(job.reference, job.recipe.pictures, job.access.unconfined)
        self._steps: dict[Scenario, Step | Rejected] = {}

    def attempt(self, scenario: Scenario) -> Attempt:
        steps: list[Step] = []
        try:
            for size in range(1, len(scenario) + 1):
                steps.append(self._step(scenario[:size], steps))
            reads_table = self._gate.admit_whole(steps)
            candidate = self._judged(self._candidate(steps, gate=True))
        except Doubted as doubted:
            refused = self._candidate([*steps, *doubted.steps], gate=False)
            return Attempt(scenario, refused, doubted.rejection)
        except Exception as error:
            return Attempt(scenario, rejection=as_rejection(error))
        if candidate.panel is False:
            category = next(each.category for each in candidate.components if not each.upheld)
            rejection = Rejection(Stage.PANEL, "no majority finds it detectable", "", category)
            return Attempt(scenario, candidate, rejection)
        return Attempt(scenario, candidate, reads_table=reads_table)

    def _step(self, flaws: Scenario, earlier: list[Step]) -> Step:
        if flaws not in self._steps:
            try:
                self._steps[flaws] = self._inject(flaws, self._gate.subject(earlier))
            except Rejected as rejected:
                rejected.rejection = replace(rejected.rejection, category=flaws[-1])
                self._steps[flaws] = rejected
        if isinstance(step := self._steps[flaws], Rejected):
            raise step
        return step

    def _inject(self, flaws: Scenario, subject: Subject) -> Step:
        """The first candidate that the gate admits. Raises for the one that got furthest."""
        flaw = FLAWS[flaws[-1]]
        if reason := flaw.declines(subject):
            raise Rejected(Stage.INJECTION, reason)
        chance = Random(f"{self._recipe.seed}/{self._source.id}/{'+'.join(flaws)}")
        failures = []
        for code in islice(_distinct(self._scripts(flaw, subject, chance)), MOST_CANDIDATES):
            try:
                return self._gate.admit_step(flaw, subject, code)
            except Rejected as rejected:
                failures.append(rejected)
        nothing = Rejected(Stage.INJECTION, "the script has no place for the edit")
        raise max(failures, key=_progress, default=nothing)

    def _scripts(self, flaw: Flaw, subject: Subject, chance: Random) -> Iterable[str]:
        if self._recipe.generator and flaw.prompt:
            return [generate(self._models[self._recipe.generator], flaw, subject)]
        return flaw.candidates(subject, chance)

    def _candidate(self, steps: list[Step], *, gate: bool) -> Candidate:
        source, code = self._source, steps[-1].code
        id = opaque_id(code, source.table, source.summary)
        return Candidate(id, source.id, tuple(step.component for step in steps), gate, code)

    def _judged(self, candidate: Candidate) -> Candidate:
        judges = [self._models[spec] for spec in self._recipe.judges]
        components = (judge(judges, each, self._source) for each in candidate.components)
        return replace(candidate, components=tuple(components))


def _progress(rejected: Rejected) -> int:
    return list(Stage).index(rejected.rejection.stage)


def _distinct(scripts: Iterable[str]) -> Iterator[str]:
    """Each ends as a source does, so that no instance stands out by its last line."""
    seen = set()
    for script in scripts:
        if (code := script.strip("\n") + "\n") not in seen:
            seen.add(code)
            yield code
