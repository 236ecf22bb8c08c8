"""A file of JSON lines that only grows, and survives a kill or a full disk in mid-line."""

from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from visaudit.benchmark.formats import durably
from visaudit.errors import VisAuditError

T = TypeVar("T")


class Log(Generic[T]):
    def __init__(self, path: Path, kind: type[T]) -> None:
        self.path = path
        self._decoder = msgspec.json.Decoder(kind)
        self._end: int | None = None

    def read(self) -> list[T]:
        """Every whole entry. A torn last one never happened."""
        try:
            lines = self.path.read_bytes().split(b"\n")[:-1]
        except FileNotFoundError:
            lines = []
        entries: list[T] = []
        end = 0
        for number, line in enumerate(lines, 1):
            try:
                entries += self._decoder.decode_lines(line)
            except (msgspec.DecodeError, UnicodeDecodeError) as error:
                if number == len(lines) and not isinstance(error, msgspec.ValidationError):
                    break
                raise VisAuditError(f"{self.path}, line {number}, is damaged: {error}") from error
            end += len(line) + 1
        self._end = end
        return entries

    def append(self, entry: T) -> None:
        """Returns once the entry is on the disk. One writer at a time."""
        if self._end is None:
            self.read()
        end, line = self._end or 0, msgspec.json.encode(entry) + b"\n"
        with durably(self.path, "ab") as file:
            file.truncate(end)
            file.write(line)
        self._end = end + len(line)
