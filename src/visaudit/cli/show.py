from pathlib import Path
from typing import Annotated

import typer

from visaudit.cli.options import DatasetFolder, Unconfined
from visaudit.terminal import one_line, printable


def show(
    id: Annotated[str, typer.Argument(metavar="ID", help="An instance's id.")],
    dataset: DatasetFolder = None,
    key: Annotated[
        bool, typer.Option("--key/--no-key", help="Print its source, flaws and repair too.")
    ] = True,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Save the picture, script, table and summary here."),
    ] = None,
    unconfined: Unconfined = False,
) -> None:
    """Print one instance, and save its picture."""
    from difflib import unified_diff
    from tempfile import mkdtemp

    from visaudit.benchmark.dataset import load_dataset
    from visaudit.benchmark.dataset.candidates import load_candidates
    from visaudit.benchmark.episode import Rules, picture
    from visaudit.benchmark.episode.rules import PICTURE
    from visaudit.errors import VisAuditError

    loaded = load_dataset(dataset)
    instance = loaded[id.strip()]
    source = instance.source
    files = Rules().files(instance)
    if out and (taken := [name for name in (*files, PICTURE) if (out / name).exists()]):
        raise VisAuditError(f"{out / taken[0]} exists already. Choose another --out.")
    for name, content in files.items():
        _section(name, content.decode())
    if key:
        credit = f"\nData: {source.credit} ({source.licence})" if source.credit else ""
        _section(
            "source", f"{source.id}: {source.chart_type}, {source.library}, {source.split}{credit}"
        )
        own = [each for each in load_candidates(dataset, loaded) if each.id == instance.id]
        lines: list[str] = [] if own else [*instance.flaws] or ["None: the chart is correct."]
        for flaw in own[0].components if own else ():
            votes = [f"{vote.judge}: {vote.kind or 'no'}" for vote in flaw.votes]
            notes = [*flaw.changes, f"evidence: {flaw.evidence}", *votes]
            lines += [flaw.category, *(f"  {one_line(note)}" for note in notes)]
        _section("flaws", "\n".join(lines))
        if diff := [
            *unified_diff(instance.code.splitlines(), source.code.splitlines(), n=0, lineterm="")
        ]:
            _section("repair", "\n".join(diff[2:]))
    # Bundled scripts are ours. Another set's may be anyone's.
    files[PICTURE] = picture(instance.code, instance, trusted=unconfined or dataset is None)
    folder = out or Path(mkdtemp(prefix="visaudit-"))
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    _section("picture", str(folder / PICTURE))


def _section(heading: str, text: str) -> None:
    typer.secho(f"== {heading}", bold=True)
    typer.echo(printable(text.rstrip("\n")) + "\n")
