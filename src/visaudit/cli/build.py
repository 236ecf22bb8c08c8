from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from visaudit.cli.options import Scheduler, Unconfined, cluster_at, option
from visaudit.cli.progress import progress_bar
from visaudit.errors import VisAuditError
from visaudit.terminal import one_line

if TYPE_CHECKING:
    from visaudit.benchmark.dataset.building import Built


def build(
    sources: Annotated[
        list[Path],
        typer.Argument(metavar="SOURCES", help="Folders, or .toml, .jsonl or .parquet files."),
    ],
    out: Annotated[Path, option("SET", "The data set's folder.")],
    seed: Annotated[int, option("N", "Another seed gives another set.")] = 0,
    name: Annotated[str, option("TEXT", "What runs and reports call the set.")] = "private",
    singles: Annotated[int, option("N", "Instances of each of the 10 flaws.", min=0)] = 40,
    pairs: Annotated[int, option("N", "Of each of the 36 pairs.", min=0)] = 25,
    triples: Annotated[int, option("N", "Of each of the 60 triples.", min=0)] = 10,
    correct: Annotated[int, option("N", "Correct charts.", min=0)] = 300,
    max_uses: Annotated[int, option("N", "Flawed instances of one source.", min=1)] = 10,
    limit: Annotated[int | None, option("N", "Take only the first N sources.", min=1)] = None,
    generator: Annotated[str | None, option("MODEL", "A model that injects the flaws.")] = None,
    judge: Annotated[list[str] | None, option("MODEL", "A judge; give three or more.")] = None,
    base_url: Annotated[str | None, option("URL", "The server of all these models.")] = None,
    api_key_env: Annotated[str | None, option("NAME", "The variable that holds the key.")] = None,
    retries: Annotated[int | None, option("N", "For each request; 6 by default.", min=0)] = None,
    workers: Annotated[int | None, option("N", "Sources at once.", min=1, max=256)] = None,
    scheduler: Scheduler = None,
    pictures: Annotated[
        bool, typer.Option("--pictures/--no-pictures", help="Check that pixels change.")
    ] = True,
    unconfined: Unconfined = False,
) -> None:
    """Build a data set from correct charts. The same command resumes."""
    from visaudit.benchmark.dataset.building import Access, Recipe, build_dataset
    from visaudit.benchmark.dataset.scenarios import Quotas
    from visaudit.models import ModelSpec

    if generator is None and not judge and {base_url, api_key_env, retries} != {None}:
        raise VisAuditError("Options for a server or retries need --generator or --judge.")
    recipe = Recipe(
        seed=seed,
        generator=None if generator is None else ModelSpec(generator.strip(), base_url),
        judges=tuple(ModelSpec(each.strip(), base_url) for each in judge or ()),
        pictures=pictures,
    )
    quotas = Quotas(
        singles=singles, pairs=pairs, triples=triples, correct=correct, max_uses=max_uses
    )
    with cluster_at(scheduler) as cluster, progress_bar() as progress:
        built = build_dataset(
            sources,
            out,
            name=name,
            recipe=recipe,
            quotas=quotas,
            access=Access(key_variable=api_key_env, retries=retries, unconfined=unconfined),
            limit=limit,
            workers=workers,
            executor=cluster.executor(workers) if cluster else None,
            progress=progress,
        )
    for line in _report(built, out):
        typer.echo(one_line(line))


def _report(built: "Built", out: Path) -> Iterator[str]:
    account, instances = built.account, built.dataset.instances
    for name, rejection in built.skipped.items():
        yield f"Skipped {name}: {rejection}"
    flawed = account.attempts["kept"]
    yield (
        f"{out}: {flawed:,} flawed and {len(instances) - flawed:,} correct instances, from "
        f"{account.sources['admitted']:,} of {account.sources['found']:,} sources "
        f"(checksum {built.dataset.checksum[:12]})."
    )
    if lacking := account.shortfalls:
        yield (
            f"{len(lacking)} quotas weren't met, by {sum(lacking.values()):,} instances in all. "
            f"{out / 'manifest.json'} lists them, and why attempts failed."
        )
    if built.gaps:
        yield f"The same command retries {len(built.gaps):,} gaps. The first: {built.gaps[0]}"
