"""Whether this system can confine code."""

import sys
from functools import cache

from visaudit.sandbox.errors import UnconfinedError


@cache
def can_confine() -> bool:
    """Whether Landlock and seccomp both work here."""
    if sys.platform != "linux":
        return False
    try:
        import landlock
        import pyseccomp

        return bool(landlock.landlock_abi_version() >= 1 and pyseccomp.get_api() >= 2)
    except (ImportError, OSError, RuntimeError):  # RuntimeError: no libseccomp.
        return False


def require_confinement() -> None:
    if not can_confine():
        raise UnconfinedError(
            "This system can't confine model-written code: that needs Linux 5.13 or later, with "
            "Landlock and libseccomp. Pass --unconfined to run it with your own rights."
        )
