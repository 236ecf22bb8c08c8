"""Start or resume a run, and see it through."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from visaudit.benchmark.agents import Entrant, find_agent
from visaudit.benchmark.agents.journal import Budget
from visaudit.benchmark.dataset import Dataset, Instance, load_dataset
from visaudit.benchmark.runs.play import Played, play
from visaudit.benchmark.runs.settings import Header, Settings
from visaudit.benchmark.runs.store import Run
from visaudit.benchmark.runs.threads import play_all
from visaudit.errors import VisAuditError
from visaudit.models import ModelSpec
from visaudit.sandbox import require_browser, require_confinement, warm_up

ONLINE_WORKERS = 8
MOST_GAPS_IN_A_ROW = 20


@dataclass(frozen=True, kw_only=True)
class Options:
    """How a run is carried out. Unlike its settings, these may change when it resumes."""

    workers: int | None = None
    max_cost: float | None = None
    retries: int | None = None
    key_variable: str | None = None
    unconfined: bool = False


def run_benchmark(
    settings: Settings,
    out: str | Path | None = None,
    *,
    dataset: Dataset | None = None,
    options: Options | None = None,
    progress: Callable[[Run], None] = lambda run: None,
) -> Run:
    """Play each episode that has no verdict yet. `progress` is called first, and after each."""
    dataset, options = dataset or load_dataset(), options or Options()
    instances = settings.selection.choose(dataset, settings.rules)
    header = Header.new(settings, dataset, len(instances))
    stop = threading.Event()
    warm_up(instances[0].code)
    with ExitStack() as stack:
        # Whatever can be refused is refused before the folder is touched.
        if settings.model:
            _check_machine(instances, options)
            enter = _model_entrant(settings.model, options, stop, stack)
        else:
            enter = _named_entrant(settings, instances, options)
        run = stack.enter_context(Run.claim(Path(out or header.default_folder()), header))
        entrant = enter(run)
        progress(run)
        # Gaps go last, so that some which always fail can't hold up the rest.
        pending = [instance for instance in instances if not run.is_scored(instance.id)]
        pending.sort(key=lambda instance: instance.id in run.records)
        play_all(
            pending,
            partial(
                play,
                entrant=entrant,
                rules=settings.rules,
                unconfined=options.unconfined,
                stop=stop,
            ),
            _keeper(run, progress),
            workers=options.workers or (_cores() if entrant.offline else ONLINE_WORKERS),
            stop=stop,
        )
    return run


def _named_entrant(
    settings: Settings, instances: Sequence[Instance], options: Options
) -> Callable[[Run], Entrant]:
    if options.max_cost is not None:
        raise VisAuditError("--max-cost needs --model: VisAudit can't see what an agent spends.")
    entrant = find_agent(settings.name, instances, settings.rules.condition)
    if not entrant.offline:
        _check_machine(instances, options)
    return lambda run: entrant


def _model_entrant(
    spec: ModelSpec, options: Options, stop: threading.Event, stack: ExitStack
) -> Callable[[Run], Entrant]:
    # Imported here, as the providers' libraries take seconds to load.
    from visaudit.benchmark.agents.model import ModelAgent
    from visaudit.models.client import Model

    model = Model(spec, key_variable=options.key_variable, retries=options.retries, stop=stop)
    if options.max_cost is not None and not model.priced:
        raise VisAuditError(f"--max-cost needs the prices of {spec.name}: give --prices IN,OUT.")
    stack.enter_context(model)

    def enter(run: Run) -> Entrant:
        budget = Budget(options.max_cost)
        budget.charge(run.usage().cost)
        return Entrant(ModelAgent(model, run.journal, budget))

    return enter


def _check_machine(instances: Sequence[Instance], options: Options) -> None:
    if not options.unconfined:
        require_confinement()
    if any(instance.source.library == "plotly" for instance in instances):
        try:
            require_browser()
        except VisAuditError as error:
            way_out = "Or leave plotly's charts out, with --library matplotlib,seaborn,pandas."
            raise VisAuditError(f"{error} {way_out}") from None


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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
