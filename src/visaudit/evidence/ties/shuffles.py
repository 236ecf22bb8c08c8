"""Fit values that are right, but stand at each other's positions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from visaudit.evidence.ties.fit import Fit, Target
from visaudit.evidence.ties.shown import Floats

MOST_MARKS = 12


def shuffled_fits(target: Target, candidates: Floats, precision: Floats) -> Iterator[Fit]:
    """The rows that hold these very values in another order."""
    ranked = Target(np.sort(target.values), target.unit, target.any_scale)
    for fit in ranked.fits(np.sort(candidates, axis=1), precision, 0, target.any_scale):
        row = candidates[fit.candidate] * fit.scale
        allowed = target.tolerance(abs(fit.scale) * precision[fit.candidate])
        moved = np.flatnonzero(np.abs(row - target.values) > allowed + 0.015 * np.abs(row))
        if len(moved) > 1 and not fit.wrong.any() and np.isfinite(row).all():
            pair = (int(moved[0]), int(moved[1])) if len(moved) == 2 else None
            score = fit.score - 2 - len(moved) * np.log2(len(row))
            yield replace(fit, score=score, wrong=np.isin(range(len(row)), moved), exchanged=pair)


def exchanged_fits(target: Target, candidates: Floats, precision: Floats) -> Iterator[Fit]:
    """The rows that fit but for one wrong value once two marks change places. Slices are so few
    that the three would otherwise hide the tie."""
    count = len(target.values)
    for a, b in combinations(range(count if 2 < count <= MOST_MARKS else 0), 2):
        order = np.arange(count)
        order[[a, b]] = b, a
        other = Target(target.values[order], target.unit, target.any_scale)
        for fit in other.fits(candidates, precision, 0, target.any_scale):
            row = candidates[fit.candidate] * fit.scale
            allowed = 1.5 * target.tolerance(abs(fit.scale) * precision[fit.candidate])
            wrong = np.abs(row - target.values) > allowed
            if fit.wrong.sum() == 1 and wrong[a] and wrong[b]:
                yield replace(fit, score=fit.score - np.log2(count), wrong=wrong, exchanged=(a, b))
