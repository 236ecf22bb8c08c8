"""Whether a column or group that isn't drawn was meant to be."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import numpy as np

from visaudit.audit.case import Case
from visaudit.audit.data.naming import is_terse, name_for, places_of, telling_words
from visaudit.chart.color_words import names_color
from visaudit.chart.model import Panel
from visaudit.evidence.summary.words import SMALL
from visaudit.evidence.table import Column
from visaudit.chart.text import same_text
from visaudit.evidence.summary import ColorClaim, Quote
from visaudit.evidence.summary.prose import Stretch
from visaudit.evidence.ties import Absent, Label, Tie
from visaudit.evidence.ties.names import canon, likeness, words
from visaudit.evidence.ties.shown import name_of

_COUNTS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
MOST = 40
_TIME = re.compile(
    r"(?:second|minute|hour|day|week|month|quarter|year|decade|time|point|third|fifth)s"
)
_TOTAL = re.compile(r"\b(?:total|all|overall|sum|combined|average|mean|net)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Omission:
    table: str
    absent: Absent
    name: str
    quote: Quote | None
    """Where the summary counts it in."""
    color: ColorClaim | None
    is_meant: bool


def sibling_name(tie: Tie, label: Label) -> str:
    """What the chart calls a sibling."""
    shown = tie.shown
    if shown.is_joined and label.key != tie.derivation.key:
        return label.text
    if shown.is_joined:
        return max((str(spot) for spot in shown.at), key=lambda spot: likeness(spot, label.text))
    return shown.name


class _Weighing:
    def __init__(self, case: Case, absent: Absent) -> None:
        self.case, self.absent = case, absent
        self.drawn = {label.text: sibling_name(tie, label) for tie, label in absent.siblings}
        self.places = list(self._own(places_of(case, absent.label.text, list(self.drawn))))
        self.name = self._name()

    def _own(self, places: list[Stretch]) -> Iterator[Stretch]:
        """Leave out what is only part of the title or of something drawn."""
        chart, claims = self.case.chart, self.case.claims
        texts = {chart.title.text, *(name_of(series) for _, series in chart.all_series())}
        texts |= {
            spot for _, s in chart.all_series() for spot in s.at[:50] if isinstance(spot, str)
        }
        taken = [place for text in texts if text for place in claims.occurrences(text)]
        taken += [claim.place for claim in claims.titles if claim.stated]
        for place in places:
            if not any(other.start <= place.start and place.end <= other.end for other in taken):
                yield place

    def _name(self) -> str:
        """Name it as its siblings are named."""
        text = self.absent.label.text
        named = {label: name for label, name in self.drawn.items() if name}
        if named and all(same_text(name.split("\n")[0], label) for label, name in named.items()):
            capitalised = all(
                name[0].isupper() and label[0].islower() for label, name in named.items()
            )
            return text[0].upper() + text[1:] if capitalised else text
        for label, name in named.items():
            theirs, ours = telling_words(label, [text]), telling_words(text, [label])
            pattern = r"\W+".join(map(re.escape, theirs))
            if theirs and (found := re.search(rf"\b{pattern}\b", name, re.IGNORECASE)):
                part = " ".join(ours)
                part = part.capitalize() if found[0][0].isupper() else part
                like = name[: found.start()] + part + name[found.end() :]
                if like != part and (self.case.claims.occurrences(like) or not is_terse(text)):
                    return like
        return name_for(self.case, self.absent.label, list(self.drawn))

    def color(self) -> ColorClaim | None:
        """A colour stated for it, that nothing else on the chart answers to."""
        claims = self.case.claims
        spoken = dict.fromkeys(
            [self.name, *(claims.prose.words(place) for place in self.places[:3])]
        )
        given = {
            claim.place
            for claim in claims.colors
            if claim.subject and claim.firm and self._holds(claim)
        }
        found = (claims.color_of(name) for name in spoken if self.places)
        return next((claim for claim in found if claim and claim.place not in given), None)

    def _holds(self, claim: ColorClaim) -> bool:
        series = [s for _, s in self.case.chart.all_series() if name_of(s) == claim.subject]
        return any(names_color(claim.word, one.color) for one in series if one.color)

    def is_free(self, claim: ColorClaim) -> bool:
        return not any(
            names_color(claim.word, s.color) for _, s in self.case.chart.all_series() if s.color
        )

    def is_unclaimed(self, claim: ColorClaim) -> bool:
        """Whether no nameless mark has the colour, which might be what the summary means."""
        nameless = [s for _, s in self.case.chart.all_series() if not s.name or s.role != "data"]
        colors = {c for s in nameless for c in (s.color, *s.colors[:50], *s.color_scale) if c}
        return not any(names_color(claim.word, color) for color in colors)

    def excluded(self) -> bool:
        claims = self.case.claims
        spoken = {self.name, *(claims.prose.words(place) for place in self.places[:3])}
        return any(claims.excludes(name) for name in spoken)

    def count(self, number: int) -> Quote | None:
        """Where the summary counts so many series, and can't mean positions or panels."""
        word = _COUNTS[number - 2] if 2 <= number < len(_COUNTS) + 2 else "one"
        prose, shown = self.case.claims.prose, self.absent.siblings[0][0].shown
        others = {len(self.case.chart.panels), 0 if shown.is_joined else len(shown.values)}
        for found in re.finditer(
            rf"(?<![\w.,-])(?:{word}|{number})(?=((?: [\w-]+){{1,3}}))", prose.masked, re.IGNORECASE
        ):
            after = list(takewhile(lambda w: w not in SMALL, found[1].lower().split()))
            if any(likeness(noun, self.absent.label.key) > 0.5 for noun in after):
                return prose.quote(found.start())
            plural = next((noun for noun in after if noun.endswith("s")), "")
            if (
                plural
                and found[0].isalpha()
                and number not in others
                and not _TIME.fullmatch(plural)
            ):
                return prose.quote(found.start())
        return None

    @cached_property
    def is_fellow(self) -> bool:
        """Whether it is the same sort of thing as those drawn."""
        label, frame = self.absent.label, self.absent.siblings[0][0].frame
        if _TOTAL.search(label.text.replace("_", " ")):
            return False
        if label.key:
            return True
        by_header = len(self.drawn) > 1 or any(likeness(n, h) > 0.3 for h, n in self.drawn.items())
        sizes = {c.name: _size(c) for c in frame.columns if c.name in (label.text, *self.drawn)}
        drawn = [sizes[name] for name in self.drawn if name in sizes]
        alike = bool(drawn) and min(drawn) / 15 <= sizes[label.text] <= max(drawn) * 15
        return by_header and alike and not self.is_index

    @property
    def is_index(self) -> bool:
        first = self.absent.siblings[0][0].frame.table.columns[0]
        return (
            first.name == self.absent.label.text
            and len({*np.diff(np.array(first.numbers[:20], float))}) == 1
        )

    def axes(self) -> list[tuple[Panel, str]]:
        """The axes that are labelled for it."""
        text = self.absent.label.text
        return [
            (p, key)
            for p in self.case.chart.panels
            for key, a in p.axes.items()
            if likeness(text, a.label.text) > 0.5
        ]

    def is_the_exception(self) -> bool:
        """Whether the chart draws all of the table but this, and the summary doesn't say which."""
        label, frame = self.absent.label, self.absent.siblings[0][0].frame
        order = next(
            (key.levels for key in frame.keys if key.name == label.key and label.key), None
        )
        order = order or [column.name for column in frame.table.columns[1:] if column.numbers]
        names = [name.split("\n")[0] for name in self.drawn.values()]
        listed = all(name and self.case.claims.mention(name) for name in names)
        as_named = all(likeness(name, text) > 0.6 for text, name in self.drawn.items())
        return len(order) == len(self.drawn) + 1 > 2 and as_named and not listed

    def verdict(self, fellows: int, spare: ColorClaim | None) -> tuple[bool, Quote | None]:
        """`fellows` are absent in all. `spare` is a colour that only this could be meant by."""
        prose = self.case.claims.prose
        spoken = prose.quote(self.places[0].start) if self.places else None
        if self.excluded():
            return False, None
        if self.absent.panel is not None:
            return True, None
        if (color := self.color()) and self.is_unclaimed(color):
            return True, color.quote
        if spare:
            return True, spare.quote
        axes = self.axes()
        if any(key in empty_axes(panel) for panel, key in axes):
            return True, spoken
        if not self.is_fellow:
            return False, None
        complete = self.count(len(self.drawn))
        if (counted := self.count(len(self.drawn) + fellows)) and (spoken or not complete):
            return True, counted
        if spoken and not complete and (self.absent.label.key or not axes):
            return True, spoken
        return self.is_the_exception() and not complete, None


