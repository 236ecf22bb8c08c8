"""Choose how to bring a dropped series back, and which sibling to model it on."""

import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from visaudit.audit.case import Case
from visaudit.audit.data.changes import follows_values, series_of
from visaudit.audit.data.omissions import Omission, empty_axes, sibling_name
from visaudit.chart.color import distance
from visaudit.chart.compare import Aspect, Difference
from visaudit.chart.model import Kind
from visaudit.edits.restoring import Member, Missing, clone, draw_on_twin, unfilter
from visaudit.audit.data.naming import is_terse
from visaudit.edits.restoring.traces import unused
from visaudit.evidence.table import Column
from visaudit.evidence.ties import Label, Tie
from visaudit.evidence.ties.frame import HEADER
from visaudit.evidence.ties.names import likeness, told_apart, words

_PALETTE = (
    "#1f77b4",
    "#ff7f0e",
    "#2ca02c",
    "#d62728",
    "#9467bd",
    "#8c564b",
    "#e377c2",
    "#7f7f7f",
    "#bcbd22",
    "#17becf",
)
_KINDS = {
    Kind.BAR: r"bars?|columns?",
    Kind.AREA: r"areas?",
    Kind.STEP: r"step\w*",
    Kind.LINE: r"lines?|curves?",
    Kind.SCATTER: r"dots|points",
}
_MARKERS = {
    "circle": r"circles|circular|round",
    "square": r"squares?",
    "triangle": r"triang\w+",
    "diamond": r"diamonds?",
    "star": r"stars",
}
_DASHES = {"dashed": "dashed", "dotted": "dotted", "solid": "solid"}
_MODELS = 3


def _cells(column: Column, rows: list[int]) -> tuple[str | float | None, ...]:
    return tuple((column.numbers or column.cells)[row] for row in rows)


def _partner(header: str, model: str, new: str, columns: list[Column]) -> str:
    """`sd35` is to `cop35` as `sd55` is to `cop55`."""
    ours, theirs = (set(words(text)) for text in told_apart(model, new))
    wanted = set(words(header)) - ours | theirs
    return next((column.name for column in columns if set(words(column.name)) == wanted), header)


def _member(
    case: Case, omission: Omission, tie: Tie, own: Label, label: Label, name: str
) -> Member:
    """A series by its label, with the cells that answer to those of the tie's own."""
    frame, shown = tie.frame, tie.shown
    columns = frame.table.columns
    series = None
    if label == own:
        marks = [
            m
            for m, one in enumerate(shown.series)
            if name in (one.parent, *map(str, shown.at[m : m + 1]))
        ]
        series = shown.series_at(marks[0] if marks else 0)
    name = name.split("\n")[0]
    if label.key == HEADER:
        companions = [t for t in case.ties[omission.table].tied if t.shown in shown.companions]
        extra = [
            h
            for t in companions
            for h in t.derivation.columns
            if _partner(h, own.text, omission.absent.label.text, columns) != h
        ]
        headers = [
            label.text,
            *(
                _partner(h, own.text, label.text, columns) if label != own else h
                for h in extra
                if h != own.text
            ),
        ]
        by_name = {column.name: column for column in columns}
        in_order = frame.table_rows[tie.rows[np.argsort(tie.marks, kind="stable")]].tolist()
        every = frame.table_rows.tolist()
        runs = [
            _cells(by_name[h], rows) for h in headers for rows in (in_order, every) if h in by_name
        ]
        # Columns of samples are of unequal lengths.
        runs += [
            tuple(n for n in by_name[h].numbers or () if n is not None)
            for h in headers
            if h in by_name
        ]
        return Member((name, *headers), tuple(runs), series)
    key = next(key for key in frame.keys if key.name == label.key)
    inside = key.codes == key.levels.index(label.text)
    for other in frame.grouping_keys if not shown.is_joined else ():
        for name_, level in tie.derivation.where:
            if other.name == name_ and other is not key and level in other.levels:
                inside &= other.codes == other.levels.index(level)
    rows = list(dict.fromkeys(frame.table_rows[inside].tolist()))
    runs = [_cells(column, rows) for column in columns if column.name != label.key]
    if len(rows) == 1:
        headers = [
            h
            for h in frame.columns
            if not frame.melted or h in {cell.column for cell in tie.cells()}
        ]
        runs += [tuple(cell for column in headers for cell in _cells(column, rows))] * (
            len(headers) > 1
        )
    return Member((name, label.text), tuple(runs), series)


def _stated(text: str, patterns: dict) -> str:  # type: ignore[type-arg]
    found = [
        (match.start(), key)
        for key, pattern in patterns.items()
        if (match := re.search(rf"\b(?:{pattern})\b", text))
    ]
    return min(found)[1] if found else ""


def _clause(case: Case, omission: Omission) -> str:
    """The part of the summary that describes the series."""
    quote = omission.color.quote if omission.color else omission.quote
    if not quote:
        return ""
    drawn = [name for tie, label in omission.absent.siblings if (name := sibling_name(tie, label))]
    clauses = re.split(
        r"[;:]|,? (?:and|while|whereas|against|with(?= an? )|over(?= )) |(?<=\)),|, (?=[A-Z])",
        quote.text,
    )
    cues = [cue.lower() for cue in (omission.color and omission.color.word, omission.name) if cue]
    own = [c.lower() for cue in cues for c in clauses if cue in c.lower()]
    return next((c for c in own if not any(name.lower() in c for name in drawn)), "")


