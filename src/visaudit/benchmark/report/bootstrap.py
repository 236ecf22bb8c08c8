"""Means with 95% intervals. Instances of one source chart are alike, so sources are resampled."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec
import numpy as np
from numpy.typing import NDArray

from visaudit.benchmark.report.metrics import Metric, Unit
from visaudit.benchmark.runs import Record

RESAMPLES = 2000
TAIL = 0.025
_BOUNDS = {Unit.RATE: (0.0, 1.0), Unit.DIFFERENCE: (-1.0, 1.0)}


class Estimate(msgspec.Struct, frozen=True):
    value: float | None
    denominator: int | None = None
    """None for a count or a total."""
    low: float | None = None
    high: float | None = None


def estimate(metric: Metric, records: Sequence[Record]) -> Estimate:
    values = [(r.source, value) for r in records if (value := metric(r)) is not None]
    return _estimate(values, metric.unit)


def difference(metric: Metric, records: Sequence[Record], others: Sequence[Record]) -> Estimate:
    """The first less the second, on the instances that both have. Repeats are averaged first."""
    ours, theirs = _by_instance(metric, records), _by_instance(metric, others)
    values = [(key[0], value - theirs[key]) for key, value in ours.items() if key in theirs]
    return _estimate(values, Unit.DIFFERENCE)


def _by_instance(metric: Metric, records: Sequence[Record]) -> dict[tuple[str, str], float]:
    values: dict[tuple[str, str], list[float]] = {}
    for record in records:
        if (value := metric(record)) is not None:
            values.setdefault((record.source, record.id), []).append(value)
    return {key: sum(repeats) / len(repeats) for key, repeats in values.items()}


def _estimate(values: list[tuple[str, float]], unit: Unit) -> Estimate:
    if not values:
        return Estimate(None, 0)
    numbers = np.array([value for _, value in values], dtype=float)
    mean = float(numbers.mean())
    if unit not in _BOUNDS:
        return Estimate(mean, len(values))
    places = {source: place for place, source in enumerate(sorted({s for s, _ in values}))}
    sources = np.array([places[source] for source, _ in values])
    sums, counts = np.bincount(sources, numbers), np.bincount(sources)
    if np.ptp(sums / counts) < 1e-9:
        # Every resample would agree, and claim certainty. The exact binomial bound says what share
        # of all sources could still differ from those seen.
        unseen = 1 - TAIL ** (1 / len(sums))
        low, high = (mean + (bound - mean) * unseen for bound in _BOUNDS[unit])
    else:
        # Not a matrix product, whose threads cost more than they save here.
        totals = np.einsum("rs,ks->kr", _draws(len(sums)), np.array([sums, counts], np.float32))
        means, outside = np.sort(totals[0] / totals[1]), round(RESAMPLES * TAIL)
        low, high = float(means[outside - 1]), float(means[-outside])
    return Estimate(mean, len(values), min(round(low, 5), mean), max(round(high, 5), mean))


@lru_cache(maxsize=96)
def _draws(sources: int) -> NDArray[np.float32]:
    """How often each resample holds each source. Seeded, so that a report always reads the same."""
    picks = np.random.default_rng(0).integers(sources, size=(RESAMPLES, sources))
    picks += sources * np.arange(RESAMPLES)[:, None]
    counts = np.bincount(picks.ravel(), minlength=picks.size)
    return counts.reshape(picks.shape).astype(np.float32)
