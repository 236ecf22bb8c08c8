"""The five rules that rest on the summary, on charts made in memory."""

import pytest
from summarised import BLUE, GREEN, RED, chart, found

import visaudit
from visaudit.audit.figures import share_summary
from visaudit.chart.model import Kind


@pytest.mark.parametrize(
    ("rule", "summary", "wrong", "says"),
    [
        ("wrong_title", 'The bar chart "Rain" has two towns.', {"title": "Snow"}, "“Rain”"),
        ("wrong_title", "It is titled Rain.", {"title": ""}, "no title"),
        ("wrong_axis_label", "The y-axis reads Rain (mm).", {"y": "Snow"}, "“Rain (mm)”"),
        ("wrong_axis_label", "Bars give rain (mm).", {"y": "Rain (cm)"}, "“Rain (mm)”"),
        ("wrong_axis_label", "Month is on the x-axis.", {"x": "Rain (mm)", "y": "Month"}, "other"),
        ("wrong_chart_type", "A bar chart of rain.", {"kind": Kind.LINE}, "a bar chart"),
        ("wrong_chart_type", "Blue bars give the rain.", {"kind": Kind.SCATTER}, "a bar chart"),
        ("color_contradiction", "Oslo is blue.", {"colors": (GREEN, RED)}, "“Oslo” is green"),
        ("color_contradiction", "Oslo blue, Rome red.", {"colors": (RED, BLUE)}, "says blue"),
        ("axis_truncation", "", {"limits": (0, 60)}, "30 to 70"),
        ("axis_truncation", "", {"limits": (20, 80)}, "zero"),
        ("axis_truncation", "The y-axis runs from 0 to 100.", {"limits": (0, 75)}, "0 to 100"),
    ],
)
def test_a_flaw_is_found_and_its_absence_is_not(rule, summary, wrong, says):
    assert says in found(rule, summary, chart(**wrong))[0]
    assert not found(rule, summary, chart())


@pytest.mark.parametrize(
    ("rule", "summary", "drawn"),
    [
        ("wrong_title", "Figure 2. Oslo is wetter than Rome. Data are means.", {}),
        ("wrong_title", '"Oslo" tops the chart.', {}),
        ("wrong_title", 'It is titled "Rain".', {"title": "<b>Rain</b><br><sub>2024</sub>"}),
        ("wrong_axis_label", "The y-axis is rain in millimetres.", {}),
        ("wrong_axis_label", "Data from the Meteorological Office (MET).", {"y": "Downpour"}),
        ("wrong_chart_type", "Not a line chart: Oslo's bars top the dashed line.", {}),
        ("color_contradiction", "Oslo, not green but blue, grows red cabbage.", {}),
        ("color_contradiction", "Oslo is a greyish teal blue.", {}),
        ("axis_truncation", "", {"kind": Kind.LINE, "limits": (25, 75)}),
        ("axis_truncation", "The y-axis runs from 20 to 80.", {"limits": (20, 80)}),
        ("axis_truncation", "The axis doesn't start at zero.", {"limits": (20, 80)}),
        ("axis_truncation", "June in Oslo is off the scale.", {"limits": (0, 60)}),
    ],
)
def test_what_only_looks_like_a_flaw_is_left_alone(rule, summary, drawn):
    assert not found(rule, summary, chart(**drawn))


def test_bars_must_lie_and_stack_as_stated():
    assert found("wrong_chart_type", "A horizontal bar chart.", chart())
    assert found("wrong_chart_type", "A stacked bar chart.", chart())
    assert not found("wrong_chart_type", "A grouped bar chart.", chart())


def test_each_figure_gets_its_own_passage():
    first, second = 'The chart "Wind at sea" gives Speed (kn).', 'The bar chart "Rain" is by Month.'
    charts = [chart(), chart(title="Wind at sea", x="Hour", y="Speed (kn)")]
    assert [p.strip() for p in share_summary(f"{first} {second}", charts)] == [second, first]


def test_the_report_says_plainly_what_was_right(tmp_path):
    script = tmp_path / "chart.py"
    script.write_text('import matplotlib.pyplot as p\np.bar(["A", "B"], [1, 2])\np.title("Snow")')
    report = str(visaudit.check(script, summary='A bar chart titled "Rain".'))
    assert "  no fault found in: chart type, axis limits" in report.splitlines()
