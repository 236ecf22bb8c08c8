"""Series that show each other's numbers, and whether their names or their values changed places.

The picture is the same either way, but for what stays with a name: a colour that the summary
states, an axis, a panel, error bars.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from visaudit.audit.case import Case
from visaudit.audit.data import citing, hearsay
from visaudit.audit.finding import Citation
from visaudit.chart.flaws import Category
from visaudit.chart.model import Kind, Series
from visaudit.chart.text import plain
from visaudit.evidence.ties import Swap, Tie, Ties
from visaudit.evidence.ties.names import likeness


@dataclass(frozen=True)
class Exchange:
    series: tuple[Series, Series]
    names: tuple[str, str]
    labels: tuple[str, str]
    """What the table calls the numbers that each shows."""
    citation: Citation
    lean: int
    """Above 0 if the names changed places, below if the values did."""
    seems_renamed: bool
    """Which decides it where nothing leans either way."""
    involved: tuple[Series, ...]
    is_whole: bool = False
    """Whether the two have positions or errors of their own, which went with their values."""
    keeps_colors: bool = False
    """Whether the summary shows that their colours must stay with the values."""

    @property
    def category(self) -> Category:
        by_name = self.lean > 0 or (not self.lean and self.seems_renamed)
        return Category.SWAPPED_LEGEND if by_name else Category.SWAPPED_SERIES


def _by_frame(swap: Swap, ties: Ties) -> int:
    """What the axes, the kinds of mark and the marks' other numbers say."""
    one, other = (tie.shown for tie in swap.ties)
    if swap.names != (one.name, other.name) or not one.is_main:
        return -3 * (one.channel != "samples")
    kept = likeness(one.name, one.axis_label) + likeness(other.name, other.axis_label)
    crossed = likeness(other.name, one.axis_label) + likeness(one.name, other.axis_label)
    if abs(crossed - kept) > 0.3:
        return 3 if crossed > kept else -3
    if len(one.values) != len(other.values) or one.series[0].kind is not other.series[0].kind:
        return 3
    for main in swap.ties:
        others = [tie for tie in ties.tied if tie.shown in main.shown.companions]
        lost = any(
            shown in ties.untied for shown in main.shown.companions if shown.channel == "above"
        )
        if lost or any(
            tie.wrong or tie.derivation.where != main.derivation.where for tie in others
        ):
            return -1
    return 0


def _is_placed(tie: Tie, ties: Ties) -> bool:
    """Whether its points take their positions from the same rows as their values."""
    placing = (t for t in ties.tied if t.shown in tie.shown.companions)
    placing = (t for t in placing if t.shown.channel == "position" and not t.derivation.offset)
    by_rows = any(t.labels[1:] == tie.labels[1:] for t in placing)
    by_key = tie.derivation.key is not None and not tie.unmatched
    return tie.shown.series[0].kind in (Kind.SCATTER, Kind.LINE) and (by_rows or by_key)


def _has_its_errors(tie: Tie, ties: Ties) -> bool:
    """Whether its error bars come from a column that is named for that of its values."""
    errors = (
        t for t in ties.tied if t.shown in tie.shown.companions and t.shown.channel == "above"
    )
    headers = (header for other in errors for header in other.derivation.columns)
    return any(likeness(a, b) > 0.5 for a in headers for b in tie.derivation.columns)


def _are_in_order(swap: Swap) -> bool:
    """Whether the numbers are drawn in the table's order, which the names then can't be."""
    one, other = swap.ties
    order = one.frame.levels_of(swap.labels[0].key)
    first, second = (order.index(label.text) if label.text in order else 0 for label in swap.labels)
    return (first < second) == (one.shown.places < other.shown.places)


def _of_series(case: Case, table: str, swap: Swap) -> Exchange:
    one, other = swap.ties
    pair = one.shown.series[0], other.shown.series[0]
    name, labels = plain(swap.names[0]), (swap.labels[0].text, swap.labels[1].text)
    cited = citing.cite(table, one, f"“{name}” shows {citing.label_name(swap.labels[0])}")
    by_color = hearsay.by_color(case, swap.names, (pair[0].color, pair[1].color))
    lean = _by_frame(swap, case.ties[table]) + by_color
    ties = case.ties[table]
    whole = pair[0].at != pair[1].at and all(_is_placed(tie, ties) for tie in swap.ties)
    whole |= all(_has_its_errors(tie, ties) for tie in swap.ties)
    renamed = pair[0].named_by == "legend" and _are_in_order(swap)
    # Names that are reversed, or sorted, put more than two out of place.
    involved = (*pair, *(tie.shown.series[0] for tie in ties.tied if is_misnamed(tie)))
    return Exchange(pair, swap.names, labels, cited, lean, renamed, involved, whole, by_color > 1)


