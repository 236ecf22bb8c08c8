"""Ask a model for one JSON object, and ask again if its reply won't do."""

import json
import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, TypeVar

import msgspec

from visaudit.benchmark.dataset.building.records import Access, Recipe
from visaudit.chart.text import normalize
from visaudit.models import ModelSpec

if TYPE_CHECKING:
    from visaudit.models.client import Model

T = TypeVar("T")

RETRIES = 3
TEMPERATURE, SEED = 0, 42


def connect(recipe: Recipe, access: Access, stack: ExitStack) -> "dict[ModelSpec, Model]":
    specs = [spec for spec in (recipe.generator, *recipe.judges) if spec]
    if not specs:
        return {}
    from visaudit.models.client import Model  # The providers' libraries take seconds to load.

    return {
        spec: stack.enter_context(
            Model(spec, key_variable=access.key_variable, retries=access.retries)
        )
        for spec in dict.fromkeys(specs)
    }


def ask(model: "Model", prompt: str, kind: type[T], fault: Callable[[T], str | None]) -> T | None:
    """`fault` says what is wrong with a well-formed answer. None if no reply was usable."""
    complaints = ""
    for number in range(1, RETRIES + 2):
        reply = model.ask(prompt + complaints, temperature=TEMPERATURE, seed=SEED)
        try:
            answer = msgspec.convert(_last_object(reply.text), kind, strict=False)
            if not (problem := fault(answer)):
                return answer
        except msgspec.ValidationError as error:
            problem = f"it wasn't the JSON object asked for ({error})"
        # At temperature 0 the same prompt would get the same reply.
        complaints += f"\n\nReply {number} couldn't be used: {problem}."
    return None


def misquotes(quote: str, summary: str, table: str) -> str | None:
    """A quote may join fragments with line breaks or ellipses; each must be in the evidence."""
    evidence = _bare(f"{summary}\n{table}")
    fragments = [bare for part in re.split(r"\n|\.\.\.|…", quote) if (bare := _bare(part))]
    if fragments and all(fragment in evidence for fragment in fragments):
        return None
    return "its quote must be copied exactly from the summary or the table"


def _bare(text: str) -> str:
    return re.sub(r"[\s\"']", "", normalize(text)).removesuffix(".")


def _last_object(text: str) -> object:
    """Models wrap their JSON in prose, reasoning and code fences."""
    found, end = None, 0
    for opening in re.finditer(r'\{\s*"', text):
        if opening.start() >= end:
            with suppress(ValueError, RecursionError):
                found, end = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
    return found
