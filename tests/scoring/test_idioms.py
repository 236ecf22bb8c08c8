"""Other code for the same picture is the same chart; like code for another picture is not."""

import pytest
from drawing import read, script

from visaudit.benchmark.scoring import score_code
from visaudit.chart.compare import Tolerance, compare

X = "x = np.arange(5); "
TEXTS = "[plt.text(k, a, t) for k, a, t in zip(K, A, {})]"
TWINS = 'plt.bar(K, A, color="r"); plt.twinx().plot(K, B, "b")'
BODIES = X + 'plt.bar(x, 2, 0.6, A, color="r"); '
FUNNEL = 'plt.barh(K, B, left=-np.array(B) / 2, color="r"); plt.xticks([])'
CELLS = "plt.imshow([A, B]); [plt.text(j, {}, v) for (i, j), v in np.ndenumerate([A, B])]"
BARS = 'go.Figure([go.Bar(x=K, y=A), go.Bar(x=K, y=B)], dict(barmode="{}")).show()'
STEPS = 'plt.step(range(5), A, where="{}")'
NAMED_STAGES = (
    'b = np.array(B); bars = plt.barh(["at " + k for k in K], b, left=-b / 2)\n'
    'plt.bar_label(bars, label_type="center")'
)
STAGE_TEXTS = (
    'b = np.array(B); plt.barh(range(5), b, left=-b / 2); plt.axis("off")\n'
    '[plt.text(0, i, f"at {{k}}: {{B[i]}}") for i, k in enumerate({})]'
)
BUBBLES = "plt.scatter(A, B, s=B); plt.scatter(B, A, s=np.multiply(A, {}))"
RADAR = "plt.polar(np.radians(range(0, {}, 72)), {})"
VIOLINS = "v = plt.violinplot([A, B], showextrema=False, {})\n"
MEDIANS = VIOLINS.format("showmedians=True")
KEY = 'plt.plot(A); plt.legend([plt.Line2D([], [], c="k", ls=s) for s in ({})], K[:2])'
FILL = "plt.fill_between(range(5), A, step={!r})"

