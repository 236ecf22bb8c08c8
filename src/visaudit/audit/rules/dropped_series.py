"""A series that belongs on the chart is not drawn.

The table has a column or a group beside those drawn, and the summary gives it a colour, names it
among them or counts it in; or every other panel shows it. A column that simply isn't plotted is
at most a doubt.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from visaudit.audit.case import Case
from visaudit.audit.data import citing
from visaudit.audit.data.exchanges import is_misnamed
from visaudit.audit.data.omissions import Omission, omissions
from visaudit.audit.finding import Citation, Doubt, Finding, Remark, Verified
from visaudit.audit.shown import panel_name
from visaudit.chart.flaws import Category

if TYPE_CHECKING:
    from visaudit.chart.compare import Difference

CATEGORY = Category.DROPPED_SERIES


def find(case: Case) -> Iterator[Remark]:
    found = omissions(case)
    yield from (_finding(case, omission) for omission in found if omission.is_meant)
    if unsure := [citing.label_name(o.absent.label) for o in found if not o.is_meant]:
        listed = ", ".join(unsure[:3]) + (f" and {len(unsure) - 3} more" if unsure[3:] else "")
        yield Doubt(CATEGORY, f"The chart leaves out {listed}, perhaps on purpose.")
    elif not found and any(ties.tied for ties in case.ties.values()):
        yield Verified(CATEGORY, "The table has no further series like those drawn.")
    yield from _stand_ins(case)
    yield from _unlisted(case)


def _unlisted(case: Case) -> Iterator[Doubt]:
    """A series that its fellows' legend leaves out is only half there."""
    main = [tie for _, tie in citing.all_ties(case) if tie.shown.is_main]
    listed = {tuple(tie.labels) for tie in main if tie.shown.series[0].named_by == "legend"}
    for tie in main if listed else ():
        if not tie.shown.series[0].name and tuple(tie.labels) not in listed:
            yield Doubt(CATEGORY, f"No legend has {citing.series_name(case, tie.shown)}.")


def _stand_ins(case: Case) -> Iterator[Doubt]:
    """A series that only repeats another, or isn't in the table, may hide that one is missing."""
    for ties in (ties for ties in case.ties.values() if ties.absent):
        seen = set()
        for tie in (tie for tie in ties.tied if tie.shown.is_main and tie.shown.name):
            shown = tie.shown
            numbers = shown.panel, shown.series[0].kind, tuple(shown.at), shown.values.tobytes()
            if numbers in seen or is_misnamed(tie):
                yield Doubt(CATEGORY, f"“{shown.name}” has the values of another series.")
            seen.add(numbers)
        for shown in (shown for shown in ties.untied if shown.is_main and shown.name):
            if len(case.ties) == 1:
                yield Doubt(
                    CATEGORY, f"It can't be told which part of the table “{shown.name}” is."
                )


def _finding(case: Case, omission: Omission) -> Finding:
    absent = omission.absent
    tie = absent.siblings[-1][0]
    place = "" if absent.panel is None else panel_name(case.chart, case.chart.panels[absent.panel])
    reason = "the summary counts it in" if omission.quote else "its fellows are all drawn"
    message = f"“{omission.name}” is not drawn{place}, though the table has it and {reason}."
    line = None if absent.label.key else tie.frame.table.header_line
    citations = [Citation(omission.table, f"it has {citing.label_name(absent.label)}", line)]
    citations += [case.cite(omission.quote)] if omission.quote else []
    origin = tie.shown.series[0].origin
    subject = f"{citing.label_name(absent.label)}{place}"
    return Finding(CATEGORY, subject, message, origin, tuple(citations), detail=omission)


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.audit.data.restoring import restorations

    return restorations(case, finding.detail)


def intends(case: Case, finding: Finding, change: "Difference") -> bool:
    from visaudit.audit.data.restoring import comes_with

    return comes_with(case, finding.detail, change)
