from pathlib import Path
from typing import Annotated

import typer

from visaudit.cli import options
from visaudit.cli.progress import progress_bar, tell


def submit(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="The export, or a folder of ID.py files.")
    ],
    name: Annotated[
        str | None, options.option("TEXT", "What reports call the agent; by default, as FOLDER.")
    ] = None,
    out: options.RunFolder = None,
    tasks: Annotated[Path | None, options.option("EXPORT", "If it isn't FOLDER itself.")] = None,
    dataset: options.DatasetFolder = None,
    all_finished: Annotated[
        bool, typer.Option("--all-finished", help="Count untouched tasks as the agent's answers.")
    ] = False,
    unconfined: options.Unconfined = False,
) -> None:
    """Score an outside agent's submissions into a run."""
    from visaudit.benchmark.report import print_report, summarise
    from visaudit.benchmark.runs.store import dataset_for
    from visaudit.integrations.folders import submit_tasks

    with progress_bar() as show:
        run = submit_tasks(
            folder,
            name or folder.resolve().name,
            out,
            tasks=tasks,
            dataset=dataset_for(out, dataset),
            all_finished=all_finished,
            unconfined=unconfined,
            progress=lambda run: show(str(run.folder), run.completed, run.header.planned),
        )
    print_report([summarise(run)])
    if len(run.records) < run.header.planned and not all_finished:
        tell(
            "A task with no change and no file named finished counts as not started. "
            "If the agent chose to leave them as they are, pass --all-finished."
        )
    if not run.completed:
        raise typer.Exit(1)
