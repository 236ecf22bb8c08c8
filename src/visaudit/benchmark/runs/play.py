"""Play one episode from start to verdict. It touches no run folder, so it can run anywhere."""

import asyncio
import inspect
import threading
import time
from contextlib import suppress

import msgspec

from visaudit.benchmark.agents import Entrant
from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.episode import (
    MACHINE_FAULTS,
    Effort,
    Ending,
    Episode,
    EpisodeOver,
    Rules,
    Session,
    Turn,
    Verdict,
)
from visaudit.benchmark.episode.workspace import require_space
from visaudit.chart import Category
from visaudit.models import Interrupted, ModelUnusable, redact


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """All that a report needs of an episode. It has either a verdict or a gap."""

    id: str
    source: str
    flaws: tuple[Category, ...]
    chart_type: str
    library: str
    verdict: Verdict | None = None
    ending: Ending | None = None
    gap: str = ""
    """The failure, a provider's or our own, that left it without a verdict."""
    effort: Effort = Effort()
    seconds: float = 0.0

    @classmethod
    def of(cls, instance: Instance) -> "Record":
        source = instance.source
        return cls(
            id=instance.id,
            source=source.id,
            flaws=instance.flaws,
            chart_type=source.chart_type,
            library=source.library,
        )


class Transcript(msgspec.Struct, frozen=True):
    system: str
    instruction: str
    image: bytes | None
    turns: list[Turn]


class Played(msgspec.Struct, frozen=True):
    record: Record
    transcript: Transcript | None = None
    submission: str | None = None


def play(
    instance: Instance,
    entrant: Entrant,
    rules: Rules,
    *,
    unconfined: bool = False,
    stop: threading.Event | None = None,
) -> Played:
    """A failure becomes a gap, by the rule of `as_gap`."""

    def obey_stop() -> None:
        if stop and stop.is_set():
            raise Interrupted

    started, session = time.monotonic(), None
    with Episode(
        instance,
        rules.track,
        rules.condition,
        rules.max_turns,
        pictures=not entrant.offline,
        trusted=entrant.offline or unconfined,
    ) as episode:
        try:
            session = episode.reset()
            session.before_call = obey_stop
            _act(entrant, session)
        except (Exception, SystemExit) as error:
            return _played(instance, session, started, gap=as_gap(error))
        return conclude(episode, session, started)


def conclude(episode: Episode, session: Session, started: float) -> Played:
    """Score an episode as it stands. `started` is a reading of `time.monotonic`."""
    try:
        verdict, submission = episode.score(), episode.submission()
    except Exception as error:
        return _played(episode.instance, session, started, gap=as_gap(error))
    return _played(episode.instance, session, started, verdict, submission)


def as_gap(error: BaseException) -> str:
    """The failure in words, unless it would fail every other episode too: then it is raised."""
    require_space()  # A full disk fails in many guises.
    if isinstance(error, ModelUnusable) or _is_machine_fault(error):
        raise error
    return redact(f"{type(error).__name__}: {error}".encode(errors="replace").decode())[:1000]


def _played(
    instance: Instance,
    session: Session | None,
    started: float,
    verdict: Verdict | None = None,
    submission: str | None = None,
    gap: str = "",
) -> Played:
    record = msgspec.structs.replace(
        Record.of(instance),
        verdict=verdict,
        ending=session.ending if session and verdict else None,
        gap=gap,
        effort=Effort.of(session.turns if session else []),
        seconds=round(time.monotonic() - started, 3),
    )
    if session is None:
        return Played(record)
    transcript = Transcript(session.system, session.instruction, session.image, session.turns)
    return Played(record, transcript, submission)


def _act(entrant: Entrant, session: Session) -> None:
    with suppress(EpisodeOver):  # It tried for another turn, after its last.
        if inspect.iscoroutine(result := entrant.agent(session)):
            asyncio.run(result)


def _is_machine_fault(error: BaseException | None) -> bool:
    return error is not None and (
        getattr(error, "errno", None) in MACHINE_FAULTS or _is_machine_fault(error.__cause__)
    )
