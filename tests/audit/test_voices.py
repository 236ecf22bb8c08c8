"""The same claim in the many voices of notes, captions, alt text and speech."""

import pytest
from summarised import BLUE, GREEN, RED, chart, found

from visaudit.audit.case import Case, Evidence
from visaudit.audit.finding import Finding
from visaudit.audit.rules import wrong_axis_label, wrong_chart_type
from visaudit.chart.model import Kind
from visaudit.evidence.table import parse_table


def lines(text):
    return [line.replace("¶", "\n\n") for line in text.strip().splitlines()]


def rows(text):
    return [line.split(" | ") for line in lines(text)]


@pytest.mark.parametrize(
    "summary",
    lines("""
Chart title - Rain in two capitals. Bars are blue.
pulled 3 Aug. title Rain in two capitals. bars blue.
I've called the chart Rain in two capitals.
Title: Rain in two capitals, x: Month, y: Rain (mm).
Bar chart titled Rain in two capitals with Month on the x-axis.
Bar chart titled Rain in two capitals showing two towns.
The chart titled Rain in two capitals pairs the towns.
The chart bears the title Rain in two capitals in bold.
# Rain in two capitals¶The bars are blue.
Fig. 2 Rain in two capitals. Bars are blue.
Figure 3: Rain in two capitals¶The bars are blue.
"""),
)
def test_a_title(summary):
    (message,) = found("wrong_title", summary, chart(title="Sunshine by season"))
    assert message.endswith("“Rain in two capitals”")
    assert not found("wrong_title", summary, chart(title="Rain in two capitals"))


@pytest.mark.parametrize(
    "summary",
    lines("""
Figure 2. Warm air carries extra moisture inland. Bars are blue.
Figure 2. Blue bars: Oslo.
Long Acre (24) and Mill Piece (16) have blue bars.
As the report "Climate of Europe Today" notes, Oslo is wetter.
Residents called it "the wettest summer in living memory".
The job title Senior Analyst covers both towns.
"""),
)
def test_a_result_or_a_list_is_no_title(summary):
    assert not found("wrong_title", summary, chart(title="Sunshine by season"))


@pytest.mark.parametrize(
    "summary",
    lines("""
x -> Billing month; y -> Wet days.
X axis - Billing month. Y axis - Wet days.
Across: Billing month. Up: Wet days.
Axes: Billing month (x); Wet days (y).
Read along the bottom for Billing month and up the side for Wet days.
The x-axis steps through Billing month; the y-axis, from 0 to 80, is Wet days.
The x-axis (Billing month) has two ticks, and the y-axis (Wet days) starts at zero.
On the horizontal axis we put Billing month, and on the vertical axis we put Wet days.
x is billing month, y is wet days. oslo leads.
Here billing month runs across and wet days goes up.
"""),
)
def test_both_labels(summary):
    x, y = "Billing month", "Wet days"
    assert not found("wrong_axis_label", summary, chart(x=x, y=y))
    for right, drawn in ((x, chart(x="Warehouse", y=y)), (y, chart(x=x, y="Crew hours"))):
        (message,) = found("wrong_axis_label", summary, drawn)
        assert message.endswith(f"“{right}”")
    (message,) = found("wrong_axis_label", summary, chart(x=y, y=x))
    assert "each other's axis" in message


