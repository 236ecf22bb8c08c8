"""Match the marks of two series."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from visaudit.chart.compare.positions import common_form
from visaudit.chart.compare.stacks import is_stacked, piled
from visaudit.chart.compare.tolerance import Tolerance
from visaudit.chart.extent import coordinates, view
from visaudit.chart.model import Kind, Panel, Series
from visaudit.chart.properties import shown

_SUMMARIES = ("low", "high", "q1", "q3", "mean")
_SAMPLED = (Kind.BOX, Kind.VIOLIN)
_CANDLES = (Kind.CANDLESTICK, Kind.OHLC)
PATH_SHARE = 0.01
"""How far, as a share of the axis, two drawings of one line may part."""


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

    @cached_property
    def _slack(self) -> np.ndarray:
        return self.tolerance.slack(self.panel, self.expected.value_axis, self.expected.values)

    @cached_property
    def wrong(self) -> list[tuple[int | None, int | None]]:
        """The marks that differ, are lost or are added."""
        a, b = self.expected, self.got
        if (a.at, a.values, a.base, a.extras) == (b.at, b.values, b.base, b.extras) and (
            a.outliers == b.outliers
        ):
            return []
        if (a.role != "data" or b.role != "data") and self._same_path():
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
            off[0] = self._samples_differ(bool(off[0]))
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

    def _samples_differ(self, summaries_differ: bool) -> bool:
        def close(x: list[float], y: list[float]) -> bool:
            return len(x) == len(y) and np.allclose(x, y, rtol=0, atol=self._slack[0])

        a, b = self.expected, self.got

        def reach(box: Series) -> list[float]:
            shown = [*box.outliers, *box.extras.get("low", []), *box.extras.get("high", [])]
            return [min(shown), max(shown)] if shown else []

        if a.samples and close(a.samples, b.samples):
            if not a.kind is b.kind is Kind.BOX:
                return False
            # Libraries differ in how they work out quartiles, and so in where whiskers end.
            if not all(close(a.extras.get(k, []), b.extras.get(k, [])) for k in ("q1", "q3")):
                return not close(reach(a), reach(b)) or (bool(a.outliers) and not b.outliers)
        if a.kind is not b.kind:
            return summaries_differ or bool(a.samples and b.samples)
        return summaries_differ or not close(a.outliers, b.outliers)

    def _same_path(self) -> bool:
        """Whether two guides or fitted lines agree over the part that both charts show."""
        a, b = self.expected, self.got
        if (
            a.horizontal != b.horizontal
            or a.kind is not b.kind
            or a.kind not in (Kind.LINE, Kind.BAND)
        ):
            return False
        paths = []
        for series, panel in ((a, self.panel), (b, self.got_panel)):
            x = np.array(coordinates(panel.axes.get(series.position_axis), series.at))
            order = np.argsort(x)
            paths.append((x[order], np.array(series.values)[order], np.array(series.tops)[order]))
        (x, *edges), (y, *others) = paths
        grid = np.linspace(max(x[0], y[0]), min(x[-1], y[-1]), 50)
        if not (self._spans(a, self.panel, x) and self._spans(b, self.got_panel, y)):
            low, high = view(self.panel, a.position_axis) or (x[0], x[-1])
            ends = np.clip([[x[0], x[-1]], [y[0], y[-1]]], low, high)
            if np.abs(ends[0] - ends[1]).max() > 0.06 * (high - low):
                return False
        elif all(np.ptp(edge) == 0 for edge in (*edges, *others)):
            grid = x[:1]
        lines = [
            (np.interp(grid, x, e), np.interp(grid, y, o))
            for e, o in zip(edges, others, strict=True)
        ]
        room = Tolerance(PATH_SHARE).share(self.panel, a.value_axis, lines[1][0].tolist())
        if a.role == "guide" and np.ptp(a.values) == 0:
            room = self._slack[:1]
        return all(np.all(np.abs(mine - theirs) <= room) for mine, theirs in lines)

    @staticmethod
    def _spans(series: Series, panel: Panel, x: np.ndarray) -> bool:
        low, high = view(panel, series.position_axis) or (x[0], x[-1])
        margin = 0.06 * (high - low)
        return bool(x[0] <= low + margin and x[-1] >= high - margin)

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
