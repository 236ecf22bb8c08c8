"""Weigh how well candidate values match those shown, in bits of evidence against a coincidence.

A mark that agrees earns the digits that it shares with the table. Each choice made in search of
agreement (a candidate among many, a unit, a fitted factor, a mark called wrong) is paid for.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from visaudit.evidence.ties.shown import Floats

MOST_BITS = 10
WRONG_MARK = 5
UNMATCHED_MARK = 3
HOPELESS = -12
"""Below this, no agreement of names could save a candidate."""
_PROBES = 48
_MEASURES = (60, 3600, 24, 7, 12, 365, 1024, 1024**2, 1024**3, 3.6, 2.54, 25.4, 0.3048, 1.609344)
_MEASURES += (0.45359237, 1.852, 4.184, 3.785411784, 180 / np.pi)
UNITS = np.array(
    sorted({*(10.0**p for p in range(-12, 13)), *_MEASURES, *(1 / m for m in _MEASURES)})
)
TEMPERATURES = ((1.8, 32.0), (1 / 1.8, -32 / 1.8), (1.0, 273.15), (1.0, -273.15))


def last_digit(values: Floats) -> float:
    """The unit that the values seem rounded to, or 0."""
    top = float(np.abs(values).max())
    for power in range(9, -7, -1):
        unit = 10.0**power
        if unit <= max(top / 30, min(1, top)):
            steps = values / unit
            if np.abs(steps - np.round(steps)).max() < 1e-6:
                return unit
    return 0.0


def nearest_unit(ratios: Floats) -> Floats:
    borders = np.sqrt(UNITS[1:] * UNITS[:-1])
    return np.asarray(np.where(ratios < 0, -1, 1) * UNITS[np.searchsorted(borders, np.abs(ratios))])


def _middle(rows: Floats) -> Floats:
    """Each row's median, as one of its finite numbers."""
    finite = np.isfinite(rows)
    ranked = np.sort(np.where(finite, rows, np.nan), axis=1)
    return np.asarray(ranked[np.arange(len(rows)), finite.sum(axis=1) // 2])


@dataclass(frozen=True)
class Fit:
    candidate: int
    scale: float
    offset: float
    score: float
    wrong: NDArray[np.bool_]


@dataclass(eq=False)
class Target:
    """The numbers to be matched."""

    values: Floats
    unit: float
    any_scale: bool = False
    """Whether the author chooses the scale freely, as for bubbles and shares."""

    @cached_property
    def spread(self) -> float:
        ranked = np.sort(self.values)
        return float(max(ranked[-1] - ranked[0], np.abs(ranked).max() / 2)) or 1.0

    @cached_property
    def novelty(self) -> Floats:
        """A zero, a repeat or the next step of an even run says little."""
        fresh = np.zeros(len(self.values), bool)
        fresh[np.unique(self.values, return_index=True)[1]] = True
        fresh[2:] &= np.abs(np.diff(self.values, 2)) > 1e-9 * self.spread
        return np.where(fresh & (self.values != 0), 1.0, 0.4)

    def tolerance(self, precision: Floats | float) -> Floats:
        """Either side may be rounded, and the chart's numbers may be cut short."""
        return np.asarray(np.maximum(precision * 1.001, max(0.99 * self.unit, 1e-6 * self.spread)))

    def bits(self, errors: Floats) -> Floats:
        window = np.where(
            errors > 1e-6 * self.spread, np.maximum(4 * errors, 2 * self.unit), self.unit
        )
        return np.asarray(
            np.clip(np.log2(self.spread / (window + 1e-300)), 0, MOST_BITS) * self.novelty
        )

    def _units(self, candidates: Floats) -> Iterator[tuple[Floats, Floats, float, int]]:
        """Scales and offsets to try, with their cost and how many of them were fitted."""
        one, zero = np.ones(len(candidates)), np.zeros(len(candidates))
        yield one, zero, 0, 0
        ratio = _middle(np.where(self.values == 0, np.nan, self.values / candidates))
        unit = nearest_unit(ratio)
        yield unit, zero, 3, 0
        if len(self.values) > 2:
            yield ratio, zero, 0 if self.any_scale else 5, 1
        if len(self.values) > 3:
            order = np.argsort(self.values)
            half = len(order) // 2
            for low, high in ((order[0], order[half]), (order[half - 1], order[-1])):
                rise = self.values[high] - self.values[low]
                slope = rise / (candidates[:, high] - candidates[:, low])
                start = self.values[low] - slope * candidates[:, low]
                yield slope, start, 1 if self.any_scale else 8, 2
            for scale, offset in TEMPERATURES:
                if (np.abs(slope / scale - 1) < 0.2).any():
                    yield one * scale, one * offset, 5, 0

    def _promising(self, candidates: Floats, precision: Floats, slack: float) -> list[int]:
        probes = np.linspace(0, len(self.values) - 1, _PROBES).astype(int)
        sample = Target(self.values[probes], self.unit, self.any_scale)
        return sorted(
            {fit.candidate for fit in sample.fits(candidates[:, probes], precision, slack)}
        )

    def fits(self, candidates: Floats, precision: Floats, slack: float = 0.0) -> list[Fit]:
        """The best few rows of `candidates`. `slack` is a relative error to forgive."""
        count = len(self.values)
        kept = np.arange(len(candidates))
        if count > 4 * _PROBES:
            kept = kept[self._promising(candidates, precision, slack)]
            candidates, precision = candidates[kept], precision[kept]
        found = []
        unmatched = (~np.isfinite(candidates)).sum(axis=1)
        for scale, offset, cost, fitted in self._units(candidates):
            expected = candidates * scale[:, None] + offset[:, None]
            errors = np.abs(expected - self.values)
            allowed = self.tolerance(np.abs(scale) * precision * (not fitted))[:, None]
            if forgiven := max(slack, 0.015 * bool(fitted)):
                allowed = np.maximum(allowed, forgiven * np.abs(expected))
            right = errors <= allowed
            agreed = right.sum(axis=1)
            wrong = count - agreed - unmatched
            plausible = (wrong <= max(1, count // 4)) & (2 * agreed >= count) & (scale != 0)
            for row in np.flatnonzero(plausible & (agreed > fitted + bool(fitted)))[:200]:
                earned = np.sort(self.bits(errors[row])[right[row]])
                score = earned[: len(earned) - fitted].sum() - cost
                score -= WRONG_MARK * wrong[row] + UNMATCHED_MARK * unmatched[row]
                if score > HOPELESS:
                    marks = ~right[row] & np.isfinite(errors[row])
                    found.append(Fit(kept[row], scale[row], offset[row], float(score), marks))
            if not cost and any(fit.score > 30 and not fit.wrong.any() for fit in found):
                break
        return sorted(found, key=lambda fit: -fit.score)[:6]

    def shuffled_fits(self, candidates: Floats, precision: Floats) -> Iterator[Fit]:
        """The rows that hold these very values, but at other positions."""
        ranked = Target(np.sort(self.values), self.unit)
        for fit in ranked.fits(np.sort(candidates, axis=1), precision):
            row = candidates[fit.candidate]
            allowed = self.tolerance(abs(fit.scale) * precision[fit.candidate])
            moved = np.abs(row * fit.scale - self.values) > allowed + 0.015 * np.abs(self.values)
            exact = not fit.wrong.any() and np.isfinite(row).all() and not fit.offset
            if exact and moved.sum() > 1:
                cost = 2 + moved.sum() * np.log2(len(row))
                yield Fit(fit.candidate, fit.scale, 0.0, fit.score - cost, moved)
