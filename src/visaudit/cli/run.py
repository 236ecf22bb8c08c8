import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from visaudit.cli import options
from visaudit.cli.options import option
from visaudit.cli.progress import tell
from visaudit.errors import VisAuditError

if TYPE_CHECKING:
    from visaudit.benchmark.runs import Run


def run(
    agent: Annotated[
        str | None, option("NAME", "auditor, noop, oracle, or your module:callable.")
    ] = None,
    model: Annotated[
        str | None, option("PROVIDER:NAME", "From openai, anthropic, google or mistral.")
    ] = None,
    track: options.TrackName = "C",
    out: options.RunFolder = None,
    limit: options.Limit = None,
    evidence: options.Evidence = options.ALL_EVIDENCE,
    max_turns: options.MaxTurns = None,
    dataset: options.DatasetFolder = None,
    category: options.Categories = None,
    flaws: options.FlawCounts = None,
    chart_type: options.ChartTypes = None,
    library: options.Libraries = None,
    split: options.Splits = None,
    id: options.Ids = None,
    base_url: Annotated[str | None, option("URL", "An OpenAI-compatible server.")] = None,
    api_key_env: Annotated[str | None, option("NAME", "The variable that holds the key.")] = None,
    temperature: Annotated[
        float | None, option("T", "By default the model's.", min=0, max=2)
    ] = None,
    seed: Annotated[int | None, option("N", "For providers that take one.")] = None,
    max_tokens: Annotated[int | None, option("N", "The longest reply.", min=1)] = None,
    prices: Annotated[str | None, option("IN,OUT", "Dollars for a million tokens.")] = None,
    max_cost: Annotated[
        float | None, option("DOLLARS", "Stop once the run has cost this much.", min=0)
    ] = None,
    retries: Annotated[int | None, option("N", "For each request; 6 by default.", min=0)] = None,
    workers: Annotated[int | None, option("N", "Episodes at once.", min=1, max=256)] = None,
    scheduler: options.Scheduler = None,
    unconfined: options.Unconfined = False,
) -> None:
    """Run an agent or a model on the benchmark. The same command resumes."""
    from visaudit.benchmark.episode import Condition, Rules, Track
    from visaudit.benchmark.report import print_report, summarise
    from visaudit.benchmark.runs import Options, Settings, run_benchmark
    from visaudit.benchmark.runs.store import dataset_for
    from visaudit.models import ModelSpec, Prices

    spec = None
    if model is not None:
        priced = Prices(*_two_prices(prices)) if prices is not None else None
        spec = ModelSpec(model.strip(), base_url, temperature, seed, max_tokens, priced)
    elif {base_url, api_key_env, temperature, seed, max_tokens, prices, retries} != {None}:
        raise VisAuditError("Options for a server, sampling, prices or retries need --model.")
    selection = options.selected(
        limit,
        id=id,
        category=category,
        flaws=flaws,
        chart_type=chart_type,
        library=library,
        split=split,
    )
    rules = Rules(Track(track), Condition(evidence), max_turns)
    settings = Settings(agent=agent, model=spec, rules=rules, selection=selection)
    with options.cluster_at(scheduler) as cluster, _progress_bar() as progress:
        how = Options(
            workers=workers,
            max_cost=max_cost,
            retries=retries,
            key_variable=api_key_env,
            unconfined=unconfined,
            cluster=cluster,
        )
        done = run_benchmark(
            settings, out, dataset=dataset_for(out, dataset), options=how, progress=progress
        )
    summary = summarise(done)
    print_report([summary])
    if summary.gaps and max_cost is not None and (summary.total.cost or 0) >= max_cost:
        tell(f"Stopped at --max-cost {max_cost:g}. Raise it to go on.")
    elif summary.gaps:
        tell("The same command retries the gaps.")
    if not summary.episodes:
        raise typer.Exit(1)


def _two_prices(text: str) -> list[float]:
    try:
        prices = [float(part.strip().removeprefix("$")) for part in text.split(",")]
    except ValueError:
        prices = []
    if len(prices) != 2 or not all(0 <= price < math.inf for price in prices):
        raise VisAuditError("--prices takes dollars for a million tokens in and out, as in 2.5,10.")
    return prices


@contextmanager
def _progress_bar() -> Iterator[Callable[["Run"], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)

    def show(run: "Run") -> None:
        if not bar.tasks:
            tell(
                f"{run.folder}: {run.header.planned:,} episodes, {run.completed:,} already scored."
            )
            bar.add_task("", total=run.header.planned, completed=run.completed)
            bar.start()
        gaps = len(run.records) - run.completed
        bar.update(
            bar.task_ids[0], completed=run.completed, description=f"{gaps} failed" * (gaps > 0)
        )

    try:
        yield show
    except (KeyboardInterrupt, OSError):
        if bar.tasks:
            tell("Stopped. Finished episodes are kept, and the same command resumes.")
        raise
    finally:
        if not bar.disable:
            bar.stop()
