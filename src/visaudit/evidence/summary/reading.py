"""A summary's file, in whatever encoding it was saved."""

import os
from pathlib import Path

from visaudit.decoding import DecodingError, decode_text
from visaudit.errors import VisAuditError

MAX_SUMMARY_CHARACTERS = 50_000
_NOT_PROSE = (".csv", ".tsv", ".xlsx", ".parquet", ".py", ".ipynb", ".rtf", ".docx", ".pdf")
_MAX_BYTES = 4 * MAX_SUMMARY_CHARACTERS + 4
_TOO_LONG = f"a summary may hold {MAX_SUMMARY_CHARACTERS:,} characters at most"


class SummaryError(VisAuditError):
    pass


def read_summary(path: str | os.PathLike[str]) -> str:
    if (suffix := Path(path).suffix.lower()) in _NOT_PROSE:
        raise SummaryError(f"{path}: a summary is plain text, not a {suffix} file")
    try:
        with Path(path).open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
        if len(content) > _MAX_BYTES:
            raise SummaryError(f"{path}: {_TOO_LONG}")
        return within_limit(decode_text(content), str(path))
    except OSError as error:
        raise SummaryError(f"{path}: {error.strerror}") from None
    except DecodingError as error:
        raise SummaryError(f"{path}: {error}") from None


def within_limit(summary: str, name: str) -> str:
    if len(summary) > MAX_SUMMARY_CHARACTERS:
        raise SummaryError(f"{name}: {_TOO_LONG}")
    return summary