def _kind(case: Case, clause: str) -> Kind | None:
    """The kind of mark that its clause names or, failing that, one named that nothing has."""
    drawn = {series.kind for _, series in case.chart.all_series() if series.role == "data"}
    lacking = {kind: pattern for kind, pattern in _KINDS.items() if kind not in drawn}
    word = _stated(clause, _KINDS) or _stated(case.claims.prose.masked.lower(), lacking)
    return Kind(word) if word else None


def _color(case: Case, omission: Omission) -> str:
    used = {series.color for _, series in case.chart.all_series() if series.color}
    fresh = (color for color in _PALETTE if all(distance(color, other) > 22 for other in used))
    return omission.color.word if omission.color else next(fresh, "#000000")


def _models(omission: Omission) -> list[tuple[Tie, Label, bool]]:
    """Siblings to copy, each with whether the missing series goes before it: its neighbours in the
    table first, unless one on another axis is more like it, then the last drawn."""
    absent = omission.absent
    frame = absent.siblings[0][0].frame
    order = next((key.levels for key in frame.keys if key.name == absent.label.key), None)
    order = order or [column.name for column in frame.table.columns]
    place = order.index(absent.label.text)

    def rank(sibling: tuple[Tie, Label]) -> tuple[float, bool, int]:
        tie, label = sibling
        homes = {(t.shown.panel, t.shown.series[0].value_axis) for t, _ in absent.siblings}
        alike = likeness(label.text, absent.label.text) + likeness(
            tie.shown.axis_label, omission.name
        )
        gap = order.index(label.text) - place
        return -round(alike, 1) * (len(homes) > 1), gap > 0, abs(gap)

    ranked = sorted(absent.siblings, key=rank)
    chosen = [(tie, label, order.index(label.text) > place) for tie, label in ranked[: _MODELS - 1]]
    last = (*absent.siblings[-1], False)
    stacked = (
        any(tie.shown.series[0].base for tie, _ in absent.siblings)
        and len({t.shown.series[0].origin for t, _ in absent.siblings}) > 1
    )
    return list(
        dict.fromkeys(
            [last, *chosen] if stacked and not _has_gap(absent.siblings) else [*chosen, last]
        )
    )


def _has_gap(siblings: tuple[tuple[Tie, Label], ...]) -> bool:
    series = [tie.shown.series[0] for tie, _ in siblings]
    return max(one.tops[0] for one in series) > 1.001 * sum(one.values[0] for one in series)


def _name(case: Case, omission: Omission) -> str:
    """A series derived from a terse column may be named by the variable that still holds it."""
    text = omission.absent.label.text
    for variable in unused(case.program) if is_terse(text) else ():
        if "_" in variable and likeness(variable, text) > 0.5:
            for place in case.claims.occurrences(variable.replace("_", " "))[:1]:
                name = case.claims.prose.words(place)
                return name[0].upper() + name[1:]
    return omission.name


def _clones(case: Case, omission: Omission) -> Iterator[str]:
    absent, clause = omission.absent, _clause(case, omission)
    for tie, own, before in _models(omission):
        others = [
            _member(case, omission, other, label, label, sibling_name(other, label))
            for other, label in absent.siblings[:24]
            if label != own
        ]
        model = _member(case, omission, tie, own, own, sibling_name(tie, own))
        member = _member(case, omission, tie, own, absent.label, _name(case, omission))
        kind = _kind(case, clause)
        missing = Missing(
            member,
            _color(case, omission),
            before,
            kind,
            _stated(clause, _MARKERS),
            _stated(clause, _DASHES),
        )
        for axis in empty_axes(case.chart.panels[tie.shown.panel]):
            yield from draw_on_twin(case.program, model, others, missing, axis)
        yield from clone(case.program, model, others, missing)


def restorations(case: Case, omission: Omission, meant: list[Omission]) -> Iterator[str]:
    origin = tuple(
        span for tie, _ in omission.absent.siblings[:8] for span in tie.shown.series[0].origin
    )
    known = [omission.absent.label.text, omission.name]
    named = unfilter(case.program, origin, known, named=True)
    unnamed = unfilter(case.program, origin, known, named=False)
    clones = _clones(case, omission)
    seen = set()
    for code in chain(named, islice(clones, 1), islice(unnamed, 4), clones, unnamed):
        if code not in seen:
            seen.add(code)
            yield code


def comes_with(case: Case, meant: list[Omission], change: Difference) -> bool:
    """Whether a change is one of the missing series coming back, or follows from that."""
    if change.added and change.aspect is Aspect.SERIES:
        return True
    if change.aspect in (Aspect.LEGEND, Aspect.PANELS):
        return change.aspect is Aspect.PANELS or bool(change.got)
    series = series_of(case, change)
    if series and series.role == "data" and change.aspect is Aspect.VALUES:
        ties = (ties.of(change.panel or 0, change.series or 0) for ties in case.ties.values())
        return series.kind.is_part or any(tie and tie.derivation.steps for tie in ties)
    return change.added or follows_values(case, change)
