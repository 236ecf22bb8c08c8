"""Which scenario to try on which source: enough to fill the quotas evenly, and no more.

A plan depends only on the seed and on the results so far, never on when they came.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from visaudit.benchmark.dataset.building.records import Attempt, Stage, Validated
from visaudit.benchmark.dataset.instance import Source
from visaudit.benchmark.dataset.scenarios import SCENARIOS, Quotas, Scenario
from visaudit.chart import Category

Slot = tuple[str, Scenario]
"""A source's id, and a scenario for it."""

# What makes a source a worse choice, where one more use of it costs 1.
REPEAT = 0.5
FAILURE = 1.5
CROWDING = 2.0


class Planner:
    def __init__(self, references: Sequence[Validated], quotas: Quotas, seed: int) -> None:
        self._quotas = quotas
        self._sources = {reference.source.id: reference.source for reference in references}
        self._fits = {r.source.id: set(Category) - set(r.declined) for r in references}
        self._order = sorted(self._sources, key=lambda id: Random(f"{seed}/{id}").random())
        self._group_sizes = Counter(g for source in self._sources.values() for g in _groups(source))
        self._tried: set[Slot] = set()
        self._failures: Counter[tuple[str, Category]] = Counter()
        self._holders: dict[Scenario, list[str]] = defaultdict(list)
        self._uses: Counter[str] = Counter()
        self._counts: Counter[tuple[str, Category]] = Counter()
        """How often each category falls on each source, chart type and library."""

    def plan(self) -> dict[str, list[Scenario]]:
        """The next round of attempts, by source. Empty once nothing more can be gained."""
        able = {s: [id for id in self._order if self._can(id, s)] for s in SCENARIOS}
        planned = defaultdict(list)
        for step in (self._use_every_source, self._fill_quotas):
            for id, scenario in step(able):
                able[scenario].remove(id)
                self._tried.add((id, scenario))
                self._hold(id, scenario, +1)
                planned[id].append(scenario)
        return dict(planned)

    def learn(self, attempts: Mapping[Slot, Attempt]) -> None:
        """Take in a whole round's results."""
        for (id, scenario), attempt in attempts.items():
            if not (rejection := attempt.rejection):
                continue
            self._hold(id, scenario, -1)
            if category := rejection.category:
                self._failures[id, category] += 1
                # A first flaw is made in the same way in every scenario that starts with it.
                if category is scenario[0] and rejection.stage in _OF_ONE_STEP:
                    self._fits[id].discard(category)
        for scenario, holders in self._holders.items():
            while len(holders) > self._quotas.of(scenario):
                self._hold(max(holders, key=lambda id: self._uses[id]), scenario, -1)

    @property
    def chosen(self) -> list[Slot]:
        return [(id, scenario) for scenario in SCENARIOS for id in self._holders[scenario]]

    def correct(self) -> list[str]:
        """The sources to give as they are. They mirror the flawed instances in chart type and
        library, so that neither hints at whether a chart is correct."""
        ordered = sorted(self._order, key=lambda id: _groups(self._sources[id]))
        lineup = [id for id in ordered for _ in range(self._uses[id])]
        wanted = min(self._quotas.correct, len(ordered))
        evenly = [lineup[int((n + 0.5) * len(lineup) / wanted)] for n in range(wanted) if lineup]
        return list(dict.fromkeys([*evenly, *self._order]))[:wanted]

    def _use_every_source(self, able: dict[Scenario, list[str]]) -> Iterator[Slot]:
        """The least versatile sources choose first, each where it is needed most."""
        options = defaultdict(list)
        for scenario, ids in able.items():
            for id in ids:
                options[id].append(scenario)
        unused = [id for id in self._order if options[id] and not self._uses[id]]
        for id in sorted(unused, key=lambda id: len(options[id])):
            if open_ := [s for s in options[id] if self._room(s) > 0]:
                need = {s: self._room(s) / len(able[s]) for s in open_}
                yield id, max(open_, key=lambda s: need[s] / (1 + self._cost(id, s)))
            # Otherwise it may take the place of a source that has others.
            elif full := [s for s in options[id] if self._room(s) + self._spare(s) > 0]:
                yield id, min(full, key=lambda s: (len(s), self._cost(id, s)))

    def _fill_quotas(self, able: dict[Scenario, list[str]]) -> Iterator[Slot]:
        """The emptiest scenario chooses next, so that a shortfall is shared out."""

        def turn(scenario: Scenario) -> tuple[float, int, Scenario]:
            fullness = (len(self._holders[scenario]) + 0.5) / self._quotas.of(scenario)
            return fullness, len(able[scenario]), scenario

        waiting = sorted(turn(scenario) for scenario in SCENARIOS if self._room(scenario) > 0)
        while waiting:
            scenario = heapq.heappop(waiting)[-1]
            if free := [id for id in able[scenario] if self._uses[id] < self._quotas.max_uses]:
                yield min(free, key=lambda id: self._cost(id, scenario)), scenario
                if self._room(scenario) > 0:
                    heapq.heappush(waiting, turn(scenario))

    def _cost(self, id: str, scenario: Scenario) -> float:
        cost = float(self._uses[id])
        for category in scenario:
            cost += REPEAT * self._counts[id, category] + FAILURE * self._failures[id, category]
            for group in _groups(self._sources[id]):
                share = self._counts[group, category] / self._group_sizes[group]
                cost += CROWDING * share / len(scenario)
        return cost

    def _can(self, id: str, scenario: Scenario) -> bool:
        return self._fits[id].issuperset(scenario) and (id, scenario) not in self._tried

    def _room(self, scenario: Scenario) -> int:
        return self._quotas.of(scenario) - len(self._holders[scenario])

    def _spare(self, scenario: Scenario) -> int:
        return sum(self._uses[id] > 1 for id in self._holders[scenario])

    def _hold(self, id: str, scenario: Scenario, change: int) -> None:
        if change > 0:
            self._holders[scenario].append(id)
        else:
            self._holders[scenario].remove(id)
        self._uses[id] += change
        for name in (id, *_groups(self._sources[id])):
            for category in scenario:
                self._counts[name, category] += change


_OF_ONE_STEP = (Stage.INJECTION, Stage.EXECUTION, Stage.TARGET, Stage.CATEGORY)


def _groups(source: Source) -> tuple[str, str]:
    return f"type {source.chart_type}", f"library {source.library}"
