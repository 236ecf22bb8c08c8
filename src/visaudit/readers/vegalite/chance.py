"""Make a chart come out the same each time. vl-convert offers no way to seed Vega's generator."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

Step = dict[str, Any]

_ROW = "visaudit_row"
_NUMBERING = {"type": "window", "ops": ["row_number"], "as": [_ROW]}
_BOUNDS = {"ci0": -1.959964, "ci1": 1.959964}


def _draw(seed: int) -> str:
    """A number between 0 and 1 that looks random, and follows from the row."""
    return f"(abs(sin(datum.{_ROW} * 12.9898 + {seed} * 78.233) * 43758.5453) % 1)"


def _without_bootstrap(step: Step) -> Iterator[Step]:
    """A bootstrapped interval of a mean tends to the normal one."""
    formulas = []
    for index, operation in enumerate(list(step["ops"])):
        if operation in _BOUNDS:
            name, measured = step["as"][index], step["fields"][index]
            names = [name, f"{name}_stdevp", f"{name}_valid"]
            step["ops"][index] = "mean"
            step["ops"] += ["stdevp", "valid"]
            step["fields"] += [measured] * 2
            step["as"] += names[1:]
            mean, spread, size = (f"datum[{json.dumps(key)}]" for key in names)
            bound = f"{mean} + {_BOUNDS[operation]} * ({spread} || 0) / sqrt({size})"
            formulas.append({"type": "formula", "expr": bound, "as": name})
    yield from (step, *formulas)


def _steadied(steps: list[Step]) -> Iterator[Step]:
    seeds = count()
    for step in steps:
        if "random()" in step.get("expr", ""):
            expression = re.sub(r"\brandom\(\)", lambda _: _draw(next(seeds)), step["expr"])
            yield from (_NUMBERING, step | {"expr": expression})
        elif step["type"] == "sample":
            yield from (_NUMBERING, {"type": "formula", "expr": _draw(next(seeds)), "as": _ROW})
            yield _NUMBERING | {"sort": {"field": _ROW}}
            yield {"type": "filter", "expr": f"datum.{_ROW} <= {step.get('size', 1000)}"}
        elif step["type"] in ("aggregate", "joinaggregate") and "ops" in step:
            yield from _without_bootstrap(step)
        else:
            yield step


def remove_chance(group: dict[str, Any]) -> None:
    for table in group.get("data", []):
        table["transform"] = list(_steadied(table.get("transform", [])))
    for mark in group.get("marks", []):
        remove_chance(mark)
