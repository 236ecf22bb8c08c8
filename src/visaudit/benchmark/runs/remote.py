"""Play a run's episodes on a cluster, in shards. Only this machine touches the run's folder."""

import math
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import msgspec

from visaudit.benchmark.agents import OFFLINE
from visaudit.benchmark.agents.journal import Budget
from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.runs.ledger import Home, Ledger
from visaudit.benchmark.runs.options import Cluster, Options, WorkersLost
from visaudit.benchmark.runs.play import Played, Record, as_gap
from visaudit.benchmark.runs.settings import Settings
from visaudit.benchmark.runs.shards import Returned, Shard, halt, play_shard, rehearse
from visaudit.benchmark.runs.store import Run
from visaudit.benchmark.runs.threads import play_all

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
        cluster.call(partial(rehearse, self._shard))

    def play(self, run: Run, pending: Sequence[Instance], keep: Callable[[Played], None]) -> None:
        # A worker's death starts its whole shard again, so slow or paid work goes singly.
        built_in = self._shard.settings.agent in ("oracle", *OFFLINE)
        size = math.ceil(len(pending) / (self._slots * _SHARDS_A_SLOT)) if built_in else 1
        size = max(1, min(size, LARGEST_SHARD))
        shards = [pending[start : start + size] for start in range(0, len(pending), size)]
        budget, stop = Budget(self._shard.options.max_cost), threading.Event()
        budget.charge(run.usage().cost)

        def keep_all(returned: Returned) -> None:
            for played in returned.played:
                keep(played)
            if returned.failure:
                raise returned.failure

        with self._cluster.serving(Ledger(run, budget)) as home, self._halting(stop):
            play_all(shards, partial(self._play, home), keep_all, workers=self._slots, stop=stop)

    def _play(self, home: Home, instances: Sequence[Instance]) -> Returned:
        try:
            shard = replace(self._shard, instances=instances)
            return self._cluster.call(partial(play_shard, shard, home))
        except WorkersLost as error:
            gap = partial(msgspec.structs.replace, gap=as_gap(error))
            return Returned([Played(gap(Record.of(each))) for each in instances])

    @contextmanager
    def _halting(self, stop: threading.Event) -> Iterator[None]:
        """Pass a stop on to the workers, so that they send back what they have."""

        def relay() -> None:
            stop.wait()
            self._cluster.broadcast(partial(halt, self._shard.token))

        (thread := threading.Thread(target=relay, daemon=True)).start()
        try:
            yield
        finally:
            stop.set()
            thread.join(2)
