"""Changes of chart type that need more than another function's name."""

import pytest

from visaudit.edits import Program, change_kind
from visaudit.sandbox import Script, run

DATA = "names, sizes, samples = ['a', 'b'], [3, 5], [[1, 2, 4], [2, 3, 7]]\n"
PYPLOT = "import matplotlib.pyplot as plt\n" + DATA
PLOTLY = "import plotly.express as px\nimport plotly.graph_objects as go\n" + DATA


def read(code):
    outcome = run(Script(code))
    assert outcome.error is None, code
    return outcome.chart


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        (PYPLOT + "plt.pie(x=sizes, labels=names)", "treemap"),
        (PYPLOT + "plt.boxplot(samples, tick_labels=names)", "violin"),
        (PYPLOT + "plt.gca().boxplot(samples, positions=[2, 5], tick_labels=names)", "violin"),
        (PYPLOT + "plt.boxplot(samples, orientation='horizontal', tick_labels=names)", "violin"),
        (PYPLOT + "plt.bar(names, sizes, color=['red', 'blue'], edgecolor='white')", "pie"),
        (PYPLOT + "plt.barh(names, sizes)", "donut"),
        (PLOTLY + "px.bar(x=names, y=sizes).show()", "pie"),
        (PLOTLY + "go.Figure(go.Bar(y=names, x=sizes, orientation='h')).show()", "donut"),
    ],
    ids=lambda value: value.splitlines()[-1],
)
def test_marks_keep_their_names(code, kind):
    chart = read(code)
    redrawn = next(change_kind(Program(code), chart, chart.panels[0].series[0], kind))
    series = read(redrawn).panels[0].series
    assert {one.kind for one in series} == {kind}
    assert {one.at[0] or one.name for one in series} == {"a", "b"}
