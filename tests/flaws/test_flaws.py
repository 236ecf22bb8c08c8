from functools import cache
from itertools import islice
from random import Random

import pytest

from visaudit.benchmark.flaws import FLAWS, Admitted, Refused, Subject
from visaudit.benchmark.scoring import explains, footprint
from visaudit.chart import Category
from visaudit.sandbox import Script, run

TABLE = "month,Wind,Solar\nJan,52,21\nFeb,48,26\nMar,44,33\nApr,37,41\nMay,31,55\n"
SUMMARY = (
    'The bar chart "Monthly generation, 2024" shows Wind in blue and Solar in orange. '
    'The x axis is "Month" and the y axis "Output (GWh)".'
)
INLINE = """\
import matplotlib.pyplot as plt
import numpy as np

wind = [52, 48, 44, 37, 31]
solar = [21, 26, 33, 41, 55]
x = np.arange(5)
fig, ax = plt.subplots()
ax.bar(x - 0.2, wind, 0.4, color='steelblue', label='Wind')
ax.bar(x + 0.2, solar, 0.4, color='darkorange', label='Solar')
ax.set_xticks(x, ['Jan', 'Feb', 'Mar', 'Apr', 'May'])
ax.set_title('Monthly generation, 2024')
ax.set_xlabel('Month')
ax.set_ylabel('Output (GWh)')
ax.legend()
fig.savefig('chart.png')
"""
SEABORN = """\
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

df = pd.read_csv("data.csv")
long = df.melt("month", var_name="Source")
ax = sns.barplot(long, x="month", y="value", hue="Source", palette=["#1f77b4", "#ff7f0e"])
ax.set(title="Monthly generation, 2024", xlabel="Month", ylabel="Output (GWh)")
plt.show()
"""
EXPRESS = """\
import pandas as pd
import plotly.express as px

df = pd.read_csv("data.csv").melt("month", var_name="Source")
fig = px.bar(df, x="month", y="value", color="Source", barmode="group",
             color_discrete_map={"Wind": "blue", "Solar": "orange"},
             labels={"month": "Month", "value": "Output (GWh)"}, title="Monthly generation, 2024")
fig.show()
"""


@cache
def read(code):
    return run(Script(code, files={"data.csv": TABLE.encode()})).chart


def subject(code=INLINE, summary=SUMMARY, table=TABLE, reference=None):
    original = read(reference or code)
    return Subject(code=code, chart=read(code), reference=original, table=table, summary=summary)


def inject(category, given, seed=0):
    flaw = FLAWS[category]
    assert flaw.declines(given) is None
    for code in islice(flaw.candidates(given, Random(seed)), 4):
        if (chart := read(code)) and isinstance(verdict := flaw.admits(given, chart), Admitted):
            return code, verdict.evidence
    pytest.fail(f"no {category} among the first candidates")


@pytest.mark.parametrize("code", [INLINE, SEABORN, EXPRESS], ids=["inline", "seaborn", "express"])
@pytest.mark.parametrize("category", Category)
def test_a_flaw_changes_its_own_properties_and_quotes_the_evidence(category, code):
    flawed, evidence = inject(category, subject(code))
    changes = footprint(read(code), read(flawed), table=TABLE, summary=SUMMARY)
    assert changes
    assert [change for change in changes if not explains(category, change)] == []
    assert evidence
    assert evidence in SUMMARY or evidence in TABLE
    assert flawed.count("# ") == 0


@pytest.mark.parametrize("category", Category)
def test_an_unchanged_chart_is_refused(category):
    assert isinstance(FLAWS[category].admits(subject(), read(INLINE)), Refused)


def firsts(category, seeds):
    return {next(FLAWS[category].candidates(subject(), Random(seed))) for seed in seeds}


@pytest.mark.parametrize(
    "category",
    ["wrong_title", "wrong_axis_label", "value_perturbation", "dropped_series", "wrong_chart_type",
     "color_contradiction"],
)  # fmt: skip
def test_the_seed_chooses_among_variants(category):
    assert len(firsts(category, [1] * 4)) == 1
    assert len(firsts(category, range(12))) > 1


def test_truncation_ignores_the_seed():
    assert len(firsts(Category.AXIS_TRUNCATION, range(12))) == 1


