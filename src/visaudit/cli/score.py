from pathlib import Path
from typing import Annotated

import typer

from visaudit.cli.options import Unconfined


def score(
    submission: Annotated[Path, typer.Argument(help="The repaired script.")],
    reference: Annotated[Path, typer.Option(help="The correct script.")],
    initial: Annotated[Path, typer.Option(help="The flawed script that was to be repaired.")],
    data: Annotated[Path, typer.Option(help="The table.")],
    summary: Annotated[Path, typer.Option(help="A text file that describes the chart.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as JSON.")] = False,
    unconfined: Unconfined = False,
) -> None:
    """Score one repair, and say which properties are wrong."""
    import msgspec

    from visaudit.benchmark import scoring
    from visaudit.terminal import one_line

    result = scoring.score(
        submission,
        reference=reference,
        initial=initial,
        data=data,
        summary=summary,
        unconfined=unconfined,
    )
    if as_json:
        print(msgspec.json.format(msgspec.json.encode(result).decode()))
        return
    for line in result.explain().splitlines():
        print("  " * line.startswith(" ") + one_line(line))
