"""plotnine's plots read to the right numbers."""
# ruff: noqa: E501

import pytest

from visaudit.sandbox import Depth, Worker

K, A, B = list("pqrst"), [3, 5, 4, 8, 6], [9, 7, 12, 10, 14]
ONE, TWO = [("", K, A)], [("a", K, A), ("b", K, B)]
PARTS = [(name, [""], [value]) for name, value in zip(K, A, strict=True)]
MEDIANS = [("a", ["a"], [5]), ("b", ["b"], [10])]

TYPES = {
    "line": ("line", TWO, 'ggplot(L, aes("k", "v", color="g", group="g")) + geom_line() + geom_point()'),
    "area": ("area", TWO, 'ggplot(L) + geom_area(aes("n", "v", fill="g")) + scale_x_continuous(breaks=range(5), labels=K)'),
    "step": ("step", [("", [0, 1, 2, 3, 4], A)], 'ggplot(W) + geom_step(aes("n", "a")) + scale_y_log10()'),
    "stacked_bar": ("bar", TWO, 'ggplot(L) + geom_col(aes("k", "v", fill="g")) + coord_flip()'),
    "grouped_bar": ("bar", TWO, 'ggplot(L, aes("k", "v", fill="g")) + geom_col(position="dodge") + geom_errorbar(aes(ymin="v - 1", ymax="v + 2"), position=position_dodge(0.9))'),
    "histogram": ("histogram", [("", [2.5, 7.5], [3, 2])], 'ggplot(W) + geom_histogram(aes("a"), binwidth=5, boundary=0)'),
    "bubble": ("scatter", [("", B, A)], 'ggplot(W) + geom_jitter(aes("b", "a", size="b"))'),
    "box": ("box", MEDIANS, 'ggplot(L) + geom_boxplot(aes("g", "v"))'),
    "violin": ("violin", MEDIANS, 'ggplot(L) + geom_violin(aes("g", "v"))'),
    "heatmap": ("heatmap", TWO, 'ggplot(L) + geom_tile(aes("k", "g", fill="v"))'),
    "radar": ("area", TWO, 'ggplot(RADAR, aes("x", "y")) + geom_polygon(aes(fill="g"), alpha=0.3) + geom_text(aes(label="k")) + theme_void()'),
    "funnel": ("funnel", ONE, 'ggplot(W) + geom_tile(aes(x=0, y="k", width="a"), height=0.8)'),
    "treemap": ("treemap", PARTS, 'ggplot(TILES) + geom_rect(aes(xmin="x", xmax="x2", ymin="y", ymax="y2", fill="k"))'),
    "candlestick": ("candlestick", [("", [0, 1, 2, 3, 4], [6, 2, 8, 2, 8])], 'ggplot(W) + geom_linerange(aes("n", ymin="a - 1", ymax="b + 1")) + geom_rect(aes(xmin="n - 0.3", xmax="n + 0.3", ymin="a", ymax="b"))'),
}  # fmt: skip


@pytest.mark.parametrize("name", TYPES)
def test_each_type_reads_to_its_numbers(plotnine, name):
    kind, expected, code = TYPES[name]
    chart = plotnine.read(code)
    drawn = [series for _, series in chart.all_series()]
    assert ({series.kind for series in drawn}, chart.unread) == ({kind}, [])
    assert sorted((series.name, series.at, series.values) for series in drawn) == expected
    assert all(series.origin[0].line == plotnine.first_line for series in drawn)


def test_dodged_error_bars_go_to_their_own_bars(plotnine):
    for _, series in plotnine.read(TYPES["grouped_bar"][2]).all_series():
        assert (series.extras, series.dodged) == ({"below": [1] * 5, "above": [2] * 5}, True)


def test_facets_texts_and_limits_that_drop_rows(plotnine):
    chart = plotnine.read(
        'p = ggplot(L) + geom_point(aes("n", "v")) + facet_wrap("g")\n'
        "p += ylim(4, 10)\n"
        'p += labs(title="Title", y="Value")\n'
        'p.save("a.png")'
    )
    top, y = plotnine.first_line, chart.panels[1].axes["y"]
    assert (chart.title.text, chart.title.origin[0].line) == ("Title", top + 2)
    assert (y.label.text, y.fixed, y.limits_origin[0].line) == ("Value", True, top + 1)
    assert [(p.title.text, p.column, p.series[0].values) for p in chart.panels] == [
        ("a", 0, A),
        ("b", 1, B),
    ]


def test_what_matplotlib_adds_is_not_overlooked(plotnine):
    code = 'f = (ggplot(W) + geom_col(aes("k", "a"))).draw(); f.axes[0].plot(W.b); f.savefig("a")'
    assert plotnine.read(code).unread == ["Line2D added to a plotnine figure"]


def test_pictures_in_a_run_and_in_a_worker(plotnine, tmp_path):
    code = '(ggplot(W) + geom_col(aes("k", "a"))).save("a.png")'
    assert len(plotnine.outcome(code, Depth.IMAGE).image) > 1000
    with Worker(tmp_path, trusted=True) as worker:
        assert worker.execute(plotnine.head + code).traceback == ""
    assert (tmp_path / "a.png").stat().st_size > 1000


def test_a_grid_of_bars_on_a_log_scale(plotnine):
    code = 'ggplot(L) + geom_col(aes("k", "v")) + scale_y_log10() + facet_grid("g", "n > 1")'
    assert [(p.title.text, p.series[0].values) for p in plotnine.read(code).panels] == [
        ("False, a", A[:2]),
        ("True, a", A[2:]),
        ("False, b", B[:2]),
        ("True, b", B[2:]),
    ]


def test_a_violin_s_quantiles_and_a_crossbar_s_middle_are_read(plotnine):
    chart = plotnine.read(
        'ggplot(L, aes("g", "v")) + geom_violin(draw_quantiles=0.5) + geom_crossbar(aes(ymin="v - 1", ymax="v + 2"), W.assign(g="a", v=4)[:1])'
    )
    violin, _, bar, middle = chart.panels[0].series
    assert (violin.details, bar.values, middle.values) == (["median"], [3], [4])
