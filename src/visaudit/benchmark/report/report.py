"""Everything that can be said of some runs, before any formatting."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from visaudit.benchmark import scoring
from visaudit.benchmark.dataset import load_dataset
from visaudit.benchmark.report import comparisons, tables
from visaudit.benchmark.report.arms import Arm, differing, find_arms, grouped, versions_of
from visaudit.benchmark.report.summary import Summary, summarise
from visaudit.benchmark.report.tables import Table
from visaudit.benchmark.runs import Run
from visaudit.benchmark.runs.finding import find_runs
from visaudit.benchmark.runs.revision import EARLIER
from visaudit.benchmark.runs.store import rescore_command
from visaudit.errors import VisAuditError

METHOD = "Each rate has its denominator, and a 95% interval bootstrapped by source chart."
_Builder = Callable[[list[Arm]], Table]
_OF_MAIN_ARMS: dict[str, _Builder] = {
    "overall": tables.overall,
    "correct": tables.correct,
    "category": tables.category,
    "single": tables.single,
    "flaws": tables.flaws,
    "chart_type": tables.chart_type,
    "library": tables.library,
}
_OF_ALL_ARMS: dict[str, _Builder] = {
    "evidence": comparisons.EVIDENCE.table,
    "budget": comparisons.BUDGET.table,
    "differences": comparisons.differences,
    "efficiency": tables.efficiency,
    "coverage": tables.coverage,
}
TABLES = (*_OF_MAIN_ARMS, *_OF_ALL_ARMS)


class Report:
    def __init__(self, summaries: list[Summary]) -> None:
        self.summaries = summaries
        self.arms = find_arms(summaries)
        self.main_arms = comparisons.main_arms(self.arms)
        self._built: dict[str, Table] = {}

    @classmethod
    def load(cls, *folders: str | Path) -> "Report":
        """Each is a run, or a folder of runs."""
        return cls([summarise(Run(folder)) for folder in find_runs(map(Path, folders))])

    def table(self, name: str) -> Table:
        if name not in TABLES:
            raise VisAuditError(f"There is no table {name!r}: choose from {', '.join(TABLES)}.")
        if name not in self._built:
            arms = self.main_arms if name in _OF_MAIN_ARMS else self.arms
            self._built[name] = (_OF_MAIN_ARMS | _OF_ALL_ARMS)[name](arms)
        return self._built[name]

    def tables(self, names: Iterable[str] = TABLES) -> list[Table]:
        """Those that have anything to show."""
        return [table for table in map(self.table, names) if table.figures]

    @cached_property
    def notes(self) -> list[str]:
        """What a reader must know before trusting the tables."""
        own = (note for summary in self.summaries for note in _run_notes(summary))
        return [*self._version_notes(), *self._sample_notes(), *own]

    def _version_notes(self) -> Iterator[str]:
        headers = [summary.run.header for summary in self.summaries]
        versions = differing([versions_of(header) for header in headers])
        if versions:
            yield f"These runs don't compare: they differ in {', '.join(versions)}."
        # What a rescoring replaced is kept as it was.
        runs = [s.run for s in self.summaries if s.run.folder.resolve().parent.name != EARLIER]
        scorers = {run.header.provenance.scorer for run in runs}
        if scorers - {today := str(scoring.VERSION)}:
            old = [run for run in runs if run.header.provenance.scorer != today]
            yield f"The scorer is now version {today}. For its scores: {rescore_command(old)}"
        elif differing([run.header.provenance.libraries for run in runs]):
            yield f"To score them with the same libraries: {rescore_command(runs)}"
        elif len({run.header.notes.get("scorer_checksum") for run in runs}) > 1:
            yield f"The scorer's code changed between these runs. Run: {rescore_command(runs)}"

    def _sample_notes(self) -> Iterator[str]:
        audits = [arm.header for arm in self.arms if arm.header.settings.agent == "auditor"]
        if audits and load_dataset().checksum in {header.provenance.dataset for header in audits}:
            yield "The auditor was developed on the bundled charts, so its scores are in-sample."
        for rivals in grouped(self.main_arms, lambda arm: arm.rules.track):
            if len({arm.ids for arm in rivals}) > 1:
                yield (
                    f"On Track {rivals[0].rules.track}, not every run has scored the same "
                    "instances. Compare them by their paired differences."
                )


def _run_notes(summary: Summary) -> Iterator[str]:
    folder, efforts = summary.run.folder, [record.effort for record in summary.scored]
    for failure, count in list(summary.failures.items())[:3]:
        yield f"{folder}: {count:,} failed with {failure[:300]}"
    if unfinished := summary.gaps - sum(summary.failures.values()):
        yield f"{folder}: {unfinished:,} not started or not finished."
    if any(each.usage.responses for each in efforts) and not any(each.steps for each in efforts):
        yield (
            f"{folder}: the model never called a tool, so these are the scores of doing "
            "nothing. Check that it, and its server's chat template, support tool calls."
        )
