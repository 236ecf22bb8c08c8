"""plotly's traces and options beyond the 21 chart types. Bins and quartiles are plotly.js's."""

import pytest
from drawing import read, series

from visaudit.chart.compare import compare

A, B = [3, 5, 4, 8, 6], [9, 7, 12, 10, 14]
TRACES = {
    "go.Histogram2d(x=A, y=B)": "heatmap",
    "go.Histogram2dContour(x=A, y=B)": "contour",
    "go.Scatter3d(x=A, y=A, z=B)": "line",
    "go.Surface(z=[A, B])": "shape",
    "go.Mesh3d(x=A, y=A, z=B)": "shape",
    "go.Volume(x=A, y=A, z=A, value=B)": "shape",
    "go.Cone(x=A, y=A, z=A, u=A, v=A, w=B)": "arrow",
    "go.Scatterternary(a=A, b=A, c=B)": "line",
    "go.Scattersmith(real=A, imag=B)": "line",
    "go.Scattergeo(lon=A, lat=B)": "scatter",
    "go.Densitymap(lon=A, lat=A, z=B)": "scatter",
    "go.Choropleth(locations=K, z=B)": "heatmap",
    "go.Splom(dimensions=[dict(values=A), dict(values=B)])": "scatter",
    "go.Parcoords(dimensions=[dict(label='a', values=A), dict(label='b', values=B)])": "line",
    "go.Parcats(dimensions=[dict(values=K), dict(values=A)], counts=B)": "flow",
    "go.Sankey(link=dict(source=[0] * 5, target=A, value=B))": "flow",
    "go.Icicle(labels=K, parents=[''] * 5, values=B)": "icicle",
    "go.Indicator(value=B[2])": "gauge",
    "go.Image(z=[[[20 * b, 0, 0] for b in B[:4]]])": "image",
    "px.imshow(np.uint8([[[20 * b, 0, 0] for b in B[:4]]]))": "image",
    "px.strip(x=K, y=B)": "scatter",
    "go.Scatter(x=A, y=B, fill='toself')": "shape",
}


@pytest.mark.parametrize("trace", TRACES)
def test_it_is_read_and_its_numbers_matter(trace):
    code = f"go.Figure({trace}).show()"
    chart = read(code)
    assert not chart.unread
    assert {one.kind for _, one in chart.all_series()} == {TRACES[trace]}
    assert compare(chart, read(f"B[2] = 1; {code}")).differences


VALUES = {
    "go.Histogram(x=[0, 1, 9], xbins_size=2, cumulative_enabled=True)": [[2, 2, 2, 2, 3]],
    "go.Histogram(x=['2020-01-01', '2020-01-31', '2020-02-01'], xbins_size='M1')": [[2, 1]],
    "go.Histogram2d(x=list('aab'), y=list('ccd'), z=A[:3], histfunc='sum')": [[8, 0], [0, 4]],
    "go.Bar(x=list('aab'), y=A[:3])": [[8, 4]],
    "[go.Bar(y=[1]), go.Bar(y=[3])], dict(barnorm='percent')": [[25], [75]],
    "go.Scatter(x=['a', None, 'b'], y=A[:3])": [[3, 4]],
    "go.Box(y=A, name='')": [[5]],
    "go.Scatter(x0='2020-01-01', dx=86400000, y=A)": [A],
    "go.Heatmap(z=[A[:2], B[:2]], transpose=True)": [[3, 9], [5, 7]],
}


@pytest.mark.parametrize("trace", VALUES)
def test_its_values(trace):
    assert [one.values for one in series(f"go.Figure({trace}).show()")] == VALUES[trace]


@pytest.mark.parametrize(("method", "q1"), [("linear", 3.75), ("exclusive", 3.5), ("inclusive", 4)])
def test_quartile_methods(method, q1):
    (box,) = series(f"go.Figure(go.Box(y=A, quartilemethod='{method}'))")
    assert box.extras["q1"] == [q1]


def test_facets_share_their_bins_and_their_colour_scale():
    first, second = series("px.histogram(x=A + [40, 50], facet_col=list('aaaaabb')).show()")
    widths = {one.extras["right"][0] - one.extras["left"][0] for one in (first, second)}
    assert len(widths) == 1
    chart = read("px.scatter(x=B, y=A, color=A, facet_col=list('aaabb')).show()")
    assert [panel.axes["color"].limits for panel in chart.panels] == [(3, 8)] * 2


def test_a_map_is_not_a_plain_chart():
    plain, mapped = (
        read(f"go.Figure({trace}).show()")
        for trace in ("go.Scatter(x=A, y=B, mode='markers')", "go.Scattergeo(lon=A, lat=B)")
    )
    assert [check.aspect for check in compare(plain, mapped).differences] == ["kind"]


def test_a_grid_makes_panels():
    chart = read(
        "go.Figure([go.Pie(values=A, domain_row=r) for r in (0, 1)], dict(grid_rows=2)).show()"
    )
    assert [(panel.row, panel.column) for panel in chart.panels] == [(0, 0), (1, 0)]


@pytest.mark.parametrize(
    "extra",
    [
        "add_shape(type='path', path='M 1 1 L 1,3 L2,1 Z')",
        "add_shape(xref='paper', yref='paper', x0=0, x1=1, y0=0, y1=1)",
        "add_layout_image(source='logo.png')",
    ],
)
def test_a_shape_or_logo_is_an_addition(extra):
    code = "go.Figure(go.Bar(y=A))"
    (added,) = compare(read(code), read(f"{code}.{extra}")).differences
    assert added.added


def test_histograms_that_share_bins_keep_their_own_ends():
    first, second = series("""
        go.Figure([go.Histogram(x=A, xbins=dict(start=4, end=8, size=2)),
                   go.Histogram(x=[3, 9, 11], xbins=dict(start=3, end=12))]).show()
    """)
    assert (first.at, first.values) == ([5, 7], [2, 1])
    assert (second.at, second.values) == ([3, 9, 11], [1, 1, 1])


def test_monthly_bins_may_start_in_mid_month():
    (bins,) = series("""
        days = ["2020-01-20", "2020-02-10", "2020-02-20"]
        go.Figure(go.Histogram(x=days, xbins=dict(start="2020-01-15", size="M1"))).show()
    """)
    assert bins.values == [2, 1]


def test_a_fill_between_lines_that_cross_is_no_error_band():
    line, band = series(
        'go.Figure([go.Scatter(y=[3, 4, 8]), go.Scatter(y=[1, 6, 2], fill="tonexty")]).show()'
    )
    assert not line.extras
    assert (band.base, band.tops) == ([1, 4, 2], [3, 6, 8])
