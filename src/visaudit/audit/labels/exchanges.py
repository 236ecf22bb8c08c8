"""Labels that stand on each other's axis."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from visaudit.audit.finding import Citation
from visaudit.audit.labels.fitting import fits
from visaudit.audit.labels.wording import Labelled, Wording
from visaudit.chart.model import Kind
from visaudit.evidence.summary.labels import LabelClaim
from visaudit.evidence.summary.placing import Cue
from visaudit.evidence.summary.words import (
    same_words,
    split_unit,
)

_TIMES = {"year", "quarter", "month", "week", "day", "hour", "date"}


def exchanged(wording: Wording) -> Iterator[tuple[Labelled, Labelled, Citation]]:
    """Pairs of labels of which the evidence puts each on the other's axis."""
    for a, b in combinations(wording.axes, 2):
        if a.panel is b.panel and not same_words(a.text, b.text):
            crossed = [*_votes(wording, a.text, b, a), *_votes(wording, b.text, a, b)]
            straight = [*_votes(wording, a.text, a, b), *_votes(wording, b.text, b, a)]
            against, support = (sum(w for w, _ in votes) for votes in (crossed, straight))
            against += _looks_exchanged(a, b) + _looks_exchanged(b, a) if crossed else 0
            c, d = replace(a, text=b.text), replace(b, text=a.text)
            support += 1.5 * (_looks_exchanged(c, d) + _looks_exchanged(d, c))
            if against > 2 and against > 2.5 * support:
                strongest, citation = max(crossed, key=lambda vote: vote[0])
                if strongest > 2 or not (wording.is_foreign(a) or wording.is_foreign(b)):
                    yield a, b, citation


def _votes(
    wording: Wording, text: str, axis: Labelled, other: Labelled
) -> list[tuple[float, Citation]]:
    """The summary's best, and the table's, for a text on one axis and not the other."""
    own, rival = axis.sides - other.sides, other.text if text == axis.text else axis.text
    name = split_unit(text)[0]
    said = [
        (3.0 if claim.side in own else _custom(claim, axis), wording.case.cite(claim.quote))
        for claim in wording.claims
        if own & {claim.side, claim.guess}
        and same_words(name, split_unit(claim.text)[0])
        and not fits(rival, claim, wording.known)
    ]
    headed = [
        (2.0 if same_words(header.name, name) else 1.5, header.citation)
        for header in axis.headers
        if header.likeness(text) > max((h.likeness(text) for h in other.headers), default=0)
    ]
    return [max(votes, key=lambda vote: vote[0]) for votes in (said, headed) if votes]


def _custom(claim: LabelClaim, axis: Labelled) -> float:
    """How reliably people follow the custom behind a guess of the side."""
    if claim.cue < Cue.PLACED:
        return 0.75
    if claim.guess in ("value", "position"):
        return 2.1
    return 0.5 if "color" in axis.panel.axes else 0.95


def _looks_exchanged(a: Labelled, b: Labelled) -> float:
    """Categories and counts have no unit, and time is seldom what a chart measures."""
    counts = "value" in a.sides and any(s.kind is Kind.HISTOGRAM for s in a.panel.series)
    unit = split_unit(a.text)[1] not in ("", "%" * counts) and not split_unit(b.text)[1]
    united = unit and b.numeric and (counts or not a.numeric)
    timed = "value" in a.sides and not _TIMES.isdisjoint(a.text.lower().split())
    return 1.3 if united or timed else 0.0
