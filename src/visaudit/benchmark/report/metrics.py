"""Each metric is the mean of a value per episode. An episode with no value is not counted."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from visaudit.benchmark.runs import Record
from visaudit.benchmark.scoring import Score
from visaudit.chart import Category


class Unit(Enum):
    RATE = auto()
    DIFFERENCE = auto()
    NUMBER = auto()
    COUNT = auto()
    DOLLARS = auto()


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    value: Callable[[Record], float | None] = lambda record: None
    unit: Unit = Unit.RATE

    def __call__(self, record: Record) -> float | None:
        return self.value(record)


def _flawed(name: str, label: str, value: Callable[[Score], float | None]) -> Metric:
    return Metric(name, label, lambda r: value(r.verdict.score) if r.verdict and r.flaws else None)


def _correct(name: str, label: str, value: Callable[[Score], float | None]) -> Metric:
    return Metric(
        name, label, lambda r: value(r.verdict.score) if r.verdict and not r.flaws else None
    )


def own_recovery(category: Category) -> Metric:
    """Whether this flaw was repaired, whatever became of any others in its chart."""
    return _flawed("flaw_recovered", "Flaw recovered", lambda score: score.flaws.get(category))


FLAWED = [
    _flawed("executable", "Executable", lambda score: score.executable),
    _flawed("recovered", "Recovered", lambda score: score.recovered),
    _flawed("exact", "Recovered exactly", lambda score: score.exact),
    _flawed("recovery", "Recovery, graded", lambda score: score.recovery),
    _flawed("preserved", "Preserved", lambda score: score.preserved),
    _flawed("preservation", "Preservation, graded", lambda score: score.preservation),
    _flawed(
        "recovered_and_preserved",
        "Recovered and preserved",
        lambda score: score.recovered and score.preserved,
    ),
]
CORRECT = [
    Metric("recognition", "Recognised", lambda r: r.verdict.recognised if r.verdict else None),
    _correct("correct_executable", "Executable", lambda score: score.executable),
    _correct("correct_preserved", "Preserved", lambda score: score.preserved),
    _correct("correct_preservation", "Preservation, graded", lambda score: score.preservation),
]
COST = Metric("cost", "Cost", lambda r: r.effort.usage.cost, Unit.DOLLARS)
EFFORT = [
    Metric("turns", "Turns", lambda r: r.effort.turns, Unit.NUMBER),
    Metric("steps", "Tool steps", lambda r: r.effort.steps, Unit.NUMBER),
    Metric("executions", "Executions", lambda r: r.effort.executions, Unit.NUMBER),
    Metric(
        "failed_executions", "Failed executions", lambda r: r.effort.failed_executions, Unit.NUMBER
    ),
]
USAGE = [
    Metric("responses", "Model responses", lambda r: r.effort.usage.responses, Unit.NUMBER),
    Metric("input_tokens", "Input tokens", lambda r: r.effort.usage.input_tokens, Unit.COUNT),
    Metric("output_tokens", "Output tokens", lambda r: r.effort.usage.output_tokens, Unit.COUNT),
    COST,
]
METRICS = {metric.name: metric for metric in FLAWED + CORRECT}