SAME = {
    "violins' medians as strokes": (
        MEDIANS,
        VIOLINS.format("") + "plt.hlines([5, 10], [0.9, 1.9], [1.1, 2.1])",
    ),
    "violins' medians as dots": (MEDIANS, VIOLINS.format("") + "plt.scatter([1, 2], [5, 10])"),
    "violins' medians built in": (
        VIOLINS.format("") + "plt.hlines([5, 10], [0.9, 1.9], [1.1, 2.1])",
        MEDIANS,
    ),
    "a violin's box by hand": (
        'sns.violinplot({"a": A, "b": B})',
        'sns.violinplot({"a": A, "b": B}, inner=None); plt.scatter([0, 1], [5, 10])\n'
        "plt.vlines([0, 1], [4, 9], [6, 12], lw=6); plt.vlines([0, 1], [3, 7], [8, 14], lw=1)",
    ),
    "a stepped area's outline": (
        FILL.format("post"),
        FILL.format("post") + '; plt.step(range(5), A, where="post")',
    ),
    "centred labels": (
        'plt.bar_label(plt.bar(K, A), label_type="center")',
        "plt.bar(K, A); " + TEXTS.format("A"),
    ),
    "error bars by hand": (
        "plt.bar(range(5), A, yerr=1)",
        "plt.bar(range(5), A)\nfor i, a in enumerate(A):\n"
        '    plt.plot([i, i], [a - 1, a + 1], "k"); plt.plot([i - .1, i + .1], [a + 1] * 2, "k")',
    ),
    "wicks as thin bars": (
        BODIES + "plt.vlines(x, np.array(A) - 1, np.array(A) + 3)",
        BODIES + "plt.bar(x, 4, 0.05, np.array(A) - 1)",
    ),
    "funnel of fills, off centre": (
        FUNNEL,
        "for i, b in enumerate(B):\n"
        '    plt.fill_betweenx([i - .4, i + .4], 9 - b / 2, 9 + b / 2, fc="r")\n'
        "plt.yticks(range(5), K); plt.xlim(0, 18)",
    ),
    "plotly hides a funnel's value axis": (
        FUNNEL + "; plt.gca().invert_yaxis()",
        'go.Figure(go.Funnel(y=K, x=B, marker_color="red", textinfo="none"),\n'
        'dict(xaxis_title="n"))',
    ),
    "steps by hand": (
        'plt.step(range(5), A, where="post")',
        "plt.plot(np.repeat(range(5), 2)[1:], np.repeat(A, 2)[:-1])",
    ),
    "filled stairs": ("plt.hist(A, 3)", "plt.stairs(*np.histogram(A, 3), fill=True)"),
    "dodged on a wide scale": (
        X + "plt.bar(20 * x - 3, A, 6); plt.bar(20 * x + 3, B, 6)",
        X + "plt.bar(20 * x - 4.5, A, 9); plt.bar(20 * x + 4.5, B, 9)",
    ),
    "running totals": (
        'plt.bar(K, A, color="r"); plt.bar(K, B, bottom=A, color="b")',
        'plt.bar(K, np.add(A, B), color="b"); plt.bar(K, A, color="r")',
    ),
    "a bar in pieces": (
        "go.Figure(go.Bar(x=K, y=np.add(A, B)))",
        'go.Figure(go.Bar(x=K + K, y=A + B), dict(barmode="relative"))',
    ),
    "right axis first": (
        TWINS,
        'plt.plot(K, B, "b"); plt.gca().yaxis.set_label_position("right")\n'
        'left = plt.twinx(); left.bar(K, A, color="r"); left.yaxis.set_label_position("left")',
    ),
    "right axis first in plotly": (
        TWINS,
        'go.Figure([go.Scatter(x=K, y=B, mode="lines", line_color="blue"),\n'
        'go.Bar(x=K, y=A, yaxis="y2", marker_color="red")],\n'
        'dict(yaxis_side="right", yaxis2=dict(overlaying="y"), showlegend=False))',
    ),
    "name and share in one label": (
        'plt.pie(A, labels=[2 * k for k in K], autopct="%.0f%%")',
        'plt.pie(A, labels=[f"{2 * k} ({a / 26:.0%})" for k, a in zip(K, A)])',
    ),
    "bubbles by plot": (
        'plt.scatter(A, B, s=np.square(B), c="r")',
        '[plt.plot(a, b, "ro", ms=b) for a, b in zip(A, B)]',
    ),
    "a dot under another": ("plt.scatter(A + A[:1], B + B[:1])", "plt.scatter(A, B)"),
    "a hidden trace takes no colour": (
        "go.Figure(go.Bar(y=A))",
        "go.Figure([go.Bar(y=B, visible=False), go.Bar(y=A)])",
    ),
    "a scale's middle": (
        "go.Figure(go.Heatmap(z=[A, B], zmin=-14, zmax=14))",
        "go.Figure(go.Heatmap(z=[A, B], zmid=0))",
    ),
    "areas of running totals": (
        X + 'plt.stackplot(x, A, B, colors=["r", "b"])',
        X + 'plt.fill_between(x, np.add(A, B), fc="b"); plt.fill_between(x, A, fc="r")',
    ),
    "an area as a polygon": (
        "plt.fill_between(range(5), A)",
        "plt.fill([0, *range(5), 4], [0, *A, 0])",
    ),
    "candles of thick lines": (
        BODIES + "plt.vlines(x, np.array(A) - 1, np.array(A) + 3)",
        X + 'a = np.array(A); plt.vlines(x, a - 1, a + 3); plt.vlines(x, a, a + 2, "r", lw=9)',
    ),
    "a white pie for a hole": (
        "plt.pie(A, wedgeprops=dict(width=0.5))",
        'plt.pie(A); plt.pie([1], radius=0.5, colors=["w"])',
    ),
    "a donut's title in its hole": (
        'go.Figure(go.Pie(values=A, hole=0.5)).add_annotation(text="All", showarrow=False)',
        'go.Figure(go.Pie(values=A, hole=0.5, title="All"))',
    ),
    "a funnel in halves": (
        FUNNEL,
        '[plt.barh(K, np.array(B) / half, color="r") for half in (2, -2)]; plt.xticks([])',
    ),
    "a stacked funnel": (
        'go.Figure([go.Funnel(y=K, x=v, marker_color=c, textinfo="none")\n'
        'for v, c in ((A, "red"), (B, "blue"))], dict(showlegend=False))',
        'left = -np.add(A, B) / 2; plt.barh(K, A, left=left, color="r")\n'
        'plt.barh(K, B, left=left + A, color="b"); plt.gca().invert_yaxis()',
    ),
    "stages named by texts": (NAMED_STAGES, STAGE_TEXTS.format("K")),
    "offset bars": (
        "go.Figure(go.Bar(x=[1, 3, 5, 7, 9], y=A))",
        "go.Figure(go.Bar(x=[0, 2, 4, 6, 8], y=A, offset=0, width=2))",
    ),
    "stairs for centred steps": (
        'plt.step(range(5), A, where="mid")',
        "plt.stairs(A, np.arange(6) - 0.5, baseline=None)",
    ),
    "stairs with a last tread": (STEPS.format("post"), "plt.stairs(A, range(6), baseline=None)"),
}

