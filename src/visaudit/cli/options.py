"""Options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from visaudit.cli.progress import tell

if TYPE_CHECKING:
    from visaudit.benchmark.runs import Selection
    from visaudit.integrations.dask import DaskCluster


def option(metavar: str, help: str, **more: Any) -> Any:
    return typer.Option(metavar=metavar, help=help, **more)


Names = list[str] | None
ALL_EVIDENCE = "code+table+summary"

TrackName = Annotated[str, option("A|B|C", "Flaws named, unnamed, or perhaps absent.")]
Evidence = Annotated[str, option("LIST", "What comes with the picture, or none.")]
MaxTurns = Annotated[int | None, option("N", "Each episode's budget.", min=1)]
RunFolder = Annotated[Path | None, option("RUN", "The run's folder; by default in runs/.")]
DatasetFolder = Annotated[Path | None, option("SET", "In place of the bundled data set.")]
Limit = Annotated[int | None, option("N", "Take a stratified sample.", min=1)]
Categories = Annotated[Names, option("LIST", "Only charts with one of these flaws.")]
FlawCounts = Annotated[Names, option("LIST", "Only charts with this many flaws.")]
ChartTypes = Annotated[Names, option("LIST", "Only these chart types.")]
Libraries = Annotated[Names, option("LIST", "Only these plotting libraries.")]
Splits = Annotated[Names, option("train|test", "Only this split.")]
Ids = Annotated[Names, option("LIST", "Only these instances.")]
Scheduler = Annotated[str | None, option("ADDRESS", "Do the work on this Dask cluster.")]
Unconfined = Annotated[
    bool, typer.Option("--unconfined", help="Run code even where it can't be confined.")
]


def selected(limit: int | None, **filters: Names) -> "Selection":
    """A list's names may be parted by commas, or each have the option to itself."""
    from visaudit.benchmark.runs import Selection

    lists = {
        name: tuple(sorted(set(",".join(given or []).replace(",", " ").split())))
        for name, given in filters.items()
    }
    return Selection(**lists, limit=limit)


@contextmanager
def cluster_at(scheduler: str | None) -> Iterator["DaskCluster | None"]:
    if scheduler is None:
        yield None
        return
    from visaudit.integrations.dask import DaskCluster

    with DaskCluster(scheduler.strip(), tell) as cluster:
        yield cluster
