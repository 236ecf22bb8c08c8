from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from visaudit.cli.options import Scheduler, Unconfined, cluster_at
from visaudit.cli.progress import progress_bar, tell

if TYPE_CHECKING:
    from visaudit.benchmark.experiments import Plan


def sweep(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="The grid of runs.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="For its runs; runs/FILE by default.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only count the episodes and estimate the cost.")
    ] = False,
    max_cost: Annotated[
        float | None, typer.Option(metavar="DOLLARS", help="For the whole sweep.", min=0)
    ] = None,
    retries: Annotated[
        int | None, typer.Option(metavar="N", help="For each request; 6 by default.", min=0)
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Episodes at once.", min=1, max=256)
    ] = None,
    scheduler: Scheduler = None,
    unconfined: Unconfined = False,
) -> None:
    """Run models x tracks x evidence x budgets x repeats. The same command resumes."""
    from visaudit.benchmark.experiments import load_plan, run_sweep
    from visaudit.benchmark.report import print_report, summarise
    from visaudit.benchmark.runs import Options

    plan = load_plan(file, out)
    if dry_run:
        _print_forecast(plan)
        return
    with cluster_at(scheduler) as cluster, progress_bar() as show:
        options = Options(
            workers=workers,
            max_cost=max_cost,
            retries=retries,
            unconfined=unconfined,
            cluster=cluster,
        )
        runs = run_sweep(
            plan, options, lambda run: show(str(run.folder), run.completed, run.header.planned)
        )
    summaries = [summarise(run) for run in runs]
    if summaries:
        print_report(summaries)
        tell(f"For every table: visaudit report {plan.folder}")
    scored = sum(summary.episodes for summary in summaries)
    if scored < sum(len(job.instances) for job in plan.jobs):
        capped = max_cost is not None and sum(s.total.cost or 0 for s in summaries) >= max_cost
        tell(
            "Stopped at --max-cost. Raise it to go on." if capped else "Run it again for the gaps."
        )
    if not scored:
        raise typer.Exit(1)


def _print_forecast(plan: "Plan") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from visaudit.benchmark.experiments.forecast import forecast
    from visaudit.terminal import one_line

    forecasts = forecast(plan)
    numbers = (Column(name, justify="right") for name in ("Episodes", "To play", "Cost"))
    table = Table(Column("Run", overflow="fold"), *numbers, "From", box=box.SIMPLE_HEAD, padding=0)
    for each in forecasts:
        counts = f"{len(each.job.instances):,}", f"{each.episodes:,}"
        cost = "-" if each.cost is None else f"${each.cost:,.2f}"
        table.add_row(Text(one_line(each.job.folder.name)), *counts, cost, each.basis)
    Console().print(table)
    episodes, left = sum(len(j.instances) for j in plan.jobs), sum(f.episodes for f in forecasts)
    line = f"{len(forecasts):,} runs in {plan.folder}: {episodes:,} episodes, {left:,} to play."
    if costs := [each.cost for each in forecasts if each.cost is not None]:
        line += f" About ${sum(costs):,.2f}."
    if unpriced := {
        f.job.settings.name for f in forecasts if f.job.settings.model and f.cost is None
    }:
        line += f" Not counted, for want of prices: {', '.join(sorted(unpriced))}."
    typer.echo(one_line(line))
