"""Choose how to bring a dropped series back, and which sibling to model it on."""

from collections.abc import Iterator
from itertools import chain, islice

from visaudit.audit.case import Case
from visaudit.audit.data.changes import follows_values, series_of
from visaudit.audit.data.clues import empty_axis
from visaudit.audit.data.looks import look_of
from visaudit.audit.data.members import is_derived, member, unit_for
from visaudit.audit.data.naming import is_terse, sibling_name
from visaudit.audit.data.omissions import Omission
from visaudit.chart.compare import Aspect, Difference
from visaudit.chart.model import Kind, Series
from visaudit.edits import restoring
from visaudit.edits.program import distinct
from visaudit.evidence.ties import Absent, Label, Tie
from visaudit.evidence.ties.names import likeness

MOST_SIBLINGS = 24


def _drawn(absent: Absent) -> list[Series]:
    """The siblings in the first panel that has any."""
    first = absent.siblings[0][0].shown.panel
    shown = dict.fromkeys(tie.shown for tie, _ in absent.siblings if tie.shown.panel == first)
    return list({id(series): series for run in shown for series in run.series}.values())


def _goes_on_top(absent: Absent) -> bool:
    """Whether separate calls stack the siblings, and leave no gap for it."""
    drawn = _drawn(absent)
    stacked = any(series.base for series in drawn) and len({s.origin for s in drawn}) > 1
    return stacked and max(s.tops[0] for s in drawn) <= 1.001 * sum(s.values[0] for s in drawn)


def _models(omission: Omission) -> list[tuple[Tie, Label, bool]]:
    """Siblings to copy, each with whether the series goes before it: its neighbours in the table,
    unless one on another axis is more like it, and the last drawn."""
    absent = omission.absent
    place = {text: index for index, text in enumerate(absent.order)}
    homes = {(tie.shown.panel, tie.shown.series[0].value_axis) for tie, _ in absent.siblings}

    def gap(label: Label) -> int:
        return place.get(label.text, -1) - place.get(absent.label.text, len(place))

    def rank(sibling: tuple[Tie, Label]) -> tuple[float, bool, int]:
        tie, label = sibling
        alike = likeness(label.text, absent.label.text) + likeness(
            tie.shown.axis_label, omission.name
        )
        return -round(alike, 1) * (len(homes) > 1), gap(label) > 0, abs(gap(label))

    near = [(tie, label, gap(label) > 0) for tie, label in sorted(absent.siblings, key=rank)[:2]]
    last = (*absent.siblings[-1], False)
    return list(dict.fromkeys([last, *near] if _goes_on_top(absent) else [*near, last]))


def _name(case: Case, omission: Omission) -> str:
    """The script may still name it: beside its header, or by a variable that holds its values."""
    text = omission.absent.label.text
    for name in restoring.names_left(case.program, text):
        for place in case.claims.occurrences(name)[:1] if is_terse(text) or name != text else ():
            spoken = case.claims.prose.words(place)
            return name if name[0].isupper() else spoken[0].upper() + spoken[1:]
    return omission.name


def _is_unlike(omission: Omission, look: restoring.Look) -> bool:
    """Whether its colour is said of a line among bars, or of bars among lines."""
    kinds = {look.kind, *(series.kind for series in _drawn(omission.absent))}
    is_stated = omission.color is not None and look.kind in omission.color.parts
    return (
        is_stated
        and kinds == {Kind.LINE, Kind.BAR}
        and look.kind is not _drawn(omission.absent)[0].kind
    )


def _copies(case: Case, omission: Omission, look: restoring.Look) -> Iterator[str]:
    absent, ties = omission.absent, case.ties[omission.table]
    for tie, own, before in _models(omission):
        model = member(ties, tie, own, own, sibling_name(tie, own))
        others = [
            member(ties, other, label, label, sibling_name(other, label))
            for other, label in absent.siblings[:MOST_SIBLINGS]
            if (other, label) != (tie, own)
        ]
        new = member(ties, tie, own, absent.label, _name(case, omission))
        panel = case.chart.panels[tie.shown.panel]
        axis = empty_axis(case, panel) or look.axis
        label = panel.axes[axis].label.text if axis in panel.axes else ""
        missing = restoring.Missing(new, look, before, unit_for(label, new), is_derived(new))
        if axis or _is_unlike(omission, look):
            yield from restoring.draw_afresh(case.program, model, others, missing, axis)
        if not axis:
            yield from restoring.clone(case.program, model, others, missing)
        if not axis and tie.shown.series[0].kind in (Kind.LINE, Kind.SCATTER) and not before:
            yield from restoring.draw_afresh(case.program, model, others, missing, "")


def _ranks(absent: Absent) -> list[int]:
    """Its place among the siblings: as in the table, as in the alphabet, or anywhere."""
    texts = [*dict.fromkeys(label.text for _, label in absent.siblings), absent.label.text]
    in_table = [text for text in absent.order if text in texts] or texts
    likely = [order.index(absent.label.text) for order in (in_table, sorted(texts))]
    return list(dict.fromkeys([*likely, *range(len(texts))]))


def restorations(case: Case, omission: Omission) -> Iterator[str]:
    absent, look = omission.absent, look_of(case, omission)
    words = absent.label.text, omission.name
    labels = frozenset(label.text for _, label in absent.siblings)
    drawn = restoring.Drawn(_drawn(absent), labels, _ranks(absent))
    named, unnamed = (
        restoring.unfilter(case.program, drawn, words, spelt, look.color) for spelt in (True, False)
    )
    copies = _copies(case, omission, look)
    return distinct(chain(named, islice(copies, 1), islice(unnamed, 4), copies, unnamed))


def comes_with(case: Case, omission: Omission, change: Difference) -> bool:
    """Whether a change is the missing series coming back, or follows from that."""
    if change.aspect is Aspect.KIND and "overlaid bar" in change.got != change.expected:
        return False
    if change.added and change.got == Kind.BAND:  # An area has come off its stack.
        return not any(series.kind is Kind.AREA for series in _drawn(omission.absent))
    if change.added or change.aspect in (Aspect.LEGEND, Aspect.PANELS):
        return True
    series = series_of(case, change)
    if not series or series.role != "data" or not any(series.values) or omission.absent.is_mark:
        return follows_values(case, change)
    if change.aspect is Aspect.VALUES:
        ties = (ties.of(change.panel or 0, change.series or 0) for ties in case.ties.values())
        return series.kind.is_part or any(tie and tie.derivation.steps for tie in ties)
    if change.aspect is Aspect.COLOR:
        # Colours handed out in turn shift back, unless the script lists just those of the rest.
        return not restoring.palettes(case.program, _drawn(omission.absent))
    shared = sum(other.origin == series.origin for _, other in case.chart.all_series()) > 1
    return follows_values(case, change) or (change.aspect is Aspect.STYLE and shared)
