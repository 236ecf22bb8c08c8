"""A run's figures, before any formatting."""

from collections import Counter
from typing import Any

import msgspec

from visaudit.benchmark.report.metrics import EFFICIENCY, METRICS, Mean, mean
from visaudit.benchmark.runs import Header, Run
from visaudit.models import Usage


class Summary(msgspec.Struct, frozen=True, kw_only=True):
    folder: str
    header: Header
    episodes: int
    """Those with a verdict."""
    failures: dict[str, int]
    """How many gaps each failure caused, commonest first. The other gaps are unfinished."""
    endings: dict[str, int]
    rates: dict[str, Mean]
    efficiency: dict[str, Mean]
    total: Usage

    @property
    def gaps(self) -> int:
        return self.header.planned - self.episodes

    def as_json(self) -> dict[str, Any]:
        settings = self.header.settings
        means = self.rates | self.efficiency
        return {
            "run": self.folder,
            "agent": settings.name,
            "track": settings.rules.track,
            "evidence": settings.rules.condition,
            "max_turns": settings.rules.max_turns,
            "planned": self.header.planned,
            "episodes": self.episodes,
            "gaps": self.gaps,
            **{name: rate.value for name, rate in self.rates.items()},
            "efficiency": {name: each.value for name, each in self.efficiency.items()},
            "denominators": {name: each.denominator for name, each in means.items()},
            "total": msgspec.to_builtins(self.total),
            "endings": self.endings,
            "failures": self.failures,
            "provenance": msgspec.to_builtins(self.header.provenance),
        }


def summarise(run: Run) -> Summary:
    scored = run.scored
    failures = Counter(record.gap for record in run.records.values() if not record.verdict)
    return Summary(
        folder=str(run.folder),
        header=run.header,
        episodes=len(scored),
        failures=dict(failures.most_common()),
        endings=dict(Counter(str(record.ending) for record in scored).most_common()),
        rates={name: mean(metric, scored) for name, metric in METRICS.items()},
        efficiency={name: mean(metric, scored) for name, metric in EFFICIENCY.items()},
        total=run.usage(),
    )


def mismatches(summaries: list[Summary]) -> list[str]:
    """The parts of their provenance, such as the scorer, in which these runs differ."""
    provenances = [msgspec.structs.asdict(summary.header.provenance) for summary in summaries]
    first = provenances[0]
    return [name for name in first if any(other[name] != first[name] for other in provenances)]
