"""Remember what workspace scripts drew. Each depends on its text and its files alone."""

import pickle
from functools import lru_cache

from visaudit.readers.depth import Depth
from visaudit.sandbox.records import Outcome, Script
from visaudit.sandbox.runner import run
from visaudit.sandbox.support import require_confinement


class _FailedError(Exception):
    """Raised, not returned, so that a failure, which may be a passing one, is never kept."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


def run_once(script: Script, depth: Depth = Depth.READ) -> Outcome:
    """As `run`, unless this very job has lately succeeded. A user's script always runs."""
    if script.path:
        return run(script, depth)
    if not script.trusted:
        require_confinement()
    try:
        packed = _packed(script.code, frozenset(script.files.items()), depth)
    except _FailedError as failed:
        return failed.outcome
    outcome: Outcome = pickle.loads(packed)
    return outcome


@lru_cache(maxsize=256)
def _packed(code: str, files: frozenset[tuple[str, bytes]], depth: Depth) -> bytes:
    """Pickled here, not by the script, so that no caller can change what the next one gets."""
    outcome = run(Script(code, dict(files), trusted=True), depth)
    if outcome.error:
        raise _FailedError(outcome)
    return pickle.dumps(outcome)
