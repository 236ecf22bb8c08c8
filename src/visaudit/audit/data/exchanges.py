"""Series that show each other's numbers, and whether their names or their values changed places.

The picture is the same either way, but for what stays with a name: a colour that the summary
states, an axis, a panel, error bars.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING

from visaudit.audit.case import Case
from visaudit.audit.data import citing
from visaudit.audit.finding import Citation, Doubt, Finding, Remark, Verified
from visaudit.chart.color_words import names_color
from visaudit.chart.flaws import Category
from visaudit.chart.model import Origin, Series
from visaudit.chart.text import plain
from visaudit.evidence.summary.colors import colors
from visaudit.evidence.summary.names import mentions
from visaudit.evidence.ties import Swap, Tie, Ties
from visaudit.evidence.ties.names import likeness
from visaudit.evidence.ties.shown import name_of

if TYPE_CHECKING:
    from visaudit.chart.compare import Difference


@dataclass(frozen=True)
class Exchange:
    series: tuple[Series, Series]
    names: tuple[str, str]
    labels: tuple[str, str]
    """What the table calls the numbers that each shows."""
    citation: Citation
    lean: int
    """Above 0 if the names changed places, below if the values did."""
    by_default: Category
    involved: tuple[Series, ...]
    panel: int

    @property
    def category(self) -> Category:
        if not self.lean:
            return self.by_default
        return Category.SWAPPED_LEGEND if self.lean > 0 else Category.SWAPPED_SERIES


def _support(case: Case, palette: dict[str, str]) -> int:
    """How well the summary bears out these colours, when its wording is read in their favour."""
    prose = case.claims.prose
    everyone = {name_of(series): series.color for _, series in case.chart.all_series()} | palette

    def agrees(name: str, word: str) -> bool:
        return bool(everyone[name]) and names_color(word, everyone[name])

    claims = colors(prose, mentions(prose, filter(None, everyone)), agrees)
    own = (claim for claim in claims if claim.subject in palette)
    return sum(1 + c.firm if agrees(c.subject, c.word) else -c.firm for c in own)


def _by_color(case: Case, names: tuple[str, str], shown: tuple[str, str]) -> int:
    """Above 0 if the summary gives each name the other's colour, below if its own."""
    kept, crossed = (
        _support(case, dict(zip(names, way, strict=True))) for way in (shown, shown[::-1])
    )
    return crossed - kept


def _are_crossed(case: Case, names: tuple[str, str], shown: tuple[str, str]) -> bool:
    """Whether the summary has both colours, and gives neither to the name that shows it."""
    stated = all(
        any(names_color(claim.word, color) for claim in case.claims.colors)
        for color in shown
        if color
    )
    kept = _support(case, dict(zip(names, shown, strict=True)))
    return stated and kept <= 0 and _by_color(case, names, shown) > 1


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


def _of_series(case: Case, table: str, swap: Swap) -> Exchange:
    one, other = swap.ties
    pair = one.shown.series[0], other.shown.series[0]
    says = (
        f"the numbers shown as “{plain(swap.names[0])}” are in {citing.label_name(swap.labels[0])}"
    )
    lean = _by_frame(swap, case.ties[table]) + _by_color(
        case, swap.names, (pair[0].color, pair[1].color)
    )
    by_default = (
        Category.SWAPPED_LEGEND if pair[0].named_by == "legend" else Category.SWAPPED_SERIES
    )
    labels = swap.labels[0].text, swap.labels[1].text
    return Exchange(
        pair,
        swap.names,
        labels,
        citing.cite(table, one, says),
        lean,
        by_default,
        pair,
        one.shown.panel,
    )


def _of_marks(case: Case, table: str, tie: Tie, fellows: list[Tie]) -> Exchange:
    """Two slices, or two categories, that hold each other's values."""
    shown, (a, b) = tie.shown, tie.wrong
    pair = shown.series_at(a), shown.series_at(b)
    names = str(shown.at[a]), str(shown.at[b])
    looks = (
        (pair[0].color, pair[1].color)
        if shown.is_joined
        else (pair[0].color_at(a), pair[0].color_at(b))
    )
    says = f"“{plain(names[0])}” is {citing.number(tie.expected[a])}"
    by_default = Category.SWAPPED_LEGEND if shown.is_joined else Category.SWAPPED_SERIES
    involved = tuple(series for fellow in fellows for series in fellow.shown.series)
    lean = _by_color(case, names, looks)
    return Exchange(
        pair,
        names,
        names[::-1],
        citing.cite(table, tie, says, a),
        lean,
        by_default,
        involved,
        shown.panel,
    )


