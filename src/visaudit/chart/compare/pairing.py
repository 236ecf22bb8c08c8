"""Pair panels and series by best assignment: values first, then name, then colour."""

from collections.abc import Callable
from dataclasses import dataclass, field

from visaudit.chart.color import same_color
from visaudit.chart.compare.marks import MarkMatch
from visaudit.chart.compare.regroup import regroup
from visaudit.chart.compare.stacks import restacked
from visaudit.chart.compare.tolerance import Tolerance
from visaudit.chart.compare.violins import find_in_violins, fold_into_violins
from visaudit.chart.model import Chart, Panel, Series
from visaudit.chart.text import normalize, same_text

_SURELY_THE_SAME = 11.5
"""The gain of panels with one place, title and pair of labels, that share half of their marks."""


@dataclass
class PanelPair:
    """Two panels, of which one is empty if the other has no counterpart."""

    index: int | None
    got_index: int | None
    expected: Panel
    got: Panel
    tolerance: Tolerance
    prefix: str = ""
    matches: dict[int, MarkMatch] = field(default_factory=dict)
    """By the index of the expected series."""
    extra: list[Series] = field(default_factory=list)
    partners: dict[int, set[int]] = field(default_factory=dict)
    """For each of the got panel's series, the expected ones that it stands for."""
    likeness: float = 0.0


def _assign(
    rows: list[int], columns: list[int], gain: Callable[[int, int], float]
) -> dict[int, int]:
    """The pairs with the greatest total gain, less those that gain nothing."""
    gains = [[gain(row, column) for column in columns] for row in rows]
    if not rows or not columns:
        return {}
    best = [max(range(len(columns)), key=line.__getitem__) for line in gains]
    pairs = list(enumerate(best))
    if len(set(best)) < len(best):
        from scipy.optimize import linear_sum_assignment  # Slow to import, and seldom needed.

        pairs = list(zip(*linear_sum_assignment(gains, maximize=True), strict=True))
    return {rows[r]: columns[c] for r, c in pairs if gains[r][c] > 0}


def _likeness(match: MarkMatch) -> float:
    a, b = match.expected, match.got
    named = bool(a.name) and same_text(a.name, b.name)
    painted = a.color == b.color or (bool(a.color) and same_color(a.color, b.color))
    alike = (a.kind, a.role) == (b.kind, b.role)
    if match.agreement < 0.5 and not named and (a.role == "guide") != (b.role == "guide"):
        return 0.0
    # A few equal values are chance, and mustn't outweigh a name.
    values = match.agreement if match.agreement >= 0.5 else match.agreement / 100
    return 100 * values + 4 * named + 2 * painted + alike + (a.role == b.role == "data") / 2


def _fingerprint(series: Series) -> tuple[object, ...]:
    return (
        series.kind,
        series.role,
        series.name,
        series.color,
        tuple(series.at),
        tuple(series.values),
    )


def _pair_series(pair: PanelPair) -> PanelPair:
    pieces = regroup(pair.expected, pair.got)
    wanted = pair.expected.series
    matches: dict[tuple[int, int], MarkMatch] = {}

    def match(i: int, j: int) -> MarkMatch:
        fresh = MarkMatch(wanted[i], pieces[j][0], pair.expected, pair.got, pair.tolerance)
        return matches.setdefault((i, j), fresh)

    twins: dict[tuple[object, ...], list[int]] = {}
    for j, (series, _) in enumerate(pieces):
        twins.setdefault(_fingerprint(series), []).append(j)
    chosen = {i: same.pop(0) for i, s in enumerate(wanted) if (same := twins.get(_fingerprint(s)))}
    rows = [i for i in range(len(wanted)) if i not in chosen]
    columns = sorted(j for left in twins.values() for j in left)
    if len(rows) > len(columns):
        chosen |= {
            i: j for j, i in _assign(columns, rows, lambda j, i: _likeness(match(i, j))).items()
        }
    else:
        chosen |= _assign(rows, columns, lambda i, j: _likeness(match(i, j)))
    pair.matches = {i: match(i, j) for i, j in chosen.items()}
    extra = [pieces[j][0] for j in columns if j not in chosen.values()]
    pair.extra = fold_into_violins(list(pair.matches.values()), extra)
    if lost := {i: series for i, series in enumerate(wanted) if i not in chosen}:
        for i, shown in find_in_violins(list(pair.matches.values()), lost).items():
            pair.matches[i] = MarkMatch(
                wanted[i], shown, pair.expected, pair.expected, pair.tolerance
            )
    for i, j in chosen.items():
        for source in pieces[j][1]:
            pair.partners.setdefault(source, set()).add(i)
    pair.likeness = sum(map(_likeness, pair.matches.values())) / max(len(wanted), len(pieces), 1)
    return pair


def _labels(panel: Panel) -> list[str]:
    return [normalize(axis.label.text) for axis in panel.axes.values()]


def pair_panels(expected: Chart, got: Chart, tolerance: Tolerance) -> list[PanelPair]:
    tried: dict[tuple[int, int], PanelPair] = {}

    def gain(i: int, j: int) -> float:
        a, b = expected.panels[i], got.panels[j]
        tried[i, j] = _pair_series(PanelPair(i, j, a, restacked(a, b), tolerance))
        in_place = (a.row, a.column) == (b.row, b.column)
        labelled = _labels(a) == _labels(b)
        titled = same_text(a.title.text, b.title.text)
        return 1 + tried[i, j].likeness / 20 + 4 * titled + 2 * labelled + 2 * in_place

    # Most panels are where they were, and need not be tried against all the others.
    both = range(min(len(expected.panels), len(got.panels)))
    chosen = {i: i for i in both if gain(i, i) >= _SURELY_THE_SAME}
    rows, columns = ([i for i in range(len(c.panels)) if i not in chosen] for c in (expected, got))
    chosen |= _assign(rows, columns, gain)
    pairs = [
        tried[i, chosen[i]] if i in chosen else PanelPair(i, None, panel, Panel(), tolerance)
        for i, panel in enumerate(expected.panels)
    ]
    if len(pairs) > 1:
        for number, pair in enumerate(pairs, 1):
            pair.prefix = f"panel {number} "
    return pairs + [
        PanelPair(None, j, Panel(), panel, tolerance, "added panel ", extra=panel.series)
        for j, panel in enumerate(got.panels)
        if j not in chosen.values()
    ]