def _exchanged(tie: Tie) -> Sequence[int]:
    if not tie.shown.is_main or not tie.shown.at:
        return ()
    return tie.exchanged or (tie.wrong if tie.is_shuffled else ())


def _of_marks(case: Case, table: str, fellows: list[Tie]) -> Exchange:
    """Two slices, or two categories, that hold each other's values."""
    tie = fellows[0]
    shown, (a, *rest) = tie.shown, _exchanged(tie)
    b = min(rest, key=lambda mark: abs(shown.values[mark] - tie.expected[a]))
    pair, names = (shown.series_at(a), shown.series_at(b)), (str(shown.at[a]), str(shown.at[b]))
    one, other = (shown.series_at(m).color_at(0 if shown.is_joined else m) for m in (a, b))
    cited = citing.cite(table, tie, f"“{plain(names[0])}” is {citing.number(tie.expected[a])}", a)
    involved = tuple(series for fellow in fellows for series in fellow.shown.series)
    lean = hearsay.by_color(case, names, (one, other))
    return Exchange(pair, names, names[::-1], cited, lean, shown.is_joined, involved)


def exchanges(case: Case) -> list[Exchange]:
    best = {id(tie) for _, tie in citing.all_ties(case)}
    found = []
    for table, ties in case.ties.items():
        found += [_of_series(case, table, swap) for swap in ties.swaps if id(swap.ties[0]) in best]
        crossed: dict[frozenset[object], list[Tie]] = {}
        for tie in ties.tied:
            spots = frozenset(tie.shown.at[mark] for mark in _exchanged(tie))
            if spots and id(tie) in best and all(isinstance(spot, str) for spot in spots):
                crossed.setdefault(spots, []).append(tie)
        found += [_of_marks(case, table, fellows) for fellows in crossed.values()]
    return found or list(_by_axes_alone(case)) or list(_by_summary_alone(case))


def _by_axes_alone(case: Case) -> Iterator[Exchange]:
    """Two views of one column, as in a Pareto chart, each named for the other's axis."""
    named = [
        (table, tie) for table, tie in citing.all_ties(case) if tie.shown.is_main and tie.shown.name
    ]
    for (table, one), (_, other) in combinations(named[:8], 2):
        a, b = one.shown, other.shown
        kept = max(likeness(a.name, a.axis_label), likeness(b.name, b.axis_label))
        crossed = min(likeness(a.name, b.axis_label), likeness(b.name, a.axis_label))
        if a.panel == b.panel and one.labels == other.labels and crossed > kept + 0.4:
            pair, names = (a.series[0], b.series[0]), (a.name, b.name)
            cited = citing.cite(table, one, f"“{plain(a.name)}” shows {one.derivation}")
            yield Exchange(pair, names, names[::-1], cited, 3, True, pair)


def _by_summary_alone(case: Case) -> Iterator[Exchange]:
    """Names that the table can't vouch for, each with the colour or the numbers that the summary
    gives the other."""
    vouched = {
        id(series)
        for _, tie in citing.all_ties(case)
        if tie.shown.is_joined or is_named(tie)
        for series in tie.shown.series
    }
    for panel in case.chart.panels:
        named = [series for series in panel.series if series.name]
        for pair in combinations(named[:8], 2):
            if all(id(series) in vouched for series in pair):
                continue
            names, shown = (pair[0].name, pair[1].name), (pair[0].color, pair[1].color)
            is_loose = all(s.named_by == "legend" and id(s) not in vouched for s in pair)
            claim = is_loose and (case.claims.color_of(names[0]) or case.claims.color_of(names[1]))
            if claim and hearsay.are_crossed(case, names, shown):
                yield Exchange(pair, names, names[::-1], case.cite(claim.quote), 2, True, pair)
            elif quote := hearsay.crossed_numbers(case, pair, named):
                lean = hearsay.by_color(case, names, shown)
                yield Exchange(pair, names, names[::-1], case.cite(quote), lean, True, pair)


def is_named(tie: Tie) -> bool:
    """Whether the table calls the numbers what the chart does."""
    texts = [label.text for label in tie.labels] + [
        *tie.derivation.columns,
        tie.derivation.key or "",
    ]
    return any(likeness(tie.shown.name, text) > 0.3 for text in texts)


def is_misnamed(tie: Tie) -> bool:
    """Whether the table has its name for other numbers than those that it shows."""
    shown = tie.shown
    if not shown.is_main or not shown.name or is_named(tie):
        return False
    others = (text for label in tie.labels for text in tie.frame.levels_of(label.key)[:60])
    return any(likeness(shown.name, text) > 0.6 for text in others)
