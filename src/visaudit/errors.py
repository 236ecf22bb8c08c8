"""The errors that VisAudit raises on purpose. The command line prints them without a traceback."""


class VisAuditError(Exception):
    """Something that the user can put right; the message names the cause."""
