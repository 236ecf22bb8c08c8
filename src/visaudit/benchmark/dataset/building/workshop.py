"""Hand each source's work to an executor, unless the journal has its result."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, Future, as_completed
from functools import partial
from typing import TypeVar

import msgspec

from visaudit.benchmark.dataset.building.composition import compose
from visaudit.benchmark.dataset.building.journal import Journal
from visaudit.benchmark.dataset.building.planning import Slot
from visaudit.benchmark.dataset.building.records import (
    Access,
    Attempt,
    Job,
    Recipe,
    Rejection,
    Stage,
    Validated,
)
from visaudit.benchmark.dataset.building.validation import validate
from visaudit.benchmark.dataset.instance import Source
from visaudit.benchmark.dataset.scenarios import Scenario
from visaudit.errors import VisAuditError

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Takes the name of a task, how much of it is done, and its size."""

MOST_GAPS_IN_A_ROW = 20


class Workshop:
    """Results come back in the order in which they were asked for."""

    def __init__(
        self,
        executor: Executor,
        journal: Journal,
        recipe: Recipe,
        access: Access,
        progress: Progress,
    ) -> None:
        self._executor, self._journal, self._progress = executor, journal, progress
        self._recipe, self._access = recipe, access
        self._gaps = self._rounds = 0

    def validate(self, sources: Sequence[Source]) -> dict[str, Validated | Rejection]:
        by_id = {source.id: source for source in sources}
        results: dict[str, Validated | Rejection] = {}
        for id, source in by_id.items():
            if found := self._journal.find([source, self._recipe.pictures]):
                results[id] = msgspec.json.decode(found, type=Validated | Rejection)

        def keep(id: str, result: Validated | Rejection) -> None:
            results[id] = result
            self._keep([by_id[id], self._recipe.pictures], result)

        work = {
            id: partial(validate, source, self._recipe, self._access)
            for id, source in by_id.items()
            if id not in results
        }
        self._run("Validating sources", work, keep, len(by_id))
        return {id: results[id] for id in by_id}

    def attempt(self, plan: Sequence[tuple[Validated, Sequence[Scenario]]]) -> dict[Slot, Attempt]:
        sources = {reference.source.id: reference.source for reference, _ in plan}
        results: dict[Slot, Attempt] = {}
        work = {}
        for reference, scenarios in plan:
            id = reference.source.id
            for scenario in scenarios:
                if found := self._journal.find([sources[id], self._recipe, scenario]):
                    results[id, scenario] = msgspec.json.decode(found, type=Attempt)
            if new := tuple(scenario for scenario in scenarios if (id, scenario) not in results):
                work[id] = partial(compose, Job(reference, new, self._recipe, self._access))

        def keep(id: str, attempts: list[Attempt]) -> None:
            for attempt in attempts:
                results[id, attempt.scenario] = attempt
                self._keep([sources[id], self._recipe, attempt.scenario], attempt)

        self._rounds += 1
        self._run(f"Injecting flaws, round {self._rounds}", work, keep, len(plan))
        slots = [(reference.source.id, each) for reference, own in plan for each in own]
        return {slot: results[slot] for slot in slots}

    def _keep(self, inputs: object, result: Validated | Rejection | Attempt) -> None:
        rejection = result.rejection if isinstance(result, Attempt) else result
        if isinstance(rejection, Rejection) and rejection.stage is Stage.GAP:
            self._gaps += 1
            self._last_gap = rejection
        else:
            self._gaps = 0
            self._journal.keep(inputs, result)

    def _run(
        self,
        task: str,
        work: Mapping[str, Callable[[], T]],
        keep: Callable[[str, T], None],
        total: int,
    ) -> None:
        pending: dict[Future[T], str] = {}
        try:
            pending |= {self._executor.submit(call): id for id, call in work.items()}
            self._progress(task, total - len(pending), total)
            for future in as_completed(list(pending)):
                keep(pending.pop(future), future.result())
                self._progress(task, total - len(pending), total)
                if self._gaps >= MOST_GAPS_IN_A_ROW:
                    raise VisAuditError(
                        f"Stopped after {self._gaps} failures in a row; the same command resumes. "
                        f"The last: {self._last_gap}"
                    )
        finally:
            # Work that is under way may have been paid for.
            for future in [future for future in pending if not future.cancel()]:
                if not future.exception():
                    keep(pending[future], future.result())
