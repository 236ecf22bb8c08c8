"""Run one script, and read what it draws."""

import os
from contextlib import closing
from pathlib import Path

from visaudit.chart.model import Chart
from visaudit.readers.depth import Depth
from visaudit.sandbox import browser, launcher, wire
from visaudit.sandbox.browser.mailbox import Mailbox
from visaudit.sandbox.child import Child, ServerLostError, StoppedError
from visaudit.sandbox.errors import ScriptError
from visaudit.sandbox.records import DEFAULT_LIMITS, Failure, Limits, Outcome, Script
from visaudit.sandbox.support import require_confinement
from visaudit.sandbox.vega import vega

_MISSING_FILE = ("FileNotFoundError", "OSError")  # pandas and NumPy raise the second too.
_imported: dict[Path | None, list[str]] = {}
"""The libraries that each user's script loaded when it last ran, through its own modules too."""


def run(script: Script, depth: Depth = Depth.READ, *, limits: Limits = DEFAULT_LIMITS) -> Outcome:
    """Run a script, confined. Its own failure is in the outcome; only ours is raised."""
    if not script.trusted:
        require_confinement()
    for name in script.files:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise ValueError(f"{name!r} is not a name inside the workspace")
    folder = Path(script.path).absolute().parent if script.path else None
    outcome = _run(script, folder, depth, limits)
    if folder and outcome.error and outcome.error.type in _MISSING_FILE and folder != Path.cwd():
        # It may be meant to run from where the user stands, as `python plots/chart.py`.
        second = _run(script, Path.cwd(), depth, limits)
        if not second.error or (second.error.line or 0) > (outcome.error.line or 0):
            return second
    return outcome


def read_chart(path: str | os.PathLike[str]) -> Chart:
    """The last chart that a script draws. Its folder is left as it was."""
    outcome = run(Script.load(path))
    if error := outcome.error:
        place = f"{path}:{error.line}" if error.line else path
        raise ScriptError(f"{place}: {error}", error.line)
    if outcome.chart is None:
        raise ScriptError(f"{path}: the script draws no chart")
    return outcome.chart


def _run(script: Script, directory: Path | None, depth: Depth, limits: Limits) -> Outcome:
    place = None
    if script.path and directory:
        paths = (Path(script.path).absolute(), directory, Path.home())
        path, cwd, home = map(os.fsencode, paths)
        place = wire.Place(path, cwd, home, os.environ.get("TZ"))
    job = wire.RunScript(
        script.code.removeprefix("\ufeff"), dict(script.files), place, depth, limits
    )
    imports = launcher.imports_of(script.code) + _imported.get(script.path, [])
    # One user's script, however often it runs, needs only its own libraries.
    batch = script.path is None or len(_imported) > (script.path in _imported)
    try:
        reply, output = _exchange(imports, batch, job)
    except ServerLostError:  # A run leaves no trace, so it is safe to repeat.
        reply, output = _exchange(imports, batch, job)
    if script.path:
        _imported[script.path] = reply.imported
    files_read = [os.fsdecode(name) for name in reply.files_read]
    outcome = Outcome(reply.charts, reply.image, output, reply.error, files_read)
    if reply.plotly and depth is Depth.IMAGE:
        try:
            outcome.image = browser.render_plotly(reply.plotly, seconds=limits.seconds)
        except browser.RenderError as error:
            outcome.charts, outcome.error = [], Failure("RenderError", str(error))
    return outcome


def _exchange(imports: list[str], batch: bool, job: wire.RunScript) -> tuple[wire.Reply, str]:
    with closing(Child(imports, job.limits, batch=batch)) as child:
        if any(name.partition(".")[0] == "altair" for name in imports):
            child.mailbox = Mailbox(child.scratch, vega.convert)
        try:
            reply = child.exchange(job)
        except StoppedError as stopped:
            reply = wire.Reply(error=stopped.failure)
        except UnicodeEncodeError as error:
            reply = wire.Reply(error=Failure("SyntaxError", f"the script isn't text: {error}"))
    return reply, str(child.output)
