"""A Dask cluster as the place where episodes are played and data sets are built."""

import logging
import pickle
import pkgutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Any, Self, TypeVar

from visaudit.benchmark.machine import software
from visaudit.benchmark.runs.options import WorkersLost
from visaudit.errors import VisAuditError
from visaudit.integrations.extras import require

require("dask")

from distributed import Client, KilledWorker, Queue, get_worker  # noqa: E402
from distributed.client import ClosedClientError  # noqa: E402
from distributed.comm.addressing import get_address_host_port  # noqa: E402

T = TypeVar("T")

_log = logging.getLogger(__name__)

CONNECT_SECONDS = 10
_POLL_SECONDS = 15
_ANSWER_SECONDS = 30
_SAME = "Install the same VisAudit and libraries on the scheduler and every worker."


class DaskCluster:
    """Use it in a `with` block. `tell` hears when it is waiting for workers."""

    def __init__(self, address: str, tell: Callable[[str], None] = _log.warning) -> None:
        self._address, self._tell, self._idle = address, tell, False
        try:  # Given a malformed address, the client would hang as it closed.
            get_address_host_port(address)
        except ValueError:
            raise VisAuditError(
                f"--scheduler takes an address such as tcp://127.0.0.1:8786, not {address!r}."
            ) from None
        try:
            self._client: Any = Client(  # type: ignore[no-untyped-call]
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, RuntimeError, TypeError) as error:
            raise VisAuditError(f"No Dask scheduler answers at {address!r}: {error}") from None

    def __enter__(self) -> Self:
        with ExitStack() as on_failure, self._explained():
            on_failure.push(self)
            if not self._threads():
                self._client.wait_for_workers(1)
            # Asked in the standard library's terms: a task that it can't unpickle kills a worker.
            self._client.run(pkgutil.resolve_name, "visaudit:__name__")
            on_failure.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    @property
    def slots(self) -> int:
        with self._explained():
            return max(1, self._threads())

    def call(self, work: Callable[[], T]) -> T:
        with self._explained():
            future = self._client.submit(_checked, software(), work, pure=False)
            try:
                while True:
                    try:
                        return future.result(_POLL_SECONDS)  # type: ignore[no-any-return]
                    except TimeoutError:
                        if future.status == "error":  # The work's own.
                            raise
                        self._threads()
            finally:
                future.release()

    def broadcast(self, work: Callable[[], object]) -> None:
        with suppress(VisAuditError), self._explained():
            self._client.run(work, on_error="ignore")

    @contextmanager
    def serving(self, served: object) -> Iterator[Callable[..., Any]]:
        """Workers can't reach a client, so their calls wait in a queue at the scheduler."""

        def listen() -> None:
            with suppress(VisAuditError), self._explained(), closing(calls):
                while call := calls.get():
                    with closing(_queue(call[0], self._client)) as answers:
                        answers.put(_answer(served, call[1]))

        with self._explained():
            calls = _queue(None, self._client)
        (listener := threading.Thread(target=listen, daemon=True)).start()
        try:
            yield partial(_call_home, calls.name)
        finally:
            with suppress(VisAuditError), self._explained():
                calls.put(None)
                listener.join(CONNECT_SECONDS)

    def executor(self, workers: int | None = None) -> ThreadPoolExecutor:
        """Unlike Dask's own, it can tell work that waits from work that may already be paid for."""
        return _Relay(self, workers or self.slots)

    def _threads(self) -> int:
        threads: int = sum(self._client.nthreads().values())
        was_idle, self._idle = self._idle, not threads
        if self._idle and not was_idle:
            self._tell(f"{self._address} has no workers. Waiting for one.")
        return threads

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker:
            raise WorkersLost("Every worker that took up this work died.") from None
        except (CancelledError, ClosedClientError, OSError, RuntimeError, ImportError) as error:
            if self._client.status != "running" or isinstance(error, CancelledError):
                raise VisAuditError(
                    f"Lost the scheduler at {self._address}. The same command resumes."
                ) from None
            if isinstance(error, ImportError) or isinstance(error.__cause__, ImportError):
                raise VisAuditError(f"{error.__cause__ or error}. {_SAME}") from None
            raise


class _Relay(ThreadPoolExecutor):
    def __init__(self, cluster: DaskCluster, workers: int) -> None:
        super().__init__(workers)
        self._cluster = cluster

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return super().submit(self._cluster.call, partial(fn, *args, **kwargs))


def _queue(name: str | None, client: Any = None) -> Any:
    return Queue(name, client)  # type: ignore[no-untyped-call]


def _call_home(queue: str, *call: object) -> Any:
    with closing(_queue(queue)) as calls, closing(_queue(None)) as answers:
        calls.put([answers.name, pickle.dumps(call)])
        try:
            result, error = pickle.loads(answers.get(_ANSWER_SECONDS))
        except TimeoutError:
            raise VisAuditError("The machine that holds the run didn't answer.") from None
    if error:
        raise error
    return result


def _answer(served: object, call: bytes) -> bytes:
    method, *arguments = pickle.loads(call)
    try:
        return pickle.dumps((method(served, *arguments), None))
    except BaseException as error:  # The worker raises it.
        return pickle.dumps((None, error))


def _checked(expected: dict[str, str], work: Callable[[], T]) -> T:
    """With every call, as a worker may join at any time. Other software may give other results."""
    worker, own = get_worker().address, software()
    if differing := [name for name in expected if own.get(name) != expected[name]]:
        found = ", ".join(f"{name} {own.get(name)}, not {expected[name]}" for name in differing)
        raise VisAuditError(f"The worker {worker} has {found}. {_SAME}")
    try:
        return work()
    except VisAuditError as error:
        error.args = (f"On the worker {worker}: {error}",)
        raise
