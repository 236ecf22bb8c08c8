"""How a run is carried out. Unlike its settings, all this may change when it resumes."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

from visaudit.errors import VisAuditError

T = TypeVar("T")


class WorkersLost(VisAuditError):
    """One piece of work lost every worker that took it up."""


class Cluster(Protocol):
    """Other machines, which share no disk with this one. Any thread may call them."""

    @property
    def slots(self) -> int:
        """How many calls they work on at once."""

    def call(self, work: Callable[[], T]) -> T:
        """On any one worker, and again on another if that one dies."""

    def broadcast(self, work: Callable[[], object]) -> None:
        """On every worker, however busy."""

    def serving(self, served: object) -> AbstractContextManager[Callable[..., Any]]:
        """Gives `home`, for work to take along. `home(method, *arguments)` is called here."""


@dataclass(frozen=True, kw_only=True)
class Options:
    workers: int | None = None
    max_cost: float | None = None
    retries: int | None = None
    key_variable: str | None = None
    unconfined: bool = False
    cluster: Cluster | None = None

    def for_workers(self) -> "Options":
        return replace(self, cluster=None)
