import json
import sys
from pathlib import Path
from typing import Annotated

import typer


def report(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Run folders.")],
    as_json: Annotated[bool, typer.Option("--json", help="A list, one object a run.")] = False,
) -> None:
    """Print the scores of one or more runs, finished or not."""
    from visaudit.benchmark.report import print_report, summarise
    from visaudit.benchmark.runs import Run

    summaries = [summarise(Run(folder)) for folder in runs]
    if as_json:
        json.dump([summary.as_json() for summary in summaries], sys.stdout, indent=2)
        print()
    else:
        print_report(summaries)
