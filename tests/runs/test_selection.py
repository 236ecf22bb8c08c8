import itertools
from collections import Counter

from msgspec.structs import replace
from small_set import CORRECT, INSTANCES

from visaudit.benchmark.dataset import Dataset, Manifest
from visaudit.benchmark.episode import Condition, Rules, Track
from visaudit.benchmark.runs import Selection
from visaudit.chart import Category


def chosen(instances, rules=None, **selection):
    dataset = Dataset(Manifest(1, "test", {}), tuple(instances))
    return Selection(**selection).choose(dataset, rules or Rules())


def test_a_limit_is_stratified_nested_and_independent_of_order():
    scenarios = [()] * 100 + [(flaw,) for flaw in Category] * 20
    scenarios += list(itertools.combinations(Category, 2))[:35] * 20
    instances = [replace(CORRECT, id=str(n), flaws=flaws) for n, flaws in enumerate(scenarios)]
    sample = chosen(instances, limit=50)
    assert Counter(len(instance.flaws) for instance in sample) == {0: 5, 1: 10, 2: 35}
    assert len({instance.flaws for instance in sample}) == 1 + 10 + 35
    assert chosen(instances[::-1], limit=20) == sample[:20]


def test_filters_tracks_and_conditions_all_apply():
    def ids(rules=None, **selection):
        return sorted(instance.id for instance in chosen(INSTANCES, rules, **selection))

    assert ids(category=("wrong_title",)) == ["a1", "b2"]
    assert ids(category=("wrong_title",), flaws=("0", "2")) == ["b2"]
    assert ids(Rules(Track.A)) == ["a1", "b2", "c3"]
    assert ids(Rules(Track.C, Condition.CODE)) == ["a1", "b2", "d4"]
