"""What the summary and the chart say of one column or group that isn't drawn."""

import re
from functools import cached_property

import numpy as np

from visaudit.audit.case import Case
from visaudit.audit.data import clues
from visaudit.audit.data.naming import places_of, sibling_name
from visaudit.chart.color_words import names_color
from visaudit.evidence.summary import ColorClaim, Quote
from visaudit.evidence.summary.prose import Stretch
from visaudit.evidence.table import Column
from visaudit.evidence.ties import Absent
from visaudit.evidence.ties.names import likeness
from visaudit.evidence.ties.shown import name_of

LIKE_SIZES = 15
"""By what factor a column's numbers may differ from those of its fellows."""
_DERIVED = re.compile(
    r"\b(?:total|all|overall|sum|combined|average|mean|net|sd|se|sem|n)\b", re.IGNORECASE
)
_INDEX = re.compile(r"(?i)year|yr|quarter|month|week|id|index|rank")


def _derived(text: str) -> set[str]:
    return set(_DERIVED.findall(text.lower().replace("_", " ")))


def _size(column: Column) -> float:
    return float(np.median([abs(n) for n in (column.numbers or [])[:1000] if n] or [0]))


class Absentee:
    def __init__(self, case: Case, absent: Absent) -> None:
        self.case, self.absent, self.label = case, absent, absent.label
        self.first = absent.siblings[0][0]
        self.drawn = {label.text: sibling_name(tie, label) for tie, label in absent.siblings}

    @cached_property
    def places(self) -> list[Stretch]:
        """Where the summary speaks of it, other than within the title or another's name."""
        chart, claims = self.case.chart, self.case.claims
        series = [one for _, one in chart.all_series() if any(one.values)]
        texts = {chart.title.text, *map(name_of, series)}
        texts |= {spot for one in series for spot in one.at[:50] if isinstance(spot, str)}
        taken = [place for text in texts if text for place in claims.occurrences(text)]
        taken += [claim.place for claim in claims.titles if claim.stated]
        found = places_of(self.case, self.label.text, list(self.drawn))
        return [p for p in found if not any(t.start <= p.start and p.end <= t.end for t in taken)]

    @cached_property
    def color(self) -> ColorClaim | None:
        """The colour stated for it, unless that describes something drawn."""
        claims = self.case.claims
        # In "retail park shops are orange", the colour is that of the name, not of its noun.
        names = {name_of(series) for _, series in self.case.chart.all_series()} - {""}
        ends = {place.end for name in names for place in claims.occurrences(name)}
        nouns = [p for p in self.places if p.start - 1 in ends and not self.label.key]
        places = [place for place in self.places if place not in nouns]
        if beside := clues.color_beside(self.case, places):
            return beside
        claim = claims.color_of(claims.prose.words(places[0])) if places else None
        if not claim or not claim.firm:
            return None
        if any(map(claims.prose.sentence(claim.place.start).overlaps, nouns)):
            return None
        # A shade of its colour may be a sibling's, by that sibling's own claim.
        owned = {c.subject for c in claims.colors if c.firm and c.place != claim.place} - {""}
        others = (
            s for _, s in self.case.chart.all_series() if s.name not in owned and any(s.values)
        )
        colors = {
            color for one in others for color in (one.color, *one.colors[:50], *one.color_scale)
        }
        return None if any(names_color(claim.word, color) for color in colors if color) else claim

    @cached_property
    def is_excluded(self) -> bool:
        claims = self.case.claims
        spoken = {self.label.text, *map(claims.prose.words, self.places[:3])}
        is_aside = bool(self.places) and all(clues.is_aside(self.case, p) for p in self.places)
        return not self.color and (is_aside or any(map(claims.excludes, spoken)))

    @cached_property
    def is_index(self) -> bool:
        """Whether it numbers the rows, or dates them."""
        columns = self.first.frame.table.columns
        column = next(
            (c for c in columns if c.name == self.label.text and not self.label.key), None
        )
        if not column or not column.numbers or column.precision < 0.5:
            return False
        steps = np.diff(np.array(column.numbers[:20], float))
        is_first = column is columns[0] and (len(set(steps)) == 1 or (steps == 0).mean() > 0.4)
        return is_first or bool(_INDEX.fullmatch(column.name))

    @cached_property
    def as_named(self) -> bool:
        return all(likeness(name, text) > 0.6 for text, name in self.drawn.items())

    @cached_property
    def is_fellow(self) -> bool:
        """Whether it is the same sort of thing as those drawn."""
        # A mean is a fellow of other means.
        if _derived(self.label.text) - set.intersection(*map(_derived, self.drawn)):
            return False
        if self.label.key:
            return True
        if len(self.drawn) < 2 and not any(likeness(n, h) > 0.3 for h, n in self.drawn.items()):
            return False
        shown = self.first.shown
        axis = self.case.chart.panels[shown.panel].axes.get(shown.series[0].value_axis)
        factor = LIKE_SIZES**3 if axis and axis.scale == "log" else LIKE_SIZES
        sizes = {
            c.name: _size(c)
            for c in self.first.frame.columns
            if c.name in (self.label.text, *self.drawn)
        }
        own = sizes.pop(self.label.text)
        return min(sizes.values()) / factor <= own <= max(sizes.values()) * factor

    @property
    def is_the_exception(self) -> bool:
        """Whether the chart draws all of the table but this, and the summary doesn't say which."""
        names = [name.split("\n")[0] for name in self.drawn.values()]
        listed = all(name and self.case.claims.mention(name) for name in names)
        is_alone = len(self.absent.order) == len(self.drawn) + 1 > 2
        return is_alone and self.as_named and (not listed or self._is_of_each(names))

    def _is_of_each(self, names: list[str]) -> bool:
        """Whether the summary speaks of "each route", and names those drawn only in passing."""
        shown, prose = self.first.shown, self.case.claims.prose
        axis = self.case.chart.panels[shown.panel].axes.get(shown.series[0].position_axis)
        sort = self.label.key or (axis.label.text if axis and shown.channel == "samples" else "")
        each = rf"(?i)\b(?:each|every) (?:\w+ )?{re.escape(sort)}\b"
        is_said = bool(sort and re.search(each, prose.masked))
        return is_said and not clues.lists_without(self.case, names, [])

    @property
    def is_spoken_of(self) -> bool:
        """Whether the summary speaks of it as of those drawn."""
        case, names = self.case, [name.split("\n")[0] for name in self.drawn.values()]
        # A series that needs no name on the chart was meant to stand alone.
        if (len(names) == 1 and not self.first.shown.series[0].name) or (
            not self.label.key and self._axes(0.5)
        ):
            return False
        is_measured = any(clues.is_measured(case, place, names) for place in self.places)
        return is_measured and not clues.lists_without(case, names, self.places)

    def _axes(self, least: float) -> list[bool]:
        """For each axis that is labelled for it, whether that stands empty."""
        case, text = self.case, self.label.text
        axes = (
            (panel, key, axis) for panel in case.chart.panels for key, axis in panel.axes.items()
        )
        alike = (
            (panel, key) for panel, key, axis in axes if likeness(text, axis.label.text) > least
        )
        return [key == clues.empty_axis(case, panel) for panel, key in alike]

    @property
    def has_an_empty_axis(self) -> bool:
        return any(self._axes(0.6))

    def verdict(self, fellows: int) -> tuple[bool, Quote | None]:
        """`fellows` is how many of its sort are absent."""
        case, drawn = self.case, len(self.drawn)
        spoken = case.claims.prose.quote(self.places[0].start) if self.places else None
        if self.absent.panel is not None or self.has_an_empty_axis:
            return True, spoken
        if self.absent.is_mark:
            quote = None if clues.is_selective(case) else clues.value_of(case, self.absent)
            return bool(quote), quote
        if (
            not self.is_fellow
            or clues.lists_colors(case, self.drawn.values())
            or clues.is_explained(case, self.label.text)
        ):
            return False, None
        # A summary counts its series before it goes through them.
        before = self.places[0].start if self.places else None
        complete = clues.count_of(case, self.absent, drawn, before) if drawn > 1 else None
        counted = clues.count_of(case, self.absent, drawn + fellows)
        if counted and (spoken or not complete) and (self.as_named or spoken):
            return True, counted
        if complete or clues.is_selective(case):
            return False, None
        return self.is_spoken_of if spoken else self.is_the_exception, spoken
