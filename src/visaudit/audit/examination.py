"""One version of a script, the figures that it drew, and what the rules make of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from visaudit.audit import shown
from visaudit.audit.case import Case, Evidence
from visaudit.audit.figures import share_summary
from visaudit.audit.finding import Doubt, Finding, Remark, Verified
from visaudit.audit.results import Audit
from visaudit.audit.rules import ORDER, rule_for
from visaudit.audit.subject import Subject
from visaudit.audit.suppression import is_suppressed
from visaudit.chart.flaws import Category
from visaudit.chart.model import Chart
from visaudit.sandbox import Depth

_NEED_NO_EVIDENCE = {Category.AXIS_TRUNCATION, Category.MISSING_LEGEND}


@dataclass(frozen=True)
class Examination:
    subject: Subject
    charts: Sequence[Chart]
    evidence: Evidence
    rules: frozenset[Category] = frozenset(Category)
    doubts: Sequence[Doubt] = ()
    """Those that arose in gathering the evidence."""
    depth: Depth = Depth.READ
    """Whether the charts were only read, or are known to draw."""

    @cached_property
    def cases(self) -> list[Case]:
        summaries = share_summary(self.evidence.summary, self.charts)
        return [
            Case(chart, replace(self.evidence, summary=summary), self.subject.code)
            for chart, summary in zip(self.charts, summaries, strict=True)
        ]

    @cached_property
    def remarks(self) -> list[Remark]:
        """In the order of their repair."""
        remarks = [
            replace(remark, figure=figure, message=_as_sentence(remark.message))
            for figure, case in enumerate(self.cases)
            for remark in _examine(case)
            if remark.category is None or remark.category in self.rules
        ]
        return [*self.doubts, *map(self._unless_suppressed, remarks)]

    @cached_property
    def findings(self) -> list[Finding]:
        return [remark for remark in self.remarks if isinstance(remark, Finding)]

    def audit(self) -> Audit:
        remarks = self.remarks
        verified = list(dict.fromkeys(r for r in remarks if isinstance(r, Verified)))
        telling = self.rules - _NEED_NO_EVIDENCE or self.rules
        return Audit(
            self.subject,
            sorted(self.findings, key=lambda finding: (finding.figure, finding.line or 0)),
            verified,
            list(dict.fromkeys(r for r in remarks if isinstance(r, Doubt))),
            len(self.charts),
            self.evidence.summary_name,
            conclusive=bool(self.findings) or any(r.category in telling for r in verified),
        )

    def rerun(self, code: str, depth: Depth = Depth.READ) -> "Examination":
        """Raises `ScriptError` if that code fails."""
        subject = self.subject.with_code(code)
        return replace(self, subject=subject, charts=subject.run(depth).charts, depth=depth)

    def _unless_suppressed(self, remark: Remark) -> Remark:
        if isinstance(remark, Finding) and is_suppressed(remark, self.subject.code):
            return Doubt(remark.category, f"Ignored by a comment: {remark.message}", remark.figure)
        return remark


def _as_sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:].removesuffix('.')}."


def _examine(case: Case) -> Iterator[Remark]:
    """Every rule runs, chosen or not, since one's finding can explain another's."""
    remarks = [remark for category in ORDER for remark in rule_for(category).find(case)]
    found = {remark.category for remark in remarks if isinstance(remark, Finding)}
    for remark in remarks:
        if not isinstance(remark, Finding):
            yield remark
        elif causes := found.intersection(remark.may_follow):
            yield Doubt(
                remark.category, f"perhaps only through the {min(causes)}: {remark.message}"
            )
        else:
            yield replace(remark, origin=remark.origin or shown.drawing(case.chart.panels[0]))
    for mark in dict.fromkeys(case.chart.unread):
        yield Doubt(None, f"a mark could not be read: {mark}")
