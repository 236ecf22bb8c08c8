"""A run on disk.

run.json               settings, versions and checksums
episodes.jsonl         a record for each attempt at an episode; the last one counts
transcripts/ID.json    all that the agent was told, did and saw
submissions/ID.py      the chart.py that it left, if any
journals/ID.jsonl      the model's replies in an episode that has no verdict yet
"""

import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import filelock
import msgspec

from visaudit.benchmark.agents.journal import Entry
from visaudit.benchmark.dataset import Dataset, Instance, load_dataset
from visaudit.benchmark.formats import read_header, write_header, write_whole
from visaudit.benchmark.log import Log
from visaudit.benchmark.runs.finding import HEADER, run_folders
from visaudit.benchmark.runs.play import Played, Record, Transcript
from visaudit.benchmark.runs.settings import FORMAT, Header
from visaudit.benchmark.runs.whereabouts import find_dataset, noted, noting
from visaudit.errors import VisAuditError
from visaudit.models import Usage

EPISODES, _LOCK = "episodes.jsonl", "run.lock"


class Run:
    """Anyone may read a run at any time. Only the holder of `Run.claim` adds to it."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)
        if not (self.folder / HEADER).is_file():
            raise VisAuditError(f"{folder} is not a run: it has no {HEADER}.")
        self.header = read_header(self.folder / HEADER, Header, newest=FORMAT)
        self._log = Log(self.folder / EPISODES, Record)
        self.records = {record.id: record for record in self._log.read()}
        self.completed = len(self.scored)

    @classmethod
    @contextmanager
    def claim(
        cls, folder: Path, header: Header, dataset: Dataset | None = None, *, wait: float = 0
    ) -> Iterator["Run"]:
        """Start a run in this folder, or resume the one there, waiting so many seconds for it."""
        folder.mkdir(parents=True, exist_ok=True)
        names = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
        if HEADER not in names and names - {_LOCK, f"{HEADER}.partial"}:
            raise VisAuditError(f"{folder} holds other files. Choose a new or empty --out.")
        lock = filelock.FileLock(folder / _LOCK)  # The system frees it, however we die.
        try:
            lock.acquire(timeout=wait)
        except filelock.Timeout:
            raise VisAuditError(f"Another visaudit is writing to {folder}.") from None
        try:
            run = cls._resume(folder, header, dataset) or cls._start(folder, header)
            if dataset and (new := noting(run.header, folder, dataset.folder)) != run.header:
                write_header(folder / HEADER, new)
                run.header = new
            yield run
        finally:
            lock.release()

    @classmethod
    def _resume(cls, folder: Path, header: Header, dataset: Dataset | None) -> "Run | None":
        if not (folder / HEADER).exists():
            return None
        run = cls(folder)
        if run.resumes(header, dataset):
            return run
        # It got nowhere, as with a mistyped model, so there is nothing to lose.
        for id in run.records:
            run._transcript_file(id).unlink(missing_ok=True)
        run._log.path.unlink(missing_ok=True)
        return None

    @classmethod
    def _start(cls, folder: Path, header: Header) -> "Run":
        write_header(folder / HEADER, header)
        return cls(folder)

    def resumes(self, header: Header, dataset: Dataset | None) -> bool:
        """Whether it goes on under this header. Raises if it can't, and has anything to lose."""
        differences = self.header.differences(header)
        if differences and (self.completed or self.usage().responses):
            raise VisAuditError(
                f"{self.folder} holds a run with other settings ({'; '.join(differences)}). "
                f"Choose another --out or, to resume it, {self._way_back(header, dataset)}"
            )
        return not differences

    def _way_back(self, header: Header, dataset: Dataset | None) -> str:
        old, new = self.header.provenance, header.provenance
        if (old.prompts, old.tools) != (new.prompts, new.tools):
            return f"use the VisAudit that began it ({self.header.notes.get('visaudit')})"
        steps = {
            "repeat its settings": self.header.settings != header.settings,
            "give the --dataset that it was played on": old.dataset != new.dataset,
            f"first run: {rescore_command([self], dataset)}": old.scoring != new.scoring,
        }
        return ", and ".join(step for step, needed in steps.items() if needed)

    def dataset(self, *known: Dataset) -> Dataset:
        """The one that it was played on: among these, where it last was, or the bundled one."""
        return find_dataset(self.header, self.folder, known)

    @property
    def scored(self) -> list[Record]:
        """In the order of their ids, whatever order they were played in."""
        return [record for _, record in sorted(self.records.items()) if record.verdict]

    def is_scored(self, id: str) -> bool:
        return id in self.records and self.records[id].verdict is not None

    def pending(self, instances: Iterable[Instance]) -> list[Instance]:
        """Those with no verdict. Gaps go last, so that some which always fail hold up no others."""
        unscored = (instance for instance in instances if not self.is_scored(instance.id))
        return sorted(unscored, key=lambda instance: instance.id in self.records)

    def add(self, played: Played) -> None:
        """The record is written last, so an episode that has one has all its files."""
        record = played.record
        if played.transcript:
            _write(self._transcript_file(record.id), msgspec.json.encode(played.transcript))
        if played.submission is None:
            self._submission_file(record.id).unlink(missing_ok=True)
        else:
            _write(self._submission_file(record.id), played.submission.encode())
        self._log.append(record)
        self.completed += (record.verdict is not None) - self.is_scored(record.id)
        self.records[record.id] = record
        if record.verdict:
            self._journal_file(record.id).unlink(missing_ok=True)

    def transcript(self, id: str) -> Transcript:
        return msgspec.json.decode(self._transcript_file(id).read_bytes(), type=Transcript)

    def submission(self, id: str) -> str | None:
        file = self._submission_file(id)
        return file.read_bytes().decode() if file.exists() else None

    def journal(self, id: str) -> Log[Entry]:
        (file := self._journal_file(id)).parent.mkdir(exist_ok=True)
        return Log(file, Entry)

    def usage(self) -> Usage:
        """All that was bought, for unfinished episodes too."""
        usages = [record.effort.usage for record in self.scored]
        for file in sorted((self.folder / "journals").glob("*.jsonl")):
            if not self.is_scored(file.stem):
                usages += [entry.reply.usage for entry in Log(file, Entry).read() if entry.reply]
        return sum(usages, Usage())

    def _transcript_file(self, id: str) -> Path:
        return self.folder / "transcripts" / f"{id}.json"

    def _submission_file(self, id: str) -> Path:
        return self.folder / "submissions" / f"{id}.py"

    def _journal_file(self, id: str) -> Path:
        return self.folder / "journals" / f"{id}.jsonl"


def rescore_command(runs: Sequence[Run], dataset: Dataset | None = None) -> str:
    """Several runs that fill a folder go by its name. The set is named if they don't know it."""
    folders = [run.folder for run in runs]
    parents = {folder.parent for folder in folders if len(folders) > 1}
    filled = {parent for parent in parents if {*run_folders(parent)} <= {*folders}}
    names = dict.fromkeys(str(each.parent if each.parent in filled else each) for each in folders)
    words = ["visaudit", "rescore", *names]
    if dataset and dataset.folder and not all(noted(run.header, run.folder) for run in runs):
        words += ["--dataset", os.path.relpath(dataset.folder)]
    return shlex.join(words)


def dataset_for(out: str | Path | None, given: str | Path | None = None) -> Dataset:
    """For a run that may be resuming: the given set, or else its own, or else the bundled one."""
    if given is None and out and (Path(out) / HEADER).is_file():
        run = Run(out)
        if noted(run.header, run.folder):
            return run.dataset()
    return load_dataset(given)


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(exist_ok=True)
    write_whole(file, content)
