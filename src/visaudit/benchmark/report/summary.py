"""One run's own figures."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from visaudit.benchmark.report.bootstrap import Estimate, estimate
from visaudit.benchmark.report.metrics import EFFORT, METRICS, USAGE
from visaudit.benchmark.runs import Record, Run
from visaudit.benchmark.runs.revision import UNSETTLED
from visaudit.benchmark.runs.store import rescore_command
from visaudit.errors import VisAuditError
from visaudit.models import Usage


@dataclass(frozen=True)
class Summary:
    run: Run
    scored: list[Record]
    failures: dict[str, int]
    """How many gaps each failure caused, commonest first. The other gaps are unfinished."""
    endings: dict[str, int]
    total: Usage

    @property
    def episodes(self) -> int:
        return len(self.scored)

    @property
    def gaps(self) -> int:
        return self.run.header.planned - self.episodes

    @cached_property
    def rates(self) -> dict[str, Estimate]:
        return {name: estimate(metric, self.scored) for name, metric in METRICS.items()}

    @cached_property
    def efficiency(self) -> dict[str, Estimate]:
        return {metric.name: estimate(metric, self.scored) for metric in EFFORT + USAGE}


def summarise(run: Run) -> Summary:
    if run.header.provenance.scorer == UNSETTLED:
        raise VisAuditError(f"{run.folder} is half rescored. Finish with: {rescore_command([run])}")
    scored = run.scored
    failures = Counter(record.gap for record in run.records.values() if not record.verdict)
    endings = Counter(str(record.ending) for record in scored)
    return Summary(
        run, scored, dict(failures.most_common()), dict(endings.most_common()), run.usage()
    )
