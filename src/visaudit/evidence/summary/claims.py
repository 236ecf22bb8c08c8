"""All that a summary claims, read with the chart's own names in mind."""

import re
from collections import defaultdict
from functools import cached_property

from visaudit.chart.color_words import names_color
from visaudit.chart.model import Chart, Kind, Panel, Series
from visaudit.evidence.summary import ranges
from visaudit.evidence.summary.bins import Bins, bins
from visaudit.evidence.summary.chart_types import TypeClaim, chart_types
from visaudit.evidence.summary.colors import ColorClaim, colors
from visaudit.evidence.summary.labels import LabelClaim, labels
from visaudit.evidence.summary.names import Mention, mentions, occurrences
from visaudit.evidence.summary.prose import Quote, Stretch, parse
from visaudit.evidence.summary.titles import TitleClaim, titles

_LEFT_OUT = re.compile(
    r"\b(?:left (?:out|off)|leav\w+ out|omit\w*|exclud\w+|dropped from|removed|withheld|hidden"
    r"|(?:not|n't|never) (?:\w+ )?(?:shown|drawn|plotted|charted|included|counted|displayed|appear)"
    r"|(?:has|have|gets?) no (?:bars?|slice|line|tile|points?|data)|(?:in the )?table only"
    r"|only in the table|without|except|apart from|other than)\b"
)
_NO_LEGEND = re.compile(
    r"\b(?:no|without(?: an?| any)?|(?:instead of|in place of|rather than|nor|need for|not need)"
    r"(?: in| by| with)?(?: an?| the)?)(?: separate| axes (?:and|or))? (?:legend|key)\b"
    r"|\blegend (?:is|was) (?:not|omitted|hidden|unnecessary|left)",
    re.IGNORECASE,
)
_LEGEND = re.compile(
    r"\blegend\b|\b(?:the|a) key\b(?=[.,;]| (?:at|on|to|names|identif))", re.IGNORECASE
)
_ERRORS = re.compile(
    r"(?<!\bno )(?<!without )(?<!\bno error )(?<!without error )(?<!no confidence )\b(?:"
    r"(?P<sd>standard deviations?|SD|s\.d)|(?P<se>standard errors?|SEM?|s\.e)"
    r"|(?P<some>[Ee]rror[- ](?:bar|band)s?|[Ww]hiskers|confidence|CIs?|uncertainty"
    r"|[Ss]haded bands?))\b"
)


