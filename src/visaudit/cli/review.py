from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from visaudit.cli.options import Unconfined
from visaudit.terminal import one_line


def review(
    dataset: Annotated[
        Path | None, typer.Argument(metavar="SET", help="In place of the bundled data set.")
    ] = None,
    answers: Annotated[Path, typer.Option(metavar="FILE", help="Where answers are kept.")] = Path(
        "review.json"
    ),
    sample: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How many charts; 150 by default.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Which sample.")] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free one.")
    ] = 0,
    results: Annotated[bool, typer.Option("--results", help="Only print the results.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Only print them, as JSON.")] = False,
    unconfined: Unconfined = False,
) -> None:
    """Judge a random sample of a data set on a local page. The same command resumes."""
    import msgspec

    from visaudit.benchmark.dataset.review import Review, ReviewServer
    from visaudit.benchmark.episode import picture
    from visaudit.sandbox import require_browser, require_confinement

    opened = Review(dataset, answers, sample, seed)
    if as_json:
        typer.echo(msgspec.json.format(msgspec.json.encode(opened.results())))
        return
    if not results:
        if not (trusted := unconfined or dataset is None):
            require_confinement()
        if any(item.instance.source.library == "plotly" for item in opened.items):
            require_browser()
        server = ReviewServer(opened, lambda own: picture(own.code, own, trusted=trusted), port)
        with server, suppress(KeyboardInterrupt):
            typer.echo(f"Open {server.url}")
            typer.echo(one_line(f"Answers are saved to {answers} as you go. Ctrl-C ends."))
            server.serve_forever()
    for name, value in opened.results().lines():
        typer.echo(f"{name}: {value}")