def test_only_truncation_has_no_prompt():
    assert [category for category, flaw in FLAWS.items() if not flaw.prompt] == ["axis_truncation"]


def test_a_value_that_is_read_from_the_table_is_overridden():
    flawed, _ = inject(Category.VALUE_PERTURBATION, subject(SEABORN))
    (added,) = set(flawed.splitlines()) - set(SEABORN.splitlines())
    assert added.startswith(("df.loc[", "df.at["))


@pytest.mark.parametrize("later", ["dropped_series", "color_contradiction", "swapped_series"])
def test_series_are_still_known_once_the_legend_is_gone(later):
    bare, _ = inject(Category.MISSING_LEGEND, subject())
    flawed, _ = inject(Category(later), subject(bare, reference=INLINE))
    assert "legend" not in flawed


@pytest.mark.parametrize(
    ("category", "summary"),
    [
        ("wrong_title", "Monthly generation, 2024 aside, little changed."),
        ("wrong_title", 'It was formerly titled "Monthly generation, 2024".'),
        ("wrong_title", 'See "Monthly generation, 2024". The chart is titled "Wind and sun".'),
        ("color_contradiction", "Wind and Solar are compared. The logo is blue."),
        ("color_contradiction", "Wind is not blue."),
        ("wrong_chart_type", "Wind and Solar are compared, with error bars."),
        ("wrong_chart_type", "This is not a bar chart."),
    ],
)
def test_a_flaw_declines_where_the_summary_does_not_settle_it(category, summary):
    assert FLAWS[category].declines(subject(summary=summary))


@pytest.mark.parametrize(
    "category",
    ["wrong_axis_label", "missing_legend", "swapped_legend", "swapped_series", "dropped_series",
     "value_perturbation"],
)  # fmt: skip
def test_a_flaw_declines_where_the_evidence_is_about_something_else(category):
    assert FLAWS[category].declines(subject(summary="A chart.", table="k,n\na,900\nb,700\n"))


@pytest.mark.parametrize(
    ("category", "old", "new", "reason"),
    [
        ("value_perturbation", "44, 37", "30, 37", "isn't multiplied"),
        ("value_perturbation", "48, 44", "22, 20", "more than one"),
        ("value_perturbation", "44, 37", "45, 37", "too little"),
        ("swapped_series", "0.2, solar", "0.2, [n + 1 for n in wind]", "not exactly two"),
        ("swapped_legend", "label='Solar'", "label='Gas'", "not exactly two"),
        ("color_contradiction", "steelblue", "navy", "clearly different"),
        ("color_contradiction", "steelblue", "orange", "clearly different"),
        ("axis_truncation", "ax.legend()", "ax.legend()\nax.set_ylim(0, 53)", "too little"),
        ("wrong_axis_label", "'Output (GWh)'", "'Month'", "supports the wrong label"),
        ("wrong_title", "Monthly generation, 2024", "Wind in blue", "supports the wrong title"),
    ],
)
def test_an_edit_that_breaks_the_constraints_is_refused(category, old, new, reason):
    assert reason in FLAWS[category].admits(subject(), read(INLINE.replace(old, new))).reason


def test_series_alone_in_labelled_panels_need_no_legend():
    code = """\
import matplotlib.pyplot as plt
fig, (a, b) = plt.subplots(2)
a.plot([52, 48, 44, 37, 31], "b", label="Wind"); a.set_ylabel("Wind (GWh)")
b.plot([21, 26, 33, 41, 55], "r", label="Solar"); b.set_ylabel("Solar (GWh)")
fig.legend()
"""
    assert "isn't needed" in FLAWS["missing_legend"].declines(subject(code))


def test_dots_on_spokes_contradict_only_a_radar_with_outlines():
    code = "import matplotlib.pyplot as plt\nplt.polar([0, 1, 2, 3, 4], [52, 48, 44, 37, 31])\n"
    dotted = read(code.replace("])", "], 'o')"))
    flaw = FLAWS["wrong_chart_type"]
    assert isinstance(flaw.admits(subject(code, "A radar chart of Wind."), dotted), Refused)
    assert isinstance(flaw.admits(subject(code, "A radar outline of Wind."), dotted), Admitted)