@pytest.mark.parametrize(
    ("right", "wrong", "summary"),
    rows("""
Spat per collector | Shell size (mm) | per Month, height = Spat per collector. old shell best.
Running pods | Cores requested | x is month, y is running pods.
Jobs waiting | Retry delay (ms) | See the chart (month vs jobs waiting).
Acts on the bill | Food stalls | It has month across and acts on the bill upwards.
Empty for a year or more | Rent (£) | It has Empty for a year or more on the vertical.
25(OH)D (nmol/L) | Iron (mg) | It has 25(OH)D (nmol/L) up the side.
Na2O + K2O (wt%) | Iron (mg) | It has Na2O + K2O (wt%) on the ordinate.
Market Share (%) | Market Growth (%) | Market Share (%) forms the y-axis.
Rate (%) | Bounce rate (%) | The y axis, "Rate (%)", shows percentages.
Graduates | Change in graduates | The columns count Graduates in each town.
Top speed (km/h) | Fuel (L) | It plots top speed (km/h) against month.
Trains running late (%) | Fares (£) | It has trains running late (%) up the side.
Homes with a car (%) | Fares (£) | It shows homes with a car (%) on the y-axis.
Pressure / kPa | Fares (£) | The y-axis is labelled Pressure / kPa.
Wait (minutes) | Wait (seconds) | The longest was 72 minutes.
"""),
)
def test_a_whole_label(right, wrong, summary):
    def drawn(label):
        made = chart(y=label)
        made.panels[0].series[0].values = [50, 72]
        return made

    (message,) = found("wrong_axis_label", summary, drawn(wrong))
    assert message.endswith(f"“{right}”")
    assert not found("wrong_axis_label", summary, drawn(right))


@pytest.mark.parametrize(
    ("x", "y", "summary"),
    rows("""
Month | Rain (mm) | November to March run along the bottom, labelled Month.
Season | Rain (mm) | The tanks were full by December.
Season | Rain (mm) | Oslo is in blue on the bottom, and Rome above.
Season | Cost (£) | It stacks Labour (blue) and Packaging (tan).
Season | SST (°C) | The y-axis shows sea surface temperature.
Season | Cumulative cases | It keeps a running total of Cases.
Hour of day | Jobs waiting | It shows Hour of day vs Jobs waiting.
Region | Sales | The y-axis has gridlines, and the x-axis is in alphabetical order.
Region | Sales | Figures are reported in the annual accounts, audited by Grant Thornton.
Region | Sales | Thanks to Priya (ops) for the export.
Region | Sales | Oslo goes up while Rome runs along the bottom.
Region | Sales | The category "Other And Unknown" is left out.
Season | Wait (seconds) | The shop is open for 50 minutes.
"""),
)
def test_what_is_no_label(x, y, summary):
    assert not found("wrong_axis_label", summary, chart(x=x, y=y))


@pytest.mark.parametrize(
    ("header", "x", "y", "wanted"),
    [
        ("Season,town,mm", "Warehouse", "Rain", ["Season"]),
        ("Season,town,mm", "Period", "Rain", []),
        ("drug,town,mm", "Antibiotic", "Rain", []),
        ("month,town,mm", "Quarter", "Rain", ["Month"]),
        ("month,town,wait_min", "Month", "Wait (h)", ["Wait (min)"]),
        ("month,town,temp_min", "Month", "Temp (°C)", []),
    ],
)
def test_a_header(header, x, y, wanted):
    table = parse_table(f"{header}\nMay,Oslo,50\nJune,Oslo,70\nMay,Rome,40\nJune,Rome,30\n")
    remarks = wrong_axis_label.find(Case(chart(x=x, y=y), Evidence({"data.csv": table})))
    assert [remark.detail.wanted for remark in remarks if isinstance(remark, Finding)] == wanted


@pytest.mark.parametrize(
    "summary",
    lines("""
oslo -> blue, rome -> red.
Blue: Oslo. Red: Rome.
Oslo keeps its usual blue while Rome takes red.
Oslo (a soft blue) beats Rome (a muted red).
Oslo is rendered in blue hues and Rome in red tones.
Blue tracks Oslo while red follows Rome.
Oslo and Rome (blue and red) differ.
Oslo/Rome are blue/red.
Oslo was drawn in blue and Rome was drawn in red.
"""),
)
def test_two_colours(summary):
    assert not found("color_contradiction", summary, chart())
    for colors, word in (((GREEN, RED), "blue"), ((BLUE, GREEN), "red")):
        (message,) = found("color_contradiction", summary, chart(colors=colors))
        assert message.endswith(word)
    assert len(found("color_contradiction", summary, chart(colors=(RED, BLUE)))) == 2


