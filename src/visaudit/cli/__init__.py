"""The `visaudit` command. Each subcommand is a file that imports what it needs when called."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Annotated

import typer

from visaudit.cli.check import head_start
from visaudit.errors import VisAuditError
from visaudit.terminal import one_line

# Each name is a module here, and the command or group in it. Help lists them in this order.
COMMANDS = [
    "check",
    "fix",
    "run",
    "sweep",
    "report",
    "rescore",
    "export",
    "submit",
    "read",
    "score",
    "build",
    "stats",
    "show",
    "review",
    "mcp",
]

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Plain help appears faster.
    pretty_exceptions_enable=False,  # Their local variables could show an API key.
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"visaudit {version('visaudit')}")
        raise typer.Exit


@app.callback()
def visaudit(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Is this chart faithful to its table and summary? A repair benchmark and an auditor."""


for _name in COMMANDS:
    _command = getattr(import_module(f"{__name__}.{_name}"), _name)
    if isinstance(_command, typer.Typer):
        app.add_typer(_command, name=_name)
    else:
        app.command(_name)(_command)


def main(arguments: list[str] | None = None) -> None:
    # Looking for garbage among freshly loaded modules is a tenth of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        head_start(sys.argv[1:] if arguments is None else arguments)
        app(arguments, prog_name="visaudit")
    except (VisAuditError, OSError) as error:
        cause = str(error)
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}"
        print(f"visaudit: {one_line(cause)}", file=sys.stderr)
        sys.exit(2)