def exchanges(case: Case) -> list[Exchange]:
    best = {id(tie) for _, tie in citing.all_ties(case)}
    found = []
    for table, ties in case.ties.items():
        found += [_of_series(case, table, swap) for swap in ties.swaps if id(swap.ties[0]) in best]
        crossed: dict[frozenset[object], list[Tie]] = {}
        for tie in ties.tied:
            if id(tie) in best and tie.shown.is_main and len(tie.wrong) == 2 and tie.is_shuffled:
                spots = frozenset(tie.shown.at[mark] for mark in tie.wrong if tie.shown.at)
                if spots and all(isinstance(spot, str) for spot in spots):
                    crossed.setdefault(spots, []).append(tie)
        found += [_of_marks(case, table, fellows[0], fellows) for fellows in crossed.values()]
    return found or list(_by_colors_alone(case))


def _by_colors_alone(case: Case) -> Iterator[Exchange]:
    """Names that the table can't vouch for, each on the colour that the summary gives the other."""
    vouched = {
        id(series)
        for _, tie in citing.all_ties(case)
        if tie.shown.is_joined or _is_named(tie)
        for series in tie.shown.series
    }
    for index, panel in enumerate(case.chart.panels):
        loose = [s for s in panel.series if s.named_by == "legend" and id(s) not in vouched]
        for pair in combinations(loose[:8], 2):
            names = pair[0].name, pair[1].name
            claim = case.claims.color_of(names[0]) or case.claims.color_of(names[1])
            if claim and _are_crossed(case, names, (pair[0].color, pair[1].color)):
                yield Exchange(
                    pair,
                    names,
                    names[::-1],
                    case.cite(claim.quote),
                    2,
                    Category.SWAPPED_LEGEND,
                    pair,
                    index,
                )


def _is_named(tie: Tie) -> bool:
    """Whether the table calls the numbers what the chart does."""
    return any(likeness(tie.shown.name, label.text) > 0.3 for label in tie.labels)


def _legend_origin(case: Case) -> Origin:
    return tuple(span for legend in case.chart.legends for span in legend.origin)


def remarks(case: Case, category: Category, what: str) -> Iterator[Remark]:
    """`what` ends the message of a finding in this category."""
    found = exchanges(case)
    by_subject: dict[str, list[Exchange]] = {}
    for exchange in found:
        first, second = sorted(map(plain, exchange.names))
        by_subject.setdefault(f"“{first}” and “{second}”", []).append(exchange)
    for subject, alike in by_subject.items():
        # One mistake shows in every panel that has the two.
        involved = tuple(series for exchange in alike for series in exchange.involved)
        exchange = replace(alike[0], involved=involved)
        if exchange.category is category:
            message = f"{subject} show each other's numbers: {what}."
            origin = exchange.series[0].origin or _legend_origin(case)
            yield Finding(category, subject, message, origin, (exchange.citation,), detail=exchange)
        else:
            yield Doubt(category, f"{subject} are exchanged, either by name or by value.")
    named = [tie for _, tie in citing.all_ties(case) if tie.shown.is_main and tie.shown.name]
    sure = list(filter(_is_named, named))
    if len(sure) > 1 and not found:
        yield Verified(
            category, f"{len(sure)} series show the numbers that the table has under their names."
        )
    if category is Category.SWAPPED_LEGEND and len(named) - len(sure) > 1 and not found:
        names = ", ".join(dict.fromkeys(f"“{plain(t.shown.name)}”" for t in named if t not in sure))
        yield Doubt(category, f"The table has other names for {names}, so they could be exchanged.")


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.edits.unswapping import unswap

    exchange: Exchange = finding.detail
    names_first = finding.category is Category.SWAPPED_LEGEND
    return unswap(
        case.program,
        exchange.series,
        exchange.names,
        exchange.labels,
        _legend_origin(case),
        names_first,
    )


def intends(case: Case, finding: Finding, change: "Difference") -> bool:
    from visaudit.audit.data.changes import follows_values, series_of
    from visaudit.chart.compare import Aspect

    exchange: Exchange = finding.detail
    series = series_of(case, change)
    if change.aspect is Aspect.SERIES and (change.added or (series and series.role == "data")):
        return False
    if any(series is other for other in exchange.involved):
        return change.aspect is not Aspect.NAME or bool(change.got)
    spared = series and series.role == "data" and change.aspect in (Aspect.COLOR, Aspect.VALUES)
    return not spared and (change.aspect is Aspect.LEGEND or follows_values(case, change))
