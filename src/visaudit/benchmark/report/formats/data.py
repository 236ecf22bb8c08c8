"""JSON and CSV: every figure in full, for programs and spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import asdict

from visaudit.benchmark.report.arms import Arm
from visaudit.benchmark.report.report import Report
from visaudit.benchmark.report.summary import Summary
from visaudit.benchmark.report.tables import Figure, Table
from visaudit.terminal import one_line

_COLUMNS = ["table", "agent", "track", "evidence", "max_turns", "group", "metric"]
_COLUMNS += ["value", "denominator", "low", "high", "run", "scorer", "dataset"]
# A spreadsheet runs text that starts like this. In many countries it also splits at semicolons.
_FORMULA = re.compile(r"""(^|;)(?=[ "]*[-+=@])""")


def as_json(report: Report, names: Iterable[str]) -> str:
    tables = report.tables(names)
    arms = {summary.run.folder: arm for arm in report.arms for summary in arm.runs}
    objects = [
        _own(summary) | _pooled(arms[summary.run.folder], tables) | {"notes": report.notes}
        for summary in report.summaries
    ]
    return json.dumps(objects, indent=2) + "\n"


def as_csv(report: Report, names: Iterable[str]) -> str:
    writer = csv.DictWriter(text := io.StringIO(), _COLUMNS, lineterminator="\n")
    writer.writeheader()
    for table in report.tables(names):
        for figure in table.figures:
            arm, made = figure.arm, figure.arm.header.provenance
            row = {"table": table.name, "agent": arm.agent, **_rules(arm), **_figure(figure)}
            row |= {"run": str(arm.folder), "scorer": made.scorer, "dataset": made.dataset}
            writer.writerow({name: _inert(value) for name, value in row.items()})
    return text.getvalue()


def _own(summary: Summary) -> dict[str, Any]:
    header, rates = summary.run.header, summary.rates
    return {
        "run": str(summary.run.folder),
        "agent": header.settings.name,
        "repeat": header.settings.repeat,
        "planned": header.planned,
        "episodes": summary.episodes,
        "gaps": summary.gaps,
        **{name: rate.value for name, rate in rates.items()},
        "intervals": {
            name: [rate.low, rate.high] if rate.denominator else None
            for name, rate in rates.items()
        },
        "efficiency": {name: mean.value for name, mean in summary.efficiency.items()},
        "denominators": {name: e.denominator for name, e in (rates | summary.efficiency).items()},
        "total": msgspec.to_builtins(summary.total),
        "endings": summary.endings,
        "failures": summary.failures,
        "provenance": msgspec.to_builtins(header.provenance),
    }


def _pooled(arm: Arm, tables: list[Table]) -> dict[str, Any]:
    own = {t.name: [_figure(figure) for figure in t.figures if figure.arm is arm] for t in tables}
    return {
        **_rules(arm),
        "pooled": [str(summary.run.folder) for summary in arm.runs],
        "tables": {name: figures for name, figures in own.items() if figures},
    }


def _rules(arm: Arm) -> dict[str, Any]:
    rules = arm.rules
    return {"track": rules.track, "evidence": rules.condition, "max_turns": rules.max_turns}


def _figure(figure: Figure) -> dict[str, Any]:
    return {"group": figure.group or None, "metric": figure.metric.name, **asdict(figure.estimate)}


def _inert(value: object) -> object:
    return _FORMULA.sub(r"\1'", one_line(value)) if isinstance(value, str) else value
