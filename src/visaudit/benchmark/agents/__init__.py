"""An agent is any callable that takes a `Session` and uses its tools."""

import os
import pkgutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from visaudit.benchmark.agents.auditor import auditor
from visaudit.benchmark.agents.baselines import noop, oracle
from visaudit.benchmark.agents.shortcuts import add_legend, strip_limits
from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.episode import Condition, Session
from visaudit.errors import VisAuditError

Agent = Callable[[Session], object]

# These need no picture, and no model writes their code. Only the oracle is handed the key.
OFFLINE: dict[str, Agent] = {
    "auditor": auditor,
    "noop": noop,
    "strip-limits": strip_limits,
    "add-legend": add_legend,
}


@dataclass(frozen=True)
class Entrant:
    agent: Agent
    offline: bool = False


def find_agent(name: str, instances: Sequence[Instance], condition: Condition) -> Entrant:
    if name == "oracle":
        return Entrant(oracle(instances, condition), offline=True)
    if name in OFFLINE:
        return Entrant(OFFLINE[name], offline=True)
    if ":" not in name:
        choices = ", ".join([*OFFLINE, "oracle"])
        raise VisAuditError(f"There is no agent {name!r}: choose {choices} or module:callable.")
    return Entrant(_import(name))


def _import(name: str) -> Agent:
    if (here := os.getcwd()) not in sys.path:  # noqa: PTH109
        sys.path.append(here)  # Last, so that no file of the user's shadows a library.
    module, _, attribute = name.partition(":")
    try:
        agent: Agent = pkgutil.resolve_name(
            f"{module.removesuffix('.py').removeprefix('./').replace('/', '.')}:{attribute}"
        )
    except Exception as error:
        raise VisAuditError(f"Can't load {name}: {type(error).__name__}: {error}") from error
    if not callable(agent):
        raise VisAuditError(f"{name} is not callable. An agent is a function of one session.")
    return agent
