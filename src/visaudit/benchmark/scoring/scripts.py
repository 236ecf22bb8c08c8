"""Score scripts: run each alone in a fresh workspace, then grade what they draw."""

import os
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

from visaudit.benchmark.scoring.grading import grade
from visaudit.benchmark.scoring.result import Score
from visaudit.benchmark.scoring.task import Task
from visaudit.chart import Category, Chart
from visaudit.errors import VisAuditError
from visaudit.evidence.summary import read_summary
from visaudit.evidence.table import Table, file_and_sheet, read_table
from visaudit.sandbox import Depth, Script, run_once

Files = dict[str, bytes]
StrPath = str | os.PathLike[str]


class _NoChartError(Exception):
    pass


def _chart(code: str, files: Files, depth: Depth, trusted: bool) -> Chart:
    outcome = run_once(Script(code, files, trusted=trusted), depth)
    if error := outcome.error:
        raise _NoChartError(f"line {error.line}: {error}" if error.line else str(error))
    if outcome.chart is None:
        raise _NoChartError("the script draws no chart")
    return outcome.chart


def _score(
    scripts: tuple[str | None, str, str],
    files: Files,
    given: Files,
    evidence: tuple[Table | str, str],
    flaws: Sequence[Category],
    *,
    by_eye: bool,
    trusted: bool,
) -> Score:
    submission, reference, initial = scripts
    try:
        if submission is None:
            raise _NoChartError("there is no chart.py")
        drawn, error = _chart(submission, given, Depth.DRAW, trusted), ""
    except _NoChartError as failure:
        drawn, error = None, str(failure)

    def known(code: str, name: str) -> Chart:
        if drawn and (code, files) == (submission, given):
            return drawn
        try:
            return _chart(code, files, Depth.READ, True)
        except _NoChartError as failure:
            raise VisAuditError(f"the {name} script fails: {failure}") from None

    task = Task(known(reference, "reference"), known(initial, "initial"), *evidence, flaws)
    if drawn:
        return grade(task, drawn, flaws, by_eye)
    recovered, recovery = (False, 0.0) if task.footprint else (None, None)
    return Score(
        False, recovered, recovery, recovered, False, 0.0, dict.fromkeys(flaws, False), error
    )


def score_code(
    submission: str | None,
    *,
    reference: str,
    initial: str,
    table: str,
    summary: str,
    flaws: Sequence[Category] = (),
    code_given: bool = True,
    table_given: bool = True,
    summary_given: bool = True,
    trusted: bool = False,
) -> Score:
    """Score a script's text, with only the files that its evidence condition gave it."""
    files = {"data.csv": table.encode(), "summary.txt": summary.encode()}
    given = dict(compress(files.items(), (table_given, summary_given)))
    by_eye = not code_given and not table_given
    scripts = submission, reference, initial
    return _score(scripts, files, given, (table, summary), flaws, by_eye=by_eye, trusted=trusted)


def score(
    submission: StrPath,
    *,
    reference: StrPath,
    initial: StrPath,
    data: StrPath,
    summary: StrPath,
    unconfined: bool = False,
) -> Score:
    """Score a repaired script. Each script finds the table as `data.csv` and under its own name."""
    evidence = read_table(Path(data)), read_summary(Path(summary))
    file, _ = file_and_sheet(data)
    table = file.read_bytes()
    files = {"data.csv": table, file.name: table, "summary.txt": evidence[1].encode()}
    repaired, correct, flawed = (
        Script.load(path).code for path in (submission, reference, initial)
    )
    return _score(
        (repaired, correct, flawed), files, files, evidence, (), by_eye=False, trusted=unconfined
    )
