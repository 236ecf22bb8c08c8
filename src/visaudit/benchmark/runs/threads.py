"""Play episodes or shards side by side. They wait on models, forks and workers, so threads do."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from visaudit.models import Interrupted

T = TypeVar("T")
R = TypeVar("R")

GRACE_SECONDS = 10.0


def play_all(
    items: Sequence[T],
    play: Callable[[T], R],
    keep: Callable[[R], None],
    *,
    workers: int,
    stop: threading.Event,
) -> None:
    """`keep` is called for one result at a time.

    A failure or Ctrl-C sets `stop`, and is raised after a short wait for replies that are already
    paid for. Running out of budget only ends each episode at its next request.
    """
    waiting = deque(items)
    exits: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()
    keeping = threading.Lock()
    abandoned = threading.Event()

    def work() -> None:
        try:
            while not stop.is_set() and (item := _next(waiting)):
                played = play(item)
                with keeping:
                    if not abandoned.is_set():
                        keep(played)
        except Interrupted:
            exits.put(None)
        except BaseException as error:
            exits.put(error)
            stop.set()
        else:
            exits.put(None)

    # Daemons, so that a request that hangs can't hold the program open.
    threads = [threading.Thread(target=work, daemon=True) for _ in items[:workers]]
    try:
        for thread in threads:
            thread.start()
        for _ in threads:
            if failure := exits.get():
                raise failure
    except BaseException:
        stop.set()
        deadline = time.monotonic() + GRACE_SECONDS
        with suppress(KeyboardInterrupt):  # A second Ctrl-C ends the wait.
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join(max(0, deadline - time.monotonic()))
        with keeping:
            abandoned.set()
        raise


def _next(waiting: deque[T]) -> T | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
