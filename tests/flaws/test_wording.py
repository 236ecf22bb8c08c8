from random import Random

import pytest

from visaudit.benchmark.flaws.wording import derived, misworded


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Flow before the repair", "Flow after the repair"),
        ("Imports of Steel", "Exports of Steel"),
        ("Output (°C)", "Output (°F)"),
        ("An hour of traffic", "A day of traffic"),
        ("Rural clinics", "Urban clinics"),
    ],
)
def test_one_word_changes_and_keeps_its_case(text, wrong):
    assert misworded(text, Random(0)) == [wrong]


def test_all_years_move_together():
    (wrong,) = misworded("Output, 2019 vs 2024", Random(0))
    first, second = (int(word) for word in wrong.split() if word.isdecimal())
    assert second - first == 5
    assert first < 2019


def test_a_word_is_never_replaced_by_one_that_the_text_has():
    assert misworded("Imports and exports", Random(0)) == []


def test_a_derived_quantity_is_one_that_the_evidence_does_not_speak_of():
    assert (
        derived("Depth (m)", "A forecast against its target.", Random(0)) == "Change in depth (m)"
    )
