from pathlib import Path
from typing import Annotated

import typer

from visaudit.terminal import one_line


def stats(
    dataset: Annotated[
        Path | None, typer.Argument(metavar="SET", help="In place of the bundled data set.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One object.")] = False,
) -> None:
    """Print what a data set is made of."""
    import msgspec

    from visaudit.benchmark.dataset import load_dataset
    from visaudit.benchmark.dataset.statistics import statistics

    found = statistics(load_dataset(dataset))
    if as_json:
        typer.echo(msgspec.json.format(msgspec.json.encode(found)))
        return
    typer.echo(f"{one_line(found.name)} ({found.checksum[:12]})")
    totals = {
        "instances": found.instances,
        "correct": found.correct,
        **{f"with {n} flaw{'s' * (n != '1')}": count for n, count in found.flawed.items()},
        "scenarios": found.scenarios,
        "sources": found.sources,
        "sources with real data": found.real_sources,
        "scripts that read data.csv": found.reads_table,
    }
    sections = {
        "Totals": totals,
        "Instances by flaw": found.categories,
        "Instances by chart type": found.chart_types,
        "Instances by library": found.libraries,
        "Instances by split": found.splits,
    }
    for heading, counts in sections.items():
        typer.echo(f"\n{heading}")
        for name, count in counts.items():
            typer.echo(f"  {one_line(name):<28}{count:>8,}")
    typer.echo(f"\n{'Lengths':<30}{'min':>8}{'median':>8}{'mean':>8}{'max':>8}")
    for name, spread in found.lengths.items():
        numbers = "".join(f"{number:>8,g}" for number in msgspec.structs.astuple(spread))
        typer.echo(f"  {name.replace('_', ' '):<28}{numbers}")
