"""What the front page shows."""

from typing import Any

from visaudit.benchmark.report.arms import Arm, grouped, versions_of
from visaudit.benchmark.report.comparisons import ranked
from visaudit.benchmark.report.formats.grid import Cell, Grid, words
from visaudit.benchmark.report.html import plots
from visaudit.benchmark.report.html.outcome import Outcome
from visaudit.benchmark.report.metrics import COST, METRICS, Metric
from visaudit.benchmark.report.report import METHOD, Report
from visaudit.benchmark.report.tables import Table

_BESIDE = ("recovered", "exact", "preserved", "executable", "recognition")


class Front:
    method = METHOD
    headline = METRICS["recovered_and_preserved"]
    words = staticmethod(words)

    def __init__(self, report: Report, files: str) -> None:
        self.report, self.files = report, files
        self.runs = [(arm, summary) for arm in report.arms for summary in arm.runs]
        self.agents = list(dict.fromkeys(arm.agent for arm in report.arms))
        rivals = grouped(report.main_arms, lambda arm: (arm.rules.track, arm.yardstick))
        self.boards = [ranked(arms) for arms in rivals]
        self.budgets, self.costs = plots.budgets(report), plots.costs(self.boards)
        category = report.table("category")
        self.categories = category.groups
        self._heat = {(figure.arm, figure.group): figure for figure in category.figures}

    def columns(self) -> list[Metric]:
        """Beside the headline. Each leaderboard has the same, so that they line up."""
        shown = {
            f.metric.name for t in self.report.tables(["overall", "correct"]) for f in t.figures
        }
        return [METRICS[name] for name in _BESIDE if name in shown] + [COST] * bool(self.costs)

    def cell(self, arm: Arm, metric: Metric) -> Cell:
        return Cell.measuring(arm, metric) if arm.metered or metric is not COST else Cell()

    def heat(self, arm: Arm, category: str) -> Cell:
        figure = self._heat.get((arm, category))
        return Cell.showing(figure) if figure else Cell()

    def grid(self, table: Table) -> Grid:
        return Grid.of(table).upright(widest=10)

    def color(self, agent: str) -> str:
        return f"c{self.agents.index(agent) % 10}"

    def facts(self) -> dict[str, str]:
        headers = [summary.run.header for _, summary in self.runs]
        made = [versions_of(h) | {"name": h.notes.get("dataset_name", "")} for h in headers]
        return {
            "Runs": f"{len(headers):,}",
            "Episodes scored": f"{sum(summary.episodes for _, summary in self.runs):,}",
            "Gaps": f"{sum(summary.gaps for _, summary in self.runs):,}",
            "Data set": ", ".join(sorted({f"{m['name']} ({m['dataset']})" for m in made})),
            "Scorer": ", ".join(sorted({m["scorer"] for m in made})),
        }

    def listing(self) -> dict[str, Any]:
        """For the list of episodes. Rows hold indices, which keeps the page small."""
        instances: dict[tuple[Any, ...], int] = {}
        outcomes = list(Outcome)
        rows = []
        for number, (_, summary) in enumerate(self.runs):
            for id, r in sorted(summary.run.records.items()):
                about = id, r.source, r.chart_type, r.library, r.flaws
                mended = r.verdict.score.flaws if r.verdict else {}
                bits = sum(mended.get(flaw, False) << place for place, flaw in enumerate(r.flaws))
                instance = instances.setdefault(about, len(instances))
                rows.append([instance, number, outcomes.index(Outcome.of(r)), bits, r.effort.turns])
        runs = [
            [arm.agent, arm.setting(), summary.run.header.settings.repeat * (len(arm.runs) > 1)]
            for arm, summary in self.runs
        ]
        return {
            "files": self.files,
            "runs": runs,
            "instances": list(instances),
            "outcomes": [outcome.value for outcome in outcomes],
            "rows": sorted(rows),  # One chart's episodes stand together.
        }
