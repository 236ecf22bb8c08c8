"""Turn the candidates that fit into ties."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from math import isclose

import numpy as np

from visaudit.evidence.ties.candidates import Block
from visaudit.evidence.ties.fit import ROUGH, Fit, Target
from visaudit.evidence.ties.records import Tie
from visaudit.evidence.ties.shown import Floats, Shown
from visaudit.evidence.ties.shuffles import exchanged_fits, shuffled_fits

BY_NAME = 4
"""The bits earned where the positions spell the table's own labels."""


WHOLES: dict[str, Callable[[Floats], float]] = {
    "as shares of the total": np.nansum,
    "indexed to the first": lambda values: values[0],
    "as shares of the largest": np.fmax.reduce,
}


def _relative(tie: Tie, raw: Floats) -> None:
    """Name a factor that makes shares or an index. One wrong number moves all of those."""
    how = tie.derivation
    for (step, whole), full in product(WHOLES.items(), (100.0, 1.0)):
        scale = full / whole(raw)
        is_whole = np.isfinite(scale) and isclose(whole(tie.shown.values), full, rel_tol=2e-3)
        if is_whole and (tie.wrong or isclose(scale, how.scale, rel_tol=2e-3)):
            tie.expected = raw * scale
            tie.derivation = replace(how, steps=(*how.steps, step), scale=1.0)
            return


def _tie(shown: Shown, block: Block, fit: Fit, running: bool = False) -> Tie:
    layout, keying = block.layout, block.layout.keying
    measure, group = divmod(fit.candidate, len(layout.wheres))
    how = replace(
        block.how,
        columns=block.columns[measure],
        key=keying.key.name if keying else None,
        where=layout.wheres[group],
        steps=block.how.steps + ("cumulative",) * running,
        scale=float(fit.scale),
        offset=float(fit.offset),
    )
    raw = block.values[measure, group]
    raw = np.nancumsum(raw) if running else np.where(np.isfinite(raw), raw, np.nan)
    score = fit.score - block.cost - layout.cost - np.log2(block.values.size / layout.size)
    score += BY_NAME * bool(keying and keying.by_name) - 3 * running
    wrong = sorted(
        np.flatnonzero(fit.wrong).tolist(), key=lambda mark: mark in (fit.exchanged or ())
    )
    expected = raw * fit.scale + fit.offset
    tie = Tie(shown, how, expected, wrong, float(score), layout.frame, *layout.group(group))
    tie.exchanged = fit.exchanged
    if shown.channel == "value" and not fit.offset and fit.scale != 1:
        _relative(tie, raw)
    return tie


def _most_fitted(shown: Shown, target: Target, block: Block) -> int:
    """What is already derived may be in other units, but has no factor or zero of its own."""
    if shown.channel == "size":
        return 2
    if block.cost >= 2:
        return int(target.any_scale)
    return 2 if block.how.aggregate in ("", "mean") and block.layout.size > 4 else 1


def block_ties(shown: Shown, target: Target, block: Block) -> Iterator[Tie]:
    layout = block.layout
    values = block.values.reshape(-1, layout.size)
    precision = np.repeat(block.precision, len(layout.wheres)) * (shown.channel != "size")
    if not len(values):
        return
    fits = target.fits(values, precision, block.slack, _most_fitted(shown, target, block))
    ties = [_tie(shown, block, fit) for fit in fits]
    if not any(not fit.wrong.any() and fit.score > ROUGH for fit in fits):
        is_named = layout.keying and layout.keying.by_name
        if is_named and layout.size > 1 and block.cost + layout.cost < 6:
            ties += [_tie(shown, block, fit) for fit in shuffled_fits(target, values, precision)]
        if is_named and shown.is_joined and block.cost + layout.cost < 2:
            ties += [_tie(shown, block, fit) for fit in exchanged_fits(target, values, precision)]
        steps = np.diff(target.values, prepend=0)
        if not block.how.steps and layout.size > 3 and steps.min() >= 0:
            # One wrong number moves all of a running total after it, but only one of its steps.
            running = Target(steps, target.unit, target.any_scale)
            fits = running.fits(values, precision, block.slack, int(target.any_scale))
            ties += [_tie(shown, block, fit, running=True) for fit in fits]
    yield from sorted(ties, key=lambda tie: -tie.score)
