"""Plays a run's episodes for an agent that calls us, where a runner would call the agent."""

import threading
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path
from typing import Any

import filelock
from msgspec.structs import replace

from visaudit.benchmark.dataset import Dataset, Instance
from visaudit.benchmark.episode import Episode, Observation, Session, picture
from visaudit.benchmark.runs import Header, Played, Record, Run, Settings
from visaudit.benchmark.runs.entrants import check_machine
from visaudit.benchmark.runs.play import as_gap, conclude
from visaudit.errors import VisAuditError

_CLAIM_SECONDS = 30


class Host:
    """Any number of hosts may share a run: each takes episodes that no other holds."""

    def __init__(
        self, settings: Settings, out: Path | None, dataset: Dataset, *, unconfined: bool = False
    ) -> None:
        self._rules, self._unconfined = settings.rules, unconfined
        self._instances = settings.selection.choose(dataset, settings.rules)
        check_machine(self._instances, unconfined)
        self._dataset = dataset
        self._header = Header.new(settings, dataset, len(self._instances))
        self.folder = (out or self._header.default_folder()).absolute()
        with self._claim() as run:
            self.left = run.header.planned - run.completed
        self.session: Session | None = None
        """The latest episode's, which may be over."""
        self._open = ExitStack()
        self._episode: Episode | None = None
        self._drawing: threading.Thread | None = None

    def next(self) -> Session:
        """Leave any episode that has begun as it stands, and open another."""
        if self.session and self._episode and not self.session.turns:
            return self.session
        self.close()
        with ExitStack() as stack:
            (instance, *later), rules = self._take(stack), self._rules
            if self._drawing:
                self._drawing.join()
            if self.session and later:  # A client that asks for a second task will want a third.
                self._drawing = threading.Thread(target=self._draw, args=later[:1], daemon=True)
                self._drawing.start()
            self._started = time.monotonic()
            episode = Episode(
                instance, rules.track, rules.condition, rules.max_turns, trusted=self._unconfined
            )
            try:
                self.session = stack.enter_context(episode).reset()
            except VisAuditError as error:  # As a gap it goes last, and holds up no other.
                self._keep(Played(replace(Record.of(instance), gap=as_gap(error))))
                raise
            self._episode, self._open = episode, stack.pop_all()
        return self.session

    def call(self, tool: str, arguments: Mapping[str, Any] | None) -> Observation:
        session = self.session or self.next()
        try:
            observation = session.step(tool, arguments)
        except (VisAuditError, OSError):  # Not the agent's doing, so the episode stays unplayed.
            self._episode = None
            self._open.close()
            raise
        if observation.done:  # Before the reply, after which a client may kill us at once.
            self.close()
        return observation

    def close(self) -> None:
        """Score the episode as it stands. One without a call stays unplayed."""
        episode, self._episode = self._episode, None
        with self._open:
            if episode and self.session and self.session.turns:
                self._keep(conclude(episode, self.session, self._started))

    def _keep(self, played: Played) -> None:
        with self._claim() as run:
            run.add(played)

    def _draw(self, instance: Instance) -> None:
        """Into the cache. A failure shows when its episode opens."""
        with suppress(VisAuditError, OSError):
            picture(instance.code, instance, trusted=self._unconfined)

    def _take(self, stack: ExitStack) -> list[Instance]:
        """The first pending instance that it can lock, and those after it."""
        with self._claim() as run:
            (held := self.folder / ".playing").mkdir(exist_ok=True)
            pending = run.pending(self._instances)
            for number, instance in enumerate(pending):
                lock = filelock.FileLock(held / instance.id, thread_local=False)
                try:
                    stack.enter_context(lock.acquire(blocking=False))
                except filelock.Timeout:
                    continue
                return pending[number:]
        raise VisAuditError("No task is left: each is done, or under way elsewhere.")

    def _claim(self) -> AbstractContextManager[Run]:
        return Run.claim(self.folder, self._header, self._dataset, wait=_CLAIM_SECONDS)
