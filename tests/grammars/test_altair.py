"""Altair's charts read to the right numbers. Types share one figure, since each run starts V8."""
# ruff: noqa: E501

import pytest

from visaudit.sandbox import Depth, Limits, Script, Worker, run

K, A, B = list("pqrst"), [3, 5, 4, 8, 6], [9, 7, 12, 10, 14]
DAYS = [18262, 18293, 18322, 18353, 18383]
ONE, TWO = [("", K, A)], [("a", K, A), ("b", K, B)]
PARTS = [(name, [""], [value]) for name, value in zip(K, A, strict=True)]
MEDIANS = [("a", ["a"], [5]), ("b", ["b"], [10])]
WIDE, LONG = "alt.Chart(W)", "alt.Chart(L)"

TYPES = {
    "line": ("line", TWO, f'{LONG}.mark_line(point=True).encode(x="k", y="v", color="g")'),
    "folded": ("line", TWO, f'{WIDE}.transform_fold(["a", "b"]).mark_trail().encode(x="k", y="value:Q", color="key:N")'),
    "step": ("step", ONE, f'{WIDE}.mark_line(interpolate="step").encode(x="k", y="a")'),
    "area": ("area", TWO, f'{LONG}.mark_area(line=True).encode(x="k", y="v", color="g")'),
    "summed": ("bar", [("", K, [12, 12, 16, 18, 20])], f'{LONG}.mark_bar().encode(x="k", y="v")'),
    "months": ("bar", [("", DAYS, A)], f'{WIDE}.mark_bar().encode(x="yearmonth(d):T", y="a")'),
    "month_names": ("bar", [("", ["Jan", "Feb", "Mar", "Apr", "May"], A)], f'{WIDE}.mark_bar().encode(x="month(d):O", y="a")'),
    "horizontal_bar": ("bar", ONE, f'{WIDE}.mark_bar().encode(y="k", x="a")'),
    "grouped_bar": ("bar", TWO, f'{LONG}.mark_bar().encode(x="k", y="v", color="g", xOffset="g")'),
    "stacked_bar": ("bar", TWO, f'{LONG}.mark_bar(cornerRadiusEnd=3).encode(x="k", y="v", color="g")'),
    "histogram": ("histogram", [("", [2.5, 7.5], [2, 3])], f'{WIDE}.mark_bar().encode(alt.X("a").bin(step=5), y="count()")'),
    "bubble": ("scatter", [("", B, A)], f'{WIDE}.mark_circle().encode(x="b", y="a", size="b")'),
    "ticks": ("scatter", ONE, f'{WIDE}.mark_tick().encode(y="k", x="a")'),
    "pie": ("pie", PARTS, f'{WIDE}.mark_arc().encode(theta="a", color="k")'),
    "donut": ("donut", PARTS, f'(b := {WIDE}.encode(alt.Theta("a").stack(True), alt.Color("k").legend(None))).mark_arc(innerRadius=40) + b.mark_text(radius=99).encode(text="k")'),
    "box": ("box", MEDIANS, f'{LONG}.mark_boxplot().encode(x="g", y="v")'),
    "heatmap": ("heatmap", TWO, f'{LONG}.mark_rect().encode(x="k", y="g", color="v")'),
    "radar": ("line", TWO, '(b := alt.Chart(RADAR).encode(alt.X("x").axis(None), alt.Y("y").axis(None))).mark_line(interpolate="linear-closed").encode(order="n", color="g") + b.mark_text().encode(text="k")'),
    "rose": ("bar", TWO, f'{LONG}.mark_arc().encode(theta="k", radius="v", color="g")'),
    "funnel": ("funnel", ONE, f'{WIDE}.mark_bar().encode(alt.X("a").stack("center"), y="k")'),
    "treemap": ("treemap", PARTS, 'alt.Chart(TILES).mark_rect().encode(x="x", x2="x2", y="y", y2="y2", color="k")'),
    "candlestick": ("candlestick", [("", DAYS, [6, 2, 8, 2, 8])], f'(b := {WIDE}.encode(x="d")).transform_calculate(h="datum.b + 1").mark_rule().encode(y="n", y2="h:Q") + b.mark_bar().encode(y="a", y2="b")'),
    "errors": ("bar", [("", ["a", "b"], [5.2, 10.4])], f'{LONG}.mark_bar().encode(x="g", y="mean(v)") + {LONG}.mark_errorbar(extent="iqr", ticks=True).encode(x="g", y="v")'),
}  # fmt: skip
ALL = f"alt.vconcat({', '.join(code for *_, code in TYPES.values())})"
ALL += '.resolve_scale(color="independent", theta="independent", xOffset="independent")'


