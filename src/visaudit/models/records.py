"""What goes to a model and what comes back, in no provider's own terms."""

from typing import Any

import msgspec


class Prices(msgspec.Struct, frozen=True):
    """US dollars for a million tokens."""

    input: float
    output: float


class ModelSpec(msgspec.Struct, frozen=True):
    """Which model, and how it samples. It holds no key, so it is safe to store."""

    name: str
    """`provider:name`. With a base URL, a bare name means an OpenAI-compatible server."""
    base_url: str | None = None
    temperature: float | None = None
    seed: int | None = None
    max_tokens: int | None = None
    prices: Prices | None = None


class Tool(msgspec.Struct, frozen=True):
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON schema."""


class Call(msgspec.Struct, frozen=True):
    tool: str
    arguments: str = "{}"
    """As the model wrote them, so perhaps not valid JSON."""
    id: str = ""


class Usage(msgspec.Struct, frozen=True):
    responses: int = 0
    input_tokens: int | None = 0
    output_tokens: int | None = 0
    cost: float | None = 0.0
    """US dollars. Like the counts of tokens, None where it is unknown."""

    def __add__(self, other: "Usage") -> "Usage":
        pairs = zip(msgspec.structs.astuple(self), msgspec.structs.astuple(other), strict=True)
        totals: list[Any] = [None if a is None or b is None else a + b for a, b in pairs]
        return Usage(*totals)


class Reply(msgspec.Struct, frozen=True):
    text: str
    calls: tuple[Call, ...]
    usage: Usage
    refused: bool = False
    message: str = ""
    """The whole message as JSON, with the reasoning and signatures that providers want back."""
