"""The work done so far in a set's folder, so that a build resumes and nothing is paid for twice."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import msgspec

from visaudit.benchmark.formats import checksum
from visaudit.benchmark.log import Log
from visaudit.benchmark.machine import software
from visaudit.errors import VisAuditError

JOURNAL, _LOCK = ".build.jsonl", ".build.lock"


class _Entry(msgspec.Struct):
    key: str
    result: msgspec.Raw


class Journal:
    """A result is found again only for the same inputs, under the same code and libraries."""

    def __init__(self, folder: Path) -> None:
        self._log = Log(folder / JOURNAL, _Entry)
        self._results = {entry.key: entry.result for entry in self._log.read()}

    @classmethod
    @contextmanager
    def claim(cls, folder: Path) -> Iterator["Journal"]:
        folder.mkdir(parents=True, exist_ok=True)
        names = {path.name for path in folder.iterdir()}
        ours = JOURNAL in names or {"manifest.json", "tasks.jsonl"} <= names
        if not ours and any(not name.startswith(".") for name in names):
            raise VisAuditError(f"{folder} holds other files. Choose a new or empty --out.")
        try:
            lock = filelock.FileLock(folder / _LOCK).acquire(blocking=False)
        except filelock.Timeout:
            raise VisAuditError(f"Another visaudit is writing to {folder}.") from None
        with lock:
            yield cls(folder)

    def find(self, inputs: object) -> msgspec.Raw | None:
        return self._results.get(_key(inputs))

    def keep(self, inputs: object, result: object) -> None:
        self._log.append(_Entry(_key(inputs), msgspec.Raw(msgspec.json.encode(result))))


def _key(inputs: object) -> str:
    return checksum(msgspec.json.encode([software(), inputs]))
