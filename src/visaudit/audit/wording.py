"""Weigh a chart's axis labels against the phrases of its summary and the headers of its table."""

from collections.abc import Iterator
from itertools import combinations

from visaudit.audit import shown
from visaudit.audit.case import Case
from visaudit.audit.finding import Citation
from visaudit.audit.headers import headers
from visaudit.audit.sides import sides
from visaudit.audit.weights import (
    Labelled,
    as_label,
    custom,
    fits,
    is_exact,
    looks_exchanged,
    weigh,
)
from visaudit.evidence.summary.placing import Cue
from visaudit.evidence.summary.titles import Standing
from visaudit.evidence.summary.units import conflict, same_unit
from visaudit.evidence.summary.vocabulary import GENERIC
from visaudit.evidence.summary.words import among, same_words, split_unit, stems

_BEYOND_DOUBT = 100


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
        for title in shown.titles(chart):
            if " " in title and not any(same_words(title, axis.text) for axis in self.axes):
                # Once a title has been quoted, its words are free to stand in a label too.
                places = case.claims.occurrences(title)
                quoted = [p for p in places if any(map(p.overlaps, case.claims.prose.quotations))]
                titles += quoted or places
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
                against += looks_exchanged(a, b) + looks_exchanged(b, a) if crossed else 0
                if against > 2 and against > 2.5 * support:
                    strongest, citation = max(crossed, key=lambda vote: vote[0])
                    if strongest > 2 or not (self._is_foreign(a) or self._is_foreign(b)):
                        yield a, b, citation

    def _votes(self, text: str, axis: Labelled, other: Labelled) -> list[tuple[float, Citation]]:
        """The summary's best, and the table's, for a text on one axis and not the other."""
        own, rival = axis.sides - other.sides, other.text if text == axis.text else axis.text
        name = split_unit(text)[0]
        said = [
            (3.0 if claim.side in own else custom(claim, axis), self._case.cite(claim.quote))
            for claim in self._claims
            if own & {claim.side, claim.guess}
            and same_words(name, split_unit(claim.text)[0])
            and not fits(rival, claim, self._known)
        ]
        headed = [
            (2.0 if same_words(header.name, name) else 1.5, header.citation)
            for header in axis.headers
            if header.resembles(text) and not any(h.resembles(text) for h in other.headers)
        ]
        return [max(votes, key=lambda vote: vote[0]) for votes in (said, headed) if votes]

    def contradicted(self, settled: set[str]) -> Iterator[tuple[Labelled, str, Citation]]:
        """Each wrong label, with the words that belong in its place."""
        taken = shown.names(self._case.chart) | shown.titles(self._case.chart)
        spoken_for = {stems(text) for text in taken}
        chart = self._case.chart  # A label that several panels share may be a free text.
        notes = [*chart.annotations, *(n for panel in chart.panels for n in panel.annotations)]
        written = {stems(note.text) for note in notes if note.role == "note"}
        suspects = [axis for axis in self.axes if axis.text not in settled]
        free = [
            claim
            for claim in self._claims
            if (claim.cue or claim.phrase.marked)
            and not any(
                fits(a.text, claim, self._known) and claim.side in a.sides for a in self.axes
            )
            and (stems(claim.text) not in spoken_for or is_exact(claim))
            and stems(claim.text) not in written
        ]
        title = stems(self._case.chart.title.text)
        pairs = [
            (margin, axis, claim)
            for axis in suspects
            if (needed := self._needed(axis)) < _BEYOND_DOUBT
            for claim in free
            if claim.side in axis.sides
            and (margin := weigh(axis, claim, title, self._known) - needed) >= 0
        ]
        done: set[object] = set()
        for _, axis, claim in sorted(pairs, key=lambda pair: -pair[0]):
            if done.isdisjoint({axis.text, stems(claim.text)}):
                done |= {axis.text, stems(claim.text)}
                yield axis, as_label(claim, axis.text), self._case.cite(claim.quote)
        for axis in suspects:
            if axis.text not in done and len(axis.headers) == 1 and self._defies_header(axis):
                done.add(axis.text)
                yield axis, axis.headers[0].name, axis.headers[0].citation

    def _defies_header(self, axis: Labelled) -> bool:
        header = axis.headers[0]
        (name, unit), (their_name, their_unit) = split_unit(axis.text), split_unit(header.name)
        if not header.reads_as_label:
            return False
        if same_words(name, their_name):
            return conflict(unit, their_unit) and not self._case.claims.occurrences(axis.text)
        measured = "value" in axis.sides and " " in header.name and not same_unit(unit, their_unit)
        return (
            self._is_foreign(axis)
            and not header.resembles(axis.text)
            and (measured or self._copies(axis))
        )

    def _copies(self, axis: Labelled) -> bool:
        """Whether the other labels are headers word for word, so that this one should be."""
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
        own = [c for c in self._claims if fits(axis.text, c, self._known) and c.side in axis.sides]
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
