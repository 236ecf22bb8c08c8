import pytest

from visaudit.chart.model import Axis, Chart, Kind, Panel, Series
from visaudit.errors import VisAuditError
from visaudit.evidence.summary import claims, read_summary
from visaudit.evidence.summary.placing import Cue
from visaudit.evidence.summary.titles import Standing


def read(summary, *names):
    series = [Series(Kind.LINE, [1.0, 2.0], [1.0, 2.0], name) for name in names or ("Oslo", "Rome")]
    return claims(summary, Chart("matplotlib", [Panel(series, {"x": Axis(), "y": Axis()})]))


def pairs(text):
    return [line.split(" -> ") for line in text.strip().splitlines()]


TITLES = """
The chart carries the heading Rainfall by month and compares two towns. -> Rainfall by month
The title, Cost of living in five cities, sits above the plot. -> Cost of living in five cities
Its title reads “Sales vs. Targets, Q1–Q4.” The bars are blue. -> Sales vs. Targets, Q1–Q4
A line graph entitled Monthly rainfall in Oslo shows two years. -> Monthly rainfall in Oslo
The figure is titled Wages, prices and rents. -> Wages, prices and rents
The plot is titled Wages, Prices and Rents and uses three lines. -> Wages, Prices and Rents
Above the plot is the title 'Children's reading time'. -> Children's reading time
The chart (title: Yield by field) has six bars. -> Yield by field
Headed Where the Money Goes, the donut has five arcs. -> Where the Money Goes
The bar chart "Trips" plots "Tonnes per trip (t)" against "Month". -> Trips
The bar chart Average commute by city ranks six cities. -> Average commute by city
Average commute by city is the title of this bar chart. -> Average commute by city
Weekly Admissions by Age Group is a line chart of eight weeks. -> Weekly Admissions by Age Group
The chart is titled U.S. Exports by Port. It has five bars. -> U.S. Exports by Port
The chart is titled Is It Getting Warmer? It has one line. -> Is It Getting Warmer?
The chart is titled **Fuel mix**, and the x-axis is titled "Year". -> Fuel mix
A legend headed "City" names the lines of "Two climates". -> Two climates
"""


@pytest.mark.parametrize(("summary", "title"), pairs(TITLES))
def test_a_title_is_found_in_any_voice(summary, title):
    found = [claim.text for claim in read(summary).titles if claim.standing >= Standing.PLACED]
    assert found == [title]


def test_a_list_of_fields_needs_no_full_stops():
    found = read("Title: Sales in St. Ives\nX axis: Month\nY axis: Takings (£)")
    assert [claim.text for claim in found.titles] == ["Sales in St. Ives"]
    labels = {claim.text: (claim.side, claim.quote.line) for claim in found.labels if claim.cue}
    assert labels == {"Month": ("x", 2), "Takings (£)": ("y", 3)}


LABELS = """
The vertical scale is marked Rain (mm) and the horizontal one Month. -> y:Rain (mm)|x:Month
Along the bottom is Year; up the side is Output (tonnes). -> x:Year|y:Output (tonnes)
The x and y axes are labelled Dose (mg) and Response (%). -> x:Dose (mg)|y:Response (%)
Time (s) is plotted horizontally and Speed (m/s) vertically. -> x:Time (s)|y:Speed (m/s)
It has Month on the x-axis, Trips on the y-axis. -> x:Month|y:Trips
The vertical axis runs from 0 to 50 and is titled "Score". -> y:Score
The x-axis is labelled Day of the Week. -> x:Day of the Week
The y-axis is labelled Profit and Loss (£). -> y:Profit and Loss (£)
The axis on the right shows Rainfall (mm). -> right:Rainfall (mm)
It shows glucose (mmol/L) against time (min). -> value:glucose (mmol/L)|position:time (min)
Culture pH (black, dashed) is read against the right axis. -> right:Culture pH
"""


@pytest.mark.parametrize(("summary", "expected"), pairs(LABELS))
def test_labels_are_put_on_their_axes(summary, expected):
    found = [claim for claim in read(summary).labels if claim.cue >= Cue.PLACED]
    assert "|".join(f"{claim.guess or claim.side}:{claim.text}" for claim in found) == expected


@pytest.mark.parametrize(
    "summary",
    [
        "Oslo and Rome are drawn in blue and red respectively.",
        "Blue and red lines stand for Oslo and Rome.",
        "A blue bar stands for Oslo, a red bar for Rome.",
        "Oslo (solid blue line) is colder than Rome (dashed red line).",
        "The blue line tracks Oslo, and the red one Rome.",
        "Colours: Oslo = blue, Rome = red.",
        "Oslo is blue rather than green, and Rome is red, not orange.",
        "Oslo, the colder city, is plotted with blue circles, while Rome gets red squares.",
        "Oslo stays below 20 degrees all year (blue), whereas Rome peaks at 30 (red).",
        'In "Green Cities", brown trout are counted for Oslo in blue and Rome in red.',
        "Oslo is blue and Rome red, with black edges and labels printed in white.",
    ],
)
def test_colours_go_with_their_names(summary):
    assert {c.subject: c.word for c in read(summary).colors} == {"Oslo": "blue", "Rome": "red"}


def test_a_colour_inside_a_name_is_no_claim():
    summary = "The Red Line is drawn in grey, and green waste is brown. Orange Grove rose."
    found = read(summary, "Red Line", "Green waste", "Orange Grove").colors
    assert {c.subject: c.word for c in found} == {"Red Line": "grey", "Green waste": "brown"}


def test_a_name_that_the_chart_lacks_can_be_asked_about():
    found = read("Oslo is blue, Lima gold and Rome red. Quito is in the table but is not drawn.")
    assert found.color_of("Lima").word == "gold"
    assert found.mention("Lima") and not found.mention("Paris")
    assert found.excludes("Quito") and not found.excludes("Lima")


@pytest.mark.parametrize(
    ("summary", "expected"),
    pairs("""
It is a donut chart rather than a pie chart. -> donut
Side-by-side bars, not stacked, replace last year's line chart. -> grouped bar
A horizontal stacked bar chart with error bars and a dashed line. -> horizontal stacked bar
Violins, each containing a small box plot. -> violin
A wind rose in which the count rose. -> rose
"""),
)
def test_types_that_are_denied_or_incidental_are_not_claimed(summary, expected):
    found = [" ".join([*sorted(c.modifiers), c.type]) for c in read(summary).types if c.firmness]
    assert found == [expected]


def test_ranges_and_bins():
    found = read("The y-axis runs from −5 to 1,200. Sales ran from 3 to 9, in ten-pound bins.")
    assert [(claim.side, claim.low, claim.high) for claim in found.ranges] == [("y", -5, 1200)]
    assert found.bins.width == 10
    assert read("The axis does not start at zero.").off_zero
    assert not read("The axis starts at zero.").off_zero


def test_legends():
    assert read("Lines are named at their ends instead of in a legend.").no_legend
    assert read("A legend names them.").legend


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_summary_reads_the_same_in_any_usual_encoding(tmp_path, encoding):
    text = "The chart “Café takings” shows £ by month, at 20 °C."
    (tmp_path / "s.txt").write_text(text, encoding=encoding)
    assert read_summary(tmp_path / "s.txt") == text


@pytest.mark.parametrize(
    ("content", "cause"), [(bytes(range(256)) * 4, "plain text"), (b"word " * 20_000, "50,000")]
)
def test_what_is_no_summary_is_refused(tmp_path, content, cause):
    (tmp_path / "s.txt").write_bytes(content)
    with pytest.raises(VisAuditError, match=cause):
        read_summary(tmp_path / "s.txt")
