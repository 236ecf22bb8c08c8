"""Everything that holds a child in. Where the system can't confine, only the limits apply."""

import resource
from contextlib import suppress
from pathlib import Path

from visaudit.sandbox.records import Limits
from visaudit.sandbox.support import can_confine


class Confinement:
    """Made once, in the server, which does the costly part for all its children."""

    def __init__(self) -> None:
        self._files = None
        if can_confine():
            from visaudit.sandbox.inside import files, syscalls

            self._files = files.Files()
            syscalls.restrict_server()

    def prepare(self) -> None:
        """In a new child: what can be done before its work is known."""
        if self._files:
            from visaudit.sandbox.inside import syscalls

            syscalls.restrict_child(signals_scoped=self._files.scopes_signals)
            self._files.prepare()

    def enter(self, limits: Limits, writable: list[Path], user_folder: Path | None = None) -> None:
        for kind, value in (
            (resource.RLIMIT_DATA, limits.memory),  # RLIMIT_AS would count mere reservations.
            (resource.RLIMIT_FSIZE, limits.disk),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError):  # The user's own limit is lower still.
                resource.setrlimit(kind, (value, value))
        if self._files:
            self._files.restrict(writable, user_folder)
