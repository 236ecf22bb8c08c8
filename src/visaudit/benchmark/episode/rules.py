"""What an agent is told, what it is given, and how long it has."""

import re
from enum import StrEnum

import msgspec

from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.dataset.instance import SCRIPT as SCRIPT
from visaudit.benchmark.dataset.instance import SUMMARY as SUMMARY
from visaudit.benchmark.dataset.instance import TABLE as TABLE
from visaudit.errors import VisAuditError

PICTURE = "input.png"


class Track(StrEnum):
    A = "A"
    """Diagnosed repair: the instruction names the flaws."""
    B = "B"
    """Autonomous repair: it says only that there are flaws."""
    C = "C"
    """Open-world verification: the chart may be correct."""

    @classmethod
    def _missing_(cls, value: object) -> "Track":
        if (name := str(value).strip().upper()) in cls.__members__:
            return cls[name]
        raise VisAuditError(f"There is no track {value!r}: choose A, B or C.")


class Condition(StrEnum):
    """The evidence that comes with the picture."""

    FULL = "code+table+summary"
    CODE_TABLE = "code+table"
    CODE_SUMMARY = "code+summary"
    TABLE_SUMMARY = "table+summary"
    CODE = "code"
    TABLE = "table"
    SUMMARY = "summary"
    NONE = "none"

    @classmethod
    def _missing_(cls, value: object) -> "Condition":
        words = set(re.findall(r"[^\s,+]+", str(value).lower()))
        for condition in cls:
            if words == set(condition.split("+")):
                return condition
        raise VisAuditError(f"There is no evidence {value!r}: choose one of {', '.join(cls)}.")

    @property
    def code(self) -> bool:
        return "code" in self

    @property
    def table(self) -> bool:
        return "table" in self

    @property
    def summary(self) -> bool:
        return "summary" in self


class Rules(msgspec.Struct, frozen=True):
    track: Track = Track.C
    condition: Condition = Condition.FULL
    max_turns: int | None = None

    def __post_init__(self) -> None:
        if self.max_turns is not None and self.max_turns < 1:
            raise VisAuditError(f"An episode needs at least one turn, not {self.max_turns}.")

    def excludes(self, instance: Instance) -> str | None:
        """Why this instance can't be played under these rules, if it can't."""
        if not instance.flaws and self.track is not Track.C:
            return "a correct chart belongs to Track C only"
        if instance.reads_table and self.condition.code and not self.condition.table:
            return f"its script reads {TABLE}, which this condition withholds"
        return None

    def files(self, instance: Instance) -> dict[str, bytes]:
        offered = [
            (SCRIPT, instance.code, self.condition.code),
            (TABLE, instance.source.table, self.condition.table),
            (SUMMARY, instance.source.summary, self.condition.summary),
        ]
        return {name: text.encode() for name, text, given in offered if given}
