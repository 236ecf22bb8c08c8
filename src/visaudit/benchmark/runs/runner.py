"""Start or resume a run, and see it through."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from visaudit.benchmark.agents.journal import Budget
from visaudit.benchmark.dataset import Dataset
from visaudit.benchmark.machine import default_workers
from visaudit.benchmark.runs.entrants import prepare
from visaudit.benchmark.runs.options import Options
from visaudit.benchmark.runs.play import Played, play
from visaudit.benchmark.runs.remote import Dispatcher
from visaudit.benchmark.runs.settings import Header, Settings
from visaudit.benchmark.runs.store import Run, dataset_for
from visaudit.benchmark.runs.threads import play_all
from visaudit.errors import VisAuditError
from visaudit.sandbox import warm_up

MOST_GAPS_IN_A_ROW = 20


def run_benchmark(
    settings: Settings,
    out: str | Path | None = None,
    *,
    dataset: Dataset | None = None,
    options: Options | None = None,
    progress: Callable[[Run], None] = lambda run: None,
) -> Run:
    """Play each episode that has no verdict yet. `progress` is called first, and after each."""
    dataset, options = dataset or dataset_for(out), options or Options()
    instances = settings.selection.choose(dataset, settings.rules)
    header = Header.new(settings, dataset, len(instances))
    claim = Run.claim(Path(out or header.default_folder()), header, dataset)
    # Here or on a cluster, whatever can be refused is refused before the folder is touched.
    if options.cluster:
        dispatcher = Dispatcher(options.cluster, settings, instances, options)
        with claim as run:
            progress(run)
            dispatcher.play(run, run.pending(instances), _keeper(run, progress))
        return run

    stop = threading.Event()
    warm_up(instances[0].code)
    with ExitStack() as stack:
        enter = prepare(settings, instances, options, stop, stack)
        run = stack.enter_context(claim)
        budget = Budget(options.max_cost)
        budget.charge(run.usage().cost)
        entrant = enter(run.journal, budget)
        progress(run)
        play_all(
            run.pending(instances),
            partial(
                play,
                entrant=entrant,
                rules=settings.rules,
                unconfined=options.unconfined,
                stop=stop,
            ),
            _keeper(run, progress),
            workers=options.workers or default_workers(online=not entrant.offline),
            stop=stop,
        )
    return run


def _keeper(run: Run, progress: Callable[[Run], None]) -> Callable[[Played], None]:
    new_gaps = 0

    def keep(played: Played) -> None:
        nonlocal new_gaps
        record = played.record
        new_gaps = 0 if record.verdict else new_gaps + (record.id not in run.records)
        run.add(played)
        progress(run)
        if new_gaps >= MOST_GAPS_IN_A_ROW:
            raise VisAuditError(
                f"Stopped, as {new_gaps} episodes in a row failed; the same command resumes. "
                f"The last failure: {record.gap}"
            )

    return keep
