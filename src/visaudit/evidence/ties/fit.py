"""Weigh how well candidate values match those shown, in bits of evidence against a coincidence.

A mark that agrees earns the digits that it shares with the table. Each choice made in search of
agreement (a candidate among many, a unit, a fitted factor, a mark called wrong) is paid for.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from visaudit.evidence.ties.shown import Floats, Shown
from visaudit.evidence.ties.units import TEMPERATURES, last_digit, nearest_unit, unit_cost

MOST_BITS = 10
WRONG_MARK = 5
UNMATCHED_MARK = 3
HOPELESS = -12
"""Below this, no agreement of names could save a candidate."""
ROUGH = 10
"""The most that values earn by being merely close, as those derived from a rounded table are."""
_PROBES = 48
_BEST = 6


def _middle(rows: Floats) -> Floats:
    """Each row's median, as one of its finite numbers."""
    finite = np.isfinite(rows)
    ranked = np.sort(np.where(finite, rows, np.nan), axis=1)
    return np.asarray(ranked[np.arange(len(rows)), finite.sum(axis=1) // 2])


class _Units(NamedTuple):
    """For each candidate, what would turn it into the chart's units."""

    scale: Floats
    offset: Floats
    cost: float
    fitted: int
    """How many of the two were chosen freely."""


@dataclass(frozen=True)
class Fit:
    candidate: int
    scale: float
    offset: float
    score: float
    wrong: NDArray[np.bool_]
    exchanged: tuple[int, int] | None = None


@dataclass(eq=False)
class Target:
    """The numbers to be matched."""

    values: Floats
    unit: float
    any_scale: bool = False
    """Whether the author chooses the scale freely, as for bubbles and shares."""

    @classmethod
    def of(cls, shown: Shown) -> "Target":
        values, unit = shown.values, last_digit(shown.values)
        wholes = [values.sum(), values[0]]
        if unit < 1 or (np.diff(values) >= 0).all():
            wholes.append(values.max())
        relative = np.isclose(np.array(wholes)[:, None], [1, 100], rtol=2e-3).any()
        return cls(
            values, unit, bool(relative or shown.channel == "size" or shown.series[0].kind.is_part)
        )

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

    @property
    def noise(self) -> float:
        """What floating-point arithmetic alone may be off by."""
        return 1e-6 * self.spread

    def tolerance(self, precision: Floats | float) -> Floats:
        """Either side may be rounded, and the chart's numbers may be cut short."""
        return np.asarray(np.maximum(precision * 1.001, max(0.99 * self.unit, self.noise)))

    def bits(self, errors: Floats, allowed: Floats | float) -> Floats:
        """What each mark's agreement is worth. It is less where it rests on rounding."""
        rounded = (errors > self.noise).any(axis=-1, keepdims=True)
        window = np.where(rounded, np.maximum(2 * allowed, 2 * errors), self.unit)
        # Numbers in a narrow range share their leading digits, and a tiny one has few.
        reach = np.minimum(
            max(np.ptp(self.values), 4 * self.unit), 4 * np.abs(self.values) + 2 * self.unit
        )
        reach[0] = max(reach[0], abs(self.values[0]))
        return np.asarray(
            np.clip(np.log2((reach + 1e-300) / (window + 1e-300)), 0, MOST_BITS) * self.novelty
        )

    def _units(self, candidates: Floats, most_fitted: int) -> Iterator[_Units]:
        one, zero = np.ones(len(candidates)), np.zeros(len(candidates))
        yield _Units(one, zero, 0, 0)
        ratio = _middle(np.where(self.values == 0, np.nan, self.values / candidates))
        unit = nearest_unit(ratio)
        yield _Units(unit, zero, 1, 0)
        if len(self.values) > 2 and most_fitted:
            near = np.abs(candidates * ratio[:, None] - self.values) <= self.unit + 0.02 * np.abs(
                self.values
            )
            sums = [
                np.where(near, side * self.values, 0).sum(axis=1)
                for side in (self.values, candidates)
            ]
            yield _Units(sums[0] / sums[1], zero, 0 if self.any_scale else 5, 1)
        if len(self.values) > 3 and most_fitted > 1:
            order = np.argsort(self.values)
            half = len(order) // 2
            for low, high in ((order[0], order[half]), (order[half - 1], order[-1])):
                rise = self.values[high] - self.values[low]
                slope = rise / (candidates[:, high] - candidates[:, low])
                start = self.values[low] - slope * candidates[:, low]
                yield _Units(slope, start, 1 if self.any_scale else 8, 2)
            for scale, offset in TEMPERATURES:
                if (np.abs(slope / scale - 1) < 0.2).any():
                    yield _Units(one * scale, one * offset, 5, 0)

    def fits(
        self, candidates: Floats, precision: Floats, slack: float = 0.0, most_fitted: int = 2
    ) -> list[Fit]:
        """The best few rows of `candidates`. `slack` is a relative error to forgive, and
        `most_fitted` says whether a factor, or an offset too, may be chosen freely."""
        count = len(self.values)
        kept = np.arange(len(candidates))
        if count > 4 * _PROBES:
            probes = np.linspace(0, count - 1, _PROBES).astype(int)
            sample = Target(self.values[probes], self.unit, self.any_scale)
            hopeful = sample.fits(candidates[:, probes], precision, slack, most_fitted)
            kept = kept[sorted({fit.candidate for fit in hopeful})]
            candidates, precision = candidates[kept], precision[kept]
        found: list[Fit] = []
        for units in self._units(candidates, most_fitted):
            found += self._weigh(candidates, precision, slack, units)
            if any(fit.score > 30 and not fit.wrong.any() for fit in found) and not units.cost:
                break
        best = sorted(found, key=lambda fit: -fit.score)[:_BEST]
        return [replace(fit, candidate=int(kept[fit.candidate])) for fit in best]

    def _weigh(
        self, candidates: Floats, precision: Floats, slack: float, units: _Units
    ) -> Iterator[Fit]:
        scale, offset, cost, fitted = units
        count = len(self.values)
        expected = candidates * scale[:, None] + offset[:, None]
        errors = np.abs(expected - self.values)
        # A fitted factor is itself off by the rounding of the marks that gave it.
        coarse = np.abs(scale) * precision * (not fitted or self.any_scale)
        allowed = self.tolerance(coarse)[:, None] * (1 + fitted / 2)
        exact = errors <= allowed
        right = exact | (errors <= slack * np.abs(expected)) if slack else exact
        agreed = right.sum(axis=1)
        rows = np.flatnonzero(
            (2 * agreed >= count) & (agreed > fitted + bool(fitted)) & (scale != 0)
        )
        if not len(rows):
            return
        right, errors, agreed = right[rows], errors[rows], agreed[rows]
        wrong = ~right & np.isfinite(errors)
        faults = wrong.sum(axis=1)
        errors = np.where(right, errors, 0)
        earned = np.sort(np.where(right, self.bits(errors, allowed[rows]), 0), axis=1)
        score = earned[:, : count - fitted].sum(axis=1) - cost
        rough, rounded = exact[rows].sum(axis=1) < agreed, (errors > self.noise).any(axis=1)
        if not fitted:
            score -= unit_cost(scale[rows]) + 3 * rounded * (1 + faults) * (scale[rows] != 1)
        else:
            rough |= rounded & (not self.any_scale)
            score = np.where(rounded, 0.7 * score - 1.5 * WRONG_MARK * faults, score)
        score = np.where(rough, np.minimum(score * 0.7, ROUGH), score)
        score -= WRONG_MARK * faults + UNMATCHED_MARK * (count - agreed - faults)
        # Only what the other marks match exactly can show one to be wrong.
        score[faults > np.where(rough, 0, max(1, count // 4))] = -np.inf
        for index in np.argsort(-score, kind="stable")[:_BEST]:
            if score[index] > HOPELESS:
                row = rows[index]
                yield Fit(
                    int(row),
                    float(scale[row]),
                    float(offset[row]),
                    float(score[index]),
                    wrong[index],
                )
