"""What data sets and runs share on disk: checksums, format versions and whole-file writes."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal, TypeVar

import msgspec

from visaudit.errors import VisAuditError

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    format: int


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_header(path: Path, kind: type[T], *, newest: int) -> T:
    """Read the JSON file that describes a folder, refusing a format newer than we know."""
    content = path.read_bytes()
    try:
        version = msgspec.json.decode(content, type=_Versioned).format
        if version > newest:
            raise VisAuditError(
                f"{path} has format {version}, and this VisAudit reads up to format {newest}. "
                "Upgrade VisAudit."
            )
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise VisAuditError(f"{path} is damaged, or not VisAudit's: {error}") from error


def write_header(path: Path, header: msgspec.Struct) -> None:
    write_whole(path, msgspec.json.format(msgspec.json.encode(header)) + b"\n")


def write_whole(path: Path, content: bytes) -> None:
    """Whatever interrupts this, the file holds all of its old content or all of the new."""
    partial = path.with_name(f"{path.name}.partial")
    with durably(partial, "wb") as file:
        file.write(content)
    partial.replace(path)


@contextmanager
def durably(path: Path, mode: Literal["wb", "ab"]) -> Iterator[BinaryIO]:
    """What is written is on the disk at the end. If the disk is full, the error says which."""
    try:
        with path.open(mode) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        error.filename = error.filename or str(path)
        raise
