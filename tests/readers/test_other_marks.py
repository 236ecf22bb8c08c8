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
