import pytest

from visaudit.chart.color import same_color
from visaudit.chart.color_words import RANGES, color_for, find_color_words, names_color
from visaudit.chart.text import numbers, same_text


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Sales, 2019–2024.", "sales,  2019-2024"),
        ("<b>CO<sub>2</sub></b><br>level", "CO$_2$ level"),
        (r"Length ($\mu$m)", "Length (µm)"),
        ("“Best” year", '"Best" year'),
        (r"Cost (\$)", "Cost ($)"),
    ],
)
def test_same_text(a, b):
    assert same_text(a, b)


@pytest.mark.parametrize(
    ("a", "b"), [("Male", "Maleficent"), ("$5 to $9", "5 to 9"), ("1.5", "15")]
)
def test_different_text(a, b):
    assert not same_text(a, b)


def test_numbers_as_charts_print_them():
    assert [n.value for n in numbers("$1,200, −3.5k, 12% of Q3")] == [1200, -3500, 12]


def test_colours():
    assert same_color("#9a9a9a", "#8c8c8c")
    assert not same_color("#1f77b4", "#2ca02c")


@pytest.mark.parametrize(
    ("word", "named", "other"),
    [
        ("blue", "#87ceeb", "#800080"),
        ("dark green", "#006400", "#90ee90"),
        ("light blue", "#add8e6", "#000080"),
        ("grey", "#bab0ac", "#d2b48c"),
        ("orange", "#fd8d3c", "#d62728"),
        ("steelblue", "#4682b4", "#008080"),
    ],
)
def test_colour_words(word, named, other):
    assert names_color(word, named)
    assert not names_color(word, other)


@pytest.mark.parametrize("shade", ["", "dark ", "light "])
def test_every_word_names_its_own_colour(shade):
    assert [w for w in RANGES if not names_color(shade + w, color_for(shade + w))] == []


def test_finding_colour_words():
    text = "Sky-blue bars on a yellow-to-red scale, with no tangent"
    assert [mention.word for mention in find_color_words(text)] == ["sky blue", "yellow", "red"]