def _size(column: Column) -> float:
    return float(np.median([abs(n) for n in (column.numbers or [])[:1000] if n] or [0]))


def empty_axes(panel: Panel) -> list[str]:
    """The twin axes, or first axes, that nothing is drawn against."""
    used = {
        key
        for series in panel.series
        if series.role == "data"
        for key in (series.x_axis, series.y_axis)
    }
    return [key for key in panel.axes if key[0] == "y" and key not in used]


def _spare_colors(case: Case) -> list[ColorClaim]:
    """The colours that the summary gives to marks, beyond those of every mark drawn."""
    series = [one for _, one in case.chart.all_series()]
    claims = [
        claim
        for claim in case.claims.colors
        if not claim.parts & {"error", "median", "outline", "guide"}
    ]
    colors = {c for s in series for c in (s.color, *s.colors[:50], *s.accents.values()) if c}
    data = {s.color for s in series if s.role == "data"}
    if any(s.color_scale for s in series) or not all(
        any(names_color(c.word, color) for c in claims) for color in data
    ):
        return []
    return [c for c in claims if not any(names_color(c.word, color) for color in colors)]


def omissions(case: Case) -> Iterator[Omission]:
    for table, ties in case.ties.items():
        unknown = [shown.name for shown in ties.untied if shown.is_main]
        weighed = [_Weighing(case, absent) for absent in ties.absent[:MOST]]
        open_ = [w for w in weighed if not w.excluded() and not w.is_index]
        likely = (
            [w for w in open_ if w.places and w.is_fellow]
            or [w for w in open_ if w.is_fellow]
            or [w for w in open_ if w.places]
        )
        spare = _spare_colors(case) if len(likely) == 1 else []
        for one in open_:
            fellows = sum(w.is_fellow and w.absent.label.key == one.absent.label.key for w in open_)
            own = spare[0] if spare and one in likely else None
            is_meant, quote = one.verdict(fellows, own)
            # What couldn't be tied may be this very series, derived in some other way.
            is_meant &= not any(not name or likeness(name, one.name) > 0.3 for name in unknown)
            color = one.color()
            color = own if own and not (color and one.is_free(color)) else color
            if is_meant or one.is_fellow:
                yield Omission(table, one.absent, one.name, quote, color, is_meant)
