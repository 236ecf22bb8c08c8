"""Tie numbers whose order says nothing: a box's samples, or points that share positions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from visaudit.evidence.ties.fit import UNMATCHED_MARK, WRONG_MARK, Target
from visaudit.evidence.ties.formulas import pairs_of
from visaudit.evidence.ties.frame import Frame
from visaudit.evidence.ties.positions import Keying
from visaudit.evidence.ties.records import Derivation, Tie
from visaudit.evidence.ties.shown import Floats, Ints, Shown
from visaudit.evidence.ties.units import TEMPERATURES, nearest_unit

_PROBES = 500


@dataclass(frozen=True)
class Pool:
    """The known values of one measure in one group of rows."""

    rows: Ints
    values: Floats
    precision: float
    how: Derivation
    cost: float


def pools(frame: Frame, least: float, most: float, derived: bool) -> Iterator[Pool]:
    """Every pool of about the right size: of a column or, if `derived`, of a formula of two."""
    measures = [("{0}", frame.data, frame.names)]
    if derived:
        measures = list(pairs_of(frame.data, frame.names)) if len(frame.data) <= 8 else []
    for depth in range(2 if derived else 3):
        for grouping in frame.groupings(depth):
            for group, rows in enumerate(grouping.rows):
                if len(rows) < least:
                    continue
                for formula, data, names in measures:
                    cost = np.log2(len(grouping) * len(data)) + depth + 4 * derived + frame.melted
                    part = data[:, rows]
                    known = np.isfinite(part)
                    sizes = known.sum(axis=1)
                    for index in np.flatnonzero((sizes >= least) & (sizes <= most)):
                        how = Derivation(names[index], formula, where=grouping.where(group))
                        precision = 0.0 if derived else frame.precision[index]
                        yield Pool(
                            rows[known[index]], part[index, known[index]], precision, how, cost
                        )


def units_for(typical: float, pool: Pool) -> Iterator[tuple[float, float, float]]:
    """The scales and offsets that bring a pool near a typical value, with their cost."""
    yield 1.0, 0.0, 0.0
    middle = float(np.sort(pool.values)[len(pool.values) // 2])
    if not middle or not typical:
        return
    ratio = typical / middle
    if abs(ratio - 1) > 0.2:
        near = nearest_unit(ratio * np.array([0.8, 1, 1.25])).tolist()
        tens = np.sign(ratio) * 10.0 ** np.round(np.log10(abs(ratio)))
        yield from (
            (float(unit), 0.0, 4.0 if unit == tens else 7.0)
            for unit in dict.fromkeys([tens, *near])
            if unit != 1
        )
    for scale, offset in TEMPERATURES:
        if abs(middle * scale + offset - typical) < 3:
            yield scale, offset, 6.0


def _pair_off(ours: Floats, theirs: Floats, allowed: float) -> Ints | None:
    """For each of ours, the index of an equal one of theirs, used once; None if few have one."""
    ranked = np.sort(theirs)
    probes = ours[:: max(1, len(ours) // _PROBES)]
    low, high = (
        np.searchsorted(ranked, probes - allowed),
        np.searchsorted(ranked, probes + allowed, "right"),
    )
    if np.count_nonzero(low == high) > max(1, len(probes) // 4):
        return None
    order = np.argsort(theirs, kind="stable")
    partners = np.full(len(ours), -1)
    # Exact partners go first, so that a near one can't take another's place.
    for margin in (allowed * 1e-3, allowed):
        free = order[~np.isin(order, partners)]
        left, cursor = theirs[free].tolist(), 0
        waiting = np.flatnonzero(partners < 0)
        for mark in waiting[np.argsort(ours[waiting], kind="stable")].tolist():
            while cursor < len(left) and left[cursor] < ours[mark] - margin:
                cursor += 1
            if cursor < len(left) and left[cursor] <= ours[mark] + margin:
                partners[mark] = free[cursor]
                cursor += 1
    return partners


def _match(
    shown: Shown, target: Target, frame: Frame, pool: Pool, slots: tuple[Ints, Ints]
) -> Tie | None:
    """`slots` are the positions of the marks and of the pool's rows."""
    ours, theirs = slots
    values = pool.values * pool.how.scale + pool.how.offset
    allowed = float(target.tolerance(abs(pool.how.scale) * pool.precision))
    stride = 4 * (max(np.abs(values).max(), np.abs(target.values).max()) + allowed)
    partners = _pair_off(target.values + ours * stride, values + theirs * stride, allowed)
    if partners is None or (partners < 0).sum() > max(1, len(partners) // 4):
        return None
    right, wrong = partners >= 0, []
    spare = np.setdiff1d(np.arange(len(values)), partners)
    for slot in np.unique(ours[~right]):
        lost, left = np.flatnonzero(~right & (ours == slot)), spare[theirs[spare] == slot]
        if len(lost) == len(left):
            partners[lost] = left
            wrong += lost.tolist()
    marks = np.flatnonzero(partners >= 0)
    expected = np.where(partners >= 0, values[partners], np.nan)
    # A mark could have met any of the rows at its position, though each only once.
    choices = np.bincount(theirs, minlength=ours.max() + 1)[ours]
    choices = np.maximum(choices / (np.e if len(values) == len(ours) else 1), 1)
    earned = (
        target.bits(np.where(right, np.abs(expected - target.values), 0), allowed)
        - np.log2(choices) * target.novelty
    )
    score = (
        np.maximum(
            earned,
            0.7
            * (
                len(values) == len(ours)
                and allowed <= max(target.unit, pool.precision)
                and pool.how.scale == 1
            ),
        )[right].sum()
        - pool.cost
    )
    score += 4 if len(values) == len(ours) else -4
    score -= WRONG_MARK * len(wrong) + 2 * UNMATCHED_MARK * (len(ours) - len(marks))
    return Tie(
        shown, pool.how, expected, wrong, float(score), frame, pool.rows[partners[marks]], marks
    )


def sample_ties(
    shown: Shown,
    target: Target,
    frame: Frame,
    derived: bool,
    placed: tuple[Keying, Ints] | None = None,
) -> Iterator[Tie]:
    """`placed` gives the positions of the rows and of the marks, where these must agree too."""
    count = len(target.values)
    typical = float(np.sort(target.values)[count // 2])
    for pool in pools(frame, count - 1, np.inf if placed else 1.25 * count, derived):
        slots = np.zeros(count, np.intp), np.zeros(len(pool.rows), np.intp)
        if placed:
            keying, ours = placed
            inside = keying.slots[pool.rows] >= 0
            if inside.sum() < max(1, count - 1) or pool.how.columns == (keying.key.name,):
                continue
            how = replace(pool.how, key=keying.key.name)
            pool = replace(pool, rows=pool.rows[inside], values=pool.values[inside], how=how)
            slots = ours, keying.slots[pool.rows]
        for scale, offset, cost in units_for(typical, pool) if len(pool.rows) else ():
            how = replace(pool.how, scale=scale, offset=offset)
            if tie := _match(
                shown, target, frame, replace(pool, how=how, cost=pool.cost + cost), slots
            ):
                yield tie
