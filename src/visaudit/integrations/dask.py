"""A Dask cluster as the place where episodes are played and data sets are built."""

import logging
import pkgutil
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, Self, TypeVar

from visaudit.benchmark.machine import software
from visaudit.benchmark.runs.options import WorkersLost
from visaudit.errors import VisAuditError
from visaudit.integrations.extras import require

require("dask")

from distributed import Client, KilledWorker, get_worker  # noqa: E402
from distributed.client import ClosedClientError  # noqa: E402
from distributed.comm.addressing import get_address_host_port  # noqa: E402

T = TypeVar("T")

_log = logging.getLogger(__name__)

CONNECT_SECONDS = 10
_POLL_SECONDS = 15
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
