"""Correct charts whose summaries use other words, figures of speech and proper names."""

import pytest
from summarised import chart, found

from visaudit.chart.model import Kind


def rows(text):
    return [line.split(" | ") for line in text.strip().splitlines()]


@pytest.mark.parametrize("frame", ["The y-axis shows {}.", "It has {} on the y-axis."])
@pytest.mark.parametrize(
    ("label", "description"),
    rows("""
Population | the number of residents
Number of pupils | the number of students
Frequency | the number of students
Body mass (g) | weight in grams
Price ($) | the cost of a ticket
Annual revenue | yearly sales
Biodiversity | species richness
"""),
)
def test_a_description_allows_another_word(frame, label, description):
    summary = frame.format(description)
    assert not found("wrong_axis_label", summary, chart(y=label))
    assert found("wrong_axis_label", summary, chart(y="Crew overtime"))


@pytest.mark.parametrize(
    ("label", "title", "summary"),
    rows("""
Population | Towns | The y-axis is labelled "Residents".
Profit | Towns | The y-axis shows revenue.
Weight (kg) | Towns | The y-axis shows mass in grams.
Biodiversity | Nests by town | The y-axis shows the number of nests.
Depth (m) | Towns | The y-axis shows species richness.
"""),
)
def test_more_than_a_choice_of_words_overturns_a_label(label, title, summary):
    assert found("wrong_axis_label", summary, chart(y=label, title=title))


@pytest.mark.parametrize(
    "summary",
    [
        "Oslo takes the rest of the pie.",
        "The bubble burst in June.",
        "The donut shop opened in May.",
        "Two areas stand out.",
        "The bars and restaurants of Oslo were busiest.",
    ],
)
def test_a_figure_of_speech_names_no_type(summary):
    assert not found("wrong_chart_type", summary, chart(kind=Kind.LINE))


def test_the_same_word_names_a_type_in_talk_of_the_picture():
    assert found("wrong_chart_type", "The pie shows two towns.", chart(kind=Kind.LINE))


@pytest.mark.parametrize("rule", ["wrong_title", "wrong_axis_label"])
@pytest.mark.parametrize(
    "summary",
    [
        "The chart compares Northern Water with its rivals.",
        "Royal Meteorological Society shows that Oslo is wetter.",
        "The chart, Maria Lopez Garcia says, is plain.",
        'The chart from "The Daily Planet" compares two towns.',
    ],
)
def test_a_proper_name_is_no_title_or_label(rule, summary):
    assert not found(rule, summary, chart(title="Monthly totals"))


@pytest.mark.parametrize(
    ("title", "allowed"),
    [
        ("Monthly precipitation in Oslo and Rome", True),
        ("Monthly rain in two capitals", True),
        ("Nordic summers are wetter", True),
        ("Monthly sunshine in Oslo and Rome", False),
    ],
)
def test_a_heading_allows_a_rewording_or_a_message(title, allowed):
    summary = "Figure 2. Monthly rain in Oslo and Rome. Oslo is blue."
    assert bool(found("wrong_title", summary, chart(title=title))) is not allowed


@pytest.mark.parametrize(("label", "allowed"), [("Pot value (£k)", True), ("Pot (€k)", False)])
def test_a_unit_alone_is_no_other_label(label, allowed):
    summary = "Read Month along the bottom and value in thousands of pounds up the side."
    assert bool(found("wrong_axis_label", summary, chart(y=label))) is not allowed


def test_an_opening_in_title_case_is_a_heading():
    summary = "One Household's Carbon. Oslo, in blue, emits most carbon."
    (message,) = found("wrong_title", summary, chart(title="One Factory's Waste"))
    assert message.endswith("“One Household's Carbon”")
    assert not found("wrong_title", "Ash Lane School. It is wet.", chart(title="Gauge readings"))
