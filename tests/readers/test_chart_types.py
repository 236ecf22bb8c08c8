"""Each chart type reads to the right numbers, and the same whichever library or call drew it."""

import pytest
from drawing import read

from visaudit.chart.compare import Aspect, Tolerance, compare

K, A, B = ["p", "q", "r", "s", "t"], [3, 5, 4, 8, 6], [9, 7, 12, 10, 14]
WIDE = 'pd.DataFrame({"a": A, "b": B}, index=K)'
LONG = 'pd.DataFrame({"k": K * 2, "g": ["a"] * 5 + ["b"] * 5, "v": A + B})'
TURN = "T = np.linspace(0, 2 * np.pi, 5, endpoint=False); plt.subplot(polar=True); plt.xticks(T, K)"
ONE, TWO = [("", K, A)], [("a", K, A), ("b", K, B)]
PARTS = [(name, [""], [value]) for name, value in zip(K, A, strict=True)]
MEDIANS = [("a", ["a"], [5]), ("b", ["b"], [10])]

TYPES = {
    "line": ("line", TWO, [
        'plt.plot(K, A, label="a"); plt.plot(K, B, label="b"); plt.legend()',
        'plt.plot(A); plt.plot(B); plt.xticks(range(5), K); plt.legend(["a", "b"])',
        f"{WIDE}.plot()",
        f'sns.lineplot({LONG}, x="k", y="v", hue="g")',
        f'px.line({LONG}, x="k", y="v", color="g")',
    ]),
    "step": ("step", ONE, [
        "plt.step(K, A)",
        'plt.plot(K, A, drawstyle="steps-post")',
        'px.line(x=K, y=A, line_shape="hv")',
    ]),
    "area": ("area", TWO, [
        'plt.stackplot(K, A, B, labels=["a", "b"]); plt.legend()',
        'plt.fill_between(K, A); plt.fill_between(K, A, np.add(A, B)); plt.legend(["a", "b"])',
        f"{WIDE}.plot.area()",
        f"px.area({WIDE})",
    ]),
    "bar": ("bar", ONE, [
        "plt.bar(K, A)",
        "for k, a in zip(K, A): plt.bar(k, a)",
        "sns.barplot(x=K, y=A, hue=K)",
        "px.bar(x=K, y=A)",
    ]),
    "horizontal_bar": ("bar", ONE, [
        "plt.barh(K, A)",
        "pd.Series(A, K).plot.barh()",
        'go.Figure(go.Bar(y=K, x=A, orientation="h"))',
    ]),
    "grouped_bar": ("bar", TWO, [
        "x = np.arange(5); plt.bar(x - 0.2, A, 0.4); plt.bar(x + 0.2, B, 0.4)\n"
        'plt.xticks(x, K); plt.legend(["a", "b"])',
        f"{WIDE}.plot.bar()",
        f'sns.catplot({LONG}, x="k", y="v", hue="g", kind="bar")',
        f'px.bar({WIDE}, barmode="group")',
    ]),
    "stacked_bar": ("bar", TWO, [
        'plt.bar(K, A, label="a"); plt.bar(K, B, bottom=A, label="b"); plt.legend()',
        f"{WIDE}.plot.bar(stacked=True)",
        f"px.bar({WIDE})",
    ]),
    "histogram": ("histogram", [("", [2.5, 7.5, 12.5], [2, 5, 3])], [
        "plt.hist(A + B, bins=range(0, 21, 5))",
        'plt.hist(A + B, bins=range(0, 21, 5), histtype="step")',
        "sns.histplot(A + B, bins=range(0, 21, 5), shrink=0.8)",
        'sns.histplot(A + B, bins=range(0, 21, 5), element="step")',
        "go.Figure(go.Histogram(x=A + B, xbins=dict(start=0, size=5)))",
    ]),
    "scatter": ("scatter", [("", A, B)], [
        "plt.scatter(A, B)",
        'plt.plot(A, B, "o")',
        'for a, b in zip(A, B): plt.scatter(a, b, c="red")',
        "px.scatter(x=A, y=B)",
    ]),
    "bubble": ("scatter", [("", A, B)], [
        "plt.scatter(A, B, s=np.multiply(B, 20))",
        "sns.scatterplot(x=A, y=B, size=B, legend=False)",
        "px.scatter(x=A, y=B, size=B)",
    ]),
    "pie": ("pie", PARTS, [
        'plt.pie(A, labels=K, autopct="%.0f%%")',
        "plt.pie(A, startangle=90, counterclock=False); plt.legend(K)",
        "px.pie(names=K, values=A)",
        'plt.pie(A, labels=K); plt.gca().add_artist(plt.Circle((0, 0), 0.6, fill=False))',
        'plt.pie(A, labels=K); plt.gca().add_artist(plt.Circle((0, 0), 0.6, fc="w", zorder=0))',
    ]),
    "donut": ("donut", PARTS, [
        'plt.pie(A, labels=K, wedgeprops={"width": 0.4})',
        'plt.pie(A, labels=K); plt.gca().add_artist(plt.Circle((0, 0), 0.6, color="white"))',
        "px.pie(names=K, values=A, hole=0.5)",
    ]),
    "box": ("box", MEDIANS, [
        'plt.boxplot([A, B], tick_labels=["a", "b"])',
        f"{WIDE}.plot.box()",
        f'sns.boxplot({LONG}, x="g", y="v")',
        f'px.box({LONG}, x="g", y="v")',
    ]),
    "violin": ("violin", MEDIANS, [
        'plt.violinplot([A, B]); plt.xticks([1, 2], ["a", "b"])',
        f'sns.violinplot({LONG}, x="g", y="v")',
        f'px.violin({LONG}, x="g", y="v", box=True)',
    ]),
    "heatmap": ("heatmap", TWO, [
        'plt.imshow([A, B]); plt.xticks(range(5), K); plt.yticks([0, 1], ["a", "b"])',
        f"sns.heatmap({WIDE}.T)",
        f"px.imshow({WIDE}.T)",
    ]),
    "radar": ("area", ONE, [
        f"{TURN}; plt.plot([*T, 0], A + A[:1]); plt.fill(T, A, alpha=0.2)",
        'go.Figure(go.Scatterpolar(r=A + A[:1], theta=K + K[:1], fill="toself"))',
    ]),
    "rose": ("bar", ONE, [f"{TURN}; plt.bar(T, A)", "px.bar_polar(r=A, theta=K)"]),
    "funnel": ("funnel", ONE, [
        "plt.barh(K, A, left=np.multiply(A, -0.5))",
        "px.funnel(x=A, y=K)",
    ]),
    "treemap": ("treemap", PARTS, [
        'squarify.plot(A, label=[f"{k}\\n{a} kg" for k, a in zip(K, A)])',
        'px.treemap(names=K, parents=[""] * 5, values=A)',
    ]),
    "candlestick": ("candlestick", [("", K, [6, 2, 8, 2, 8])], [
        "plt.vlines(K, 1, 20); plt.bar(K, np.subtract(B, A), bottom=A)",
        "go.Figure(go.Candlestick(x=K, open=A, close=B, low=[1] * 5, high=[20] * 5))",
    ]),
    "multi_axis": ("line", TWO, [
        'a, = plt.plot(K, A); b, = plt.twinx().plot(K, B, "r"); plt.legend([a, b], ["a", "b"])',
        'go.Figure([go.Scatter(x=K, y=A, name="a"), go.Scatter(x=K, y=B, name="b", yaxis="y2")],\n'
        '          dict(yaxis2=dict(overlaying="y")))',
    ]),
}  # fmt: skip
WAYS = [(name, code) for name, (_, _, ways) in TYPES.items() for code in ways]
OF_DATA = (Aspect.SERIES, Aspect.NAME, Aspect.KIND, Aspect.VALUES, Aspect.SIZES, Aspect.ERRORS)


@pytest.mark.parametrize(("name", "code"), WAYS)
def test_reads_the_numbers(name, code):
    kind, expected, ways = TYPES[name]
    chart = read(code)
    found = [series for _, series in chart.all_series()]
    assert not chart.unread
    assert {series.kind for series in found} == {kind}
    assert sorted((s.name, s.at, s.values) for s in found) == expected
    assert all(series.origin[0].line >= 2 for series in found)
    differences = compare(read(ways[0]), chart, Tolerance(0.01)).differences
    assert [d for d in differences if d.aspect in OF_DATA] == []


def test_stacking_and_grouping_are_different_kinds():
    grouped, stacked = (read(TYPES[name][2][0]) for name in ("grouped_bar", "stacked_bar"))
    kinds = [(d.expected, d.got) for d in compare(grouped, stacked).differences]
    assert ("bar", "stacked bar") in kinds
