"""Flaws that take the table and the summary together to put right."""

import pytest
from summarised import chart, found

import visaudit


def fixed(folder, code, table, summary):
    (folder / "chart.py").write_text(code)
    (folder / "rows.csv").write_text(table)
    return visaudit.fix(folder / "chart.py", data=folder / "rows.csv", summary=summary).code


def test_one_group_of_a_scatter_plot_is_not_left_as_a_line(tmp_path):
    table = "town,sun,rain\nOslo,1,50\nOslo,2,72\nOslo,4,64\nRome,3,41\nRome,5,33\nRome,6,58\n"
    code = (
        "import matplotlib.pyplot as plt\n"
        "plt.scatter([1, 2, 4], [50, 72, 64], color='blue', label='Oslo')\n"
        "plt.scatter([3, 5, 6], [41, 33, 58], color='red', label='Rome')\n"
        "plt.legend()\n"
    )
    flawed = code.replace("scatter", "plot", 1)
    assert fixed(tmp_path, flawed, table, "A scatter plot of two towns.") == code


def test_typed_out_bubbles_take_their_sizes_from_the_table(tmp_path):
    code = "import plotly.express as px\npx.line(x=[1, 2, 4], y=[50, 72, 64]).show()\n"
    table = "sun,rain,km\n1,50,4.2\n2,72,2.1\n4,64,9\n"
    repaired = fixed(tmp_path, code, table, "A bubble chart, sized by length.")
    assert "px.scatter(" in repaired and "size=[4.2, 2.1, 9]" in repaired


@pytest.mark.parametrize(("opening", "restored"), [("Each route", True), ("The bus", False)])
def test_names_in_passing_are_no_list_of_the_series(tmp_path, opening, restored):
    table = "Town,Coast,Moor\n22,33,44\n25,36,47\n24,31,41\n28,38,52\n"
    code = (
        "import pandas as pd\nimport seaborn as sns\n"
        "runs = pd.read_csv('rows.csv').drop(columns='Coast').melt(var_name='Route')\n"
        "sns.boxplot(runs, x='Route', y='value', color='green')\n"
    )
    summary = f"{opening} was timed. Moor is slowest. One Town run took 28 minutes."
    assert ("drop" not in fixed(tmp_path, code, table, summary)) is restored


def test_bars_side_by_side_are_not_stacked():
    drawn, summary = chart(), "Side-by-side bars compare two towns."
    assert not found("wrong_chart_type", summary, drawn)
    drawn.panels[0].series[1].base = [50, 70]
    assert found("wrong_chart_type", summary, drawn)


@pytest.mark.parametrize(
    ("summary", "wanted"),
    [
        ("The vertical scale counts storms.", "Storms"),
        ("Bars show how many storms each town had.", "Number of storms"),
    ],
)
def test_a_count_is_not_in_money(summary, wanted):
    (message,) = found("wrong_axis_label", summary, chart(y="Spend (£000)"))
    assert message.endswith(f"“{wanted}”")


def test_a_series_is_restored_from_a_table_that_rounds_the_script(tmp_path):
    table = "Way,Road,Rail,Barge\nN,46,22,17\nE,39,31,6\nS,52,14,4\nW,28,11,9\n"
    code = (
        "import pandas as pd\n"
        "loads = {'Road': [46.2, 38.9, 52.1, 27.8], 'Rail': [21.7, 31.2, 14.1, 10.9]}\n"
        "pd.DataFrame(loads, index=list('NESW')).plot.bar(stacked=True)\n"
    )
    summary = "Road is blue, Rail is orange and Barge is green."
    assert "'Barge': [17, 6, 4, 9]" in fixed(tmp_path, code, table, summary)


def test_the_dashed_ones_are_a_series(tmp_path):
    table = "year,Tracker,Fixed\n2019,1.7,2.3\n2020,1.1,2.3\n2021,1.2,2.0\n2022,3.2,2.0\n"
    code = (
        "import matplotlib.pyplot as plt\nimport pandas as pd\n"
        "rates = pd.read_csv('rows.csv')\n"
        "plt.step(rates.year, rates.Tracker, 'r', label='Tracker')\nplt.legend()\n"
    )
    summary = "The red steps are my tracker, and the dashed blue ones are the fix I turned down."
    assert "rates.Fixed" in fixed(tmp_path, code, table, summary)


def test_exchanged_names_explain_a_colour_that_is_only_alluded_to(tmp_path):
    (tmp_path / "rows.csv").write_text("Year,Vinyl,Tape\n1,84,25\n2,61,55\n3,27,76\n")
    (tmp_path / "chart.py").write_text(
        "import matplotlib.pyplot as plt\n"
        "plt.stackplot([1, 2, 3], [84, 61, 27], [25, 55, 76], colors=['saddlebrown', 'gold'])\n"
        "plt.legend(['Tape', 'Vinyl'])\n"
    )
    summary = "Vinyl, the brown band at the base, shrinks. Above it the gold of the tape swells."
    audit = visaudit.check(tmp_path / "chart.py", data=tmp_path / "rows.csv", summary=summary)
    assert [finding.category for finding in audit.findings] == ["swapped_legend"]
