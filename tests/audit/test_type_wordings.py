"""A type that is only implied is held to, and a series comes back from what is left of it."""

import re

import pytest

import visaudit

TABLE = "month,Oslo,Rome\n1,50,41\n2,72,33\n3,64,58\n4,81,22\n"
START = """import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
df = pd.read_csv("data.csv")
"""
BARS = 'df.plot.bar(x="month", stacked=«False¦True»)'
TURNED = 'df.plot.«bar¦barh»(x="month")\nplt.xlabel("Month")\nplt.ylabel("Rain (mm)")'
TWINS = 'plt.plot(df.month, df.Oslo)\nplt.twinx().«plot¦scatter»(df.month, df.Rome, marker="o")'
PIE = "plt.pie(df.Oslo, labels=df.month«, wedgeprops=dict(width=0.4)¦»)"

# Each script has «the right code¦the wrong code».
FLAWED = {
    "named after its title": ('The "Rain" donut adds up the year.', PIE + '\nplt.title("Rain")'),
    "side by side": ("It has two bars side by side for each month.", BARS),
    "columns stand": ("Rain is shown as clustered columns.", TURNED),
    "counted lines": ("Two lines share the month axis.", TWINS),
    "a note": ("Rain in Oslo. Scatter; by month.", "plt.«scatter¦plot»(df.month, df.Oslo)"),
    "an attached rose": (
        "See the attached rose.",
        'plt.subplot(projection="polar").«bar¦fill»(df.month, df.Oslo)',
    ),
    "unpacked options": (
        "A line chart.",
        'options = {"kind": «"line"¦"bar"», "x": "month"}\ndf.plot(**options)',
    ),
    "a marker in brackets": (
        "Rain for Oslo (green lines, circles) and Rome (purple lines, squares).",
        'for town, c, m in [("Oslo", "green", "o")«, ("Rome", "purple", "s")¦»]:\n'
        "    plt.plot(df.month, df[town], color=c, marker=m, label=town)\nplt.legend()",
    ),
    "rows left out of a sum": (
        "A line chart. Oslo is blue and Rome is orange.",
        'north = [("Oslo", 1, 50), ("Oslo", 2, 72), ("Oslo", 3, 64), ("Oslo", 4, 81)]\n'
        'south = [("Rome", 1, 41), ("Rome", 2, 33), ("Rome", 3, 58), ("Rome", 4, 22)]\n'
        "later = []\n"
        'rows = pd.DataFrame(north + «south + ¦»later, columns=["town", "month", "rain"])\n'
        'rows.pivot(index="month", columns="town", values="rain").plot()',
    ),
    "an idle variable of a loop": (
        "Grouped bars. Oslo is grey and Rome is blue.",
        "x = np.arange(1, 5)\nfor oslo, other in [([50, 72, 64, 81], [41, 33, 58, 22])]:\n"
        '    plt.bar(x - 0.2, oslo, width=0.4, color="gray", label="Oslo")\n'
        '«    plt.bar(x + 0.2, other, width=0.4, color="blue", label="Rome")\n¦»plt.legend()',
    ),
}
# Here the second version is right too.
SOUND = {
    "stacks side by side": ("It has four bars side by side, each split by town.", BARS),
    "the table's columns": ("Two columns of the table are plotted.", TURNED),
    "columns that lie": ("A column chart, turned sideways.", TURNED),
    "the points are named": ("Two lines of the table: a curve for Oslo, dots for Rome.", TWINS),
    "a donut to eat": ('The "Glazed" donut sold best.', PIE),
}


def written(folder, summary, code):
    def saved(name, text):
        (folder / name).write_text(text, encoding="utf-8")
        return folder / name

    right, wrong = (
        saved(f"{name}.py", START + re.sub("«(.*?)¦(.*?)»", side, code, flags=re.DOTALL))
        for name, side in (("right", r"\1"), ("wrong", r"\2"))
    )
    return right, wrong, {"data": saved("data.csv", TABLE), "summary": saved("s.txt", summary)}


@pytest.mark.parametrize(("summary", "code"), FLAWED.values(), ids=FLAWED)
def test_the_right_chart_is_restored(tmp_path, summary, code):
    right, wrong, evidence = written(tmp_path, summary, code)
    fixed = tmp_path / "fixed.py"
    fixed.write_text(visaudit.fix(wrong, **evidence).code, encoding="utf-8")
    score = visaudit.score(fixed, reference=right, initial=wrong, **evidence)
    assert score.recovered and score.preserved, score.problems


@pytest.mark.parametrize(("summary", "code"), SOUND.values(), ids=SOUND)
def test_like_words_claim_nothing(tmp_path, summary, code):
    _, script, evidence = written(tmp_path, summary, code)
    assert "wrong_chart_type" not in {
        f.category for f in visaudit.check(script, **evidence).findings
    }


def test_turned_bars_explain_their_exchanged_labels(tmp_path):
    _, wrong, evidence = written(tmp_path, "Rain is shown as clustered columns.", TURNED)
    assert [f.category for f in visaudit.check(wrong, **evidence).findings] == ["wrong_chart_type"]
