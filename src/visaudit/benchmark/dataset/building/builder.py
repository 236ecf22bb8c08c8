"""From sources to a set on disk: validate each, then plan and attempt in rounds."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from visaudit.benchmark.dataset.building.account import Account, account
from visaudit.benchmark.dataset.building.asking import connect
from visaudit.benchmark.dataset.building.importing import import_sources
from visaudit.benchmark.dataset.building.journal import Journal
from visaudit.benchmark.dataset.building.planning import Planner, Slot
from visaudit.benchmark.dataset.building.records import (
    Access,
    Attempt,
    Recipe,
    Rejection,
    Stage,
    Validated,
)
from visaudit.benchmark.dataset.building.workshop import Progress, Workshop
from visaudit.benchmark.dataset.candidates import Candidate, write_candidates
from visaudit.benchmark.dataset.instance import Source
from visaudit.benchmark.dataset.scenarios import Quotas
from visaudit.benchmark.dataset.store import Dataset, write_dataset
from visaudit.benchmark.machine import default_workers
from visaudit.errors import VisAuditError
from visaudit.sandbox import require_browser, require_confinement

_REPEATED = Rejection(Stage.TRACE, "another scenario gave the same script")


@dataclass(frozen=True)
class Built:
    dataset: Dataset
    account: Account
    skipped: dict[str, Rejection]
    """By the source's name."""
    gaps: list[Rejection]
    """Failures of a provider or of VisAudit. The same build tries them again."""


def build_dataset(
    paths: Iterable[str | Path],
    out: str | Path,
    *,
    name: str = "private",
    recipe: Recipe = Recipe(),  # noqa: B008
    quotas: Quotas = Quotas(),  # noqa: B008
    access: Access = Access(),  # noqa: B008
    limit: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress = lambda task, done, total: None,
) -> Built:
    """The same sources, recipe and quotas give the same set, on any executor and after a resume."""
    folder = Path(out)
    sources, skipped = import_sources(paths, limit)
    _require_any(sources, skipped)
    with ExitStack() as stack:
        threads = workers or default_workers(online=bool(recipe.generator or recipe.judges))
        executor = executor or stack.enter_context(ThreadPoolExecutor(threads))
        # Where the work is done, which may be another machine.
        executor.submit(_check_machine, sources, recipe, access).result()
        journal = stack.enter_context(Journal.claim(folder))
        workshop = Workshop(executor, journal, recipe, access, progress)

        results = workshop.validate(sources)
        skipped |= {id: result for id, result in results.items() if isinstance(result, Rejection)}
        references = {id: result for id, result in results.items() if isinstance(result, Validated)}
        _require_any(list(references), skipped)

        planner = Planner(list(references.values()), quotas, recipe.seed)
        attempts = _attempt_in_rounds(planner, workshop, references)
        instances = [attempts[slot].instance(references[slot[0]].source) for slot in planner.chosen]
        instances += [references[id].instance() for id in planner.correct()]
        if not instances:
            raise VisAuditError("No instance could be made under these quotas.")
        told = account(
            recipe=recipe,
            quotas=quotas,
            skipped=skipped,
            references=list(references.values()),
            attempts=list(attempts.values()),
            instances=instances,
            candidates_checksum=write_candidates(folder, _candidates(attempts, planner.chosen)),
        )
        dataset = write_dataset(
            folder, name, instances, msgspec.json.decode(msgspec.json.encode(told))
        )
    rejections = [*skipped.values(), *(attempt.rejection for attempt in attempts.values())]
    return Built(dataset, told, skipped, [r for r in rejections if r and r.stage is Stage.GAP])


def _attempt_in_rounds(
    planner: Planner, workshop: Workshop, references: Mapping[str, Validated]
) -> dict[Slot, Attempt]:
    attempts: dict[Slot, Attempt] = {}
    taken = {reference.instance().id for reference in references.values()}
    while plan := planner.plan():
        results = workshop.attempt([(references[id], plan[id]) for id in plan])
        for slot, attempt in results.items():
            if attempt.candidate and not attempt.rejection:
                if attempt.candidate.id in taken:
                    results[slot] = Attempt(attempt.scenario, rejection=_REPEATED)
                taken.add(attempt.candidate.id)
        planner.learn(results)
        attempts |= results
    return attempts


def _candidates(attempts: Mapping[Slot, Attempt], chosen: Sequence[Slot]) -> Iterable[Candidate]:
    """The set's own, and for a review those that were refused, if it holds their evidence."""
    used = {id for id, _ in chosen}
    refused = [a.candidate for (id, _), a in attempts.items() if a.rejection and id in used]
    kept = [replace(own, code="") for slot in chosen if (own := attempts[slot].candidate)]
    return {each.id: each for each in (*refused, *kept) if each}.values()


def _require_any(sources: Sequence[object], skipped: Mapping[str, Rejection]) -> None:
    if sources:
        return
    for name, rejection in skipped.items():
        raise VisAuditError(
            f"No source is usable. The first of {len(skipped)}, {name}: {rejection}"
        )
    raise VisAuditError(
        "Found no sources. A source is a folder with chart.py, data.csv and summary.txt, "
        "a .toml file, or a record in a .jsonl or .parquet file."
    )


def _check_machine(sources: Sequence[Source], recipe: Recipe, access: Access) -> None:
    if not access.unconfined:
        require_confinement()
    if recipe.pictures and any("plotly" in source.code for source in sources):
        try:
            require_browser()
        except VisAuditError as error:
            raise VisAuditError(f"{error} Or compare no pixels, with --no-pictures.") from None
    with ExitStack() as stack:
        connect(recipe, access, stack)