class Claims:
    def __init__(self, summary: str, chart: Chart) -> None:
        self.text = summary
        self.prose = parse(summary)
        self._chart = chart

    @cached_property
    def titles(self) -> list[TitleClaim]:
        return titles(self.prose)

    @cached_property
    def labels(self) -> list[LabelClaim]:
        kinds = {series.kind for _, series in self._chart.all_series()}
        return labels(self.prose, grid=bool(kinds & {Kind.HEATMAP, Kind.CONTOUR}))

    @cached_property
    def types(self) -> list[TypeClaim]:
        named = [mention.place for mention in self._mentions if mention.whole]
        named += [claim.place for claim in self.titles if claim.stated]
        texts = [self._chart.title.text]
        texts += [axis.label.text for panel in self._chart.panels for axis in panel.axes.values()]
        named += [place for text in set(texts) for place in self.occurrences(text)]
        return chart_types(self.prose, named)

    @cached_property
    def colors(self) -> list[ColorClaim]:
        return self._colors(self._mentions)

    @cached_property
    def ranges(self) -> list[ranges.RangeClaim]:
        return ranges.ranges(self.prose)

    @property
    def bins(self) -> Bins | None:
        return bins(self.prose)

    @property
    def off_zero(self) -> Quote | None:
        return ranges.off_zero(self.prose)

    @property
    def errors(self) -> str:
        """What the summary says of error bars or bands: `sd`, `se`, `some`, or nothing."""
        found = {str(match.lastgroup) for match in _ERRORS.finditer(self.prose.masked)}
        return next((kind for kind in ("sd", "se", "some") if kind in found), "")

    def starts_at(self, low: float) -> Quote | None:
        return ranges.starts_at(self.prose, low)

    @property
    def cut_on_purpose(self) -> Quote | None:
        return ranges.cut_on_purpose(self.prose)

    @property
    def no_legend(self) -> Quote | None:
        """Where the summary says that there is no legend."""
        found = _NO_LEGEND.search(self.prose.masked)
        return self.prose.quote(found.start()) if found else None

    @property
    def legend(self) -> Quote | None:
        """Where the summary says that there is one."""
        found = None if self.no_legend else _LEGEND.search(self.prose.masked)
        return self.prose.quote(found.start()) if found else None

    def occurrences(self, text: str) -> list[Stretch]:
        return occurrences(self.prose, text)

    def color_of(self, name: str) -> ColorClaim | None:
        """The colour stated for a name, whether or not the chart shows that name."""
        found = self.colors if name in self._palette else self._colors(self._with(name))
        own = [claim for claim in found if claim.subject == name]
        return max(own, key=lambda claim: claim.firm, default=None)

    def mention(self, name: str) -> Quote | None:
        """Where the summary first names something."""
        places = (m.place for m in self._with(name) if m.name == name and m.whole)
        return next((self.prose.quote(place.start) for place in places), None)

    def excludes(self, name: str) -> Quote | None:
        """Where the summary says that something is left out of the chart."""
        for mention in self._with(name):
            start, end = mention.place.start, mention.place.end
            before = re.split(r";|, (?:and|but|while) ", self.prose.before(start, 60))[-1]
            after = re.split(r";|, (?:and|while) ", self.prose.after(end, 160))[0]
            after = re.sub(r"without|except|apart from|other than", "", after)
            if mention.name == name and _LEFT_OUT.search(f"{before} … {after}"):
                return self.prose.quote(start)
        return None

    @cached_property
    def _palette(self) -> dict[str, set[str]]:
        """The colours that go by each of the chart's names."""
        palette: dict[str, set[str]] = defaultdict(set)
        several = sum(series.role == "data" for _, series in self._chart.all_series()) > 1
        for panel, series in self._chart.all_series():
            own = {series.color, *series.colors}
            called = series.name or series.code_name or sole_label(panel, series) * several
            for name in (called, series.parent, panel.title.text):
                palette[name] |= own
            for index, position in enumerate(series.at if series.colors else []):
                if isinstance(position, str):
                    palette[position].add(series.colors[index])
        for entry in (entry for legend in self._chart.legends for entry in legend.entries):
            palette[entry.text].add(entry.color)
        return {name: found for name, found in palette.items() if name}

    @cached_property
    def _mentions(self) -> list[Mention]:
        return mentions(self.prose, self._palette)

    def _with(self, name: str) -> list[Mention]:
        return mentions(self.prose, [*self._palette, name])

    def _colors(self, named: list[Mention]) -> list[ColorClaim]:
        def agrees(name: str, word: str) -> bool:
            return any(names_color(word, color) for color in self._palette.get(name, ()))

        # A colour word inside a title or a label is no claim, and nor is a name there.
        texts = {self._chart.title.text}
        texts |= {axis.label.text for panel in self._chart.panels for axis in panel.axes.values()}
        texts |= {at for _, s in self._chart.all_series() for at in s.at if isinstance(at, str)}
        inert = [claim.place for claim in self.titles if claim.stated and not claim.of_panel]
        inert += [
            place
            for text in texts
            for place in self.occurrences(text)
            if " " in text.strip() or (text.istitle() and self.prose.words(place) == text)
        ]
        titles = [claim.place for claim in self.titles if claim.standing and not claim.of_panel]
        named = [m for m in named if m.whole or not any(map(m.place.overlaps, titles))]
        return [
            claim
            for claim in colors(self.prose, named, agrees)
            if not any(claim.place.overlaps(place) for place in inert)
        ]


def sole_label(panel: Panel, series: Series) -> str:
    """The label of a value axis that only this series uses, which then serves as its name."""
    users = [s for s in panel.series if s.role == "data" and s.value_axis == series.value_axis]
    axis = panel.axes.get(series.value_axis)
    alone = len(users) == 1 and users[0] is series and not series.colors
    return axis.label.text if axis and alone else ""


def claims(summary: str, chart: Chart) -> Claims:
    return Claims(summary, chart)
