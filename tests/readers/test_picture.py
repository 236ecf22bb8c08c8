"""The picture decides, whatever the code's labels and coordinates say."""

import pytest
from drawing import read, series

K, A, B = ["p", "q", "r", "s", "t"], [3, 5, 4, 8, 6], [9, 7, 12, 10, 14]


def names(code):
    return {one.name: one.values for one in series(code)}


def test_swatches_name_series_not_labels():
    assert names("""
        plt.plot(A, "r", label="a"); plt.plot(B, "b", label="b")
        plt.legend([plt.Line2D([], [], c="b"), plt.Line2D([], [], c="r")], ["a", "b"])
    """) == {"a": B, "b": A}


def test_a_swatch_that_matches_nothing_names_nothing():
    assert names("""
        plt.plot(A, "r", label="a"); plt.legend().get_lines()[0].set_color("g")
    """) == {"": A}


def test_dashes_tell_series_of_one_colour_apart():
    assert names("""
        plt.plot(A, "k-"); plt.plot(B, "k--")
        plt.legend([plt.Line2D([], [], c="k", ls="--"), plt.Line2D([], [], c="k")], ["b", "a"])
    """) == {"a": A, "b": B}


@pytest.mark.parametrize(
    "code",
    [
        'plt.plot(A); plt.plot(B); plt.text(4.1, 6, "Alpha"); plt.text(4.1, 14, "Beta")',
        'plt.plot(A); plt.plot(B); plt.text(4.1, 6, "Alpha 6"); plt.text(4.1, 14, "Beta: 14")',
        'plt.plot(A, "r"); plt.plot(B, "b"); plt.text(1, 6, "Alpha", c="r")\n'
        'plt.text(2, 13, "Beta", c="b")',
        "f = go.Figure([go.Scatter(y=A), go.Scatter(y=B)], dict(showlegend=False))\n"
        'f.add_annotation(x=4, y=6, text="Alpha"); f.add_annotation(x=4, y=14, text="Beta")',
    ],
)
def test_direct_labels_name_lines(code):
    assert names(code) == {"Alpha": A, "Beta": B}


def test_tick_labels_give_categories():
    assert series("plt.bar(K, A); plt.xticks(range(5), K[::-1])")[0].at == K[::-1]


@pytest.mark.parametrize(
    ("code", "values"),
    [
        ('plt.bar(K, A); plt.yticks([0, 4, 8], ["0", "10", "20"])', [2.5 * a for a in A]),
        ('plt.bar(K, np.divide(A, 100)); plt.gca().yaxis.set_major_formatter("{x:.0%}")', A),
        ('plt.bar(K, A); plt.gca().yaxis.set_major_formatter("${x:,.0f}")', A),
        ('px.bar(x=K, y=np.divide(A, 100)).update_yaxes(tickformat=".0%")', A),
    ],
)
def test_tick_labels_give_values(code, values):
    assert series(code)[0].values == pytest.approx(values)


@pytest.mark.parametrize(
    "hidden",
    [
        "plt.bar(K, B, alpha=0.01); plt.bar(K, A)",
        "plt.bar(K, [1] * 5); plt.bar(K, A)",
        "plt.plot(B, visible=False); plt.plot(A)",
        "plt.fill_between(K, [1] * 5); plt.fill_between(K, A)",
        'go.Figure([go.Scatter(y=B, visible="legendonly"), go.Scatter(y=A)])',
        'go.Figure([go.Bar(x=K, y=[1] * 5), go.Bar(x=K, y=A)], dict(barmode="overlay"))',
    ],
)
def test_marks_that_cannot_be_seen_do_not_count(hidden):
    assert [one.values for one in series(hidden)] == [A]


def test_a_mark_outside_the_limits_keeps_its_value():
    chart = read("plt.bar(K, A); plt.ylim(4, 7)")
    assert chart.panels[0].series[0].values == A
    assert (chart.panels[0].axes["y"].limits, chart.panels[0].axes["y"].fixed) == ((4, 7), True)


def test_a_gap_keeps_the_rest_of_a_line():
    assert series("plt.plot([1, np.nan, 3, 4])")[0].values == [1, 3, 4]


@pytest.mark.parametrize(
    "code",
    [
        "plt.bar(K, B, yerr=A, capsize=3)",
        'plt.errorbar(K, B, A, fmt="o")',
        'plt.bar(K, B); plt.errorbar(K, B, A, fmt="none")',
        "plt.plot(K, B); plt.fill_between(K, np.subtract(B, A), np.add(B, A), alpha=0.2)",
        "sns.barplot(x=K * 2, y=[*np.add(B, A), *np.subtract(B, A)], errorbar=('pi', 100))",
        "px.bar(x=K, y=B, error_y=A)",
    ],
)
def test_error_bars_belong_to_their_series(code):
    (only,) = series(code)
    assert only.extras["below"] == pytest.approx(A)
    assert only.extras["above"] == pytest.approx(A)


@pytest.mark.parametrize(
    "plot", ["plt.plot(days, A)", "pd.Series(A, days).plot()", "px.line(x=days, y=A)"]
)
@pytest.mark.parametrize("frequency", ["D", "MS", "W"])
def test_dates(plot, frequency):
    chart = read(f'days = pd.date_range("2023-01-01", periods=5, freq="{frequency}"); {plot}')
    second = {"D": "2023-01-02", "MS": "2023-02-01", "W": "2023-01-08"}[frequency]
    assert chart.properties()["panel1.series1.at"][:2] == ["2023-01-01", second]


@pytest.mark.parametrize(
    "code",
    ["plt.semilogy(A); plt.ylim(1, 100)", "px.line(y=A, log_y=True, range_y=[1, 100])"],
)
def test_log_limits_are_in_the_data_s_units(code):
    axis = read(code).panels[0].axes["y"]
    assert (axis.scale, axis.limits) == ("log", pytest.approx((1, 100)))


@pytest.mark.parametrize(
    "code",
    [
        "_, (a, b) = plt.subplots(1, 2); a.plot(A); b.plot(B); a.set_title('a'); b.set_title('b')",
        'px.line(y=A + B, facet_col=["a"] * 5 + ["b"] * 5)'
        ".for_each_annotation(lambda a: a.update(text=a.text[-1]))",
    ],
)
def test_panels(code):
    panels = [(p.title.text, p.row, p.column, p.series[0].values) for p in read(code).panels]
    assert panels == [("a", 0, 0, A), ("b", 0, 1, B)]


def test_guides_and_fits_are_not_data():
    roles = {
        one.color: one.role
        for one in series("""
            plt.scatter(A, B, c="k"); plt.axhline(8, c="r"); plt.plot([3, 8], [8, 12], c="b")
        """)
    }
    assert roles == {"#000000": "data", "#ff0000": "guide", "#0000ff": "fit"}


@pytest.mark.parametrize(
    ("code", "unread"),
    [
        ("plt.plot(A); plt.gca().add_artist(plt.Artist())", ["Artist"]),
        ("go.Figure([go.Scatter(y=A), go.Carpet()])", ["carpet"]),
    ],
)
def test_unknown_marks_are_listed(code, unread):
    assert read(code).unread == unread