# The two scripts, and the property in which they differ.
DIFFERENT = {
    "a key's dashes exchanged": (KEY.format('"-", ":"'), KEY.format('":", "-"'), 'entry "p"'),
    "violins' means": (MEDIANS, VIOLINS.format("showmedians=True, showmeans=True"), "style"),
    "a violin's box lost": ("sns.violinplot(A)", "sns.violinplot(A, inner=None)", "style"),
    "a violin's mean in plotly": (
        "go.Figure(go.Violin(y=A))",
        "go.Figure(go.Violin(y=A, meanline_visible=True))",
        "style",
    ),
    "a violin's second median": (MEDIANS, MEDIANS + "plt.scatter([1, 2], [5, 10])", "series"),
    "a median astray": (MEDIANS, VIOLINS.format("") + "plt.scatter([1, 2], [5, 11])", "series"),
    "medians by hand, lost": (
        VIOLINS.format("") + "plt.scatter([1, 2], [5, 10])",
        VIOLINS.format("showmeans=True"),
        "values",
    ),
    "medians by hand, repainted": (
        VIOLINS.format("") + 'plt.scatter([1, 2], [5, 10], c="r")',
        MEDIANS,
        "colour",
    ),
    "a slice's pattern": (
        "go.Figure(go.Pie(values=A))",
        'go.Figure(go.Pie(values=A, marker_pattern_shape=["/"]))',
        "style",
    ),
    "an area's pattern": (
        'go.Figure(go.Scatter(y=A, fill="tozeroy"))',
        'go.Figure(go.Scatter(y=A, fill="tozeroy", fillpattern_shape="/"))',
        "style",
    ),
    "medians joined": (MEDIANS, VIOLINS.format("") + "plt.plot([1, 2], [5, 10])", "series"),
    "a stepped area": (FILL.format(None), FILL.format("post"), "kind"),
    "an area that rises early": (FILL.format("post"), FILL.format("pre"), "style"),
    "a fill under a step": (
        STEPS.format("post"),
        STEPS.format("post") + "; " + FILL.format("post"),
        "style",
    ),
    "steps that rise early": (STEPS.format("post"), STEPS.format("pre"), "style"),
    "a tread too many": (
        "plt.stairs(A, range(6), baseline=None)",
        "plt.stairs(A + A[-1:], range(7), baseline=None)",
        "values",
    ),
    "a box's mean": ("plt.boxplot(A)", "plt.boxplot(A, showmeans=True)", "style"),
    "a box's points": ("px.box(y=A).show()", 'px.box(y=A, points="all").show()', "style"),
    "an open radar": (RADAR.format(361, "A + A[:1]"), RADAR.format(360, "A"), "style"),
    "one series' bubbles enlarged": (BUBBLES.format(1), BUBBLES.format(3), "sizes"),
    "one lone bubble enlarged": (
        "[plt.scatter(a, b, s=b, label=k) for a, b, k in zip(A, B, K)]; plt.legend()",
        "[plt.scatter(a, b, s=b + 9 * (a == 4), label=k) for a, b, k in zip(A, B, K)]"
        "; plt.legend()",
        "sizes",
    ),
    "stages misnamed by texts": (NAMED_STAGES, STAGE_TEXTS.format("K[::-1]"), "values"),
    "overlaid, not grouped": (
        X + "plt.bar(x - .2, B, .4); plt.bar(x + .2, A, .4)",
        X + "plt.bar(x, B, .4); plt.bar(x, A, .4)",
        "kind",
    ),
    "overlaid in plotly": (BARS.format("group"), BARS.format("overlay"), "kind"),
    "a floating layer": (
        "plt.bar(K, A); plt.bar(K, B, bottom=A)",
        "plt.bar(K, A); plt.bar(K, B, bottom=[3, 5, 9, 8, 6])",
        "stack offsets",
    ),
    "labels on other bars": (
        "plt.bar(K, A); " + TEXTS.format("A"),
        "plt.bar(K, A); " + TEXTS.format("A[::-1]"),
        "value labels",
    ),
    "labels in other rows": (CELLS.format("i"), CELLS.format("1 - i"), "value labels"),
    "short whiskers": ("plt.boxplot(A)", "plt.boxplot(A, whis=0, showfliers=False)", "values"),
    "clipped colours": (
        "plt.colorbar(plt.imshow([A, B]))",
        "plt.colorbar(plt.imshow([A, B], vmax=8))",
        "limits",
    ),
    "a new colour bar": ("plt.imshow([A, B])", "plt.colorbar(plt.imshow([A, B]))", "colour bar"),
    "new bubbles": ("plt.scatter(A, B)", "plt.scatter(A, B, s=B)", "sizes"),
    "a band for bars": (
        X + "plt.errorbar(x, A, 1)",
        X + "plt.plot(A); plt.fill_between(x, np.add(A, -1), np.add(A, 1))",
        "error bars",
    ),
    "numbers as categories, backwards": (
        "plt.bar(range(1, 6), A)",
        'plt.bar(list("54321"), A[::-1])',
        "scale",
    ),
    "a zigzag": ("plt.plot([1, 2, 3, 4], A[:4])", "plt.plot([1, 3, 2, 4], [3, 4, 5, 8])", "values"),
    "no tick labels": (
        "plt.bar(K, A)",
        "plt.bar(K, A); plt.tick_params(labelbottom=False)",
        "categories",
    ),
    "an empty category": (
        "go.Figure(go.Bar(x=K, y=A))",
        'go.Figure(go.Bar(x=K, y=A), dict(xaxis_categoryarray=["p", "z", "q"]))',
        "categories",
    ),
}