@pytest.mark.parametrize(
    ("summary", "claimed"),
    [
        ("2 cm bins, bars blue, title above.", True),
        ("The bars came out blue.", True),
        ("I kept it blue.", True),
        ("The firm was in the red until May.", False),
        ("Prices are in gold.", False),
        ("Sales of red and white wine fell.", False),
    ],
)
def test_one_colour(summary, claimed):
    assert bool(found("color_contradiction", summary, chart(colors=("#663399",) * 2))) == claimed


@pytest.mark.parametrize(
    ("right", "wrong", "summary"),
    rows("""
bar | line | One bar per month and town.
bar | line | We dropped the pie chart: the tallest bar is June.
line | scatter | Curves give the rain in each town.
line | bar | Chart type: line.
scatter | line | Each point is a month.
step | line | It is drawn as steps. Oslo follows the blue line.
area | line | A filled line chart of rain.
"""),
)
def test_a_type(right, wrong, summary):
    (message,) = found("wrong_chart_type", summary, chart(kind=Kind(wrong)))
    assert message.endswith(f"{right} chart")
    assert not found("wrong_chart_type", summary, chart(kind=Kind(right)))


@pytest.mark.parametrize(
    "summary",
    lines("""
The heatmap in the appendix gives more detail.
Last year we used a line chart.
Each point is discussed in the report.
The area shows signs of drought.
"""),
)
def test_what_is_no_type(summary):
    assert not found("wrong_chart_type", summary, chart())


def test_filled_steps_are_steps_if_the_summary_has_them_filled():
    drawn = chart(kind=Kind.AREA)
    for series in drawn.panels[0].series:
        series.riser = "post"
    assert not found("wrong_chart_type", "A step chart, shaded underneath.", drawn)
    assert found("wrong_chart_type", "A step chart.", drawn)


def test_bars_lie_as_the_summary_places_their_categories():
    table = parse_table("Month,Oslo,Rome\nMay,50,40\nJune,70,30\n")

    def findings(summary):
        remarks = wrong_chart_type.find(Case(chart(), Evidence({"data.csv": table}, summary)))
        return [remark.message for remark in remarks if isinstance(remark, Finding)]

    assert not findings("A bar chart with Month on the x-axis.")
    assert "horizontal" in findings("A bar chart with Month on the y-axis.")[0]


@pytest.mark.parametrize(("name", "flawed"), [("Rome", True), ("Average", False)])
def test_one_series_of_another_type(name, flawed):
    drawn = chart(kind=Kind.STEP)
    odd = drawn.panels[0].series[1]
    odd.kind, odd.name, odd.at, odd.values = Kind.LINE, name, [1, 2, 3], [4, 5, 6]
    assert bool(found("wrong_chart_type", "A step chart of rain.", drawn)) == flawed


@pytest.mark.parametrize(
    ("summary", "owned"),
    [
        ("We start the axis at 25.", True),
        ("The y-axis shows Rain (mm) from 25 to 75.", True),
        ("The y-axis doesn't go down to zero.", True),
        ("The baseline is 25.", True),
        ("The y-axis is not truncated.", False),
        ("The x-axis starts at 2019.", False),
        ("The y-axis starts at 10.", False),
        ("Rain ranges from 25 to 75 mm.", False),
    ],
)
def test_a_raised_baseline(summary, owned):
    assert bool(found("axis_truncation", summary, chart(limits=(25, 75)))) != owned


def test_a_header_shows_where_a_phrase_ends():
    header = "Births and deaths"
    table = parse_table(f"m,town,{header}\nMay,Oslo,50\nJune,Oslo,70\nMay,Rome,40\nJune,Rome,30\n")
    evidence = Evidence({"data.csv": table}, f"The y-axis is {header}.")
    remarks = wrong_axis_label.find(Case(chart(y="Fares (£)"), evidence))
    assert [remark.detail.wanted for remark in remarks if isinstance(remark, Finding)] == [header]
