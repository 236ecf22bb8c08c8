"""Each operation's first candidate, on scripts that are really run."""

import pytest

from visaudit import edits
from visaudit.chart import Kind
from visaudit.edits import Program
from visaudit.sandbox import Script, run

PYPLOT = """\
import matplotlib.pyplot as plt

years = [2020, 2021, 2022]
wind = [1.50, 2.25, 3.00]
solar = [4, 5, 4]
fig, ax = plt.subplots()
ax.plot(years, wind, 'ro--', label='Wind')
ax.plot(years, solar, color='#1F77B4', label='Solar')
ax.set(title='Output', ylim=(0, 6))
ax.legend()
fig.savefig('chart.png')
"""
LOOP = """\
import matplotlib.pyplot as plt

def draw(rows):
    for name, values in rows.items():
        plt.plot(["a", "b", "c"], [v / 1000 for v in values], label=name)
    plt.title(f"Output of {len(rows)} plants")
    plt.legend()
    plt.show()

draw({"Wind": [1500, 2250, 3000], "Solar": [4000, 5000, 4000]})
"""
PANDAS = """\
import matplotlib.pyplot as plt
import pandas as pd

df = pd.DataFrame({"Wind": [1.5, 2.25, 3], "Solar": [4, 5, 4]}, index=["a", "b", "c"])
df.plot(title="Output")
plt.show()
"""
TRACES = """\
import plotly.graph_objects as go

fig = go.Figure([
    go.Scatter(x=[1, 2, 3], y=[1.5, 2.25, 3], name="Wind", line=dict(color="rgb(200, 0, 0)")),
    go.Scatter(x=[1, 2, 3], y=[4, 5, 4], name="Solar", line_color="navy"),
])
fig.update_layout(title="Output", yaxis=dict(range=[0, 6]))
fig.show()
"""
everywhere = pytest.mark.parametrize(
    "code", [PYPLOT, LOOP, PANDAS, TRACES], ids=["pyplot", "loop", "pandas", "traces"]
)


def read(code):
    outcome = run(Script(code))
    assert outcome.error is None, code
    return outcome.chart


@pytest.fixture(scope="module")
def opened():
    charts = {code: read(code) for code in (PYPLOT, LOOP, PANDAS, TRACES)}
    return lambda code: (Program(code), charts[code], *charts[code].panels[0].series)


def drawn(scripts):
    return {s.name: s for s in read(next(scripts)).panels[0].series}


@everywhere
def test_retext(opened, code):
    program, chart, *_ = opened(code)
    new = chart.title.text.replace("Output", "Farmer's loss")
    edited = next(edits.retext(program, chart.title.origin, chart.title.text, new))
    assert read(edited).title.text == new


@everywhere
def test_renumber(opened, code):
    program, _, wind, _ = opened(code)
    assert drawn(edits.renumber(program, wind.origin, 2.25, 3.6))["Wind"].values == [1.5, 3.6, 3]


@everywhere
def test_exchange_values(opened, code):
    program, _, wind, solar = opened(code)
    after = drawn(edits.exchange_values(program, wind, solar))
    assert (after["Wind"].values, after["Wind"].color) == (solar.values, wind.color)
    assert after["Solar"].values == wind.values


@everywhere
def test_remove_series(opened, code):
    program, chart, wind, solar = opened(code)
    edited = next(edits.remove_series(program, chart, solar))
    assert [series.values for series in read(edited).panels[0].series] == [wind.values]
    assert "olar" not in edited


@everywhere
def test_a_legend_is_removed_and_added_again(opened, code):
    program, chart, *_ = opened(code)
    bare = next(edits.remove_legend(program, chart))
    without = read(bare)
    assert not without.legends
    assert list(drawn(edits.add_legend(Program(bare), without))) == ["Wind", "Solar"]


@everywhere
def test_limits_are_set_and_freed(opened, code):
    program, chart, *_ = opened(code)
    cut = next(edits.set_limits(program, chart, chart.panels[0], "y", 2, 4.5))
    axis = read(cut).panels[0].axes["y"]
    assert axis.limits == (2, 4.5)
    assert not read(next(edits.free_limits(Program(cut), axis))).panels[0].axes["y"].fixed


@everywhere
def test_change_kind(opened, code):
    program, chart, wind, _ = opened(code)
    after = drawn(edits.change_kind(program, chart, wind, Kind.SCATTER))
    assert [series.kind for series in after.values()] == [Kind.SCATTER] * 2
    assert (after["Wind"].values, after["Wind"].color) == (wind.values, wind.color)


@pytest.mark.parametrize(
    ("code", "place", "new", "written"),
    [
        (PYPLOT, 0, "green", "'go--'"),
        (PYPLOT, 0, "orange", "'o--', label='Wind', color='orange'"),
        (PYPLOT, 1, "#2e8b57", "'#2E8B57'"),
        (TRACES, 0, "#2e8b57", '"rgb(46, 139, 87)"'),
        (PANDAS, 1, "green", 'color=["#1f77b4", "green"]'),
    ],
    ids=["format", "beyond-format", "hex", "rgb", "default-cycle"],
)
def test_repaint_keeps_the_notation(opened, code, place, new, written):
    program, chart, *series = opened(code)
    assert written in next(edits.repaint(program, chart, series[place], new))


def test_unused_data_stays_unless_tidied(opened):
    program, chart, _, solar = opened(PYPLOT)
    assert "solar = [4, 5, 4]" in next(edits.remove_series(program, chart, solar, tidy=False))


def test_relabel_labels_an_axis_that_has_none(opened):
    program, chart, *_ = opened(PANDAS)
    edited = next(edits.relabel(program, chart, chart.panels[0], "y", "TWh"))
    assert read(edited).panels[0].axes["y"].label.text == "TWh"
