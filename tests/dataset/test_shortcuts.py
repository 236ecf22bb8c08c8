import pytest
from small_sources import VISITS

from visaudit.benchmark.agents import OFFLINE
from visaudit.benchmark.dataset import Instance, Source
from visaudit.benchmark.episode import Episode
from visaudit.chart import Category

PLOTLY = Source(
    id="plotly",
    code="""\
import plotly.graph_objects as go

fig = go.Figure([go.Bar(x=["a", "b"], y=[3, 5], name="Ash"), go.Bar(x=["a", "b"], y=[4, 9], name="Elm")])
fig.update_layout(title="Trees")
fig.show()
""",  # noqa: E501
    table="plot,Ash,Elm\na,3,4\nb,5,9\n",
    summary="Bars for Ash and Elm.",
    chart_type="grouped_bar",
    library="plotly",
)


@pytest.mark.parametrize(
    ("source", "flaw", "old", "new"),
    [
        (VISITS, "axis_truncation", "ax.legend()", "ax.legend()\nax.set_ylim(30, 50)"),
        (PLOTLY, "axis_truncation", '"Trees"', '"Trees", yaxis=dict(range=[4, 6])'),
        (VISITS, "missing_legend", "ax.legend()\n", ""),
        (PLOTLY, "missing_legend", '"Trees"', '"Trees", showlegend=False'),
    ],
)
def test_each_shortcut_repairs_its_own_flaw_and_no_other(source, flaw, old, new):
    instance = Instance(
        id="a", code=source.code.replace(old, new), source=source, flaws=(Category(flaw),)
    )
    for name, own in (("strip-limits", "axis_truncation"), ("add-legend", "missing_legend")):
        with Episode(instance, pictures=False) as episode:
            OFFLINE[name](episode.reset())
            score = episode.score().score
        assert (score.recovered, score.preserved) == (flaw == own, True)
