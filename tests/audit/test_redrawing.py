"""Types, colour scales and titles are put back, however the wrong one was written."""

import re

import pytest

import visaudit

TABLE = "month,Oslo,Rome\n1,50,41\n2,72,33\n3,64,58\n4,81,22\n5,45,67\n6,93,38\n"
START = """import pandas as pd
df = pd.read_csv("data.csv")
long = df.melt("month", var_name="town", value_name="rain")
names = list("ABCDEF")
"""
AXES = "import matplotlib.pyplot as plt\nfig, ax = plt.subplots()\n"
SEABORN = "import seaborn as sns\n"
PLOTLY = "import plotly.express as px\nimport plotly.graph_objects as go\n"
EACH = 'for town in ["Oslo", "Rome"]:\n    '
STACK = 'ax.stackplot(df.month, df.Oslo, df.Rome, labels=["Oslo", "Rome"])'
LINES = EACH + "ax.plot(df.month, df[town], label=town)"
GRID = 'ax.imshow(df[["Oslo", "Rome"]].T, cmap=«"RdBu_r"¦"RdBu"»)'

# Each script has «the right code¦the wrong code».
CASES = {
    "lines to a stack": ("A stacked area chart.", f"{AXES}«{STACK}¦{LINES}»\nax.legend()"),
    "a stack to lines": ("A line chart.", f"{AXES}«{LINES}¦{STACK}»\nax.legend()"),
    "lines to groups": (
        "A grouped bar chart.",
        f'{AXES}«df.set_axis(names)[["Oslo", "Rome"]].plot.bar(ax=ax)¦'
        f"{EACH}ax.plot(names, df[town], label=town)»\nax.legend()",
    ),
    "error bars stay": (
        "A scatter plot with error bars.",
        f'{AXES}ax.errorbar(df.month, df.Oslo, yerr=3, fmt=«"o"¦"-o"»)',
    ),
    "no band is added": (
        "A line chart of means.",
        f'{SEABORN}sns.«lineplot(long, errorbar=None, ¦scatterplot(long, »x="month", y="rain")',
    ),
    "a pie to bars": (
        "A bar chart.",
        f"{AXES}ax.«bar(names, df.Oslo)¦pie(df.Oslo, labels=names)»",
    ),
    "bins by example": (
        "A histogram, whose 45 to 65 bin is the fullest.",
        f"{AXES}ax.«hist(df.Oslo, bins=[45, 65, 85, 105])¦plot(df.Oslo)»",
    ),
    "bars turn": (
        "A horizontal stacked bar chart.",
        f'{AXES}df.plot(kind=«"barh"¦"bar"», x="month", stacked=True, ax=ax)',
    ),
    "sizes from the table": (
        "A bubble chart, in which size shows Rome.",
        f'{PLOTLY}px.«scatter(df, size="Rome", ¦line(df, »x="month", y="Oslo").show()',
    ),
    "a chained setting": (
        "A grouped bar chart.",
        f'{PLOTLY}px.bar(long, x="month", y="rain", color="town")'
        '.update_layout(barmode=«"group"¦"stack"»).show()',
    ),
    "no markers are added": (
        "A line chart.",
        f'{PLOTLY}go.Figure(go.Scatter(x=df.month, y=df.Oslo, mode=«"lines"¦"markers"»)).show()',
    ),
    "a reversed scale": ("A heatmap in which low values are blue and high ones red.", AXES + GRID),
    "the swatch of an empty series": (
        "A bar chart with Passed in green and Failed in red.",
        f'{AXES}ax.bar(names, df.Oslo, color="green", label="Passed")\n'
        'ax.bar([], [], color="red", label="Failed")\n'
        '«from matplotlib.patches import Patch\nax.legend(handles=[Patch(color="green", '
        'label="Passed"), Patch(color="red", label="Failed")])¦ax.legend()»',
    ),
    "a subtitle stays": (
        'The line chart "Rain in Oslo" has one line.',
        f'{AXES}ax.plot(df.month, df.Oslo)\nax.set_title("«Rain in Oslo¦Snow»\\nMonthly totals")',
    ),
    "a free text as the title": (
        'The line chart "Rain in Oslo" has one line.',
        f'{AXES}ax.plot(df.month, df.Oslo)\nfig.text(0.5, 0.95, "«Rain in Oslo¦Sun at sea»")',
    ),
}


@pytest.mark.parametrize(("summary", "code"), CASES.values(), ids=CASES)
def test_the_right_chart_is_restored(tmp_path, summary, code):
    def saved(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    evidence = {"data": saved("data.csv", TABLE), "summary": saved("summary.txt", summary)}
    right, wrong = (
        saved(f"{name}.py", START + re.sub("«(.*?)¦(.*?)»", side, code, flags=re.DOTALL))
        for name, side in (("right", r"\1"), ("wrong", r"\2"))
    )
    fixed = saved("fixed.py", visaudit.fix(wrong, **evidence, ignore=["dropped_series"]).code)
    score = visaudit.score(fixed, reference=right, initial=wrong, **evidence)
    assert score.recovered and score.preserved, score.problems
