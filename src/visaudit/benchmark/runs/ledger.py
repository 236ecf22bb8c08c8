"""A run's journals and budget stay on its own machine, and a cluster's workers call home to them.

So a reply is on that disk, and counted, before a worker acts on it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from visaudit.benchmark.agents.journal import Budget, Entry, Journal
from visaudit.benchmark.runs.store import Run
from visaudit.errors import VisAuditError

Home = Callable[..., Any]
"""Takes a method of the `Ledger` and its arguments."""


class Ledger:
    """It takes one call at a time."""

    def __init__(self, run: Run, budget: Budget) -> None:
        self._run, self._budget = run, budget
        self._writers: dict[str, tuple[str, Journal]] = {}

    def check(self) -> None:
        self._budget.check()

    def read(self, id: str, writer: str) -> list[Entry]:
        self._writers[id] = writer, (journal := self._run.journal(id))
        return journal.read()

    def append(self, id: str, writer: str, entry: Entry) -> None:
        latest, journal = self._writers[id]
        if writer == latest:  # One that was given up for dead may live on.
            journal.append(entry)
        if entry.reply:
            self._budget.charge(entry.reply.usage.cost)
        if writer != latest:
            raise VisAuditError("Another worker has taken over this episode.")


@dataclass(frozen=True)
class FarJournal:
    home: Home
    writer: str
    id: str

    def read(self) -> list[Entry]:
        entries: list[Entry] = self.home(Ledger.read, self.id, self.writer)
        return entries

    def append(self, entry: Entry) -> None:
        self.home(Ledger.append, self.id, self.writer, entry)


class FarBudget(Budget):
    """It has no limit of its own: the ledger charges each reply as it stores it."""

    def __init__(self, home: Home) -> None:
        super().__init__(None)
        self._home = home

    def check(self) -> None:
        self._home(Ledger.check)
