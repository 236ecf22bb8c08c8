import numpy as np
import pytest
from made_up_runs import record
from scipy import stats

from visaudit.benchmark.report.bootstrap import Estimate, difference, estimate
from visaudit.benchmark.report.metrics import METRICS

RECOVERED = METRICS["recovered"]


def test_the_interval_agrees_with_scipys_bootstrap_of_sources():
    random = np.random.default_rng(5)
    sizes = random.integers(1, 6, 150)
    wins = random.binomial(sizes, random.beta(0.5, 0.5, 150))
    records = [
        record(f"{source}-{n}", bool(n < won), source=f"s{source}")
        for source, (size, won) in enumerate(zip(sizes, wins, strict=True))
        for n in range(size)
    ]
    theirs = stats.bootstrap(
        (wins, sizes),
        lambda wins, sizes, axis: wins.sum(axis) / sizes.sum(axis),
        paired=True,
        method="percentile",
        random_state=1,
    ).confidence_interval
    ours = estimate(RECOVERED, records)
    assert (ours.value, ours.denominator) == (wins.sum() / sizes.sum(), sizes.sum())
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs), abs=0.008)
    assert estimate(RECOVERED, records[::-1]) == ours


def test_copies_of_a_source_add_no_certainty():
    once = estimate(RECOVERED, [record(f"s{n}", n < 8) for n in range(20)])
    copies = [record(f"{n}-{k}", n < 8, source=f"s{n}") for n in range(20) for k in range(10)]
    assert estimate(RECOVERED, copies) == Estimate(0.4, 200, once.low, once.high)


@pytest.mark.parametrize("wins", [0, 12])
def test_a_perfect_or_empty_score_gets_the_exact_binomial_interval(wins):
    found = estimate(RECOVERED, [record(f"s{n}", n < wins) for n in range(12)])
    exact = stats.binomtest(wins, 12).proportion_ci()
    assert (found.low, found.high) == pytest.approx(tuple(exact), abs=1e-5)


def test_gaps_and_correct_charts_are_not_in_a_flawed_rate():
    records = [record("a", True, flaws=()), record("b", True, verdict=None)]
    assert estimate(RECOVERED, records) == Estimate(None, 0)


def test_pairing_finds_a_difference_that_two_intervals_hide():
    worse = [record(f"s{n}", n < 50) for n in range(100)]
    better = [record(f"s{n}", n < 58) for n in range(100)]
    assert estimate(RECOVERED, better).low < estimate(RECOVERED, worse).high
    found = difference(RECOVERED, [*better, record("unshared", True)], worse)
    assert (found.value, found.denominator) == (0.08, 100)
    assert 0 < found.low < found.high < 0.15


def test_a_difference_averages_repeats_first():
    repeats = [record("a", True), record("a", False), record("b", True)]
    found = difference(RECOVERED, repeats, [record("a", False), record("b", False)])
    assert (found.value, found.denominator) == (0.75, 2)
