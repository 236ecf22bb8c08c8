from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from visaudit.cli import options
from visaudit.cli.progress import progress_bar
from visaudit.terminal import one_line


def export(
    out: Annotated[Path, options.option("FOLDER", "A new folder for the tasks.")],
    track: options.TrackName = "C",
    limit: options.Limit = None,
    evidence: options.Evidence = options.ALL_EVIDENCE,
    dataset: options.DatasetFolder = None,
    category: options.Categories = None,
    flaws: options.FlawCounts = None,
    chart_type: options.ChartTypes = None,
    library: options.Libraries = None,
    split: options.Splits = None,
    id: options.Ids = None,
    unconfined: options.Unconfined = False,
) -> None:
    """Write the tasks as folders, for any outside agent."""
    from visaudit.benchmark.dataset import load_dataset
    from visaudit.benchmark.episode import Condition, Rules, Track
    from visaudit.integrations.folders import export_tasks

    rules = Rules(Track(track), Condition(evidence))
    selection = options.selected(
        limit,
        id=id,
        category=category,
        flaws=flaws,
        chart_type=chart_type,
        library=library,
        split=split,
    )
    with progress_bar(resumes=False) as show:
        written = export_tasks(
            out,
            rules,
            selection,
            dataset=load_dataset(dataset),
            unconfined=unconfined,
            progress=partial(show, str(out)),
        )
    typer.echo(
        one_line(
            f"{out}: {len(written.tasks):,} tasks. Have your agent follow task.md in each, "
            "then score them with visaudit submit."
        )
    )
