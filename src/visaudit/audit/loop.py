"""Propose an edit, run it, keep it only if it repairs its finding alone, and audit again."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice

from visaudit.audit.examination import Examination
from visaudit.audit.finding import Doubt, Finding, Verified
from visaudit.audit.results import Repair
from visaudit.audit.rules import rule_for
from visaudit.chart.compare import Difference, compare
from visaudit.sandbox import Depth, ScriptError

MOST_REPAIRS = 40
MOST_CANDIDATES = 32
MOST_ATTEMPTS = 2
"""A finding that resists is tried once more, after another's repair."""
RUNNERS_UP = 3
"""How many more candidates to try after one that works but brings a new finding."""

Helper = Callable[[Examination], str]


def repair(start: Examination, helper: Helper | None = None) -> Repair:
    history = [start]
    repaired: list[Finding] = []
    attempts: Counter[object] = Counter()
    while len(repaired) < MOST_REPAIRS and (step := _next_repair(history[-1], attempts)):
        repaired.append(step[0])
        history.append(step[1])
    # Most candidates are only read. What is offered must also draw.
    while len(history) > 1 and not _draws(history[-1]):
        del history[-1], repaired[-1]
    if not repaired:
        start.subject.run(Depth.DRAW)
    end = history[-1]
    if helper and end.findings:
        helped = _verified(end, helper(end), end.findings, Depth.DRAW)
        if helped and len(helped.findings) < len(end.findings):
            repaired += [finding for finding in end.findings if _is_gone(finding, end, helped)]
            end = helped
    return Repair(start.subject.code, end.subject.code, repaired, end.audit())


def _draws(examination: Examination) -> bool:
    try:
        if examination.depth is Depth.READ:
            examination.subject.run(Depth.DRAW)
    except ScriptError:
        return False
    return True


def _key(finding: Finding) -> object:
    return finding.figure, finding.category, finding.subject


def _next_repair(now: Examination, attempts: Counter[object]) -> tuple[Finding, Examination] | None:
    for finding in sorted(now.findings, key=lambda finding: attempts[_key(finding)]):
        if attempts[_key(finding)] < MOST_ATTEMPTS:
            attempts[_key(finding)] += 1
            if better := _mend(now, finding):
                return finding, better
    return None


def _mend(now: Examination, finding: Finding) -> Examination | None:
    """The first candidate that works and brings no new finding, or else the one that brings fewest:
    a repair may lay bare another flaw."""
    candidates = rule_for(finding.category).repairs(now.cases[finding.figure], finding)
    known = set(map(_key, now.findings))
    best: Examination | None = None
    patience = RUNNERS_UP
    for number, code in enumerate(islice(candidates, MOST_CANDIDATES)):
        # The likeliest repair of the last finding is usually the end, which has to be drawn anyway.
        depth = Depth.DRAW if number == 0 and len(now.findings) == 1 else Depth.READ
        if after := _verified(now, code, [finding], depth):
            best = min(best or after, after, key=_unsettled)
            if known.issuperset(map(_key, after.findings)) and _unsettled(after) < _unsettled(now):
                break
        if best and (patience := patience - 1) < 0:
            break
    return best


def _unsettled(examination: Examination) -> int:
    """Doubts count too, or a candidate that obscures a flaw would beat one that bares it."""
    return sum(not isinstance(remark, Verified) for remark in examination.remarks)


def _verified(
    now: Examination, code: str, findings: Sequence[Finding], depth: Depth
) -> Examination | None:
    """The code's examination, if it removes some of the findings and changes nothing else."""
    try:
        after = now.rerun(code, depth)
    except ScriptError:
        return None
    if len(after.charts) != len(now.charts):
        return None
    changes = [
        (figure, change)
        for figure, (old, new) in enumerate(zip(now.charts, after.charts, strict=True))
        for change in compare(old, new).differences
    ]

    def are_intended(by: Sequence[Finding]) -> bool:
        return all(
            any(_intends(now, finding, figure, change) for finding in by)
            for figure, change in changes
        )

    # One line may draw the same flaw in several figures. The first test spares an examination.
    alike = [f for f in now.findings if any(f.category is g.category for g in findings)]
    if not are_intended(alike):
        return None
    gone = [finding for finding in alike if _is_gone(finding, now, after)]
    return after if any(f in gone for f in findings) and are_intended(gone) else None


def _intends(now: Examination, finding: Finding, figure: int, change: Difference) -> bool:
    rule = rule_for(finding.category)
    return finding.figure == figure and rule.intends(now.cases[figure], finding, change)


def _is_gone(finding: Finding, before: Examination, after: Examination) -> bool:
    """A finding that has only become a doubt, or another finding of its kind, is not gone."""

    def count(examination: Examination, kind: type) -> int:
        own = (r for r in examination.remarks if r.category is finding.category)
        return sum(isinstance(r, kind) and r.figure == finding.figure for r in own)

    return (
        _key(finding) not in map(_key, after.findings)
        and count(after, Finding) < count(before, Finding)
        and count(after, Doubt) <= count(before, Doubt)
    )
