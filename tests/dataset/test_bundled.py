"""The bundled set is what the datasheet says, and is built from the sources as they stand."""

from collections import Counter
from pathlib import Path

import pytest

from visaudit.benchmark.dataset import load_dataset, opaque_id
from visaudit.benchmark.dataset.building import import_sources
from visaudit.benchmark.dataset.candidates import load_candidates
from visaudit.benchmark.dataset.scenarios import SCENARIOS, Quotas
from visaudit.benchmark.dataset.statistics import statistics

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def bundled():
    return load_dataset()


def test_it_has_the_papers_counts(bundled):
    found = statistics(bundled)
    assert (found.sources, found.correct, found.scenarios) == (854, 300, 106)
    assert found.flawed == {"1": 400, "2": 900, "3": 600}
    made = Counter(instance.flaws for instance in bundled.instances if instance.flaws)
    assert made == {scenario: Quotas().of(scenario) for scenario in SCENARIOS}
    assert len(found.source_chart_types) == 21
    assert min(found.source_chart_types.values()) >= 20
    assert found.real_sources >= 150


def test_every_source_on_disk_is_in_it_unchanged_with_a_flaw(bundled):
    sources, skipped = import_sources([ROOT / "sources"])
    assert not skipped
    assert {instance.source for instance in bundled.instances if instance.flaws} == set(sources)


def test_every_flawed_instance_passed_the_gate(bundled):
    passed = {each.id for each in load_candidates(None, bundled) if each.gate}
    assert passed == {instance.id for instance in bundled.instances if instance.flaws}
    assert "pixels" in bundled.manifest.build["checks"]


def test_nothing_but_the_chart_says_whether_it_is_correct(bundled):
    for instance in bundled.instances:
        assert instance.id == opaque_id(
            instance.code, instance.source.table, instance.source.summary
        )
        assert (instance.code == instance.source.code) == (not instance.flaws)
        assert instance.code == instance.code.strip("\n") + "\n"
    kinds = Counter((i.source.chart_type, bool(i.flaws)) for i in bundled.instances)
    for name, _ in kinds:
        assert kinds[name, False] == pytest.approx(kinds[name, True] * 300 / 1900, abs=1)


def test_real_data_is_credited_in_the_datasheet(bundled):
    datasheet = (ROOT / "docs" / "datasheet.md").read_text(encoding="utf-8")
    sources = {instance.source for instance in bundled.instances}
    credits = Counter((s.credit, s.licence) for s in sources if s.credit or s.licence)
    for (credit, licence), count in credits.items():
        assert licence.startswith(("Public domain", "CC0", "CC BY "))
        assert f"| {credit} | {licence} | {count} |" in datasheet
