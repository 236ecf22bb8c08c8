"""Gymnasium's own spaces need a fixed alphabet or shape, which tools' texts and pictures lack."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from gymnasium import Space

from visaudit.benchmark.episode import TOOLS, Call


class Unbounded(Space[Any]):
    """Every string, or every run of bytes."""

    def __init__(self, kind: type[str] | type[bytes]) -> None:
        super().__init__()
        self.kind = kind

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        noise = self.np_random.bytes(4)
        return noise.hex() if self.kind is str else noise

    def contains(self, x: Any) -> bool:
        return isinstance(x, self.kind)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.kind is self.kind

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.kind.__name__})"


class Reply(Unbounded):
    """`{"name": TOOL, "arguments": {...}}` or a list of them, as objects or as JSON text."""

    def __init__(self) -> None:
        super().__init__(str)

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        tool = TOOLS[self.np_random.integers(len(TOOLS))]
        arguments = dict.fromkeys(tool.parameters["required"], super().sample())
        return json.dumps({"name": tool.name, "arguments": arguments})

    def contains(self, x: Any) -> bool:
        return isinstance(x, str | Mapping | list)


def calls_of(reply: Any) -> list[Call]:
    """A policy may say anything. What isn't a call is left out, and so gets the usual reminder."""
    if isinstance(reply, str):
        with suppress(ValueError, RecursionError):
            reply = json.loads(reply)
    calls = []
    for each in reply if isinstance(reply, list) else [reply]:
        match each:
            case {"name": str(name), "arguments": str(text)}:
                calls.append(Call(name, text))
            case {"name": str(name)}:
                calls.append(Call(name, json.dumps(each.get("arguments"), default=str)))
    return calls
