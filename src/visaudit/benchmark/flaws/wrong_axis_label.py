"""One axis label is wrong, or the x and y labels are swapped."""

import re
from collections.abc import Iterator
from itertools import islice
from random import Random

from visaudit.benchmark.flaws.cells import cells_of
from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.benchmark.flaws.marks import in_turn, shuffled
from visaudit.benchmark.flaws.statements import Statement, mentions
from visaudit.benchmark.flaws.wording import derived, misworded, other_dimension
from visaudit.chart import Category, Chart, Kind, Panel
from visaudit.chart.text import plain, same_text
from visaudit.edits import Program, exchange_texts, relabel

PROMPT = """\
Either change one axis label to a plausible one that is clearly wrong (another measure, unit or
period), or swap the x and y labels. Change no data, tick or title.
The summary must give each label that you change as that axis's, or exactly one column of the
table must bear it as its header. Decline if neither does, or if the evidence offers another label
for the same axis."""

SWAPS = 0.2
"""How often the two labels are swapped, where both are stated."""

_ABOUT_AXES = re.compile(
    r"\b(?:ax[ie]s|labell?ed|against|versus|vs|plott?(?:s|ed)|horizontal(?:ly)?|vertical(?:ly)?"
    r"|colou?r ?bar|along the bottom|up the side)\b",
    re.IGNORECASE,
)


def _is_label(said: Statement, label: str, titles: list[str]) -> bool:
    """Whether the words stand as a label, rather than in passing or within a title."""
    for title in titles:
        head, found, tail = plain(title).partition(said.words)
        if found and (head or tail) and said.before.endswith(head) and said.after.startswith(tail):
            return False
    as_written = said.words == plain(label) and said.words[0].isupper() and bool(said.before)
    has_unit = "(" in label
    if not (said.quoted or has_unit) and said.after.startswith(" ("):
        return as_written and bool(_ABOUT_AXES.search(said.sentence))
    return said.quoted or as_written or has_unit or bool(_ABOUT_AXES.search(said.sentence))


def _stated(subject: Subject, label: str) -> str | None:
    titles = [subject.reference.title.text, *(p.title.text for p in subject.reference.panels)]
    found = [said for said in mentions(subject.summary, label) if _is_label(said, label, titles)]
    if affirmed := [said for said in found if said.affirmed]:
        return max(affirmed, key=lambda said: said.quoted).sentence
    table = cells_of(subject.table)
    headers = [c for c in table.columns if label and same_text(c.name.replace("_", " "), label)]
    return table.header if len(headers) == 1 and not found else None


def _targets(subject: Subject) -> list[tuple[Panel, str]]:
    return [
        (panel, key)
        for panel in subject.chart.panels
        for key, axis in panel.axes.items()
        if _stated(subject, axis.label.text)
    ]


def declines(subject: Subject) -> str | None:
    if not any(axis.label.text for p in subject.chart.panels for axis in p.axes.values()):
        return "the chart has no axis label"
    return None if _targets(subject) else "the evidence doesn't state an axis label"


def _other_quantity(subject: Subject, panel: Panel, key: str, chance: Random) -> str:
    """For a label with no word to confuse."""
    axis, evidence = panel.axes[key], f"{subject.summary} {subject.table}"
    label = axis.label.text
    measured = "(" in label or any(series.value_axis == key for series in panel.series)
    if axis.scale == "date" or label.lower() in ("date", "time"):
        return "Age (days)" if label.lower() == "time" else "Time of day"
    sampled = all(series.kind in (Kind.SCATTER, Kind.HISTOGRAM) for series in panel.series)
    if measured or (sampled and axis.scale != "category"):
        return derived(label, evidence, chance)
    return other_dimension(label, evidence, chance)


def _choices(subject: Subject, chance: Random) -> Iterator[Iterator[str]]:
    program, targets = Program(subject.code), shuffled(_targets(subject), chance)
    for panel, key in targets:
        both = {k for p, k in targets if p is panel} >= {"x", "y"}
        if both and key in ("x", "y") and chance.random() < SWAPS:
            x, y = panel.axes["x"].label, panel.axes["y"].label
            yield islice(exchange_texts(program, x.origin, x.text, y.origin, y.text), 1)
        axis = panel.axes[key]
        wrong = [*misworded(axis.label.text, chance), _other_quantity(subject, panel, key, chance)]
        for text in [text for text in wrong if not _stated(subject, text)][:1]:
            yield relabel(program, subject.chart, panel, key, text)


def candidates(subject: Subject, chance: Random) -> Iterator[str]:
    return in_turn(_choices(subject, chance))


def admits(subject: Subject, flawed: Chart) -> Verdict:
    changed = {
        (key[0], axis.label.text, after.axes[key].label.text)
        for before, after in zip(subject.chart.panels, flawed.panels, strict=False)
        for key, axis in before.axes.items()
        if key in after.axes and not same_text(axis.label.text, after.axes[key].label.text)
    }
    olds, news = ({change[side] for change in changed} for side in (1, 2))
    swapped = len(changed) == 2 and olds == news and {key for key, *_ in changed} == {"x", "y"}
    if not swapped and (len(changed) != 1 or "" in olds | news):
        return Refused("neither one label is reworded nor two swapped")
    if not swapped and _stated(subject, *news):
        return Refused("the evidence supports the wrong label too")
    evidence = [_stated(subject, label) for label in sorted(olds)]
    if not all(evidence):
        return Refused("the evidence doesn't state an axis label")
    return Admitted(evidence[0] or "")


FLAW = Flaw(
    category=Category.WRONG_AXIS_LABEL,
    prompt=PROMPT,
    declines=declines,
    candidates=candidates,
    admits=admits,
)
