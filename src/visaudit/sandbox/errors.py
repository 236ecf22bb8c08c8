"""Whose fault it was: the script's, the system's or ours."""

from visaudit.errors import VisAuditError


class ScriptError(VisAuditError):
    """A script can't be loaded, fails, or draws nothing."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class UnconfinedError(VisAuditError):
    """Untrusted code was offered on a system that can't confine it."""


class SandboxError(VisAuditError):
    """The harness failed. It says nothing about the script."""
