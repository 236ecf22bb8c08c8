"""Turn the candidates that fit into ties."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from visaudit.evidence.ties.candidates import Block
from visaudit.evidence.ties.fit import Fit, Target
from visaudit.evidence.ties.records import Tie
from visaudit.evidence.ties.shown import Floats, Shown

BY_NAME = 4
"""The bits earned where the positions spell the table's own labels."""


def _relative(tie: Tie, raw: Floats) -> None:
    """Name a factor that makes shares or an index. One wrong number moves all of those."""
    shown = tie.shown.values
    if tie.derivation.offset or tie.derivation.scale == 1:
        return
    for step, whole in (
        ("as shares of the total", np.nansum),
        ("indexed to the first", lambda values: values[0]),
        ("as shares of the largest", np.nanmax),
    ):
        for full in (100.0, 1.0):
            if np.isclose(whole(shown), full, rtol=2e-3) and np.isfinite(
                scale := full / whole(raw)
            ):
                if tie.wrong or np.isclose(scale, tie.derivation.scale, rtol=2e-3):
                    tie.expected = raw * scale
                    steps = (*tie.derivation.steps, step)
                    tie.derivation = replace(tie.derivation, steps=steps, scale=1.0)
                    return


def _leaves_a_row_out(tie: Tie, mark: int) -> bool:
    """Whether a row that is unreadable, or that the author may have set aside, explains a mark."""
    how, got = tie.derivation, tie.shown.values[mark]
    if any(cell.column.cells[cell.row] in cell.column.unread for cell in tie.cells(mark)):
        return True
    if how.aggregate == "count":
        return bool(0.8 * tie.expected[mark] <= got < tie.expected[mark])
    if how.aggregate not in ("sum", "mean") or how.steps or len(how.columns) > 1:
        return False
    numbers = np.array([cell.number for cell in tie.cells(mark)], float)
    rest = np.nansum(numbers) - numbers
    if how.aggregate == "mean":
        rest /= np.isfinite(numbers).sum() - 1
    return bool(np.isclose(rest * how.scale + how.offset, got, rtol=1e-6).any())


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
    wrong = np.flatnonzero(fit.wrong).tolist()
    expected = raw * fit.scale + fit.offset
    tie = Tie(shown, how, expected, wrong, float(score), layout.frame, *layout.group(group))
    if shown.channel == "value":
        _relative(tie, raw)
    tie.doubtful = [mark for mark in wrong if _leaves_a_row_out(tie, mark)]
    tie.wrong = [mark for mark in wrong if mark not in tie.doubtful]
    return tie


def block_ties(shown: Shown, target: Target, block: Block) -> Iterator[Tie]:
    layout = block.layout
    values = block.values.reshape(-1, layout.size)
    precision = np.repeat(block.precision, len(layout.wheres))
    if not len(values):
        return
    # What is already derived may be in other units, but has no other zero.
    most_fitted = 1 if block.cost < 2 else int(target.any_scale)
    if (
        block.cost < 2
        and block.how.aggregate in ("", "mean")
        and (layout.size > 4 or shown.channel == "size" or layout.cost <= 0)
    ):
        most_fitted = 2
    fits = target.fits(values, precision, block.slack, most_fitted)
    faultless = any(not fit.wrong.any() and fit.score > 10 for fit in fits)
    if (
        not faultless
        and layout.keying
        and layout.keying.by_name
        and layout.size > 1
        and block.cost + layout.cost < 6
    ):
        fits += target.shuffled_fits(values, precision)
    ties = [_tie(shown, block, fit) for fit in fits]
    steps = np.diff(target.values, prepend=0)
    if not faultless and not block.how.steps and layout.size > 3 and steps.min() >= 0:
        # One wrong number moves all of a running total after it, but only one of its steps.
        running = Target(steps, target.unit, target.any_scale)
        fits = running.fits(values, precision, block.slack, int(target.any_scale))
        ties += [_tie(shown, block, fit, running=True) for fit in fits]
    yield from sorted(ties, key=lambda tie: -tie.score)
