"""Find the columns and groups of the table that could stand beside those drawn."""

from collections.abc import Iterator

import numpy as np

from visaudit.chart.model import Chart, Kind
from visaudit.evidence.ties.frame import HEADER, Key
from visaudit.evidence.ties.names import canon, likeness
from visaudit.evidence.ties.records import Absent, Label, Tie
from visaudit.evidence.ties.shown import name_of

MAX_LEVELS = 60

Siblings = list[tuple[Tie, Label]]


def _used_columns(tied: list[Tie]) -> set[str]:
    used: set[str] = set()
    for tie in tied:
        how = tie.derivation
        used.update(
            how.columns if not how.formula.startswith("the row's total") else (), [how.key or ""]
        )
        used.update(key for key, _ in how.where)
        if tie.frame.melted:
            headers = tie.frame.keys[0]
            used.update(headers.levels[code] for code in np.unique(headers.codes[tie.rows]))
    return used


def _members(tie: Tie, key: Key) -> Siblings:
    """The levels of a key that a tie draws as series."""
    if tie.shown.is_joined:
        counts = np.bincount(key.codes[tie.rows])
        of_parents = any(series.parent for series in tie.shown.series)
        if key.name == tie.derivation.key or (of_parents and key.numbers is None):
            return [(tie, Label(key.name, key.levels[code])) for code in np.flatnonzero(counts)]
        return []
    return [(tie, label) for label in tie.labels if label.key == key.name]


def _names_series(siblings: Siblings) -> bool:
    """Whether the key tells series apart, rather than panels or nothing."""
    for tie, label in siblings:
        shown = tie.shown
        tick = shown.series[0].at[0] if shown.channel == "samples" else ""
        if (
            shown.is_joined
            or max(likeness(text, label.text) for text in (shown.name, str(tick))) > 0.3
        ):
            return True
    picked = any(key == label.key for tie, label in siblings for key, _ in tie.derivation.where)
    return picked and not any(
        likeness(tie.shown.title, label.text) > 0.6 for tie, label in siblings
    )


def _absent_levels(main: list[Tie]) -> Iterator[Absent]:
    for frame in dict.fromkeys(tie.frame for tie in main):
        ties = [tie for tie in main if tie.frame is frame]
        joined = {tie.derivation.key for tie in ties if tie.shown.is_joined}
        for key in frame.keys:
            if (
                not (key in frame.grouping_keys or key.name in joined)
                or len(key.levels) > MAX_LEVELS
            ):
                continue
            siblings = [member for tie in ties for member in _members(tie, key)]
            if not siblings or not _names_series(siblings):
                continue
            drawn = {code for tie in ties for code in np.unique(key.codes[tie.rows]).tolist()}
            for code, level in enumerate(key.levels):
                if level and code not in drawn:
                    yield Absent(Label(key.name, level), tuple(siblings))


def _absent_mark(main: list[Tie]) -> Iterator[Absent]:
    """The one category that a chart's only series of bars, or its funnel, lacks."""
    tie = main[0]
    key = next((key for key in tie.frame.keys if key.name == tie.derivation.key), None)
    is_bars = not tie.shown.is_joined and tie.shown.series[0].kind in (Kind.BAR, Kind.FUNNEL)
    if len(main) > 1 or not is_bars or not key or key.numbers is not None or key.days:
        return
    if len(key.levels) == len(tie.shown.at) + 1 <= MAX_LEVELS and not tie.unmatched:
        drawn = set(key.codes[tie.rows].tolist())
        labels = [Label(key.name, level) for level in key.levels]
        siblings = tuple((tie, labels[code]) for code in sorted(drawn))
        yield from (Absent(one, siblings) for i, one in enumerate(labels) if i not in drawn)


def _header(tie: Tie) -> Label:
    """A series' own column: that of its values or, if it is named for it, of its positions."""
    own, key = tie.labels[0], tie.derivation.key or ""
    across = likeness(tie.shown.name, key) > max(0.5, likeness(tie.shown.name, own.text))
    is_measure = any(column.name == key for column in tie.frame.columns)
    return Label(HEADER, key) if across and is_measure else own


def _absent_columns(main: list[Tie], tied: list[Tie]) -> Iterator[Absent]:
    apart = (tie for tie in main if tie.derivation.columns and not tie.shown.is_joined)
    if siblings := tuple((tie, _header(tie)) for tie in apart):
        used = _used_columns(tied)
        for column in siblings[0][0].frame.columns[:MAX_LEVELS]:
            if column.name not in used:
                yield Absent(Label(HEADER, column.name), siblings)


def _has_rows(tie: Tie, label: Label, facet: set[Label]) -> bool:
    frame = tie.frame
    inside = frame.rows_of([label, *facet])
    lines = [
        i for i, names in enumerate(frame.names) if Label(HEADER, "".join(names)) in (label, *facet)
    ]
    return bool(np.nan_to_num(frame.data[lines or slice(None)][:, inside]).any())


def _absent_from_panels(main: list[Tie]) -> Iterator[Absent]:
    """What one of three or more like panels lacks, though all the others that could show it do."""
    panels: dict[int, list[Tie]] = {}
    for tie in main:
        if not tie.shown.is_joined and tie.frame is main[0].frame:
            panels.setdefault(tie.shown.panel, []).append(tie)
    named = {
        panel: {
            label: tie
            for tie in ties
            for label in tie.labels
            if likeness(tie.shown.name, label.text) > 0.5
        }
        for panel, ties in panels.items()
    }
    facets = {
        panel: set.intersection(*(set(tie.labels) for tie in ties)) - set(named[panel])
        for panel, ties in panels.items()
    }
    for label in dict.fromkeys(label for labels in named.values() for label in labels):
        lacking = [
            panel
            for panel, ties in panels.items()
            if not any(label in tie.labels for tie in ties)
            and any(other.key == label.key for other in named[panel])
            and facets[panel]
            and _has_rows(ties[0], label, facets[panel])
        ]
        having = [labels for labels in named.values() if label in labels]
        if len(lacking) == 1 and all(set(named[lacking[0]]) & set(labels) for labels in having):
            siblings = tuple((tie, other) for other, tie in named[lacking[0]].items())
            yield Absent(label, siblings, lacking[0])


def find_absent(chart: Chart, tied: list[Tie]) -> list[Absent]:
    main = [tie for tie in tied if tie.shown.is_main]
    data = [series for _, series in chart.all_series() if any(series.values)]
    elsewhere = {id(tie.shown.series[0]) for tie in main if not tie.shown.is_joined}
    loose = [series for series in data if id(series) not in elsewhere]
    shown = {canon(name) for series in loose for name in (name_of(series), series.parent)}
    found = [*_absent_levels(main), *_absent_columns(main, tied)]
    found += _absent_mark(main) if main else ()
    found = [absent for absent in found if canon(absent.label.text) not in shown]
    for absent in _absent_from_panels(main):
        there = chart.panels[absent.panel or 0].series
        if all(likeness(name_of(series), absent.label.text) <= 0.5 for series in there):
            found.append(absent)
    return found
