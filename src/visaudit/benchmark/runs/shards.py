"""A few episodes as plain data, and how a cluster's worker plays them."""

import tempfile
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from visaudit.benchmark.agents.journal import Budget, Entry
from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.log import Log
from visaudit.benchmark.runs.entrants import prepare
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
    journals: dict[str, bytes] = field(default_factory=dict)
    allowance: float | None = None
    """The dollars that it may spend."""


@dataclass
class Returned:
    played: list[Played] = field(default_factory=list)
    journals: dict[str, bytes] = field(default_factory=dict)
    """Of the episodes that have no verdict."""
    spent: float = 0.0
    failure: Exception | None = None
    """What must stop the run. It isn't raised, or the replies bought before it would be lost."""


def rehearse(shard: Shard) -> bool:
    """Raise whatever would refuse this shard here. Tells whether its entrant is offline."""
    with ExitStack() as stack:
        enter = prepare(shard.settings, shard.instances, shard.options, threading.Event(), stack)
        return enter(lambda id: Log(Path(id), Entry), Budget(None)).offline


def play_shard(shard: Shard) -> Returned:
    returned, budget, stop = Returned(), Budget(shard.allowance), _stop(shard.token)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="journals-")))
        for id, content in shard.journals.items():
            (folder / id).write_bytes(content)
        enter = prepare(shard.settings, shard.instances, shard.options, stop, stack)
        entrant = enter(lambda id: Log(folder / id, Entry), budget)
        rules, unconfined = shard.settings.rules, shard.options.unconfined
        try:
            with suppress(Interrupted):
                for instance in shard.instances:
                    played = play(instance, entrant, rules, unconfined=unconfined, stop=stop)
                    returned.played.append(played)
                    if played.record.verdict:
                        (folder / instance.id).unlink(missing_ok=True)
        except (VisAuditError, OSError) as error:
            returned.failure = error
        returned.journals = {file.name: file.read_bytes() for file in folder.iterdir()}
    returned.spent = budget.spent
    return returned


def halt(token: str) -> None:
    _stop(token).set()


_stops: dict[str, threading.Event] = {}


def _stop(token: str) -> threading.Event:
    return _stops.setdefault(token, threading.Event())
