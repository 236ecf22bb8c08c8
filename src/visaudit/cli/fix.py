import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from visaudit.cli.check import (
    CLEAN,
    FINDINGS,
    Data,
    Ignore,
    Select,
    Summary,
    Verbose,
    complain,
    require_scripts,
    status_of,
)
from visaudit.errors import VisAuditError
from visaudit.terminal import one_line, printable

if TYPE_CHECKING:
    from visaudit.audit.results import Repair


def fix(
    scripts: Annotated[list[Path], typer.Argument(metavar="SCRIPT", help="Python scripts.")],
    data: Data = None,
    summary: Summary = None,
    write: Annotated[bool, typer.Option("--write", help="Apply the repair to the script.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that shows before and after.")
    ] = None,
    select: Select = None,
    ignore: Ignore = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="PROVIDER:NAME", help="Send what remains, and its files, to a model."),
    ] = None,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="An OpenAI-compatible server.")
    ] = None,
    api_key_env: Annotated[
        str | None, typer.Option(metavar="NAME", help="The variable that holds the key.")
    ] = None,
    verbose: Verbose = False,
) -> None:
    """Print a diff that repairs a chart's script. Exits 1 while the script still has findings."""
    require_scripts(scripts)
    if model is None and (base_url or api_key_env):
        raise VisAuditError("--base-url and --api-key-env need --model.")
    if html and (html.suffix.lower() not in (".html", ".htm") or not html.parent.is_dir()):
        raise VisAuditError(
            f"--html needs a file that ends in .html, in a folder that exists: {html}"
        )
    from visaudit.audit import api
    from visaudit.sandbox import ScriptError

    status, repairs = CLEAN, []
    with ExitStack() as stack:
        helper = None
        if model is not None:
            from visaudit.benchmark.agents.consultant import Consultant
            from visaudit.models import ModelSpec
            from visaudit.models.client import Model

            spec = ModelSpec(model.strip(), base_url)
            helper = Consultant(stack.enter_context(Model(spec, key_variable=api_key_env)))
        for script in scripts:
            try:
                repair = api.fix(
                    script, data, summary, select=select or (), ignore=ignore or (), helper=helper
                )
            except ScriptError as error:
                status = complain(error)
                continue
            repairs.append(repair)
            status = max(status, _deliver(repair, script, write, verbose))
    if html and repairs:
        from visaudit.audit.page import page

        html.write_text(page(repairs), encoding="utf-8", errors="replace")
    raise typer.Exit(status)


def _deliver(repair: "Repair", script: Path, write: bool, verbose: bool) -> int:
    """The diff goes to standard output and all else to standard error, so that it can be piped."""
    from visaudit.audit.formats import as_text
    from visaudit.audit.saving import write_repair

    print(printable(repair.diff) if sys.stdout.isatty() else repair.diff, end="", flush=True)
    if write and repair.changed:
        write_repair(repair, script)
    for finding in repair.repaired:
        verb = "Repaired" if write else "Would repair"
        print(one_line(f"{verb} {finding.category}: {finding.message}"), file=sys.stderr)
    if repair.changed:
        print("\nAfter the repair:" if write else "\nWith --write:", file=sys.stderr)
    print(as_text(repair.audit, verbose), file=sys.stderr)
    return FINDINGS if repair.changed and not write else status_of(repair.audit)
