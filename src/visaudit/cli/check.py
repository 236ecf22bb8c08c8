import json
import os
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from visaudit.errors import VisAuditError
from visaudit.terminal import one_line

if TYPE_CHECKING:
    from visaudit.audit.results import Audit

Data = Annotated[
    list[Path] | None,
    typer.Option(metavar="TABLE", help="A table. Repeat it for more. By default, those it reads."),
]
Summary = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A text that says what the chart shows.")
]
Select = Annotated[list[str] | None, typer.Option(metavar="RULES", help="Only these rules.")]
Ignore = Annotated[list[str] | None, typer.Option(metavar="RULES", help="Not these rules.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="List all that was verified.")]

CLEAN, FINDINGS, ERROR = 0, 1, 2
_OPTION_FOR = dict.fromkeys((".csv", ".tsv", ".xlsx", ".parquet"), "--data")
_OPTION_FOR |= dict.fromkeys((".txt", ".md"), "--summary")


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def check(
    scripts: Annotated[list[Path], typer.Argument(metavar="SCRIPT", help="Scripts or notebooks.")],
    data: Data = None,
    summary: Summary = None,
    form: Annotated[Format, typer.Option("--format", help="How to report.")] = Format.TEXT,
    select: Select = None,
    ignore: Ignore = None,
    verbose: Verbose = False,
) -> None:
    """Audit charts against their table and summary. Exits 1 on findings, and 2 on errors."""
    require_scripts(scripts)
    from visaudit.audit import api, formats
    from visaudit.sandbox import ScriptError

    status, records = CLEAN, []
    for script in scripts:
        try:
            audit = api.check(script, data, summary, select=select or (), ignore=ignore or ())
        except ScriptError as error:
            status = complain(error)
            records.append(
                {
                    "version": formats.JSON_VERSION,
                    "file": str(script),
                    "passed": False,
                    "error": str(error),
                }
            )
            if form is Format.GITHUB:
                print(formats.annotation(str(script), str(error), line=error.line or 1))
            continue
        status = max(status, status_of(audit))
        records.append(formats.as_json(audit))
        if form is not Format.JSON:
            text = [formats.as_text(audit, verbose)]
            for part in text if form is Format.TEXT else formats.as_github(audit):
                print(part)
    if form is Format.JSON:
        print(json.dumps(records, indent=2))
    raise typer.Exit(status)


def require_scripts(paths: list[Path]) -> None:
    for path in paths:
        if option := _OPTION_FOR.get(path.suffix.lower()):
            raise VisAuditError(f"{path} isn't a script. Give it after {option}.")


def head_start(arguments: list[str]) -> None:
    """Start the sandbox before the arguments are parsed, so that both processes load at once."""
    scripts = [Path(word) for word in arguments if word.endswith((".py", ".ipynb"))]
    if arguments[:1] in (["check"], ["fix"]) and scripts:
        from visaudit.sandbox.launcher import warm_up

        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # More would only spin.
        with suppress(OSError), scripts[0].open("rb") as file:  # The audit reports it.
            warm_up(file.read(100_000).decode(errors="replace"))


def status_of(audit: "Audit") -> int:
    return FINDINGS if audit.findings else CLEAN if audit.conclusive else ERROR


def complain(error: VisAuditError) -> int:
    """One script's error doesn't stop the others'."""
    print(f"visaudit: {one_line(str(error))}", file=sys.stderr)
    return ERROR