def differences(first, second):
    return [
        check.where for check in compare(read(first), read(second), Tolerance(0.01)).differences
    ]


@pytest.mark.parametrize("case", SAME)
def test_same_picture(case):
    assert differences(*SAME[case]) == []


@pytest.mark.parametrize("case", DIFFERENT)
def test_another_picture(case):
    *scripts, what = DIFFERENT[case]
    assert any(where.endswith(what) for where in differences(*scripts))


@pytest.mark.parametrize("leftover", ['plt.bar(["r"], [9], alpha=0.3)', 'plt.text("r", 4, 9)'])
def test_a_wrong_mark_or_label_beside_its_repair_is_not_recovered(leftover):
    code = "plt.bar_label(plt.bar(K, {}))\n"
    result = score_code(
        script(code.format("A") + leftover),
        reference=script(code.format("A")),
        initial=script(code.format([3, 5, 9, 8, 6])),
        table="key,n\np,3\nq,5\nr,4\ns,8\nt,6\n",
        summary="Five bars.",
        trusted=True,
    )
    assert result.recovered is False


def test_a_slice_s_figures_are_not_its_name():
    stale = read('plt.pie([1, 3], labels=["Rent\\n40%", "Food\\n60%"])')
    units = read('plt.pie([60, 90], labels=["1 h", "1.5 h"]); plt.legend(["Rent", "Food"])')
    for chart in (stale, units):
        assert [series.name for series in chart.panels[0].series] == ["Rent", "Food"]


def test_a_note_s_place_uses_the_final_limits():
    chart = read(
        'plt.plot([0, 100], [0, 100]); plt.annotate("n", (.5, .5), xycoords="axes fraction")'
    )
    assert chart.panels[0].annotations[0].at == pytest.approx((50, 50))


def test_plotly_colours_the_largest_branch_first():
    chart = read(
        'go.Figure(go.Treemap(labels=K[:4], parents=["", "", "p", "q"], values=[0, 0, 1, 5]))'
    )
    assert {s.name: s.color for s in chart.panels[0].series} == {"r": "#ef553b", "s": "#636efa"}


def test_a_type_is_not_recovered_without_its_stacking():
    code = "plt.bar(K, A); plt.bar(K, B, bottom=A); plt.bar(K, [1] * 5, bottom={})"
    result = score_code(
        script(code.format("B")),
        reference=script(code.format("np.add(A, B)")),
        initial=script("plt.plot(K, A); plt.plot(K, B); plt.plot(K, [1, 1, 1, 1, 1], marker='o')"),
        table="key,n\np,3\nq,5\nr,4\ns,8\nt,6\n",
        summary="Stacked bars.",
        trusted=True,
    )
    assert (result.recovered, result.preserved) == (False, True)


@pytest.mark.parametrize(("color", "preserved"), [("black", True), ("red", False)])
def test_a_violin_s_median_keeps_its_stated_colour(color, preserved):
    reference = script(MEDIANS + 'v["cmedians"].set_color("k")')
    result = score_code(
        script(MEDIANS + f'v["cmedians"].set_color("{color}")'),
        reference=reference,
        initial=reference,
        table="key,n\np,3\nq,5\nr,4\ns,8\nt,6\n",
        summary="Two violins, each with a black median line.",
        trusted=True,
    )
    assert result.preserved is preserved


def test_a_bar_picked_out_by_colour_keeps_its_value_as_a_dot():
    marks = 'plt.{}(K, A, color=list("rbbbb"))'
    found = differences(marks.format("bar"), marks.format("scatter"))
    assert found == ["series 1 kind", "series 1 style"]
