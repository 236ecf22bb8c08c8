"""A summary's file, in whatever encoding it was saved."""

import os
from pathlib import Path

from visaudit.errors import VisAuditError

MAX_SUMMARY_CHARACTERS = 50_000


class SummaryError(VisAuditError):
    pass


def read_summary(path: str | os.PathLike[str]) -> str:
    from charset_normalizer import from_bytes

    try:
        with Path(path).open("rb") as file:
            content = file.read(4 * MAX_SUMMARY_CHARACTERS + 4)
    except OSError as error:
        raise SummaryError(f"{path}: {error.strerror}") from None
    text = from_bytes(content).best()
    if text is None:
        raise SummaryError(f"{path}: a summary must be plain text")
    return within_limit(str(text), str(path))


def within_limit(summary: str, name: str) -> str:
    if len(summary) > MAX_SUMMARY_CHARACTERS:
        raise SummaryError(f"{name}: a summary may hold {MAX_SUMMARY_CHARACTERS:,} characters")
    return summary
