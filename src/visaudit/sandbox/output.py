"""Printed text, in bounded memory."""


class Output:
    """Keeps the start and the end of a stream."""

    def __init__(self, limit: int) -> None:
        self.size = 0
        self._half = max(limit // 2, 1)
        self._kept = bytearray()

    def add(self, data: bytes) -> None:
        self.size += len(data)
        self._kept += data
        del self._kept[self._half : -self._half]

    def __str__(self) -> str:
        omitted = self.size - len(self._kept)
        gap = f"\n[... {omitted:,} bytes left out ...]\n".encode() if omitted else b""
        return (self._kept[: self._half] + gap + self._kept[self._half :]).decode(errors="replace")


def shorten(text: str, limit: int) -> str:
    """The start and end of a text, with any lone surrogates escaped."""
    output = Output(limit)
    output.add(text.encode(errors="backslashreplace"))
    return str(output)
