"""An audit as text for people, as JSON, and as GitHub's annotations."""

from collections.abc import Iterator
from typing import Any

from visaudit.audit.finding import Doubt, Finding, Verified
from visaudit.audit.results import Audit
from visaudit.audit.subject import Subject
from visaudit.chart.flaws import Category
from visaudit.terminal import one_line, printable

JSON_VERSION = 1
EITHER = "either the chart or the summary may be wrong"
NOT_A_PASS = "Nothing could be verified, which is not a pass. Give a table or a summary."
_CHECKED = {
    Category.WRONG_CHART_TYPE: "chart type",
    Category.MISSING_LEGEND: "legend",
    Category.SWAPPED_LEGEND: "series' names",
    Category.SWAPPED_SERIES: "series' names",
    Category.DROPPED_SERIES: "set of series",
    Category.VALUE_PERTURBATION: "values",
    Category.COLOR_CONTRADICTION: "colours",
    Category.AXIS_TRUNCATION: "axis limits",
    Category.WRONG_AXIS_LABEL: "axis labels",
    Category.WRONG_TITLE: "title",
}
_FRAME_LINES = 4
_WIDTH = 160


def as_text(audit: Audit, verbose: bool = False) -> str:
    blocks = ["\n".join(_diagnostic(audit, finding)) for finding in audit.findings]
    return "\n\n".join([*blocks, "\n".join(_tally(audit, verbose))])


def _message(audit: Audit, remark: Finding | Verified | Doubt) -> str:
    figure = f"figure {remark.figure + 1}: " if audit.figures > 1 else ""
    return one_line(figure + remark.message)


def _notes(audit: Audit, finding: Finding) -> Iterator[str]:
    for citation in finding.citations:
        place = f"{citation.source}:{citation.line}" if citation.line else citation.source
        yield one_line(f"{place}: {_shortened(citation.says, 2 * _WIDTH)}")
    if any(citation.source == audit.summary_name for citation in finding.citations):
        yield EITHER


def _diagnostic(audit: Audit, finding: Finding) -> Iterator[str]:
    span, subject = finding.span, audit.subject
    column = f":{span.column + 1}" if span else ""
    place = one_line(subject.place(finding.line))
    yield f"{place}{column}: {finding.category} {_message(audit, finding)}"
    gutter = len(str(subject.locate(span.end_line)[1])) if span else 0
    yield from _frame(subject, finding, gutter)
    for note in _notes(audit, finding):
        yield f"{'':{gutter}} = {note}"


def _frame(subject: Subject, finding: Finding, gutter: int) -> Iterator[str]:
    if not (span := finding.span):
        return
    lines = subject.code.split("\n")
    yield f"{'':{gutter}} |"
    for number in range(span.line, span.end_line + 1)[:_FRAME_LINES]:
        line = lines[number - 1].replace("\t", " ")
        shown = printable(_shortened(line, _WIDTH))
        yield f"{subject.locate(number)[1]:{gutter}} | {shown}".rstrip()
        if span.line == span.end_line and span.column < _WIDTH:
            start, end = (
                len(printable(line[:n])) for n in (span.column, min(span.end_column, _WIDTH))
            )
            yield f"{'':{gutter}} | {' ' * start}{'^' * max(end - start, 1)}"
    if span.end_line - span.line >= _FRAME_LINES:
        yield f"{'':{gutter}} | …"


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[:width]}…"


def _tally(audit: Audit, verbose: bool) -> Iterator[str]:
    count = len(audit.findings)
    verdict = f"{count} finding{'s' * (count != 1)}." if count else "No findings."
    yield f"{one_line(audit.subject.name)}: {verdict if audit.conclusive else NOT_A_PASS}"
    if verbose:
        yield from (f"  verified: {_message(audit, remark)}" for remark in audit.verified)
    elif passed := _passed(audit):
        yield f"  no fault found in: {', '.join(passed)}"
    yield from (f"  unchecked: {_message(audit, remark)}" for remark in audit.unchecked)


def _passed(audit: Audit) -> list[str]:
    """The parts of the chart in which something was verified, and nothing found."""
    faulty = {_CHECKED[finding.category] for finding in audit.findings}
    checked = dict.fromkeys(_CHECKED[remark.category] for remark in audit.verified)
    return [part for part in checked if part not in faulty]


def as_json(audit: Audit) -> dict[str, Any]:
    def remark(one: Finding | Verified | Doubt) -> dict[str, Any]:
        return {"category": one.category, "message": one.message, "figure": one.figure + 1}

    def finding(one: Finding) -> dict[str, Any]:
        cell, line = audit.subject.locate(one.line) if one.line else (None, None)
        return remark(one) | {
            "cell": cell,
            "line": line,
            "column": one.span.column + 1 if one.span else None,
            "evidence": [vars(citation) for citation in one.citations],
        }

    return {
        "version": JSON_VERSION,
        "file": audit.subject.name,
        "passed": audit.passed,
        "findings": list(map(finding, audit.findings)),
        "verified": list(map(remark, audit.verified)),
        "unchecked": list(map(remark, audit.unchecked)),
    }


def as_github(audit: Audit) -> Iterator[str]:
    subject = audit.subject
    for finding in audit.findings:
        place: dict[str, object] = {"title": finding.category}
        lines = [_message(audit, finding), *_notes(audit, finding)]
        if subject.cells:  # GitHub would take a line for one of the notebook's JSON.
            lines.insert(0, one_line(subject.place(finding.line)))
        elif span := finding.span:
            place |= {"line": span.line, "endLine": span.end_line}
        yield annotation(subject.name, "\n".join(lines), **place)
    if not audit.conclusive:
        yield annotation(subject.name, NOT_A_PASS)


def annotation(file: str, message: str, **properties: object) -> str:
    def escaped(text: object, special: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in printable(str(text)))

    named = {"file": file, **properties}.items()
    listed = ",".join(f"{name}={escaped(value, _IN_PROPERTY)}" for name, value in named)
    return f"::error {listed}::{escaped(message, _IN_MESSAGE)}"


_IN_MESSAGE = "%\r\n"
_IN_PROPERTY = "%\r\n:,"
