"""A chart's labels, and the evidence's words for them."""

import re
from dataclasses import dataclass
from functools import cached_property

from visaudit.audit import shown
from visaudit.audit.case import Case
from visaudit.audit.headers import Header, headers
from visaudit.audit.sides import sides
from visaudit.chart.model import Origin, Panel
from visaudit.evidence.summary.prose import Quote
from visaudit.evidence.summary.titles import Standing
from visaudit.evidence.summary.units import units_in
from visaudit.evidence.summary.vocabulary import GENERIC
from visaudit.evidence.summary.words import (
    among,
    same_words,
    split_unit,
    stems,
)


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
        self.case, chart = case, case.chart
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
        self.titles = titles
        self.claims = [
            claim
            for claim in case.claims.labels
            if not any(claim.phrase.place.overlaps(title) for title in titles)
        ]
        names = (c.name for table in case.evidence.tables.values() for c in table.columns)
        self.words = " ".join([case.evidence.summary, *names])
        self.known = frozenset(stems(self.words))
        """The stems of the summary and the headers."""
        self.title = stems(chart.title.text)

    @cached_property
    def common(self) -> frozenset[str]:
        """The stems that are seen not to be proper names, as they also stand without a capital."""
        return frozenset(stems(" ".join(re.findall(r"\b[a-z]+", self.words))))

    @cached_property
    def spelling(self) -> dict[str, set[Quote]]:
        """For each label, the sentences that spell it out."""
        spelt = [c for c in self.claims if c.phrase.marked or (c.cue and " " in c.text)]
        return {a.text: {c.quote for c in spelt if same_words(c.text, a.text)} for a in self.axes}

    def supports(self, axis: Labelled) -> bool:
        return bool(self.known) and all(among(word, self.known) for word in stems(axis.text))

    def has_unit(self, unit: str) -> bool:
        """Whether the evidence speaks of a unit, in any spelling."""
        return bool(units_in(unit) & units_in(self.words)) or not self.foreign(unit)

    def foreign(self, text: str) -> list[str]:
        return [w for w in stems(text) if w not in GENERIC and not among(w, self.known)]

    def is_foreign(self, axis: Labelled) -> bool:
        """Whether the evidence has none of the label's telling words."""
        words = [word for word in stems(split_unit(axis.text)[0]) if word not in GENERIC]
        return bool(words) and set(words) <= set(self.foreign(axis.text))
