"""The ordinary reasons for which a mark differs from an otherwise exact derivation."""

import re

import numpy as np

from visaudit.evidence.ties.records import Tie
from visaudit.evidence.ties.units import TEMPERATURES, last_digit

_MOST_CELLS = 100_000
_PICKS = re.compile("greater|lesser|maximum|minimum|median|first|last")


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
    rest = frame.rows_of(how.where)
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


def _is_another_pick(tie: Tie, mark: int) -> bool:
    """The greater of two cells, or a median, is often what a rule that we lack would pick too.
    Where it isn't, that rule's pick is another cell of the same rows."""
    how, rows = tie.derivation, tie.rows[tie.marks == mark]
    if not _PICKS.search(f"{how.formula} {how.aggregate}"):
        return False
    cells = tie.frame.data[:, rows] * how.scale + how.offset
    return bool(np.isclose(cells, tie.shown.values[mark], rtol=1e-9).any())


def _keeps_step(tie: Tie, mark: int) -> bool:
    """One of an even run, such as the days of a month, is right whatever the table has."""
    steps = np.diff(tie.shown.values)
    return len(steps) > 2 and bool(steps[0]) and np.allclose(steps, steps[0])


def _is_held_over(tie: Tie, mark: int) -> bool:
    """One of several that show a neighbour's value, as a moving minimum or a filled gap does."""
    near = tie.expected[max(0, mark - 3) : mark + 4]
    return len(tie.wrong) > 2 and bool(np.isclose(near, tie.shown.values[mark], rtol=1e-9).any())


def _strays_from_a_fit(tie: Tie, mark: int) -> bool:
    """A line fitted through rounded numbers, such as ranks, is too loose to convict one."""
    exact = np.isclose(tie.expected, tie.shown.values, rtol=1e-3)
    offset = tie.derivation.offset
    is_fitted = offset and offset not in {known for _, known in TEMPERATURES}
    return bool(is_fitted and tie.shown.channel != "size" and exact.mean() < 0.5)


_EXCUSES = (
    _is_rounded, _keeps_step, _is_geometry, _is_capped, _is_another_pick, _is_held_over,
    _strays_from_a_fit, _lacks_a_row, _takes_in_the_rest,
)  # fmt: skip


def excuse(tie: Tie) -> Tie:
    """Move the wrong marks that have an excuse among the doubtful."""
    if tie.wrong and not (tie.is_shuffled or tie.exchanged) and not tie.is_binned:
        tie.doubtful = [mark for mark in tie.wrong[:50] if any(has(tie, mark) for has in _EXCUSES)]
        tie.wrong = [mark for mark in tie.wrong if mark not in tie.doubtful]
    return tie
