"""An axis label is not the one that the evidence gives, or two labels are exchanged.

The more firmly the summary words a label, the less a label may differ from it. A label that is
quoted or named must match. One that is only described is contradicted by a label with another
unit, or with words that neither the summary nor the table has. Where the summary is silent, the
header of the plotted column speaks.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from visaudit.audit import shown
from visaudit.audit.case import Case
from visaudit.audit.finding import Citation, Doubt, Finding, Remark, Verified
from visaudit.audit.labels.exchanges import exchanged
from visaudit.audit.labels.rivals import contradicted
from visaudit.audit.labels.wording import Labelled, Wording
from visaudit.audit.marks import is_turned
from visaudit.chart.compare import Aspect, Difference
from visaudit.chart.flaws import Category

CATEGORY = Category.WRONG_AXIS_LABEL


@dataclass(frozen=True)
class _Relabelling:
    axes: list[Labelled]
    wanted: str


def find(case: Case) -> Iterator[Remark]:
    wording = Wording(case)
    settled: set[str] = set()
    for x, y, citation in exchanged(wording):
        if x.text not in settled:
            settled |= {x.text, y.text}
            yield _exchange(case, x, y, citation)
    for axis, wanted, citation in contradicted(wording, settled):
        settled.add(axis.text)
        # Panels that share a label usually take it from one line of code.
        alike = [
            other for other in wording.axes if (other.key, other.text) == (axis.key, axis.text)
        ]
        yield Finding(
            CATEGORY,
            f"the label of {axis.name}",
            f"{axis.name} is labelled {shown.quoted(axis.text)}, "
            f"but {_source(case, citation)} makes it {shown.quoted(wanted)}",
            axis.origin,
            (citation,),
            detail=_Relabelling(alike, wanted),
        )
    for axis in wording.axes:
        if axis.text not in settled:
            settled.add(axis.text)
            label = f"the label {shown.quoted(axis.text)}"
            if wording.supports(axis):
                yield Verified(CATEGORY, f"{label} is in the evidence's words")
            else:
                yield Doubt(CATEGORY, f"nothing states {label}, or another in its place")


def _source(case: Case, citation: Citation) -> str:
    return "the table" if citation.source in case.evidence.tables else "the summary"


def _exchange(case: Case, x: Labelled, y: Labelled, citation: Citation) -> Finding:
    return Finding(
        CATEGORY,
        f"the label of {x.name}",
        f"the labels {shown.quoted(x.text)} and {shown.quoted(y.text)} are on each other's axis",
        x.origin,
        (citation,),
        may_follow=(Category.WRONG_CHART_TYPE,) if is_turned(case) else (),
        detail=(x, y),
    )


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.edits import exchange_texts, relabel, retext

    if isinstance(finding.detail, _Relabelling):
        axis, wanted = finding.detail.axes[0], finding.detail.wanted
        yield from relabel(case.program, case.chart, axis.panel, axis.key, wanted)
        yield from retext(case.program, axis.origin, axis.text, wanted)
    else:
        x, y = finding.detail
        yield from exchange_texts(case.program, x.origin, x.text, y.origin, y.text)


def intends(case: Case, finding: Finding, change: Difference) -> bool:
    return change.aspect is Aspect.AXIS_LABEL
