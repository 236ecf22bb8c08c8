"""A few episodes as plain data, and how a cluster's worker plays them."""

import threading
import uuid
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.runs.entrants import prepare
from visaudit.benchmark.runs.ledger import FarBudget, FarJournal, Home
from visaudit.benchmark.runs.options import Options
from visaudit.benchmark.runs.play import Played, play
from visaudit.benchmark.runs.settings import Settings
from visaudit.errors import VisAuditError
from visaudit.models import Interrupted


@dataclass(frozen=True)
class Shard:
    """It holds no API key: a worker reads that from its own environment."""

    token: str
    """Names this start of the run, so that it can be halted."""
    settings: Settings
    options: Options
    instances: Sequence[Instance]


@dataclass
class Returned:
    played: list[Played] = field(default_factory=list)
    failure: BaseException | None = None
    """What must stop the run. It isn't raised, or the episodes before it would be lost."""


def rehearse(shard: Shard) -> None:
    """Raise whatever would refuse this shard here."""
    with ExitStack() as stack:
        prepare(shard.settings, shard.instances, shard.options, threading.Event(), stack)


def play_shard(shard: Shard, home: Home) -> Returned:
    returned, stop = Returned(), _stop(shard.token)
    with ExitStack() as stack:
        enter = prepare(shard.settings, shard.instances, shard.options, stop, stack)
        entrant = enter(partial(FarJournal, home, uuid.uuid4().hex), FarBudget(home))
        rules, unconfined = shard.settings.rules, shard.options.unconfined
        try:
            for instance in shard.instances:
                played = play(instance, entrant, rules, unconfined=unconfined, stop=stop)
                returned.played.append(played)
        except (Interrupted, VisAuditError, OSError) as error:
            returned.failure = error
    return returned


def halt(token: str) -> None:
    _stop(token).set()


_stops: dict[str, threading.Event] = {}


def _stop(token: str) -> threading.Event:
    return _stops.setdefault(token, threading.Event())