def panel_of(altair, name):
    chart = altair.read(ALL)
    assert not chart.unread
    return chart.panels[list(TYPES).index(name)]


@pytest.mark.parametrize("name", TYPES)
def test_each_type_reads_to_its_numbers(altair, name):
    kind, expected, _ = TYPES[name]
    drawn = panel_of(altair, name).series
    assert {series.kind for series in drawn} == {kind}
    assert sorted((series.name, series.at, series.values) for series in drawn) == expected
    assert all(series.origin[0].line == altair.first_line for series in drawn)


def test_the_lesser_numbers_of_marks(altair):
    def first(name):
        return panel_of(altair, name).series[0]

    assert first("bubble").extras == {"size": B}
    assert first("box").extras == {"low": [3], "q1": [4], "q3": [6], "high": [8]}
    assert first("candlestick").extras["high"] == [b + 1 for b in B]
    assert first("errors").extras["above"] == pytest.approx([0.8, 1.6])
    assert (first("stacked_bar").base, first("grouped_bar").dodged) == (B, True)
    assert first("line").marker == "circle"
    assert first("horizontal_bar").horizontal
    assert [name for name in TYPES if panel_of(altair, name).polar] == ["radar", "rose"]


def test_twin_axes_with_their_texts_limits_and_origins(altair):
    chart = altair.read(
        'base = alt.Chart(W).encode(x="k")\n'
        'bars = base.mark_bar().encode(y=alt.Y("a").scale(domain=[4, 6], clamp=True))\n'
        'y = alt.Y("b", title="Rate", axis=alt.Axis(format="%"))\n'
        "line = base.mark_line().encode(y=y)\n"
        'both = (bars + line).resolve_scale(y="independent").properties(title="Both")\n'
        'both.save("both.png")\n'
        "bars"
    )
    (panel,), top = chart.panels, altair.first_line
    assert (chart.title.text, chart.title.origin[0].line) == ("Both", top + 4)
    y, twin = panel.axes["y"], panel.axes["y2"]
    assert (y.limits, y.fixed, y.limits_origin[0].line) == ((4, 6), True, top + 1)
    assert (twin.label.text, twin.label.origin[0].line, twin.fixed) == ("Rate", top + 2, False)
    assert [s.values for s in panel.series] == [A, [100 * b for b in B]]


def test_violins_in_facets(altair):
    chart = altair.read(
        f'{LONG}.transform_density("v", groupby=["g"]).mark_area(orient="horizontal")'
        '.encode(alt.X("density:Q").stack("center").impute(None), y="value:Q", column="g").show()'
    )
    assert [
        (p.title.text, p.column, p.series[0].kind, p.series[0].samples) for p in chart.panels
    ] == [
        ("a", 0, "violin", sorted(A)),
        ("b", 1, "violin", sorted(B)),
    ]


def test_the_legend_decides_names(altair):
    legend = """alt.Color("g").legend(labelExpr="datum.label == 'a' ? 'b' : 'a'")"""
    chart = altair.read(f'{LONG}.mark_line().encode(x="k", y="v", color={legend})')
    assert [(s.name, s.values) for _, s in chart.all_series()] == [("b", A), ("a", B)]


