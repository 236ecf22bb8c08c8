import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from visaudit.errors import VisAuditError
from visaudit.terminal import one_line

if TYPE_CHECKING:
    from visaudit.benchmark.runs import Run


def _option(metavar: str, help: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=help, **more)


Names = list[str] | None


def run(
    agent: Annotated[str | None, _option("NAME", "auditor, noop, oracle, or your module:callable.")] = None,
    model: Annotated[
        str | None, _option("PROVIDER:NAME", "From openai, anthropic, google or mistral.")
    ] = None,
    track: Annotated[str, _option("A|B|C", "Flaws named, unnamed, or perhaps absent.")] = "C",
    out: Annotated[Path | None, _option("RUN", "The run's folder; by default in runs/.")] = None,
    limit: Annotated[int | None, _option("N", "Play a stratified sample.", min=1)] = None,
    evidence: Annotated[
        str, _option("LIST", "What comes with the picture, or none.")
    ] = "code+table+summary",
    max_turns: Annotated[int | None, _option("N", "Each episode's budget.", min=1)] = None,
    dataset: Annotated[Path | None, _option("SET", "In place of the bundled data set.")] = None,
    category: Annotated[Names, _option("LIST", "Only charts with one of these flaws.")] = None,
    flaws: Annotated[Names, _option("LIST", "Only charts with this many flaws.")] = None,
    chart_type: Annotated[Names, _option("LIST", "Only these chart types.")] = None,
    library: Annotated[Names, _option("LIST", "Only these plotting libraries.")] = None,
    split: Annotated[Names, _option("train|test", "Only this split.")] = None,
    id: Annotated[Names, _option("LIST", "Only these instances.")] = None,
    base_url: Annotated[str | None, _option("URL", "An OpenAI-compatible server.")] = None,
    api_key_env: Annotated[str | None, _option("NAME", "The variable that holds the key.")] = None,
    temperature: Annotated[
        float | None, _option("T", "By default the model's.", min=0, max=2)
    ] = None,
    seed: Annotated[int | None, _option("N", "For providers that take one.")] = None,
    max_tokens: Annotated[int | None, _option("N", "The longest reply.", min=1)] = None,
    prices: Annotated[str | None, _option("IN,OUT", "Dollars for a million tokens.")] = None,
    max_cost: Annotated[
        float | None, _option("DOLLARS", "Stop once the run has cost this much.", min=0)
    ] = None,
    retries: Annotated[int | None, _option("N", "For each request; 6 by default.", min=0)] = None,
    workers: Annotated[int | None, _option("N", "Episodes at once.", min=1, max=256)] = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run agents' code even where it can't be confined.")
    ] = False,
) -> None:
    """Run an agent or a model on the benchmark. The same command resumes."""
    from visaudit.benchmark.dataset import load_dataset
    from visaudit.benchmark.episode import Condition, Rules, Track
    from visaudit.benchmark.report import print_report, summarise
    from visaudit.benchmark.runs import Options, Selection, Settings, run_benchmark
    from visaudit.models import ModelSpec, Prices

    spec = None
    if model is not None:
        priced = Prices(*_two_prices(prices)) if prices is not None else None
        spec = ModelSpec(model.strip(), base_url, temperature, seed, max_tokens, priced)
    elif {base_url, api_key_env, temperature, seed, max_tokens, prices, retries} != {None}:
        raise VisAuditError("Options for a server, sampling, prices or retries need --model.")
    settings = Settings(
        agent=agent,
        model=spec,
        rules=Rules(Track(track), Condition(evidence), max_turns),
        selection=Selection(
            id=_names(id),
            category=_names(category),
            flaws=_names(flaws),
            chart_type=_names(chart_type),
            library=_names(library),
            split=_names(split),
            limit=limit,
        ),
    )
    options = Options(
        workers=workers,
        max_cost=max_cost,
        retries=retries,
        key_variable=api_key_env,
        unconfined=unconfined,
    )
    with _progress_bar() as progress:
        done = run_benchmark(
            settings, out, dataset=load_dataset(dataset), options=options, progress=progress
        )
    summary = summarise(done)
    print_report([summary])
    if summary.gaps and max_cost is not None and (summary.total.cost or 0) >= max_cost:
        _tell(f"Stopped at --max-cost {max_cost:g}. Raise it to go on.")
    elif summary.gaps:
        _tell("The same command retries the gaps.")
    if not summary.episodes:
        raise typer.Exit(1)


def _names(given: Names) -> tuple[str, ...]:
    """A list's names may be parted by commas, or each have the option to itself."""
    return tuple(sorted(set(",".join(given or []).replace(",", " ").split())))


def _two_prices(text: str) -> list[float]:
    try:
        prices = [float(part.strip().removeprefix("$")) for part in text.split(",")]
    except ValueError:
        prices = []
    if len(prices) != 2 or not all(0 <= price < math.inf for price in prices):
        raise VisAuditError("--prices takes dollars for a million tokens in and out, as in 2.5,10.")
    return prices


def _tell(message: str) -> None:
    typer.echo(one_line(message), err=True)


@contextmanager
def _progress_bar() -> Iterator[Callable[["Run"], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)

    def show(run: "Run") -> None:
        if not bar.tasks:
            _tell(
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
            _tell("Stopped. Finished episodes are kept, and the same command resumes.")
        raise
    finally:
        if not bar.disable:
            bar.stop()
