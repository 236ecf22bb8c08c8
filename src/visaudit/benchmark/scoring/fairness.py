"""Demand of a repair only what the evidence determines."""

from dataclasses import dataclass, replace
from functools import cached_property

from visaudit.benchmark.scoring import colors
from visaudit.benchmark.scoring.evidence import Evidence, spelling
from visaudit.chart import Chart, Kind, Series
from visaudit.chart.color import same_color
from visaudit.chart.compare import Aspect, Check, Comparison
from visaudit.chart.compare.axes import cuts_own_marks, cuts_zero, shows_data
from visaudit.chart.compare.marks import MarkMatch
from visaudit.chart.text import same_text

_OF_DATA = (Aspect.SERIES, Aspect.KIND, Aspect.VALUES, Aspect.NAME, Aspect.SIZES)


def listed(categories: str) -> list[str]:
    """The names on one side of a check of categories."""
    return [spelling(name) for name in categories.split(" | ")]


@dataclass
class Judge:
    """Knows what the flaws did to the reference, and so what a repair is free to do otherwise."""

    evidence: Evidence
    initial: Chart
    flawed: Comparison
    """The reference against the flawed chart."""
    repainted: bool | None = None
    """Whether a colour is among the flaws, if that is known."""

    @cached_property
    def changes(self) -> dict[str, Check]:
        return {check.where: check for check in self.flawed.differences if not check.added}

    def series(self, check: Check) -> Series:
        assert check.panel is not None and check.series is not None
        return self.evidence.reference.panels[check.panel].series[check.series]

    def changed(self, check: Check, *aspects: Aspect) -> bool:
        """Whether the flaws changed one of these aspects of the check's series."""
        place = check.panel, check.series
        return any((*place, aspect) in self._changed_aspects for aspect in aspects)

    @cached_property
    def _changed_aspects(self) -> set[tuple[int | None, int | None, Aspect]]:
        return {(check.panel, check.series, check.aspect) for check in self.changes.values()}

    @cached_property
    def causes(self) -> list[Check]:
        """The changes to the data and its names, from which other changes follow."""
        return [
            change
            for change in self.changes.values()
            if change.aspect in _OF_DATA and change.series is not None
            if self.series(change).role == "data" or change.aspect is Aspect.NAME
        ]

    def is_swapped(self, check: Check) -> bool:
        place = check.panel, check.series
        return any(
            c.aspect is Aspect.NAME and c.got and (c.panel, c.series) == place for c in self.causes
        )

    def _lost_its_look(self, check: Check) -> bool:
        return self.changed(check, Aspect.SERIES, Aspect.KIND) or self.is_swapped(check)

    @cached_property
    def _legend_lost(self) -> bool:
        return len(self.initial.legends) < len(self.evidence.reference.legends)

    def color_follows(self, check: Check) -> bool:
        """Whether its colour went with the series or its type, or only shifted along a palette."""
        if self._lost_its_look(check):
            return True
        shifts = [c for c in self.causes if c.aspect is not Aspect.NAME or c.got]
        if not shifts or not self.changed(check, Aspect.COLOR):
            return False
        if self.repainted is False:
            return True
        assert check.panel is not None and check.series is not None
        found = self.flawed.panels[check.panel].matches[check.series].got
        known = {c for _, s in self.evidence.reference.all_series() for c in s.colors or [s.color]}
        return all(any(same_color(c, k) for k in known) for c in set(found.colors) or {found.color})

    def _color_holds(self, check: Check, comparison: Comparison, match: MarkMatch) -> bool:
        pair, loose = comparison.panels[check.panel or 0], self.color_follows(check)
        if colors.colors_fit(self.evidence, pair, match, loose=loose):
            return not colors.wrong_accents(self.evidence, match)
        # While values are exchanged, a stated colour still goes with its name.
        return not same_text(match.expected.name, match.got.name) and any(
            colors.colors_fit(
                self.evidence, pair, replace(other, expected=match.expected), loose=loose
            )
            for other in pair.matches.values()
            if match.expected.name and same_text(match.expected.name, other.got.name)
        )

    def _style_holds(self, check: Check, match: MarkMatch) -> bool:
        stated = self.evidence.stated_style(match.expected)
        if self.is_swapped(check) and not same_text(match.expected.name, match.got.name):
            return True  # Its name's verdict covers this.
        free = self._lost_its_look(check) or (bool(self.causes) and check.where in self.changes)
        return free and all(getattr(match.got, key) == value for key, value in stated.items())

    def _is_respelt(self, check: Check, name: str) -> bool:
        """Whether a name that the flawed chart no longer shows is back in another spelling."""
        series, spelt = self.series(check), spelling(name)
        change = self.changes.get(check.where)
        if not spelt or change is None or change.got:
            return False
        others = {spelling(s.name) for _, s in self.evidence.reference.all_series()}
        if spelt in others - {spelling(series.name)}:
            return False
        known = [series.name, series.code_name, *self.evidence.table_names(series)]
        if spelt in map(spelling, known):
            return True
        words = set(spelt.split())

        def overlaps(other: str) -> bool:
            theirs = set(other.split())
            return bool(theirs) and (words < theirs or theirs < words)

        mine = overlaps(spelling(series.name)) and not words & {"non", "no", "not"}
        return mine and sum(map(overlaps, others)) == 1 and self.evidence.says(name)

    def _is_header(self, check: Check) -> bool:
        """Whether a wrong axis label is now the column header that is its only evidence."""
        shown = [a.label.text for panel in self.initial.panels for a in panel.axes.values()]
        if check.where not in self.changes or self.evidence.says(check.expected):
            return False
        if any(same_text(check.expected, label) for label in shown[:2]):
            return False
        panel = self.evidence.reference.panels[check.panel or 0]
        data = [series for series in panel.series if series.role == "data"]
        marks = [p for s in data if s.position_axis == check.axis for p in s.at]
        marks += [v for s in data if s.value_axis == check.axis for v in s.samples or s.values]
        return bool(marks) and spelling(check.got) in map(spelling, self.evidence.headers(marks))

    def holds(self, check: Check, comparison: Comparison) -> bool:
        """Whether a property of the reference is as good as kept in the compared chart."""
        pair = comparison.panels[check.panel or 0]
        match = pair.matches.get(check.series) if check.series is not None else None
        if check.aspect is Aspect.COLOR and match:
            return self._color_holds(check, comparison, match)
        if check.aspect is Aspect.LIMITS and check.where in self.changes:
            cut = cuts_own_marks(pair, check.axis) or cuts_zero(pair, check.axis)
            return shows_data(pair, check.axis) and not cut
        return check.holds or self._is_allowed(check, match)

    def _is_allowed(self, check: Check, match: MarkMatch | None) -> bool:
        if check.part == "title":
            return self._legend_lost or (bool(self.causes) and check.where in self.changes)
        if check.aspect is Aspect.STYLE and match:
            return self._style_holds(check, match)
        if check.aspect in (Aspect.NAME, Aspect.LEGEND) and match:
            named = check.aspect is Aspect.NAME or same_text(check.got, match.got.name)
            return named and self._is_respelt(check, match.got.name)
        if check.aspect is Aspect.AXIS_LABEL:
            return self._is_header(check)
        if check.aspect is Aspect.CATEGORIES and self.causes and check.where in self.changes:
            wanted, found = listed(check.expected), listed(check.got)
            free = not self.evidence.states_order or any(map(self.is_swapped, self.causes))
            return wanted == found or (free and sorted(wanted) == sorted(found))
        return False

    def follows(self, change: Check) -> bool:
        """Whether a change is only a consequence of the changes to the data."""
        if not self.causes or change in self.causes:
            return False
        if change.series is not None and change.aspect is not Aspect.LEGEND:
            series = self.series(change)
            drawn_from_data = series.role != "data" and change.aspect is not Aspect.COLOR
            return drawn_from_data and not (series.name and change.aspect is Aspect.SERIES)
        if change.aspect is Aspect.LIMITS:
            pair = self.flawed.panels[change.panel or 0]
            axis, flawed = pair.expected.axes[change.axis], pair.got.axes.get(change.axis)
            return not flawed or not flawed.fixed or flawed.scale != axis.scale
        if change.aspect is Aspect.LEGEND:
            return change.part in ("title", "number")
        followers = (Aspect.ANNOTATION, Aspect.CATEGORIES, Aspect.AXIS_SCALE, Aspect.PANELS)
        return change.aspect in (*followers, Aspect.OFFSETS)

    def shows_direction(self, change: Check) -> bool:
        """Whether a candle's colour changed because its open and close did."""
        if change.aspect is not Aspect.COLOR or self.series(change).kind is not Kind.CANDLESTICK:
            return False
        match = self.flawed.panels[change.panel or 0].matches[change.series or 0]
        return set(match.got.colors or [match.got.color]) <= set(match.expected.colors)
