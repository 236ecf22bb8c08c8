"""Run one script, and read what it draws."""

import os
from contextlib import closing
from pathlib import Path

from visaudit.chart.model import Chart
from visaudit.readers.depth import Depth
from visaudit.sandbox import browser, launcher, wire
from visaudit.sandbox.child import Child, ServerLostError, StoppedError
from visaudit.sandbox.errors import SandboxError, ScriptError
from visaudit.sandbox.records import Failure, Limits, Outcome, Script
from visaudit.sandbox.support import require_confinement

_DEFAULT_LIMITS = Limits()
_paths_seen: set[Path] = set()


def warm_up(code: str = "") -> None:
    """Start the server and its imports for this script, without waiting for them."""
    try:
        launcher.ask(wire.Request(launcher.imports_of(code)))[1].close()
    except OSError as error:
        raise SandboxError(f"The sandbox couldn't start: {error}") from error


def run(script: Script, depth: Depth = Depth.READ, *, limits: Limits = _DEFAULT_LIMITS) -> Outcome:
    """Run a script, confined. Its own failure is in the outcome; only ours is raised."""
    if not script.trusted:
        require_confinement()
    for name in script.files:
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise ValueError(f"{name!r} is not a name inside the workspace")
    try:
        return _run(script, depth, limits)
    except ServerLostError:  # A run leaves no trace, so it is safe to repeat.
        return _run(script, depth, limits)


def read_chart(path: str | os.PathLike[str]) -> Chart:
    """The last chart that a script draws. Its folder is left as it was."""
    outcome = run(Script.load(path))
    if error := outcome.error:
        place = f"{path}:{error.line}" if error.line else path
        raise ScriptError(f"{place}: {error}", error.line)
    if outcome.chart is None:
        raise ScriptError(f"{path}: the script draws no chart")
    return outcome.chart


def _run(script: Script, depth: Depth, limits: Limits) -> Outcome:
    job = wire.RunScript(
        code=script.code.removeprefix("\ufeff"),
        files=dict(script.files),
        path=os.fsencode(Path(script.path).absolute()) if script.path else None,
        home=os.fsencode(os.path.expanduser("~")),  # noqa: PTH111
        depth=depth,
        limits=limits,
    )
    request = wire.Request(launcher.imports_of(script.code), _is_batch(script))
    with closing(Child(request, limits)) as child:
        try:
            reply = child.exchange(job)
        except StoppedError as stopped:
            reply = wire.Reply(error=stopped.failure)
        except UnicodeEncodeError as error:
            reply = wire.Reply(error=Failure("SyntaxError", f"the script isn't text: {error}"))
    files_read = [os.fsdecode(name) for name in reply.files_read]
    outcome = Outcome(reply.charts, reply.image, str(child.output), reply.error, files_read)
    if reply.plotly and depth is Depth.IMAGE:
        try:
            outcome.image = browser.render_plotly(reply.plotly, seconds=limits.seconds)
        except browser.RenderError as error:
            outcome.charts, outcome.error = [], Failure("RenderError", str(error))
    return outcome


def _is_batch(script: Script) -> bool:
    """One user's script, however often it runs, needs only its own imports."""
    if script.path and len(_paths_seen) < 2:
        _paths_seen.add(script.path)
    return script.path is None or len(_paths_seen) > 1
