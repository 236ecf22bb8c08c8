"""Weigh a chart's axis labels against the phrases of its summary and the headers of its table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from visaudit.audit import shown
from visaudit.audit.case import Case
from visaudit.audit.finding import Citation
from visaudit.audit.headers import Header, headers
from visaudit.audit.sides import sides
from visaudit.chart.model import Origin, Panel
from visaudit.evidence.summary.labels import Cue, LabelClaim
from visaudit.evidence.summary.titles import Standing
from visaudit.evidence.summary.vocabulary import GENERIC
from visaudit.evidence.summary.words import akin, among, same_words, split_unit, stems

_BEYOND_DOUBT = 100
_FILLER = {"number", "total", "average", "median", "share", "amount", "value", "count", "%"}
_TIMES = {"year", "quarter", "month", "week", "day", "hour", "date"}


@dataclass(frozen=True, eq=False)
class Labelled:
    panel: Panel
    key: str
    name: str
    text: str
    origin: Origin
    sides: set[str]
    numeric: bool
    headers: list[Header]
    """Those of the columns that it plots."""


class Wording:
    def __init__(self, case: Case) -> None:
        self._case, chart = case, case.chart
        self.axes = [
            Labelled(
                panel,
                key,
                shown.axis_name(chart, panel, key),
                axis.label.text,
                axis.label.origin or shown.drawing(panel),
                sides(panel, key),
                axis.scale not in ("category", "date"),
                headers(case, panel, key),
            )
            for panel in chart.panels
            for key, axis in panel.axes.items()
            if axis.label.text
        ]
        titled = bool(case.claims.occurrences(chart.title.text))
        titles = [
            claim.place
            for claim in case.claims.titles
            if claim.stated or (claim.standing is Standing.PLACED and not titled)
        ]
        titles += [
            place
            for title in shown.titles(chart)
            for place in case.claims.occurrences(title)
            if " " in title and not any(same_words(title, axis.text) for axis in self.axes)
        ]
        self._titles = titles
        self._claims = [
            claim
            for claim in case.claims.labels
            if not any(claim.phrase.place.overlaps(title) for title in titles)
        ]
        names = (c.name for table in case.evidence.tables.values() for c in table.columns)
        self._known = frozenset(stems(" ".join([case.evidence.summary, *names])))

    def supports(self, axis: Labelled) -> bool:
        return bool(self._known) and all(among(word, self._known) for word in stems(axis.text))

    def exchanged(self) -> Iterator[tuple[Labelled, Labelled, Citation]]:
        """Pairs of labels of which the evidence puts each on the other's axis."""
        for a, b in combinations(self.axes, 2):
            if a.panel is b.panel and not same_words(a.text, b.text):
                crossed = [*self._votes(a.text, b, a), *self._votes(b.text, a, b)]
                straight = [*self._votes(a.text, a, b), *self._votes(b.text, b, a)]
                against, support = (sum(w for w, _ in votes) for votes in (crossed, straight))
                against += _looks_exchanged(a, b) + _looks_exchanged(b, a) if crossed else 0
                if against > 2 and against > 2 * support:
                    yield a, b, max(crossed, key=lambda vote: vote[0])[1]

    def _votes(
        self, text: str, axis: Labelled, other: Labelled
    ) -> Iterator[tuple[float, Citation]]:
        """The evidence that a text belongs on one axis and not on the other."""
        own = axis.sides - other.sides
        for claim in self._claims:
            if _fits(text, claim) and claim.side in own:
                yield 3, self._case.cite(claim.quote)
            elif _fits(text, claim) and claim.guess in own:
                yield _custom(claim, axis), self._case.cite(claim.quote)
        for header in axis.headers:
            if header.resembles(text) and not any(h.resembles(text) for h in other.headers):
                yield 1.5 + same_words(header.name, split_unit(text)[0]), header.citation

    def contradicted(self, settled: set[str]) -> Iterator[tuple[Labelled, str, Citation]]:
        """Each wrong label, with the words that belong in its place."""
        taken = shown.names(self._case.chart) | shown.titles(self._case.chart)
        spoken_for = {stems(text) for text in taken}
        suspects = [axis for axis in self.axes if axis.text not in settled]
        free = [
            claim
            for claim in self._claims
            if (
                claim.cue
                or claim.phrase.has_unit
                or claim.phrase.quoted
                or claim.phrase.capitalised
            )
            and not any(_fits(a.text, claim) and claim.side in a.sides for a in self.axes)
            and (stems(claim.text) not in spoken_for or _is_exact(claim))
        ]
        pairs = [
            (margin, axis, claim)
            for axis in suspects
            if (needed := self._needed(axis)) < _BEYOND_DOUBT
            for claim in free
            if claim.side in axis.sides and (margin := _weight(axis, claim) - needed) >= 0
        ]
        done: set[object] = set()
        for _, axis, claim in sorted(pairs, key=lambda pair: -pair[0]):
            if done.isdisjoint({axis.text, stems(claim.text)}):
                done |= {axis.text, stems(claim.text)}
                yield axis, _as_label(claim, axis.text), self._case.cite(claim.quote)
        for axis in suspects:
            if axis.text not in done and len(axis.headers) == 1 and self._is_foreign(axis):
                header = axis.headers[0]
                if header.reads_as_label and not header.resembles(axis.text) and self._copies(axis):
                    done.add(axis.text)
                    yield axis, header.name, header.citation

    def _copies(self, axis: Labelled) -> bool:
        """Whether the chart's other labels are headers word for word, so that this one should be."""
        others = [other for other in self.axes if other.text != axis.text]
        return bool(others) and all(
            any(same_words(header.name, other.text) for header in other.headers) for other in others
        )

    def _foreign(self, text: str) -> list[str]:
        return [w for w in stems(text) if w not in GENERIC and not among(w, self._known)]

    def _is_foreign(self, axis: Labelled) -> bool:
        """Whether the evidence has none of the label's telling words."""
        words = [word for word in stems(split_unit(axis.text)[0]) if word not in GENERIC]
        return bool(words) and set(words) <= set(self._foreign(axis.text))

    def _needed(self, axis: Labelled) -> float:
        """How much weight it takes to overturn a label."""
        own = [c for c in self._claims if _fits(axis.text, c) and c.side in axis.sides]
        if any(claim.cue >= Cue.PLACED and claim.guess in {"", *axis.sides} for claim in own):
            return _BEYOND_DOUBT
        places = self._case.claims.occurrences(axis.text)
        if any(not any(map(place.overlaps, self._titles)) for place in places):
            return 8
        if any(same_words(header.name, axis.text) for header in axis.headers):
            return 8
        if self._is_foreign(axis):
            return 3
        if self._foreign(axis.text):
            return 3.5
        return 6 if self.supports(axis) else 4.5


