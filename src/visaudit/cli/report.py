import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from visaudit.cli.progress import progress_bar, tell
from visaudit.errors import VisAuditError

if TYPE_CHECKING:
    from visaudit.benchmark.report import Report


class Format(StrEnum):
    TERMINAL = "terminal"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"


def report(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN", help="Runs, or folders of them.")],
    form: Annotated[
        Format | None, typer.Option("--format", help="How to print the tables.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="A list, one object a run.")] = False,
    table: Annotated[
        list[str] | None, typer.Option(metavar="LIST", help="Only these, as in overall,category.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write pages, with every episode.")
    ] = None,
    dataset: Annotated[
        Path | None, typer.Option(metavar="SET", help="For --html, if theirs has moved.")
    ] = None,
    pictures: Annotated[
        bool, typer.Option(help="For --html: draw the charts that aren't cached.")
    ] = True,
) -> None:
    """Report on one or more runs, finished or not."""
    from visaudit.benchmark.report import Report
    from visaudit.benchmark.report.formats import data, latex, markdown, terminal
    from visaudit.benchmark.report.report import TABLES

    if as_json and form not in (None, Format.JSON):
        raise VisAuditError(f"Give either --json or --format {form}.")
    form = Format.JSON if as_json else form
    names = list(dict.fromkeys(",".join(table or []).replace(",", " ").split())) or TABLES
    loaded = Report.load(*runs)
    writers = {
        Format.JSON: data.as_json,
        Format.CSV: data.as_csv,
        Format.MARKDOWN: markdown.as_markdown,
        Format.LATEX: latex.as_latex,
    }
    if form in writers:
        sys.stdout.write(writers[form](loaded, names))
    elif form or table or not html:
        terminal.print_tables(loaded, names)
    if form is Format.CSV:  # The others hold their notes.
        for note in loaded.notes:
            tell(note)
    if html:
        _write_pages(loaded, html, dataset, pictures)


def _write_pages(report: "Report", path: Path, dataset: Path | None, pictures: bool) -> None:
    from visaudit.benchmark.dataset import load_dataset
    from visaudit.benchmark.report.html import write_html

    datasets = [load_dataset(dataset)] if dataset else []
    with progress_bar() as show:
        site = write_html(report, path, datasets, pictures=pictures, progress=show)
    for problem in site.problems:
        tell(problem)
    tell(f"Open {site.page}")
