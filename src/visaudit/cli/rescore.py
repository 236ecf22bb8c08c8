from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from visaudit.cli.options import Unconfined
from visaudit.cli.progress import progress_bar
from visaudit.terminal import one_line


def rescore(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN", help="Runs, or folders of them.")],
    dataset: Annotated[
        Path | None, typer.Option(metavar="SET", help="Theirs, if it has moved.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Submissions at once.", min=1, max=256)
    ] = None,
    unconfined: Unconfined = False,
) -> None:
    """Score stored submissions again, with no model call. The old scores are kept."""
    from visaudit.benchmark import experiments
    from visaudit.benchmark.dataset import load_dataset
    from visaudit.benchmark.runs.finding import find_runs

    instances = load_dataset(dataset) if dataset else None
    for folder in find_runs(runs):
        with progress_bar() as show:
            progress = partial(show, str(folder))
            done = experiments.rescore(
                folder, instances, workers=workers, unconfined=unconfined, progress=progress
            )
        line = f"{folder}: {len(done.changed):,} of {done.episodes:,} verdicts changed."
        typer.echo(one_line(line + f" The old scores are in {done.backup}." * bool(done.backup)))
