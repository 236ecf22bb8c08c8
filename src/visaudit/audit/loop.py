"""Propose an edit, run it, keep it only if it repairs its finding alone, and audit again."""

from dataclasses import replace

from visaudit.audit.case import Case, Evidence
from visaudit.audit.finding import Doubt, Finding, Remark
from visaudit.audit.rules import ORDER, rule_for
from visaudit.chart.compare import compare
from visaudit.sandbox import Script, run


def examine(case: Case) -> list[Remark]:
    return [remark for category in ORDER for remark in rule_for(category).find(case)]


def repair(script: Script, evidence: Evidence) -> str:
    chart = run(script).chart
    assert chart
    case = Case(chart, evidence, script.code)
    while better := next(filter(None, (_mend(script, case, f) for f in _findings(case))), None):
        case = better
    return case.code


def _findings(case: Case) -> list[Finding]:
    return [remark for remark in examine(case) if isinstance(remark, Finding)]


def _mend(script: Script, case: Case, finding: Finding) -> Case | None:
    """A candidate is kept if every change is intended, the rule has fewer findings, this one is
    not among them, and it has no more doubts than before."""
    rule = rule_for(finding.category)
    before = list(rule.find(case))
    for code in rule.repairs(case, finding):
        chart = run(Script(code, script.files, script.path, script.trusted)).chart
        if not chart:
            continue
        if not all(rule.intends(case, finding, d) for d in compare(case.chart, chart).differences):
            continue
        new = replace(case, chart=chart, code=code)
        after = list(rule.find(new))
        left = [r for r in after if isinstance(r, Finding)]
        if (
            len(left) < sum(isinstance(r, Finding) for r in before)
            and all(r.subject != finding.subject for r in left)
            and sum(isinstance(r, Doubt) for r in after) <= sum(isinstance(r, Doubt) for r in before)
        ):
            return new
    return None
