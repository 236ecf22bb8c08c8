"""Carry out a plan, one ordinary run after another."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from visaudit.benchmark.experiments.plan import Plan
from visaudit.benchmark.runs import Options, Run, run_benchmark
from visaudit.errors import VisAuditError
from visaudit.models import ModelSpec


def run_sweep(
    plan: Plan,
    options: Options | None = None,
    progress: Callable[[Run], None] = lambda run: None,
) -> list[Run]:
    """`options.max_cost` caps the whole sweep. Gives the runs that have started.

    One entrant's failure doesn't hold up the others: it is raised when they have finished.
    """
    options = options or Options()
    _check_models(plan, options)
    spent = sum(job.spent for job in plan.jobs)
    runs = {job.folder: job.earlier for job in plan.jobs}
    failures: dict[tuple[str, str | None], VisAuditError] = {}
    for job in plan.jobs:
        model, cap = job.settings.model, None
        entrant = job.settings.name, model.base_url if model else None
        if not job.pending or entrant in failures:
            continue
        before = job.spent
        if model and options.max_cost is not None:
            if spent >= options.max_cost:
                continue
            cap = options.max_cost - spent + before

        def watch(run: Run) -> None:
            runs[run.folder] = run
            progress(run)

        own = replace(options, max_cost=cap, key_variable=job.key_variable)
        try:
            run_benchmark(
                job.settings, job.folder, dataset=plan.dataset, options=own, progress=watch
            )
        except VisAuditError as error:
            failures[entrant] = error
        if run := runs[job.folder]:
            spent += (run.usage().cost or 0.0) - before
    if failures:
        causes = " ".join(f"[{name}] {error}" for (name, _), error in failures.items())
        raise VisAuditError(f"Some runs stopped, and the same command resumes them. {causes}")
    return [run for run in runs.values() if run]


def _check_models(plan: Plan, options: Options) -> None:
    """A missing key or price shows now, not hours into the sweep."""
    for job in plan.jobs:
        if job.settings.model and job.pending:
            check = partial(_priced, job.settings.model, job.key_variable)
            priced = options.cluster.call(check) if options.cluster else check()
            if options.max_cost is not None and not priced:
                raise VisAuditError(
                    f"--max-cost needs the prices of {job.settings.name}: give prices = [IN, OUT]."
                )


def _priced(spec: ModelSpec, key_variable: str | None) -> bool:
    from visaudit.models.client import Model  # It takes a second to load.

    return Model(spec, key_variable=key_variable).priced
