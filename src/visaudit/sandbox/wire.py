"""The messages between client, server and child: MessagePack after a length, never a pickle."""

import socket
import struct
from typing import Any

from msgspec import Struct, msgpack

from visaudit.chart.model import Chart
from visaudit.readers.depth import Depth
from visaudit.sandbox.records import Failure, Limits

HEADER = struct.Struct("!Q")
OUT_OF_MEMORY = 112
"""The exit status of a child with too little memory left to say so."""


class Request(Struct):
    """What the server should import before it forks."""

    imports: list[str]
    batch: bool = False
    """Whether many scripts are likely to follow, so that warming up further will pay."""


class Started(Struct):
    pid: int
    scratch: str


class Place(Struct):
    """Where a user's script believes that it is."""

    path: bytes
    directory: bytes
    home: bytes
    time_zone: str | None


class RunScript(Struct, tag=True):
    code: str
    files: dict[str, bytes]
    place: Place | None
    depth: Depth
    limits: Limits


class OpenWorker(Struct, tag=True):
    workspace: bytes
    limits: Limits


class Reply(Struct):
    charts: list[Chart] = []
    image: bytes | None = None
    plotly: str | None = None
    files_read: list[bytes] = []
    warnings: list[str] = []
    imported: list[str] = []
    error: Failure | None = None
    fault: str = ""
    """The traceback of a bug of ours."""


def _plain(value: Any) -> Any:
    """NumPy's numbers and strings, as Python's."""
    return value.tolist() if hasattr(value, "tolist") else str.__str__(value)


def pack(message: object) -> bytes:
    body = msgpack.encode(message, enc_hook=_plain)
    return HEADER.pack(len(body)) + body


def receive(connection: socket.socket, kind: Any) -> Any:
    """Wait for one message. Raises EOFError if the other end has gone."""
    (size,) = HEADER.unpack(_read(connection, HEADER.size))
    return msgpack.decode(_read(connection, size), type=kind)


def _read(connection: socket.socket, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        if not (chunk := connection.recv(min(size - len(data), 1 << 20))):
            raise EOFError
        data += chunk
    return data
