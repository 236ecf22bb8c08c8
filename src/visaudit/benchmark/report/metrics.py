"""Each metric is the mean of a value per episode. An episode with no value is not counted."""

from collections.abc import Callable, Iterable
from statistics import fmean

import msgspec

from visaudit.benchmark.runs import Record
from visaudit.benchmark.scoring import Score

Metric = Callable[[Record], float | None]


class Mean(msgspec.Struct, frozen=True):
    value: float | None
    denominator: int


def mean(metric: Metric, records: Iterable[Record]) -> Mean:
    values = [
        value for record in records if record.verdict and (value := metric(record)) is not None
    ]
    return Mean(fmean(values) if values else None, len(values))


def _on_flawed(value: Callable[[Score], float | None]) -> Metric:
    return lambda record: value(record.verdict.score) if record.verdict and record.flaws else None


def _on_correct(value: Callable[[Score], float | None]) -> Metric:
    return lambda r: value(r.verdict.score) if r.verdict and not r.flaws else None


METRICS: dict[str, Metric] = {
    "executable": _on_flawed(lambda score: score.executable),
    "recovered": _on_flawed(lambda score: score.recovered),
    "recovery": _on_flawed(lambda score: score.recovery),
    "exact": _on_flawed(lambda score: score.exact),
    "preserved": _on_flawed(lambda score: score.preserved),
    "preservation": _on_flawed(lambda score: score.preservation),
    "recovered_and_preserved": _on_flawed(lambda score: score.recovered and score.preserved),
    "recognition": lambda record: record.verdict.recognised if record.verdict else None,
    "correct_executable": _on_correct(lambda score: score.executable),
    "correct_preserved": _on_correct(lambda score: score.preserved),
    "correct_preservation": _on_correct(lambda score: score.preservation),
}

EFFICIENCY: dict[str, Metric] = {
    "turns": lambda record: record.effort.turns,
    "steps": lambda record: record.effort.steps,
    "responses": lambda record: record.effort.usage.responses,
    "executions": lambda record: record.effort.executions,
    "failed_executions": lambda record: record.effort.failed_executions,
    "input_tokens": lambda record: record.effort.usage.input_tokens,
    "output_tokens": lambda record: record.effort.usage.output_tokens,
    "cost": lambda record: record.effort.usage.cost,
}
