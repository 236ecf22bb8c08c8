"""What makes paid work safe: a journal of each unfinished episode, and a cap on spending."""

import threading
from typing import Protocol

import msgspec

from visaudit.benchmark.episode import Observation
from visaudit.models import Interrupted, ModelUnusable, Reply


class Entry(msgspec.Struct, omit_defaults=True):
    """A reply as it arrived or, in the next entry, what the model was shown in return."""

    reply: Reply | None = None
    observations: list[Observation] | None = None


class Journal(Protocol):
    def read(self) -> list[Entry]: ...

    def append(self, entry: Entry) -> None:
        """Returns once the entry is on the disk."""


class Budget:
    """US dollars, shared by all of a run's episodes."""

    def __init__(self, limit: float | None, spent: float = 0.0) -> None:
        self.limit, self.spent = limit, spent
        self._lock = threading.Lock()

    def check(self) -> None:
        if self.limit is not None and self.spent >= self.limit:
            raise Interrupted

    def charge(self, cost: float | None) -> None:
        if cost is None and self.limit is not None:
            raise ModelUnusable("The server reports no token counts, so --max-cost can't be kept.")
        with self._lock:
            self.spent += cost or 0.0
