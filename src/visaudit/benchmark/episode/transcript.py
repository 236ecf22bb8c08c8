"""What happened in an episode, turn by turn."""

from collections.abc import Sequence
from enum import StrEnum

import msgspec

from visaudit.models import Call, Usage


class Ending(StrEnum):
    """However an episode ends, it is scored as it stands."""

    FINISHED = "finished"
    OUT_OF_TURNS = "out_of_turns"
    STALLED = "stalled"
    """Too many replies in a row called no tool."""
    CONTEXT_FULL = "context_full"
    REFUSED = "refused"
    LEFT = "left"
    """The agent stopped without calling `finish`."""


class Observation(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    image: bytes | None = None
    """A PNG."""
    error: bool = False
    executed: bool = False
    """Whether Python code was run."""
    done: bool = False


class Turn(msgspec.Struct):
    """One reply. Each call has its observation; a reply with none has a reminder."""

    text: str
    calls: tuple[Call, ...]
    observations: list[Observation]
    usage: Usage


class Effort(msgspec.Struct, frozen=True):
    turns: int = 0
    steps: int = 0
    executions: int = 0
    failed_executions: int = 0
    usage: Usage = Usage()

    @classmethod
    def of(cls, turns: Sequence[Turn]) -> "Effort":
        executions = [seen for turn in turns for seen in turn.observations if seen.executed]
        return cls(
            turns=len(turns),
            steps=sum(len(turn.calls) for turn in turns),
            executions=len(executions),
            failed_executions=sum(seen.error for seen in executions),
            usage=sum((turn.usage for turn in turns), Usage()),
        )
