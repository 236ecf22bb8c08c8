"""Points that are drawn with their x values up the y axis, and their y values along the x."""

from collections.abc import Iterator
from dataclasses import dataclass

from visaudit.audit.case import Case
from visaudit.audit.data import citing
from visaudit.audit.finding import Finding
from visaudit.chart.flaws import Category
from visaudit.chart.model import Kind, Series
from visaudit.evidence.summary.words import same_words, split_unit
from visaudit.evidence.ties import Tie
from visaudit.evidence.ties.names import likeness

MARGIN = 0.6
"""How much better the headers must fit the axes' labels when exchanged."""


@dataclass(frozen=True)
class Transposal:
    involved: tuple[Series, ...]


@dataclass(frozen=True)
class _Points:
    table: str
    tie: Tie
    headers: tuple[str, str]
    labels: tuple[str, str]
    """Both pairs are of x, then y."""

    @property
    def lean(self) -> float:
        """Above 0 if each header is more like the other axis's label."""
        kept, crossed = (
            sum(map(likeness, self.labels, way)) for way in (self.headers, self.headers[::-1])
        )
        return crossed - kept

    def opposes(self, other: "_Points") -> bool:
        """Whether they are other rows of the same two columns, the other way round."""
        apart = set(self.tie.rows.tolist()).isdisjoint(other.tie.rows.tolist())
        return self.headers == other.headers[::-1] and self.labels == other.labels and apart


def _points(case: Case) -> Iterator[_Points]:
    tied = list(citing.all_ties(case))
    for table, tie in tied:
        shown, series = tie.shown, tie.shown.series[0]
        if shown.is_main and series.kind is Kind.SCATTER and not series.horizontal:
            placing = (t for _, t in tied if t.shown in shown.companions)
            across = [t.derivation.columns for t in placing if t.shown.channel == "position"]
            xs, ys = across[0] if across else (tie.derivation.key,), tie.derivation.columns
            axis = case.chart.panels[shown.panel].axes.get(series.x_axis)
            if axis and len(xs) == len(ys) == 1 and xs[0] and xs != ys:
                yield _Points(table, tie, (xs[0], ys[0]), (axis.label.text, shown.axis_label))


def _are_in_place(case: Case, labels: tuple[str, str]) -> bool:
    """Whether the summary puts the labels where they are, so that they aren't what is exchanged."""
    sides = ({"x", "position"}, {"y", "value"})
    titles = [claim.place for claim in case.claims.titles if claim.stated]
    votes = [
        side in own
        for label, own in zip(labels, sides, strict=True)
        for claim in case.claims.labels
        if not any(map(claim.phrase.place.overlaps, titles))
        if same_words(split_unit(label)[0], split_unit(claim.text)[0])
        for side in (claim.side, claim.guess if claim.guess in ("position", "value") else "")
        if any(side in either for either in sides)
    ]
    return bool(votes) and all(votes)


def transposals(case: Case) -> Iterator[Finding]:
    everyone = list(_points(case))
    by_call: dict[object, list[_Points]] = {}
    for one in (one for one in everyone if one.lean > MARGIN):
        if any(map(one.opposes, everyone)) or _are_in_place(case, one.labels):
            by_call.setdefault(one.tie.shown.series[0].origin, []).append(one)
    for alike in by_call.values():
        first = alike[0]
        name, (x, y) = citing.series_name(case, first.tie.shown), first.headers
        yield Finding(
            Category.SWAPPED_SERIES,
            f"the x and y of {name}",
            f"The x and y values of {name} are exchanged.",
            first.tie.shown.series[0].origin,
            (citing.cite(first.table, first.tie, f"x shows “{x}” and y shows “{y}”"),),
            detail=Transposal(tuple(one.tie.shown.series[0] for one in alike)),
        )
