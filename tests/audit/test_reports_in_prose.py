"""Labels, titles and colours as reports, captions and press releases word them."""

import pytest
from summarised import BLUE, GREEN, RED, chart, found

from visaudit.chart.model import Axis, Text


def rows(text):
    return [line.split(" | ") for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("axis", "right", "wrong", "summary"),
    rows("""
x | Academic year | School site | Amounts are plotted by academic year.
x | Quarter | Region | Rain is listed down the side and quarter along the foot.
x | Duration | Taxi distance (km) | Read the duration from the horizontal axis.
y | Mean MMSE-2 score | Mean ACE-3 score | Bars give the mean MMSE-2 score at each visit.
y | Coal sold (thousand tonnes) | Revenue ($ million) | It tracks coal sold (thousand tonnes).
y | Response time (ms) | Blink duration (ms) | Bars of response time (ms) by month.
y | Greatest depth (m) | Lake level (m) | The bars follow the greatest depth (m) of the lake.
y | Soil moisture | Crew overtime | Soil moisture is traced against month.
"""),
)
def test_a_label_is_restored(axis, right, wrong, summary):
    [message] = found("wrong_axis_label", summary, chart(**{axis: wrong}))
    assert message.endswith(f"“{right}”")
    assert not found("wrong_axis_label", summary, chart(**{axis: right}))


def two_scales(left, name):
    drawn = chart(x="Week", y=left)
    panel = drawn.panels[0]
    panel.axes["y2"] = Axis(Text("Rome"))
    panel.series[0].name, panel.series[1].y_axis = name, "y2"
    return drawn


@pytest.mark.parametrize(
    ("right", "name", "wrong", "summary"),
    rows("""
Calls per week | Oslo | Feed intake (g) | The columns are calls per week, on the left.
Hours given | Hours given | Donations (£) | It presents hours given as columns, and Rome too.
"""),
)
def test_one_of_two_scales_is_restored(right, name, wrong, summary):
    [message] = found("wrong_axis_label", summary, two_scales(wrong, name))
    assert message.endswith(f"“{right}”")
    assert not found("wrong_axis_label", summary, two_scales(right, name))


def test_a_series_named_after_a_place_is_no_label():
    assert not found("wrong_axis_label", "Oslo and Rome.", two_scales("Depth (m)", "Oslo"))


@pytest.mark.parametrize("title", ["Rain in the north", "Snow on the hills"])
def test_a_quoted_label_that_opens_a_sentence_is_no_title(title):
    summary = 'It is titled "Rain in the north". "Survey Year" is on the x-axis, in two-year steps.'
    assert not found("wrong_axis_label", summary, chart(title, x="Survey Year"))
    [message] = found("wrong_axis_label", summary, chart(title, x="Warehouse"))
    assert message.endswith("“Survey Year”")


def test_what_someone_said_is_no_title():
    summary = (
        'The graphic released today, "Rain in two capitals", shows a wet June. '
        '"It was a wonderful summer," the project\'s leader said.'
    )
    [message] = found("wrong_title", summary, chart("Crew hours by depot"))
    assert message.endswith("“Rain in two capitals”")


def test_a_colour_goes_with_the_name_that_forms_its_mark():
    summary = "Oslo totals form the blue lower band, Rome totals the red band."
    assert not found("color_contradiction", summary, chart(colors=(BLUE, RED)))
    [message] = found("color_contradiction", summary, chart(colors=(BLUE, GREEN)))
    assert "Rome" in message
    assert message.endswith("red")