def _custom(claim: LabelClaim, axis: Labelled) -> float:
    """How reliably people follow the custom behind a guess of the side."""
    if claim.cue < Cue.PLACED:
        return 0.75
    return (
        2.1
        if claim.guess in ("value", "position")
        else 0.5
        if axis.sides & {"rows", "columns"}
        else 0.9
    )


def _looks_exchanged(a: Labelled, b: Labelled) -> float:
    """Categories have no unit, and time is seldom what a chart measures."""
    united = not a.numeric and b.numeric and split_unit(a.text)[1] and not split_unit(b.text)[1]
    timed = "value" in a.sides and not _TIMES.isdisjoint(a.text.lower().split())
    return 1.0 if united or timed else 0.0


def _is_exact(claim: LabelClaim) -> bool:
    """Whether the summary spells out a label, and doesn't just describe one."""
    return claim.cue >= Cue.PLACED and (claim.phrase.quoted or claim.phrase.capitalised)


def _fits(label: str, claim: LabelClaim) -> bool:
    """Whether a label says what a phrase says. It may say more, unless the phrase is its wording."""
    ours, theirs = stems(label), stems(claim.text)
    (name, unit), (their_name, their_unit) = split_unit(label), split_unit(claim.text)
    if ours == theirs or (not their_unit and stems(name) == theirs):
        return True
    if claim.phrase.quoted or not ours or not theirs:
        return False
    if unit and their_unit and not same_words(unit, their_unit):
        return False
    if not claim.phrase.capitalised and all(
        among(word, ours) or word in _FILLER for word in theirs
    ):
        return any(among(word, ours) for word in stems(their_name))
    # Without quotation marks, where a phrase starts or ends is a guess.
    shorter, longer = sorted([ours, theirs], key=len)
    return shorter in (longer[: len(shorter)], longer[-len(shorter) :]) and (
        len(ours) > len(theirs) or bool(unit) == bool(their_unit)
    )


def _weight(axis: Labelled, claim: LabelClaim) -> float:
    """How strongly a phrase suggests itself as an axis's label."""
    phrase, words = claim.phrase, stems(split_unit(claim.text)[0])
    weight = {Cue.NONE: 0, Cue.HINTED: 1.5, Cue.PLACED: 3, Cue.NAMED: 4.5}[claim.cue]
    unrelated = not any(among(word, stems(axis.text)) for word in words)
    weight += 0 if claim.side == "any" else 3 if unrelated and len(words) > 1 else 1.5
    if claim.guess:
        weight += 0.5 if claim.guess in axis.sides else -2
    weight += 3.5 if phrase.quoted else 2 * phrase.capitalised
    weight -= not claim.cue and not phrase.quoted and not phrase.has_unit
    if phrase.has_unit:
        weight += 4 if axis.numeric else -1
        weight += 3 * same_words(split_unit(axis.text)[0], split_unit(claim.text)[0])
    ours, theirs = stems(split_unit(axis.text)[0]), words
    one_word_apart = len(ours) == len(theirs) > 1 and sum(map(akin, ours, theirs)) == len(ours) - 1
    weight += 2.5 * (one_word_apart and bool(claim.cue))
    if claim.cue < Cue.PLACED and not (phrase.quoted or phrase.capitalised or phrase.has_unit):
        return weight  # Prose is free to use other words than the chart does.
    weight += 2 * any(header.resembles(claim.text) for header in axis.headers)
    return weight + 0.5 * (not unrelated and bool(claim.cue))


def _as_label(claim: LabelClaim, like: str) -> str:
    """A phrase as it would stand on an axis."""
    text = claim.text
    if claim.phrase.quoted:
        return text
    text = re.sub(
        r"^(?:maximum|minimum|distribution|spread|range|values?|bins) of (?=.*\)$)", "", text
    )
    if text.endswith("(%)") and text[0].islower():
        text = re.sub(r"^(?:share|percentage|proportion) of ", "", text)
    first = text.split()[0]
    return text[0].upper() + text[1:] if first.islower() and not like[:1].islower() else text
