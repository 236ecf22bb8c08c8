"""The agent's side of an episode. It holds no reference, no flaws and no score."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from visaudit.benchmark.episode import prompts
from visaudit.benchmark.episode.tools import TOOLS, Toolbox
from visaudit.benchmark.episode.transcript import Ending, Observation, Turn
from visaudit.errors import VisAuditError
from visaudit.models import Call, Usage

# Safeguards for episodes without a budget of their own.
MOST_TURNS = 200
MOST_IDLE_TURNS = 10
MOST_CALLS_A_TURN = 50


class EpisodeOver(VisAuditError):
    pass


class Session:
    system = prompts.SYSTEM
    tools = TOOLS

    def __init__(
        self,
        id: str,
        instruction: str,
        image: bytes | None,
        toolbox: Toolbox,
        max_turns: int | None,
    ) -> None:
        self.id = id
        self.instruction = instruction
        self.image = image
        """The initial chart, as a PNG. None in an episode without pictures."""
        self.turns: list[Turn] = []
        self.ending: Ending | None = None
        self.before_call: Callable[[], None] = lambda: None
        """A runner's chance to interrupt."""
        self._toolbox = toolbox
        self._max_turns = max_turns

    @property
    def done(self) -> bool:
        return self.ending is not None

    def step(
        self, tool: str, arguments: Mapping[str, Any] | None = None, **more: Any
    ) -> Observation:
        """Take a turn of one call, as in `step("read_file", path="chart.py")`."""
        return self.turn([Call(tool, json.dumps({**(arguments or {}), **more}, default=str))])[0]

    def turn(
        self, calls: Sequence[Call], text: str = "", usage: Usage | None = None
    ) -> list[Observation]:
        """Take a turn of any number of calls, which are made in order."""
        if self.done:
            raise EpisodeOver(f"The episode is over ({self.ending}).")
        observations = [self._call(call, number) for number, call in enumerate(calls)]
        observations = observations or [Observation(prompts.NO_CALL, error=True)]
        self.turns.append(Turn(text, tuple(calls), observations, usage or Usage()))
        idle = [turn for turn in self.turns[-MOST_IDLE_TURNS:] if not turn.calls]
        if len(self.turns) >= (self._max_turns or MOST_TURNS):
            self.end(Ending.OUT_OF_TURNS)
        elif len(idle) == MOST_IDLE_TURNS and not self._max_turns:
            self.end(Ending.STALLED)
        observations[-1] = replace(observations[-1], done=self.done)
        return observations

    def end(self, ending: Ending) -> None:
        self.ending = self.ending or ending

    def _call(self, call: Call, number: int) -> Observation:
        if self.done:
            return Observation("Not run: the episode is over.", error=True, done=True)
        if number >= MOST_CALLS_A_TURN:
            return Observation(f"Not run: at most {MOST_CALLS_A_TURN} calls a turn.", error=True)
        self.before_call()
        observation = self._toolbox.call(call)
        if observation.done:
            self.end(Ending.FINISHED)
        return observation
