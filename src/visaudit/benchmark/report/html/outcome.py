"""An episode's scores in a word or two."""

from enum import Enum

from visaudit.benchmark.runs import Record


class Outcome(Enum):
    REPAIRED = "Repaired", "good"
    REPAIRED_WITH_DAMAGE = "Repaired, with damage", "mixed"
    PARTLY_REPAIRED = "Partly repaired", "mixed"
    NOT_REPAIRED = "Not repaired", "bad"
    RECOGNISED = "Recognised as correct", "good"
    NOT_RECOGNISED = "Unharmed, but not recognised", "mixed"
    DAMAGED = "Correct chart damaged", "bad"
    NOT_EXECUTABLE = "Not executable", "bad"
    GAP = "Gap", "none"

    def __init__(self, label: str, tone: str) -> None:
        self.label, self.tone = label, tone

    @classmethod
    def of(cls, record: Record) -> "Outcome":
        if not record.verdict:
            return cls.GAP
        score = record.verdict.score
        if not score.executable:
            return cls.NOT_EXECUTABLE
        if record.verdict.recognised:
            return cls.RECOGNISED
        if not record.flaws:
            return cls.NOT_RECOGNISED if score.preserved else cls.DAMAGED
        if score.recovered:
            return cls.REPAIRED if score.preserved else cls.REPAIRED_WITH_DAMAGE
        return cls.PARTLY_REPAIRED if score.recovery else cls.NOT_REPAIRED
