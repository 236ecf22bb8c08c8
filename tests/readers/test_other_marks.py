"""Marks beyond the 21 chart types, as other people's scripts draw them."""

import pytest
from drawing import read, series

from visaudit.chart.compare import compare
from visaudit.sandbox import Depth

A, B = [3, 5, 4, 8, 6], [9, 7, 12, 10, 14]
DEEP = 'plt.subplot(projection="3d")'
MARKS = [
    (f"{DEEP}.plot(A, A, B)", "line"),
    (f"{DEEP}.scatter(A, A, B)", "scatter"),
    (f"{DEEP}.bar3d(A, A, 0, 1, 1, B)", "shape"),
    ("plt.quiver(A, A, A, B)", "arrow"),
    ("plt.barbs(A, A, A, B)", "arrow"),
    ("plt.pcolor([A, B])", "heatmap"),
    ("plt.contourf([A, B])", "contour"),
    ("plt.hexbin(A, B, gridsize=3)", "scatter"),
    ("plt.tripcolor(A, B, A)", "shape"),
    ("plt.imshow(np.dstack([[A, B]] * 3) / 14)", "image"),
    ("plt.imshow(np.dstack([[A, B]] * 4) / 14)", "image"),
    ("plt.broken_barh(list(zip(B, A)), (0, 1))", "bar"),
    ("plt.vlines(K, 0, B)", "segment"),
]


@pytest.mark.parametrize(("code", "kind"), MARKS)
def test_it_is_read_and_its_numbers_matter(code, kind):
    chart = read(code)
    assert not chart.unread
    assert {one.kind for _, one in chart.all_series()} == {kind}
    assert chart.properties() == read(code, Depth.DRAW).properties()
    assert compare(chart, read(f"B[2] = 1; {code}")).differences


def test_a_unit_is_not_a_slice_s_name():
    slices = series('plt.pie(A, labels=[f"{a} h" for a in A])')
    assert [one.name for one in slices] == [""] * 5


def test_a_figure_saved_to_memory_is_real():
    code = """
        import io
        plt.plot(A); plt.savefig(svg := io.StringIO(), format="svg")
        assert "<path" in svg.getvalue()
    """
    assert series(code)[0].values == A


OBJECTS = "import seaborn.objects as so; so.Plot(x=range(5), y=A).add({}).scale({}).save('a.png')"


def test_seaborn_s_objects_have_plain_areas_and_scales():
    (panel,) = read(OBJECTS.format("so.Area()", "")).panels
    assert [(one.kind, one.values) for one in panel.series] == [("area", A)]
    (panel,) = read(OBJECTS.format("so.Dot()", "y='log'")).panels
    assert [axis.scale for axis in panel.axes.values()] == ["linear", "log"]


def test_a_polygon_about_a_line_is_its_band():
    (line,) = series(
        "x, a = np.arange(5), np.array(A); plt.plot(a)\n"
        "plt.fill([*x, *x[::-1]], [*a - 1, *a[::-1] + 2])"
    )
    assert (line.extras["below"], line.extras["above"]) == ([1] * 5, [2] * 5)


@pytest.mark.parametrize(
    "pasted",
    [
        "plt.figimage(np.eye(9))",
        "plt.gcf().add_artist(plt.Line2D([0, 1], [1, 1]))",
        "plt.gcf().patches.append(plt.Rectangle((0, 0), 1, 1))",
        "plt.gcf().add_artist(plt.Text(0, 0, 'Draft'))",
    ],
)
def test_what_is_drawn_on_the_figure_is_read_as_an_addition(pasted):
    chart = read(f"plt.plot(A); {pasted}")
    assert not chart.unread
    assert [check.added for check in compare(read("plt.plot(A)"), chart).differences] == [True]


def test_our_drawing_starts_no_animation():
    code = (
        "from matplotlib.animation import FuncAnimation; (line,) = plt.plot(A)\n"
        "kept = FuncAnimation(plt.gcf(), lambda _: line.set_ydata(B), 2); plt.show(); plt.show()"
    )
    assert read(code, Depth.DRAW).properties() == read(code).properties()


def test_a_named_line_shows_around_a_thinner_one():
    lines = series('plt.plot(A, lw=6, label="wide"); plt.plot(A, label="thin"); plt.legend()')
    assert [line.name for line in lines] == ["wide", "thin"]


def test_a_continuous_hue_makes_no_groups():
    (dots,) = series("x = np.arange(60) / 10; sns.scatterplot(x=x, y=x, hue=x)")
    assert len(dots.values) == 60


def test_a_fitted_line_alone_is_the_data():
    assert "data" in [one.role for one in series("sns.regplot(x=A, y=B, scatter=False)")]


@pytest.mark.parametrize("place", ["x=k, y=v", "y=k, x=v"])
def test_a_point_plot_keeps_its_marks_where_a_hue_lacks_categories(place):
    found = series(
        "k, v = K + K[1:3] + K[:1], A + B[:3]\n"
        f"sns.pointplot({place}, hue=list('aaaaabbc'), dodge=True)"
    )
    assert [(one.name, one.kind, one.at, one.values) for one in found] == [
        ("a", "line", list("pqrst"), A),
        ("b", "line", ["q", "r"], B[:2]),
        ("c", "scatter", ["p"], B[2:3]),
    ]


def test_a_violin_of_equal_samples_is_kept():
    violins = series('sns.violinplot({"a": A, "b": [2] * 5})')
    assert [(one.name, one.values) for one in violins] == [("a", [5]), ("b", [2])]


@pytest.mark.parametrize(
    ("code", "limits"),
    [
        ("plt.bar(K, A); plt.gca().set_ybound(2, 7)", (2, 7)),
        ("plt.bar(K, A); plt.gca().set_ybound(2, 7); plt.bar(K, B)", None),
        ("go.Figure(go.Bar(y=A)).update_yaxes(autorangeoptions_maxallowed=7)", (0, 7)),
    ],
)
def test_bounds_are_limits_while_they_hold(code, limits):
    axis = read(code).panels[0].axes["y"]
    assert (axis.limits if axis.fixed else None) == limits


def test_seaborn_s_band_is_its_line_s_error():
    (line,) = series(
        "import seaborn.objects as so; plot = so.Plot(x=[*range(5)] * 2, y=A + B)\n"
        "plot.add(so.Band(), so.Est(errorbar='sd')).add(so.Line(), so.Agg()).save('a.png')"
    )
    assert line.banded


def test_a_surface_has_only_its_own_corners():
    (surface,) = series(f"{DEEP}.plot_surface(*np.mgrid[1:5, 1:5], np.ones((4, 4)), cstride=2)")
    assert set(surface.extras["z"]) == {1}


def test_a_line_that_changes_colour_is_one_series():
    (line,) = series("""
        from matplotlib.collections import LineCollection
        points = list(enumerate(A))
        plt.gca().add_collection(LineCollection(zip(points, points[1:]), colors=list("rgbk")))
    """)
    assert (line.kind, line.values, len(set(line.colors))) == ("line", [3, 5, 4, 8, 6], 4)


def test_polar_error_caps_are_no_series():
    (dots,) = series('plt.subplot(polar=True).errorbar(range(5), A, 1, capsize=5, fmt="o")')
    assert dots.extras["above"] == [1] * 5