def test_jitter_samples_and_bootstraps_read_the_same_each_time(altair):
    code = (
        f'{LONG}.transform_calculate(r="random()").transform_sample(4).mark_point().encode(x="v", y="r:Q")'
        f' | {WIDE}.mark_errorbar(extent="ci").encode(x="a")'
    )
    first, second = altair.read(code), altair.read(f"{code}\n")
    dots, interval = (series for _, series in first.all_series())
    assert first == second
    assert len(set(dots.values)) == 4
    assert (interval.base[0], interval.tops[0]) == pytest.approx((3.69, 6.71), abs=0.01)


def test_no_file_that_a_chart_names_is_loaded(altair):
    code = 'W.to_csv("w.csv"); alt.Chart("w.csv").mark_bar().encode(x="k:N").save("a.html")'
    assert "loads no data" in altair.outcome(code).error.message


def test_a_picture_is_made_without_the_images_that_it_names(altair):
    code = (
        "import os, PIL.Image; PIL.Image.new('RGB', (9, 9), 'red').save('red.png')\n"
        f"{WIDE}.mark_image(width=40, height=40, url=os.path.abspath(%r)).encode(x='a', y='b')"
    )
    named, missing = (altair.outcome(code % name, Depth.IMAGE) for name in ("red.png", "no.png"))
    assert named.chart.unread == ["image mark"]
    assert named.image.startswith(b"\x89PNG")
    assert named.image == missing.image


def test_a_chart_that_vega_rejects_is_the_scripts_error(altair):
    code = f'{WIDE}.transform_calculate(z="nope(").mark_bar().encode(x="z:Q").save("a.png")'
    assert altair.outcome(code).error.line == altair.first_line


def test_a_worker_saves_real_pictures(altair, tmp_path):
    code = f'c = {WIDE}.mark_bar().encode(x="k", y="a"); c.save("a.png"); c.save("a.svg"); c.show()'
    with Worker(tmp_path, trusted=True) as worker:
        assert worker.execute(altair.head + code).traceback == ""
    assert (tmp_path / "a.png").stat().st_size > 1000
    assert "role-mark" in (tmp_path / "a.svg").read_text()


def test_texts_alone_are_marks(altair):
    chart = altair.read(f'{WIDE}.mark_text(text="*").encode(x="k", y="a")')
    assert [(s.kind, s.values) for _, s in chart.all_series()] == [("scatter", A)]


def test_escaped_fields_and_limits_that_are_dates(altair):
    (panel,) = altair.read(
        'alt.Chart(W.rename(columns={"a": "a.m."})).mark_bar()'
        '.encode(alt.X("d").scale(domain=["2020-02-01", "2020-04-01"]), y=r"a\\.m\\.:Q")'
    ).panels
    assert panel.series[0].values == A
    assert panel.axes["x"].fixed
    assert panel.axes["x"].limits == pytest.approx((DAYS[1], DAYS[3]), abs=2)


def test_a_chart_that_never_finishes_spoils_no_other(altair):
    slow = 'alt.Chart(alt.sequence(0, 1e6, as_="n")).transform_loess("n", "n").mark_line()'
    code = f'{altair.head}{slow}.encode(x="n:Q", y="n:Q")'
    assert run(Script(code, trusted=True), limits=Limits(seconds=1)).error.type == "timeout"
    assert altair.read(f'{WIDE}.mark_bar().encode(x="k", y="b")').panels[0].series[0].values == B


def test_a_mark_placed_by_a_nested_field_is_read(altair):
    chart = altair.read(f'{LONG}.mark_point().encode(x="g", y=alt.Y("v").aggregate(argmax="n"))')
    assert [one.values for _, one in chart.all_series()] == [[6, 14]]


def test_a_stepped_area_says_where_it_rises(altair):
    chart = altair.read(f'{WIDE}.mark_area(interpolate="step-after").encode(x="n", y="a")')
    assert [(one.kind, one.riser) for _, one in chart.all_series()] == [("area", "post")]
