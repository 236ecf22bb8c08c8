from collections import Counter
from random import Random

from msgspec.structs import replace
from small_set import INLINE

from visaudit.benchmark.dataset.building.planning import Planner
from visaudit.benchmark.dataset.building.records import Attempt, Rejection, Stage, Validated
from visaudit.benchmark.dataset.scenarios import SCENARIOS, Quotas
from visaudit.chart import Category, Chart

TYPES = ["bar", "line", "line", "pie"]


def references(count, fit=0.75):
    chance = Random(1)
    return [
        Validated(
            source=replace(INLINE, id=f"s{n}", chart_type=TYPES[n % 4]),
            chart=Chart("matplotlib"),
            picture="",
            reads_table=False,
            tied=True,
            declined={category: "no" for category in Category if chance.random() > fit},
        )
        for n in range(count)
    ]


def planned(sources, quotas, seed=0, failing=0.0):
    planner, tried = Planner(sources, quotas, seed), []
    while plan := planner.plan():
        slots = [(id, scenario) for id, own in plan.items() for scenario in own]
        tried += slots
        failure = Rejection(Stage.PIXELS, "no")
        planner.learn(
            {
                slot: Attempt(
                    slot[1], None, failure if Random(str(slot)).random() < failing else None
                )
                for slot in slots
            }
        )
    return planner, tried


def test_the_conflicts_leave_the_papers_scenarios():
    assert Counter(map(len, SCENARIOS)) == {1: 10, 2: 36, 3: 60}
    assert sum(map(Quotas().of, SCENARIOS)) == 1900


def test_quotas_are_met_evenly_from_every_source_despite_failures():
    sources, quotas = references(200), Quotas(singles=10, pairs=6, triples=2, correct=60)
    planner, tried = planned(sources, quotas, failing=0.3)
    assert Counter(s for _, s in planner.chosen) == {s: quotas.of(s) for s in SCENARIOS}
    uses = Counter(id for id, _ in planner.chosen)
    assert len(uses) == 200
    assert max(uses.values()) <= 4
    assert len(tried) == len(set(tried)) < 1.7 * len(planner.chosen)
    declined = {each.source.id: set(each.declined) for each in sources}
    assert not any(declined[id] & set(scenario) for id, scenario in tried)

    kind = {each.source.id: each.source.chart_type for each in sources}
    for category in Category:
        own = [kind[id] for id, scenario in planner.chosen if category in scenario]
        assert 0.4 < own.count("line") / len(own) < 0.6
    flawed = Counter(kind[id] for id, _ in planner.chosen)
    for name, count in Counter(kind[id] for id in planner.correct()).items():
        assert abs(count - 60 * flawed[name] / flawed.total()) <= 1


def test_a_shortfall_is_shared_out_and_never_padded():
    planner, _ = planned(references(5, fit=1), Quotas(max_uses=4))
    assert Counter(id for id, _ in planner.chosen) == {f"s{n}": 4 for n in range(5)}
    assert len({scenario for _, scenario in planner.chosen}) >= 15
    assert sorted(planner.correct()) == [f"s{n}" for n in range(5)]


def test_only_the_seed_changes_a_plan():
    sources, quotas = references(40), Quotas(singles=3, pairs=1, triples=0, correct=5)
    first = planned(sources, quotas, failing=0.2)[0].chosen
    assert planned(sources[::-1], quotas, failing=0.2)[0].chosen == first
    assert planned(sources, quotas, seed=1, failing=0.2)[0].chosen != first
