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
