"""Plays a run's episodes for an agent that calls us, where a runner would call the agent."""

import time
from collections.abc import Mapping
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Any

import filelock

from visaudit.benchmark.dataset import Dataset, Instance
from visaudit.benchmark.episode import Episode, Observation, Session
from visaudit.benchmark.runs import Header, Run, Settings
from visaudit.benchmark.runs.entrants import check_machine
from visaudit.benchmark.runs.play import conclude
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
        self._header = Header.new(settings, dataset, len(self._instances))
        self.folder = (out or self._header.default_folder()).absolute()
        with self._claim() as run:
            self.left = run.header.planned - run.completed
        self.session: Session | None = None
        """The latest episode's, which may be over."""
        self._open = ExitStack()
        self._episode: Episode | None = None

    def current(self) -> Session:
        """The episode under way, or else a new one."""
        if self.session and self._episode:
            return self.session
        with ExitStack() as stack:
            instance, rules = self._take(stack), self._rules
            self._started = time.monotonic()
            episode = Episode(
                instance, rules.track, rules.condition, rules.max_turns, trusted=self._unconfined
            )
            self.session = stack.enter_context(episode).reset()
            self._episode, self._open = episode, stack.pop_all()
        return self.session

    def call(self, tool: str, arguments: Mapping[str, Any] | None) -> Observation:
        session = self.session or self.current()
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
                played = conclude(episode, self.session, self._started)
                with self._claim() as run:
                    run.add(played)

    def _take(self, stack: ExitStack) -> Instance:
        with self._claim() as run:
            (held := self.folder / ".playing").mkdir(exist_ok=True)
            for instance in run.pending(self._instances):
                lock = filelock.FileLock(held / instance.id, thread_local=False)
                try:
                    stack.enter_context(lock.acquire(blocking=False))
                except filelock.Timeout:
                    continue
                return instance
        raise VisAuditError("No task is left: each is done, or under way elsewhere.")

    def _claim(self) -> AbstractContextManager[Run]:
        return Run.claim(self.folder, self._header, wait=_CLAIM_SECONDS)
