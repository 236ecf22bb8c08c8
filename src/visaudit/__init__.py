"""Is this chart faithful to its table and its summary, and if not, what is the smallest repair?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from visaudit.audit.api import assert_faithful as assert_faithful
    from visaudit.audit.api import check as check
    from visaudit.audit.api import fix as fix
    from visaudit.benchmark.episode import Episode as Episode
    from visaudit.benchmark.scoring import score as score
    from visaudit.errors import VisAuditError as VisAuditError
    from visaudit.sandbox import read_chart as read_chart

# Names load on first use, so that the sandbox's server never holds the benchmark or the auditor.
_HOMES = {
    "Episode": "visaudit.benchmark.episode",
    "VisAuditError": "visaudit.errors",
    "assert_faithful": "visaudit.audit.api",
    "check": "visaudit.audit.api",
    "fix": "visaudit.audit.api",
    "read_chart": "visaudit.sandbox",
    "score": "visaudit.benchmark.scoring",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'visaudit' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
