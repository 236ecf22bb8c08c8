"""The ordinary reasons for which a mark differs from an otherwise exact derivation."""

import numpy as np

from visaudit.evidence.ties.records import Tie
from visaudit.evidence.ties.units import last_digit

_MOST_CELLS = 100_000


def _is_rounded(tie: Tie, mark: int) -> bool:
    """To so many significant figures, where others are too, or to the shown digit."""
    values, expected = tie.shown.values, tie.expected
    got = values[mark : mark + 1]
    power = int(np.log10(abs(got[0]) or 1))
    unit = max(
        last_digit(got), 10.0 ** (power - 1) * np.isclose(got[0] / 10.0 ** (power - 1) % 1, 0)
    )
    others = np.abs(values - expected) > 1e-9 * np.abs(values)
    return bool(abs(got[0] - expected[mark]) <= unit / 2 and others.sum() > 1)


def _lacks_a_row(tie: Tie, mark: int) -> bool:
    """An unreadable cell, or one row that the author may have set aside."""
    how, got, cells = tie.derivation, tie.shown.values[mark], tie.cells(mark)[:_MOST_CELLS]
    if any(cell.column.cells[cell.row] in cell.column.unread for cell in cells):
        return True
    if how.aggregate == "count":
        return bool(0.8 * tie.expected[mark] <= got < tie.expected[mark])
    if how.aggregate not in ("sum", "mean") or how.steps or len(how.columns) > 1:
        return False
    numbers = np.array([cell.number for cell in cells], float)
    rest = np.nansum(numbers) - numbers
    if how.aggregate == "mean":
        rest /= np.isfinite(numbers).sum() - 1
    return bool(np.isclose(rest * how.scale + how.offset, got, rtol=1e-6).any())


def _takes_in_the_rest(tie: Tie, mark: int) -> bool:
    """An "Other" that also holds the rows which have no mark of their own."""
    frame, how = tie.frame, tie.derivation
    if frame.melted or len(how.columns) != 1 or how.steps:
        return False
    rest = np.ones(len(frame), bool)
    for key in frame.grouping_keys:
        if (level := dict(how.where).get(key.name)) in key.levels:
            rest &= key.codes == key.levels.index(level)
    rest[tie.rows] = False
    extra = np.nansum(frame.data[frame.names.index(how.columns)][rest]) * how.scale
    return bool(extra and np.isclose(tie.expected[mark] + extra, tie.shown.values[mark], rtol=1e-3))


def _is_geometry(tie: Tie, mark: int) -> bool:
    """A waterfall's bar has a size but no sign, and a filled outline returns to its baseline."""
    series, values = tie.shown.series_at(mark), tie.shown.values
    if np.isclose(values[mark], -tie.expected[mark]):
        return bool(series.base)
    return not values[mark] and mark in (0, len(values) - 1) and series.kind in ("area", "step")


def _is_capped(tie: Tie, mark: int) -> bool:
    """Held at a round ceiling or floor, as a bubble's size often is."""
    values, expected = tie.shown.values, tie.expected
    got = values[mark]
    beyond = (got == values.max() < expected[mark]) or (got == values.min() > expected[mark])
    is_shared = (values[tie.wrong] == got).sum() > 1
    return bool(
        beyond
        and (
            is_shared
            or got in (0, 100)
            or (tie.shown.channel == "size" and got == values.min() and got % 5 == 0)
        )
    )


def excuse(tie: Tie) -> Tie:
    """Move the wrong marks that have an excuse among the doubtful."""
    if tie.wrong and not (tie.is_shuffled or tie.exchanged) and not tie.is_binned:
        excuses = (_is_rounded, _is_geometry, _is_capped, _lacks_a_row, _takes_in_the_rest)
        tie.doubtful = [mark for mark in tie.wrong[:50] if any(has(tie, mark) for has in excuses)]
        tie.wrong = [mark for mark in tie.wrong if mark not in tie.doubtful]
    return tie
