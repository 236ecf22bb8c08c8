"""Whose a stated colour is, and which flaw a wrong one is."""

import pytest
from summarised import BLUE, GREEN, RED, chart, found

import visaudit


@pytest.mark.parametrize(
    "summary",
    [
        "Blue means a wet town, red a dry one.",
        "Wet towns are blue, dry towns red.",
        "Oslo is blue. That leaves the red sliver of Rome.",
        "Oslo (dashed blue) is wetter than Rome (solid crimson).",
        "Bars are blue unless the town is dry, in which case they turn red.",
    ],
)
def test_a_colour_is_stated(summary):
    assert not found("color_contradiction", summary, chart(colors=(BLUE, RED)))
    (message,) = found("color_contradiction", summary, chart(colors=(BLUE, GREEN)))
    assert "“Rome” is green" in message


@pytest.mark.parametrize(
    "summary", ["Green means go.", "Wet towns are blue, dry towns in the red."]
)
def test_a_figure_of_speech_states_none(summary):
    assert not found("color_contradiction", summary, chart(colors=(BLUE, "#ff7f0e")))


def fixed(folder, code, table, summary):
    (folder / "chart.py").write_text(code)
    (folder / "rows.csv").write_text(table)
    repair = visaudit.fix(folder / "chart.py", data=folder / "rows.csv", summary=summary)
    assert not repair.audit.findings
    return repair.code, [finding.category for finding in repair.repaired]


def test_a_column_takes_no_colour_from_the_next_clause(tmp_path):
    table = "side,bearing,hours\nN,0,35\nE,90,20\nS,180,95\nW,270,61\n"
    code = (
        "import matplotlib.pyplot as plt\nplt.bar(list('NESW'), [35, 20, 95, 61], color='teal')\n"
    )
    summary = "Bearings run clockwise; each teal bar gives the hours."
    repair = fixed(tmp_path, code.replace("teal", "red"), table, summary)
    assert repair == (code, ["color_contradiction"])


def test_a_column_takes_no_colour_from_a_name_that_it_follows(tmp_path):
    table = "shop,site,visits,sales\n11,Town,52,31\n12,Town,64,42\n15,Town,77,46\n"
    table += "21,Park,31,40\n22,Park,39,55\n27,Park,46,58\n"
    code = (
        "import pandas as pd\nimport seaborn as sns\n"
        "sns.scatterplot(pd.read_csv('rows.csv'), x='visits', y='sales', hue='site',\n"
        "                palette={'Town': 'blue', 'Park': 'orange'})\n"
    )
    summary = "Park shops are the orange dots and town shops the blue."
    repair = fixed(tmp_path, code.replace("blue", "green"), table, summary)
    assert repair == (code, ["color_contradiction"])


def test_a_palette_that_slides_in_one_panel_is_no_swap(tmp_path):
    table = "season,route,2021,2022,2023\nSummer,Isle,52,61,69\nSummer,Quay,38,42,45\n"
    table += "Summer,Ford,17,21,26\nWinter,Quay,24,29,33\nWinter,Ford,9,12,11\n"
    code = (
        "import matplotlib.pyplot as plt\nimport pandas as pd\nimport seaborn as sns\n"
        "trips = pd.read_csv('rows.csv').melt(['season', 'route'], var_name='year')\n"
        "for ax, (season, part) in zip(plt.subplots(1, 2)[1], trips.groupby('season')):\n"
        "    sns.lineplot(part, x='year', y='value', hue='route', legend=season < 'W', ax=ax)\n"
        "    ax.set_title(season)\n"
    )
    repaired, categories = fixed(tmp_path, code, table, "Trips by route.")
    assert categories == ["color_contradiction"]
    assert "palette={'Isle': '#1f77b4', 'Quay': '#ff7f0e', 'Ford': '#2ca02c'}" in repaired


def test_a_close_up_of_one_group_may_have_its_own_colour(tmp_path):
    table = "year,Isle,Quay\n2021,52,38\n2022,61,42\n2023,69,45\n"
    code = (
        "import matplotlib.pyplot as plt\nimport pandas as pd\n"
        "trips = pd.read_csv('rows.csv')\nfig, (both, one) = plt.subplots(1, 2)\n"
        "both.plot(trips.year, trips[['Isle', 'Quay']].to_numpy(), label=['Isle', 'Quay'])\n"
        "one.plot(trips.year, trips.Quay)\none.set_title('Quay alone')\nfig.legend()\n"
    )
    assert fixed(tmp_path, code, table, "Trips by route.") == (code, [])


def test_a_guide_line_is_not_repainted_for_a_line_that_is_gone(tmp_path):
    code = """import matplotlib.pyplot as plt
plt.plot([1, 2, 3], [4, 6, 5], color="orange", label="Prices")
plt.axhline(0, color="grey")
plt.legend()
"""
    summary = "The bank's rate (navy line) and prices (orange line). A thin grey rule marks zero."
    assert fixed(tmp_path, code, "year,Prices\n1,4\n2,6\n3,5\n", summary) == (code, [])


def test_a_coloured_name_is_no_axis_label_once_the_legend_is_gone(tmp_path):
    code = """import matplotlib.pyplot as plt
plt.plot([0, 4, 8], [90, 40, 10], color="red", label="Iron Parade")
plt.plot([0, 4, 8], [5, 20, 60], color="green", label="Moth Harbour")
plt.xlabel("Weeks since launch")
plt.ylabel("Daily players")
plt.title("Daily players after launch")
"""
    table = "week,Iron Parade,Moth Harbour\n0,90,5\n4,40,20\n8,10,60\n"
    summary = (
        "Daily players after launch, on a log scale: Moth Harbour (green) grows from 5 to 60 "
        "in eight weeks and passes the fading Iron Parade (red) by week 8."
    )
    assert fixed(tmp_path, code, table, summary)[1] == ["missing_legend"]
