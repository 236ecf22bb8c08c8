"""`check`, `fix` and `assert_faithful`. The rules load only once the sandbox is starting."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from visaudit import sandbox
from visaudit.audit import inputs
from visaudit.audit.subject import Subject
from visaudit.chart.flaws import Category
from visaudit.errors import VisAuditError

if TYPE_CHECKING:
    from visaudit.audit.examination import Examination
    from visaudit.audit.loop import Helper
    from visaudit.audit.results import Audit, Repair

Summary = str | os.PathLike[str] | None
Rules = Iterable[str]


def check(
    chart: Any, data: Any = None, summary: Summary = None, *, select: Rules = (), ignore: Rules = ()
) -> "Audit":
    """Audit every figure of a script or notebook, or one live matplotlib or plotly figure.

    `data` is a path, a DataFrame or a list of them; without it, the tables that the script reads
    are used. `summary` is a path or the text itself.
    """
    return _examine(chart, data, summary, inputs.choose_rules(select, ignore)).audit()


def fix(
    script: str | os.PathLike[str],
    data: Any = None,
    summary: Summary = None,
    *,
    select: Rules = (),
    ignore: Rules = (),
    helper: "Helper | None" = None,
) -> "Repair":
    """Repair a script's findings by small edits, each verified by a run. It writes nothing.

    A `helper` is asked for a script that repairs what remains, which is verified in the same way.
    """
    if not isinstance(script, str | os.PathLike) or os.fspath(script).lower().endswith(".ipynb"):
        raise VisAuditError("Only a script can be repaired. Notebooks and figures can be checked.")
    start = _examine(script, data, summary, inputs.choose_rules(select, ignore), repairing=True)
    from visaudit.audit.loop import repair

    return repair(start, helper)


def assert_faithful(
    chart: Any, data: Any = None, summary: Summary = None, *, select: Rules = (), ignore: Rules = ()
) -> None:
    """Fail, with the report, if `check` finds a flaw or can verify nothing."""
    __tracebackhide__ = True
    audit = check(chart, data, summary, select=select, ignore=ignore)
    if not audit.passed:
        raise AssertionError(f"\n{audit}")


def _examine(
    chart: Any, data: Any, summary: Summary, rules: frozenset[Category], repairing: bool = False
) -> "Examination":
    is_file = isinstance(chart, str | os.PathLike)
    subject = inputs.load_subject(chart) if is_file else Subject("the figure")
    if is_file:
        sandbox.warm_up(subject.code)

    from visaudit.audit.case import Evidence
    from visaudit.audit.examination import Examination
    from visaudit.audit.rules import load_rules

    tables, text = inputs.load_tables(data), inputs.load_summary(summary)
    if not is_file:
        from visaudit.audit.live import read_figure

        return Examination(subject, [read_figure(chart)], Evidence(tables, *text), rules)
    with ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(load_rules, repairing)
        outcome = subject.run(sandbox.Depth.READ if repairing else sandbox.Depth.DRAW)
    tables, doubts = (tables, []) if tables else inputs.tables_read(outcome.files_read)
    return Examination(subject, outcome.charts, Evidence(tables, *text), rules, doubts)
