"""An arm is a row of the tables: one agent under one set of rules, with its repeats pooled."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from visaudit.benchmark.agents import OFFLINE
from visaudit.benchmark.episode import Condition, Rules
from visaudit.benchmark.report.summary import Summary
from visaudit.benchmark.runs import Header, Record, Settings

T = TypeVar("T")
_CHECKSUMS = ("dataset", "prompts", "tools")


@dataclass(eq=False)
class Arm:
    runs: list[Summary]
    agent: str
    """Its name, and whatever tells it from a namesake. Arms that share it are one agent's."""
    sample: str = ""
    """Its folder, where another arm differs from it only in the instances chosen."""

    @property
    def header(self) -> Header:
        return self.runs[0].run.header

    @property
    def folder(self) -> Path:
        return self.runs[0].run.folder

    @property
    def rules(self) -> Rules:
        return self.header.settings.rules

    @property
    def yardstick(self) -> Hashable:
        """Scores can be subtracted only where this is the same."""
        made = self.header.provenance
        return made.dataset, made.scorer, frozenset(made.libraries.items())

    @cached_property
    def records(self) -> list[Record]:
        return [record for summary in self.runs for record in summary.scored]

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(record.id for record in self.records)

    @cached_property
    def metered(self) -> bool:
        """Whether its tokens and cost are known. A user's agent may call a model unseen."""
        built_in = self.header.settings.agent in (None, "oracle", *OFFLINE)
        return built_in or any(summary.total.responses for summary in self.runs)

    def setting(self, without: str = "") -> str:
        """As in "Track B, table, 4 turns". The defaults go unsaid."""
        rules = self.rules
        parts = {
            "track": f"Track {rules.track}",
            "evidence": "" if rules.condition is Condition.FULL else evidence(rules),
            "budget": budget(rules) if rules.max_turns else "",
            "sample": "" if without else self.sample,
        }
        return ", ".join(part for name, part in parts.items() if part and name != without)


def evidence(rules: Rules) -> str:
    return "picture only" if rules.condition is Condition.NONE else str(rules.condition)


def budget(rules: Rules) -> str:
    turns = rules.max_turns
    return "uncapped" if turns is None else f"{turns} turn{'s' * (turns > 1)}"


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def find_arms(summaries: list[Summary]) -> list[Arm]:
    """By track, and then in the order given."""
    arms = [Arm(runs, runs[0].run.header.settings.name) for runs in _pools(summaries)]
    versions = differing([versions_of(arm.header) for arm in arms])
    for namesakes in grouped(arms, lambda arm: arm.agent):
        specs = [msgspec.to_builtins(_first_repeat(a.header.settings).model) for a in namesakes]
        options = differing([spec or {} for spec in specs])
        for arm, spec in zip(namesakes, specs, strict=True):
            facts = (spec or {}) | versions_of(arm.header)
            if apart := [f"{name} {facts.get(name)}" for name in options + versions]:
                arm.agent += f" ({', '.join(apart)})"
    for own in grouped(arms, lambda arm: arm.agent):
        _tell_copies_apart(own)
    for alike in grouped(arms, lambda arm: (arm.agent, arm.rules)):
        for arm in alike if len(alike) > 1 else []:
            arm.sample = str(arm.folder)
    return sorted(arms, key=lambda arm: arm.rules.track)


def versions_of(header: Header) -> dict[str, str]:
    made = header.provenance
    checksums = {name: getattr(made, name)[:8] for name in _CHECKSUMS}
    return checksums | {"scorer": made.scorer} | made.libraries


def differing(facts: list[dict[str, Any]]) -> list[str]:
    names = dict.fromkeys(name for each in facts for name in each)
    return [name for name in names if any(each.get(name) != facts[0].get(name) for each in facts)]


def _pools(summaries: list[Summary]) -> list[list[Summary]]:
    seen: Counter[Hashable] = Counter()

    def key(summary: Summary) -> Hashable:
        header = summary.run.header
        place = summary.run.folder.resolve().parent
        same = _first_repeat(header.settings), msgspec.json.encode(header.provenance), place
        seen[same, header.settings.repeat] += 1  # Two copies of one repeat are not repeats.
        return same, seen[same, header.settings.repeat]

    return grouped(summaries, key)


def _first_repeat(settings: Settings) -> Settings:
    model = settings.model
    if model and model.seed is not None:
        model = replace(model, seed=model.seed - settings.repeat + 1)
    return replace(settings, model=model, repeat=1)


def _tell_copies_apart(arms: list[Arm]) -> None:
    """Runs with the very same settings are versions of an agent, named by where they lie."""
    alike = grouped(arms, lambda arm: _first_repeat(arm.header.settings))
    if copies := [group for group in alike if len(group) > 1]:
        sweeps = all(len({arm.folder.parent for arm in group}) == len(group) for group in copies)
        for arm in arms:
            arm.agent += f" ({arm.folder.parent if sweeps else arm.folder})"
