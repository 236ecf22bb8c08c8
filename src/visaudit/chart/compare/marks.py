"""Match the marks of two series."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from visaudit.chart.compare.paths import same_path, same_stairs
from visaudit.chart.compare.positions import common_form
from visaudit.chart.compare.samples import samples_differ
from visaudit.chart.compare.stacks import is_stacked, piled
from visaudit.chart.compare.tolerance import Tolerance
from visaudit.chart.model import Kind, Panel, Series
from visaudit.chart.properties import shown

_SUMMARIES = ("low", "high", "q1", "q3", "mean")
_SAMPLED = (Kind.BOX, Kind.VIOLIN)
_CANDLES = (Kind.CANDLESTICK, Kind.OHLC)


def _unmatched(series: Series, matched: list[int]) -> list[int]:
    """The other marks, less bars of no height and dots that lie right under another."""
    left = sorted(set(range(len(series.values))).difference(matched))
    if series.kind in (Kind.BAR, Kind.HISTOGRAM):
        return [mark for mark in left if series.values[mark]]
    if series.kind is Kind.SCATTER and series.opacity > 0.95 and not series.extras:
        dots = {(series.at[mark], series.values[mark]) for mark in matched}
        return [mark for mark in left if (series.at[mark], series.values[mark]) not in dots]
    return left


@dataclass
class MarkMatch:
    expected: Series
    got: Series
    panel: Panel
    got_panel: Panel
    tolerance: Tolerance

    @cached_property
    def _positions(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Both series' positions, and how far each expected one may be off."""
        a, b = self.expected, self.got
        # The tick under a lone box is its name, which is a property of its own.
        if a.kind.is_part or (a.kind in _SAMPLED and a.named_by == "tick" and len(b.at) == 1):
            return np.zeros(len(a.at)), np.zeros(len(b.at)), np.zeros(len(a.at))
        axes = self.panel.axes.get(a.position_axis), self.got_panel.axes.get(b.position_axis)
        x, y, named = common_form(a.at, axes[0], b.at, axes[1])
        if named:
            return np.array(x), np.array(y), np.zeros(len(x))
        room = self.tolerance.slack(self.panel, a.position_axis, x)
        if (a.dodged or b.dodged) and len(set(x)) > 1:
            # Grouped bars stand beside the number that they belong to.
            room = np.maximum(room, 0.45 * np.diff(np.unique(x)).min())
        return np.array(x), np.array(y), room

    def _measures(self, series: Series) -> np.ndarray:
        """The numbers of each mark that are read off the value axis, a row for each."""
        a, b = self.expected, self.got
        base = series.base or [0.0] * len(series.values)
        rows = [series.values]
        if a.kind in _CANDLES:
            # Only its colour tells which end of a candle's body is the close.
            rows = [list(f(base, series.tops)) for f in (np.minimum, np.maximum)]
        elif a.base and b.base and a.kind is b.kind is not Kind.FUNNEL:
            rows += [] if is_stacked(self.panel, a) else [base]
        if a.kind is b.kind or a.kind in _CANDLES:
            rows += [series.extras[k] for k in _SUMMARIES if k in a.extras and k in b.extras]
        return np.array(rows, float)

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The indexes of the marks that stand at the same position, nearest values together."""
        x, y, room = self._positions
        if len(x) == len(y) and np.array_equal(x, y) and len(set(x.tolist())) == len(x):
            return list(zip(range(len(x)), range(len(x)), strict=True))
        order = np.argsort(y, kind="stable")
        starts = np.searchsorted(y[order], x - room, "left")
        stops = np.searchsorted(y[order], x + room, "right")
        values, wanted = np.array(self.got.values)[order], self.expected.values
        free, found = np.ones(len(y), bool), {}
        for exact in (True, False):
            for i in range(len(x)):
                if i not in found and free[near := slice(starts[i], stops[i])].any():
                    gaps = np.where(free[near], np.abs(values[near] - wanted[i]), np.inf)
                    if not exact or gaps.min() <= self._slack[i]:
                        found[i] = starts[i] + int(gaps.argmin())
                        free[found[i]] = False
        return [(i, int(order[j])) for i, j in sorted(found.items())]

    def columns(self, key: str) -> tuple[np.ndarray, np.ndarray]:
        """One of the extras, for the paired marks of each series."""
        i, j = np.array(self.pairs, int).reshape(-1, 2).T
        a, b = (np.array(s.extras.get(key) or [0.0] * len(s.at)) for s in (self.expected, self.got))
        return a[i], b[j]

    @cached_property
    def _slack(self) -> np.ndarray:
        return self.tolerance.slack(self.panel, self.expected.value_axis, self.expected.values)

    @cached_property
    def same_stairs(self) -> bool:
        return same_stairs(self.expected, self.got, self._slack.min(initial=np.inf))

    @cached_property
    def wrong(self) -> list[tuple[int | None, int | None]]:
        """The marks that differ, are lost or are added."""
        a, b = self.expected, self.got
        if (a.at, a.values, a.base, a.extras) == (b.at, b.values, b.base, b.extras) and (
            a.outliers == b.outliers
        ):
            return []
        computed = a.role != "data" or b.role != "data"
        if computed and same_path(a, b, self.panel, self.got_panel, self._slack):
            return []
        if self.same_stairs:
            return []
        if a.kind is b.kind is Kind.BAR and len(a.at) != len(b.at):
            piles = piled(a), piled(b)
            if (
                len(piles[0].at) == len(piles[1].at)
                and not replace(self, expected=piles[0], got=piles[1]).wrong
            ):
                return []
        i, j = np.array(self.pairs, int).reshape(-1, 2).T
        off = (np.abs(self._measures(a)[:, i] - self._measures(b)[:, j]) > self._slack[i]).any(
            axis=0
        )
        if a.kind in _SAMPLED and len(i):
            off[0] = samples_differ(a, b, self._slack[0], bool(off[0]))
        if self._joined_in_order():
            off[1:] |= np.sign(np.diff(j)) != np.sign(j[-1] - j[0])
        changed = zip(i[off].tolist(), j[off].tolist(), strict=True)
        lost, extra = _unmatched(a, i.tolist()), _unmatched(b, j.tolist())
        return [*changed, *((m, None) for m in lost), *((None, m) for m in extra)]

    def _joined_in_order(self) -> bool:
        """Whether both are lines over numbers, whose path depends on the order of their points."""
        return len(self.pairs) > 2 and all(
            series.kind is Kind.LINE
            and not panel.polar
            and not isinstance(series.at[0], str)
            and len(set(series.at)) == len(series.at)
            for series, panel in ((self.expected, self.panel), (self.got, self.got_panel))
        )

    @property
    def agreement(self) -> float:
        """The share of the marks that agree."""
        return max(0.0, 1 - len(self.wrong) / max(len(self.expected.values), len(self.got.values)))

    def describe(self) -> tuple[str, str]:
        """The first few wrong marks, as expected and as found."""

        def side(series: Series, panel: Panel, marks: list[int | None]) -> str:
            axis = panel.axes.get(series.position_axis)
            words = []
            for mark in marks[:3]:
                if mark is None:
                    words.append("no mark")
                    continue
                numbers = "/".join(f"{n:g}" for n in self._measures(series)[:, mark])
                place = shown(axis, series.at[mark])
                where = place if isinstance(place, str) else f"{place:g}"
                words.append(f"{numbers} at {where}" if where else numbers)
            return ", ".join(words) + (f" and {len(marks) - 3} more" if len(marks) > 3 else "")

        return (
            side(self.expected, self.panel, [i for i, _ in self.wrong]),
            side(self.got, self.got_panel, [j for _, j in self.wrong]),
        )
