"""Remember which call of the script made each element."""

import sys
from collections.abc import Callable
from functools import wraps
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NamedTuple

from visaudit.chart import Origin, Span


class Steps(NamedTuple):
    """Where the program stood. Turning this into an `Origin` is left until it is wanted."""

    calls: tuple[tuple[CodeType, int], ...] = ()
    via: frozenset[str] = frozenset()
    """The library functions between the script and the element."""


class Trail:
    """Notes on a running script's objects, kept apart so that the script can't see or copy them."""

    def __init__(self, filename: str, code: str) -> None:
        self._filename = filename
        self._lines = code.encode(errors="replace").splitlines()
        self._notes: dict[tuple[int, str], tuple[object, Any]] = {}
        self._spans: dict[tuple[int, int], Span] = {}

    def here(self) -> Steps:
        calls: list[tuple[CodeType, int]] = []
        via = []
        frame: FrameType | None = sys._getframe(1)
        while frame:
            code = frame.f_code
            if code.co_filename == self._filename:
                calls.append((code, frame.f_lasti))
            elif not calls:
                via.append(code.co_name)
            frame = frame.f_back
        return Steps(tuple(calls), frozenset(via))

    def note(self, owner: object, key: str, value: Any) -> None:
        # Holding the owner keeps its id from being used again.
        self._notes[id(owner), key] = owner, value

    def recall(self, owner: object, key: str, default: Any = None) -> Any:
        return self._notes.get((id(owner), key), (None, default))[1]

    def collect(self, owner: object, key: str, value: Any) -> None:
        self._notes.setdefault((id(owner), key), (owner, []))[1].append(value)

    def mark(self, owner: object, key: str = "made") -> None:
        self.note(owner, key, self.here())

    def via(self, owner: object, key: str = "made") -> frozenset[str]:
        steps: Steps = self.recall(owner, key, Steps())
        return steps.via

    def origin(self, owner: object, key: str = "made") -> Origin:
        return self.spans(self.recall(owner, key, Steps()))

    def spans(self, steps: Steps) -> Origin:
        return tuple(self._span(code, offset) for code, offset in steps.calls)

    def _span(self, code: CodeType, offset: int) -> Span:
        key = id(code), offset
        if key not in self._spans:
            line, end_line, start, end = next(islice(code.co_positions(), offset // 2, None))
            line = line or code.co_firstlineno
            end_line = end_line or line
            self._spans[key] = Span(
                line, self._characters(line, start), end_line, self._characters(end_line, end)
            )
        return self._spans[key]

    def _characters(self, line: int, byte_count: int | None) -> int:
        text = b"".join(self._lines[line - 1 : line])
        return len(text[: byte_count or 0].decode(errors="ignore"))


active: Trail | None = None


def current() -> Trail:
    assert active is not None, "figures are read only inside a Watch"
    return active


def around(owner: Any, name: str, hook: Callable[..., Any]) -> None:
    """While a script is watched, call `hook(original, *args, **kwargs)` in a function's place."""
    original = getattr(owner, name)

    @wraps(original)
    def hooked(*args: Any, **kwargs: Any) -> Any:
        return original(*args, **kwargs) if active is None else hook(original, *args, **kwargs)

    setattr(owner, name, hooked)


def after(owner: Any, name: str, hook: Callable[..., None]) -> None:
    """While a script is watched, call `hook(result, *args, **kwargs)` after a function."""

    def call(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        result = original(*args, **kwargs)
        hook(result, *args, **kwargs)
        return result

    around(owner, name, call)


def local_of(function: str, name: str) -> Any:
    """A variable of a library function that is under way."""
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_code.co_name != function:
        frame = frame.f_back
    return frame.f_locals.get(name) if frame else None
