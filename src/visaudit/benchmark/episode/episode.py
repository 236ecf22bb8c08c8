"""One attempt at one instance. Every way into the benchmark goes through this."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Self

from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.episode import prompts
from visaudit.benchmark.episode.pictures import viewable
from visaudit.benchmark.episode.rules import PICTURE, SCRIPT, TABLE, Condition, Rules, Track
from visaudit.benchmark.episode.session import Session
from visaudit.benchmark.episode.tools import MAX_FILE_BYTES, Toolbox
from visaudit.benchmark.episode.transcript import Ending, Observation
from visaudit.benchmark.episode.verdict import Verdict, judge
from visaudit.benchmark.episode.workspace import NoSuchFile, ToolError, Workspace, require_space
from visaudit.decoding import DecodingError, decode_script
from visaudit.errors import VisAuditError
from visaudit.sandbox import Depth, SandboxError, Script, require_confinement, run


def as_submission(content: bytes) -> str:
    """A script that Python can't decode stands as one that fails with the reason."""
    try:
        return decode_script(content)
    except DecodingError as error:
        return f"raise SyntaxError({str(error)!r})\n"


class Episode:
    """The evaluator's side: it holds the key. Give an agent only the session from `reset`.

    Without `pictures` there is no input.png, which spares a drawing and any browser.
    `trusted` lets code run on a system that can't confine it.
    """

    def __init__(
        self,
        instance: Instance,
        track: Track | str = Track.C,
        condition: Condition | str = Condition.FULL,
        max_turns: int | None = None,
        *,
        pictures: bool = True,
        trusted: bool = False,
    ) -> None:
        self.instance = instance
        self.rules = Rules(Track(track), Condition(condition), max_turns)
        if reason := self.rules.excludes(instance):
            raise VisAuditError(f"Instance {instance.id} can't be played: {reason}.")
        if not trusted:
            require_confinement()
        self._pictures, self._trusted = pictures, trusted
        self._parts: tuple[Session, Toolbox, Workspace] | None = None

    def reset(self) -> Session:
        """Start afresh, in a new workspace."""
        self.close()
        files = self.rules.files(self.instance)
        image = None
        if self._pictures:
            files[PICTURE] = picture(self.instance.code, self.instance, trusted=self._trusted)
            image = viewable(files[PICTURE])
        workspace = Workspace(files)
        toolbox = Toolbox(workspace, trusted=self._trusted)
        instruction = prompts.instruction(self.rules, self.instance.flaws)
        session = Session(self.instance.id, instruction, image, toolbox, self.rules.max_turns)
        self._parts = session, toolbox, workspace
        return session

    def step(
        self, tool: str, arguments: Mapping[str, Any] | None = None, **more: Any
    ) -> Observation:
        return self._open()[0].step(tool, arguments, **more)

    def submission(self) -> str | None:
        """chart.py as it stands: None if there is none, and empty if it is no readable script."""
        try:
            return as_submission(self._open()[2].read(SCRIPT, MAX_FILE_BYTES))
        except NoSuchFile:
            return None
        except ToolError:
            return ""

    def score(self) -> Verdict:
        """End the episode, so that no agent can act on its score, and judge it."""
        session, toolbox, _ = self._open()
        session.end(Ending.LEFT)
        toolbox.close()
        ending = session.ending or Ending.LEFT
        verdict = judge(self.instance, self.rules, self.submission(), ending, trusted=self._trusted)
        require_space()
        return verdict

    def close(self) -> None:
        if self._parts:
            (session, toolbox, workspace), self._parts = self._parts, None
            session.end(Ending.LEFT)
            toolbox.close()
            workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self) -> tuple[Session, Toolbox, Workspace]:
        if self._parts is None:
            raise VisAuditError("The episode isn't open: call reset() first.")
        return self._parts


@lru_cache(maxsize=32)  # Rollouts and repeats start from one picture, and it may be drawn ahead.
def picture(code: str, instance: Instance, *, trusted: bool = False) -> bytes:
    """A PNG of what a script draws, given the instance's table."""
    files = {TABLE: instance.source.table.encode()}
    outcome = run(Script(code, files=files, trusted=trusted), Depth.IMAGE)
    if outcome.image is None:
        raise SandboxError(f"The chart wasn't drawn: {outcome.error or 'it has no data marks'}")
    return outcome.image
