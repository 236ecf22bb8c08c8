"""A series that belongs on the chart is not drawn.

The table has a column or a group beside those drawn, and the summary gives it a colour, names it
among them or counts it in; or every other panel shows it. A column that simply isn't plotted is
at most a doubt.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from visaudit.audit.case import Case
from visaudit.audit.data import citing
from visaudit.audit.data.omissions import Omission, omissions
from visaudit.audit.finding import Citation, Doubt, Finding, Remark, Verified
from visaudit.audit.shown import panel_name
from visaudit.chart.flaws import Category

if TYPE_CHECKING:
    from visaudit.chart.compare import Difference

CATEGORY = Category.DROPPED_SERIES


def find(case: Case) -> Iterator[Remark]:
    found = list(omissions(case))
    meant = [omission for omission in found if omission.is_meant]
    for omission in meant:
        yield _finding(case, omission, meant)
    if unsure := [citing.label_name(o.absent.label) for o in found if not o.is_meant]:
        listed = ", ".join(unsure[:3]) + (f" and {len(unsure) - 3} more" if unsure[3:] else "")
        yield Doubt(CATEGORY, f"The chart leaves out {listed}, perhaps on purpose.")
    elif not found and any(ties.tied for ties in case.ties.values()):
        yield Verified(CATEGORY, "The table has no further series like those drawn.")


def _finding(case: Case, omission: Omission, meant: list[Omission]) -> Finding:
    absent = omission.absent
    tie = absent.siblings[-1][0]
    place = "" if absent.panel is None else panel_name(case.chart, case.chart.panels[absent.panel])
    reason = "the summary counts it in" if omission.quote else "the other panels show it"
    message = f"“{omission.name}” is not drawn{place}, though the table has it and {reason}."
    line = None if absent.label.key else tie.frame.table.header_line
    citations = [Citation(omission.table, f"it has {citing.label_name(absent.label)}", line)]
    citations += [case.cite(omission.quote)] if omission.quote else []
    origin = tie.shown.series[0].origin
    subject = f"{citing.label_name(absent.label)}{place}"
    return Finding(CATEGORY, subject, message, origin, tuple(citations), detail=(omission, meant))


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.audit.data.restoring import restorations

    return restorations(case, *finding.detail)


def intends(case: Case, finding: Finding, change: "Difference") -> bool:
    from visaudit.audit.data.restoring import comes_with

    return comes_with(case, finding.detail[1], change)
