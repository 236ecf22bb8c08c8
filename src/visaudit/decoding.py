"""The one place where a user's bytes become text."""

from importlib.util import decode_source

from visaudit.errors import VisAuditError

# Given more code pages to choose from, a detector takes a lone £ or ° for another script.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


class DecodingError(VisAuditError):
    pass


def decode_text(content: bytes) -> str:
    import chardet

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    try:
        return content.decode(found["encoding"] or "binary")
    except (UnicodeError, LookupError):
        raise DecodingError(
            "it isn't plain text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8"
        ) from None


def decode_script(content: bytes) -> str:
    """By Python's own rule: UTF-8, unless the script declares another encoding."""
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise DecodingError(f"Python can't decode it, so save it as UTF-8: {error}") from None
