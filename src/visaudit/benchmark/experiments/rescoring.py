"""Score a run's stored submissions again, with today's scorer and no model."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from visaudit.benchmark.dataset import Dataset, Instance
from visaudit.benchmark.episode import Ending, Track, judge
from visaudit.benchmark.formats import checksum
from visaudit.benchmark.log import Log
from visaudit.benchmark.machine import side_by_side
from visaudit.benchmark.runs import Header, Record, Run
from visaudit.benchmark.runs.revision import revise
from visaudit.errors import VisAuditError


@dataclass(frozen=True)
class Rescored:
    episodes: int
    changed: list[str]
    """The ids of those whose verdict is new."""
    backup: Path | None
    """Where the old scores are. None if nothing at all has changed."""


def rescore(
    folder: str | Path,
    dataset: Dataset | None = None,
    *,
    workers: int | None = None,
    unconfined: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Rescored:
    """The old scores stand until all the new ones are on the disk. Calling it again resumes."""
    stored = Run(folder)
    dataset = stored.dataset(*filter(None, [dataset]))
    with Run.claim(stored.folder, stored.header, dataset) as run:
        header = _as_of_today(run.header, dataset)
        tag = checksum(msgspec.json.encode(header))[:12]  # Only the same scorer resumes.
        staged = Log(run.folder / f"rescoring-{tag}.jsonl", Record)
        new = {record.id: record for record in staged.read()}
        instances = {instance.id: instance for instance in dataset.instances}
        old = run.scored

        def again(record: Record) -> Record:
            return _judged(run, record, instances[record.id], unconfined)

        progress(len(new), len(old))
        with side_by_side(again, [r for r in old if r.id not in new], workers) as records:
            for record in records:
                staged.append(record)
                new[record.id] = record
                progress(len(new), len(old))
        changed = [record.id for record in old if new[record.id].verdict != record.verdict]
        backup = None
        if changed or header != run.header:
            backup = revise(run, header, (run.records | new).values())
        for file in run.folder.glob("rescoring-*.jsonl"):
            file.unlink()
    return Rescored(len(old), changed, backup)


def _as_of_today(header: Header, dataset: Dataset) -> Header:
    """The prompts and tools stay those that the episodes were played with."""
    today = Header.new(header.settings, dataset, header.planned)
    old, new = header.provenance, today.provenance
    return replace(
        header,
        provenance=replace(old, scorer=new.scorer, libraries=new.libraries),
        notes=header.notes | {"scorer_checksum": today.notes["scorer_checksum"]},
    )


def _judged(run: Run, record: Record, instance: Instance, unconfined: bool) -> Record:
    rules, submission = run.header.settings.rules, run.submission(record.id)
    needed = rules.condition.code or rules.track is not Track.C
    if submission is None and needed and record.verdict and record.verdict.score.executable:
        raise VisAuditError(f"{run.folder} has lost its submission for {record.id}.")
    trusted = unconfined or submission in (None, instance.code, instance.source.code)
    verdict = judge(instance, rules, submission, record.ending or Ending.LEFT, trusted=trusted)
    return replace(record, verdict=verdict)
