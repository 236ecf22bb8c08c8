"""Labels, titles and colours that a summary or a header states only loosely."""

import pytest
from audited import lay_out
from summarised import BLUE, GREEN, RED, chart, found

import visaudit
from visaudit.audit.case import Case, Evidence
from visaudit.audit.finding import Finding
from visaudit.audit.rules import wrong_axis_label
from visaudit.chart.model import Kind
from visaudit.evidence.table import parse_table


def rows(text):
    return [line.split(" | ") for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("right", "wrong", "summary"),
    rows("""
Number of storms | Crew hours | Bars give the number of storms in each month.
Wet days | Crew hours | The chart plots wet days against month.
Days to flood | Crew hours | It has days to flood plotted against month.
Wet days | Crew hours | The y-axis of the chart shows wet days.
Wet days | Crew hours | It ranks months by wet days.
Water use | Crew hours | It has water use on the y-axis.
Wet days | Crew hours | Each bar gives wet days in one month.
Wet days | Crew hours | The y-axis of the step chart "Rain" counts wet days.
Lift Rides | Crew hours | Lift Rides occupies the y-axis.
Wet days | Crew hours | Each bar is a month, its height being wet days.
Fare (£) | Subsidy (£) | The vertical axis is the fare in pounds.
Depth (mm) | Depth (cm) | The chart compares depth in millimetres.
Height above datum (m) | Speed (knots) | The bars are height above datum (m).
Share of days (%) | Number of days | The chart shows the share of days (%).
Wet Days | Dry Spells | You have Month going across and Wet Days going up.
"""),
)
def test_a_loosely_stated_label_is_restored(right, wrong, summary):
    (message,) = found("wrong_axis_label", summary, chart(y=wrong))
    assert message.endswith(f"“{right}”")
    assert not found("wrong_axis_label", summary, chart(y=right))


@pytest.mark.parametrize(
    ("x", "y", "summary"),
    rows("""
Dose (mg) | Pain (%) | Pain (%) drops as dose (mg) goes up.
Month | Depth (m) | The y-axis is depth (metres).
Month | Wait (min) | The chart shows wait in seconds, converted to minutes.
Month | Takings (£) | The chart shows revenue in pounds.
Month | Jobs | It is a chart of twenty call-out invoices.
Month | Hits | The chart tracks daily traffic over the month.
Antibiotic | Rain (mm) | It shows rain (mm) by drug.
Month | Height (cm) | The chart shows seedling growth in each month.
"""),
)
def test_other_words_for_a_label_are_no_flaw(x, y, summary):
    assert not found("wrong_axis_label", summary, chart(x=x, y=y))


def relabelled(header, drawn, summary=""):
    table = parse_table(f"{header}\nMay,Oslo,50\nJune,Oslo,70\nMay,Rome,40\nJune,Rome,30\n")
    remarks = wrong_axis_label.find(Case(drawn, Evidence({"data.csv": table}, summary)))
    return [remark.detail.wanted for remark in remarks if isinstance(remark, Finding)]


def test_a_header_alone_can_give_the_label():
    header = "m,town,Rain (mm)"
    assert relabelled(header, chart(y="Rain (cm)")) == ["Rain (mm)"]
    assert relabelled(header, chart(y="Sunshine (h)")) == ["Rain (mm)"]
    assert not relabelled(header, chart(y="Precipitation (millimetres)"))


def test_title_summary_and_header_together_name_the_positions():
    drawn = chart(title="Rain by season", x="Warehouse")
    assert relabelled("season,town,mm", drawn, "It gives rain (mm) for each season.") == ["Season"]


@pytest.mark.parametrize(
    ("title", "summary"),
    rows("""
Rain in Two Capitals | {}, a bar chart, follows two towns.
Rain in Two Capitals | Slide 4, {}, is a bar chart.
Rain in Two Capitals | The bar chart ({}) follows two towns.
Rain in Two Capitals | With {} as its title, it follows two towns.
Rain in Two Capitals | The title across the top of the chart reads {}.
Rain in two capitals | {} is a bar chart.
Rain in two capitals | The chart titled {} contrasts Oslo and Rome.
Rain in two capitals | Figure 3. {}. Oslo is wetter.
Farmers' Rain Records | The chart is titled '{}' and has bars.
pH of rain | The bar chart "{}" follows two towns.
"""),
)
def test_a_title_is_restored_from_any_voice(title, summary):
    (message,) = found("wrong_title", summary.format(title), chart(title="Sunshine by Season"))
    assert message.endswith(f"“{title}”")
    assert not found("wrong_title", summary.format(title), chart(title=title))


@pytest.mark.parametrize(
    "summary",
    [
        "Oslo Central Station records the most.",
        'Data are from "Annual Climate Report 2024".',
        'A note reads "Gauge replaced in May".',
        "In North West Europe, a chart like this is usual.",
    ],
)
def test_names_and_sources_are_no_titles(summary):
    assert not found("wrong_title", summary, chart(title="Monthly totals"))


@pytest.mark.parametrize(
    "summary",
    [
        "Blue denotes Oslo and red denotes Rome.",
        "Oslo appears blue, and Rome appears red.",
        "Oslo [blue] and Rome [red] diverge.",
        "Follow the blue bars for Oslo and the red for Rome.",
    ],
)
def test_either_colour_is_checked(summary):
    assert not found("color_contradiction", summary, chart())
    assert found("color_contradiction", summary, chart(colors=(GREEN, RED)))
    assert found("color_contradiction", summary, chart(colors=(BLUE, GREEN)))


def test_a_word_of_the_title_takes_no_colour():
    drawn = chart(title="Rain per station")
    drawn.panels[0].series[1].name = "Rome station"
    summary = 'Oslo leads by far, with 70 mm, shown as the blue bars of "Rain per station".'
    drawn.panels[0].series[0].color = GREEN
    assert not any("Rome" in message for message in found("color_contradiction", summary, drawn))


def test_an_axis_that_is_fitted_to_the_data_must_show_it():
    summary = "The y-axis is zoomed to the data instead of starting from zero."
    assert found("axis_truncation", summary, chart(kind=Kind.LINE, limits=(25, 60)))
    assert not found("axis_truncation", summary, chart(limits=(25, 75)))
    assert not found("axis_truncation", "Note the non-zero baseline.", chart(limits=(25, 75)))


def test_a_titled_funnel_is_no_bar_chart():
    assert found("wrong_chart_type", 'The funnel "Rain" has centred blue bars.', chart())


@pytest.mark.parametrize("function", ["plot", "scatter"])
def test_a_dashed_series_is_redrawn_with_its_dashes(tmp_path, function):
    code = (
        "import matplotlib.pyplot as plt\n"
        f"plt.{function}([1, 2, 3], [5, 7, 6], color='blue', label='Oslo')\n"
        f"plt.{function}([1, 2, 3], [4, 3, 1], color='red', label='Rome')\n"
        "plt.legend()\n"
    )
    summary = "A step chart has Oslo as a solid blue line and Rome as a dashed red one."
    _, oslo, rome, _ = visaudit.fix(lay_out(tmp_path, code)[0], summary=summary).code.splitlines()
    assert oslo.startswith("plt.step") and "dashed" not in oslo
    assert rome.startswith("plt.step") and "linestyle='dashed'" in rome
