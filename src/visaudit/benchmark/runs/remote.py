"""Play a run's episodes on a cluster, in shards. Only this machine touches the run's folder."""

import math
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import msgspec

from visaudit.benchmark.agents.journal import Budget
from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.formats import write_whole
from visaudit.benchmark.runs.options import Cluster, Options, WorkersLost
from visaudit.benchmark.runs.play import Played, Record, as_gap
from visaudit.benchmark.runs.settings import Settings
from visaudit.benchmark.runs.shards import Returned, Shard, halt, play_shard, rehearse
from visaudit.benchmark.runs.store import Run
from visaudit.benchmark.runs.threads import play_all
from visaudit.models import Interrupted

LARGEST_SHARD = 8
_SHARDS_A_SLOT = 4


class Dispatcher:
    """Making one has a worker refuse whatever it can."""

    def __init__(
        self, cluster: Cluster, settings: Settings, instances: Sequence[Instance], options: Options
    ) -> None:
        self._cluster, self._slots = cluster, options.workers or cluster.slots
        one_a_library = list({each.source.library: each for each in instances}.values())
        self._shard = Shard(uuid.uuid4().hex, settings, options.for_workers(), one_a_library)
        self._offline = cluster.call(partial(rehearse, self._shard))

    def play(self, run: Run, pending: Sequence[Instance], keep: Callable[[Played], None]) -> None:
        # A worker's death loses its shard, so work that may be paid for goes singly.
        size = math.ceil(len(pending) / (self._slots * _SHARDS_A_SLOT)) if self._offline else 1
        size = max(1, min(size, LARGEST_SHARD))
        shards = [pending[start : start + size] for start in range(0, len(pending), size)]
        cap, stop = self._shard.options.max_cost, threading.Event()
        budget = Budget(cap)
        budget.charge(run.usage().cost)
        purse = _Purse(None if cap is None else cap - budget.spent, self._slots)

        def keep_all(returned: Returned) -> None:
            for played in returned.played:
                keep(played)
            if returned.failure:
                raise returned.failure

        with self._halting(stop):
            play = partial(self._play, run, purse, stop)
            play_all(shards, play, keep_all, workers=self._slots, stop=stop)

    def _play(
        self, run: Run, purse: "_Purse", stop: threading.Event, instances: Sequence[Instance]
    ) -> Returned:
        """An episode that spends its allowance comes back for more, and goes on by its journal."""
        ids = [each.id for each in instances] if self._shard.settings.model else []
        files = {id: run.journal(id).path for id in ids}
        while True:
            journals = {id: file.read_bytes() for id, file in files.items() if file.exists()}
            returned, allowance = Returned(), purse.take()
            shard = replace(
                self._shard, instances=instances, journals=journals, allowance=allowance
            )
            try:
                returned = self._cluster.call(partial(play_shard, shard))
            except WorkersLost as error:
                gap = partial(msgspec.structs.replace, gap=as_gap(error))
                returned.played = [Played(gap(Record.of(each))) for each in instances]
            finally:
                purse.settle(allowance, returned.spent)
            for id in files.keys() & returned.journals.keys():
                write_whole(files[id], returned.journals[id])
            if returned.played or returned.failure or stop.is_set():
                return returned

    @contextmanager
    def _halting(self, stop: threading.Event) -> Iterator[None]:
        """Pass a stop on to the workers, so that they buy no more and send back what they have."""

        def relay() -> None:
            stop.wait()
            self._cluster.broadcast(partial(halt, self._shard.token))

        (thread := threading.Thread(target=relay, daemon=True)).start()
        try:
            yield
        finally:
            stop.set()
            thread.join(2)


class _Purse:
    """Shares out what is left of --max-cost, so that workers can't each spend all of it."""

    def __init__(self, left: float | None, slots: int) -> None:
        self._left, self._slots = left, slots
        self._lent: list[float] = []
        self._changed = threading.Condition()

    def take(self) -> float | None:
        if self._left is None:
            return None
        with self._changed:
            while (free := self._left - sum(self._lent)) <= 0:
                if self._left <= 0:
                    raise Interrupted
                self._changed.wait()
            self._lent.append(free / (self._slots - len(self._lent)))
            return self._lent[-1]

    def settle(self, allowance: float | None, spent: float) -> None:
        if self._left is not None and allowance is not None:
            with self._changed:
                self._lent.remove(allowance)
                self._left -= spent
                self._changed.notify_all()
