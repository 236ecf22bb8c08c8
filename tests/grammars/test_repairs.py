"""The edits know both grammars' idioms: each flaw goes in and comes out again."""
# ruff: noqa: E501

import json
from itertools import islice
from random import Random

import pytest

import visaudit
from visaudit.benchmark.flaws import FLAWS, Admitted, Subject
from visaudit.chart import Category
from visaudit.edits import Program, change_kind, relabel
from visaudit.sandbox import Script, run

TABLE = "month,source,output\n" + "".join(
    f"{month},{source},{value}\n"
    for source, values in (("Wind", [52, 48, 44, 37, 31]), ("Solar", [21, 26, 33, 41, 55]))
    for month, value in zip(["Jan", "Feb", "Mar", "Apr", "May"], values, strict=True)
)
SUMMARY = 'The grouped bar chart "Monthly generation, 2024" shows Wind in blue and Solar in orange.'
SCRIPTS = {
    "altair": """\
import altair as alt
import pandas as pd

df = pd.read_csv("data.csv")
colors = alt.Scale(domain=["Wind", "Solar"], range=["steelblue", "darkorange"])
chart = alt.Chart(df).mark_bar().encode(
    alt.X("month:N").sort(None),
    alt.Color("source:N", scale=colors),
    xOffset="source:N",
    y="output:Q",
)
chart.properties(title="Monthly generation, 2024").save("chart.png")
""",
    "plotnine": """\
import pandas as pd
from plotnine import aes, geom_col, ggplot, labs, scale_fill_manual

df = pd.read_csv("data.csv")
plot = (
    ggplot(df, aes("month", "output", fill="source"))
    + geom_col(position="dodge")
    + scale_fill_manual(values={"Wind": "steelblue", "Solar": "darkorange"})
    + labs(title="Monthly generation, 2024")
)
plot.save("chart.png")
""",
}
OWN_IDIOMS = ["missing_legend", "axis_truncation", "wrong_chart_type", "dropped_series"]


@pytest.fixture(params=SCRIPTS)
def code(request):
    request.getfixturevalue(request.param)
    return SCRIPTS[request.param]


def read(code):
    return run(Script(code, files={"data.csv": TABLE.encode()}, trusted=True)).chart


def repaired(code, flawed, folder):
    files = {"chart.py": flawed, "right.py": code, "data.csv": TABLE, "summary.txt": SUMMARY}
    for name, text in files.items():
        (folder / name).write_text(text)
    evidence = {"data": folder / "data.csv", "summary": folder / "summary.txt"}
    (folder / "fixed.py").write_text(visaudit.fix(folder / "chart.py", **evidence).code)
    charts = {"reference": folder / "right.py", "initial": folder / "chart.py"}
    score = visaudit.score(folder / "fixed.py", **charts, **evidence)
    return score.recovered and score.preserved


@pytest.mark.parametrize("category", OWN_IDIOMS)
def test_an_injected_flaw_is_repaired(code, category, tmp_path):
    flaw, chart = FLAWS[Category(category)], read(code)
    subject = Subject(code=code, chart=chart, reference=chart, table=TABLE, summary=SUMMARY)
    flawed = next(
        candidate
        for candidate in islice(flaw.candidates(subject, Random(0)), 6)
        if (drawn := read(candidate)) and isinstance(flaw.admits(subject, drawn), Admitted)
    )
    assert repaired(code, flawed, tmp_path)


def test_an_axis_named_after_its_column_gets_a_label(code):
    chart = read(code)
    edited = next(relabel(Program(code), chart, chart.panels[0], "y", "Output (GWh)"))
    assert read(edited).panels[0].axes["y"].label.text == "Output (GWh)"


def test_a_notebooks_cell_shows_its_last_chart(code, tmp_path):
    shown = code.replace('.save("chart.png")', "")
    sources = [shown.replace("2024", "1999"), f"{shown}done = True"]
    notebook = {"nbformat": 4, "cells": [{"cell_type": "code", "source": s} for s in sources]}
    files = {"a.ipynb": json.dumps(notebook), "data.csv": TABLE, "summary.txt": SUMMARY}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    audit = visaudit.check(tmp_path / "a.ipynb", summary=tmp_path / "summary.txt")
    assert [finding.category for finding in audit.findings] == ["wrong_title"]


def test_grouped_bars_are_stacked(code):
    chart = read(code)
    edited = next(change_kind(Program(code), chart, chart.panels[0].series[0], "stacked_bar"))
    assert max(top for _, series in read(edited).all_series() for top in series.tops) == 86


@pytest.mark.parametrize(
    "old, new",
    [
        ("Chart(df)", """Chart(df).transform_calculate(output="datum.output == 44 ? 99 : datum.output")"""),
        ("scale=colors", """scale=colors, legend=alt.Legend(labelExpr="datum.index ? 'Wind' : 'Solar'")"""),
    ],
)  # fmt: skip
def test_altairs_expressions_are_undone(altair, old, new, tmp_path):
    code = SCRIPTS["altair"]
    assert repaired(code, code.replace(old, new), tmp_path)
