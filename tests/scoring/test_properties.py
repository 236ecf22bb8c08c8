"""Whatever the numbers and the style, a score follows from which values are right."""

from hypothesis import given, settings
from hypothesis import strategies as st

from visaudit.benchmark.scoring import score_code

NAMES = "North", "South"
rows = st.lists(st.integers(20, 99), min_size=5, max_size=5)
cells = st.tuples(st.integers(0, 1), st.integers(0, 4))
MARKS = ["plot(x, {})", "scatter(x, {})", "bar(x + 0.2 * ({side}), {}, 0.4)"]
STYLES = ["plt.grid()", "plt.xticks(rotation=45)", "plt.gcf().set_size_inches(9, 3)"]


def chart(mark, values, order=(0, 1), styles=()):
    calls = (
        f"plt.{mark.format(values[i], side=2 * i - 1)[:-1]}, color='C{i}', label='{NAMES[i]}')"
        for i in order
    )
    head = "import matplotlib.pyplot as plt, numpy as np", "x = np.arange(5)"
    return "\n".join([*head, *calls, "plt.xticks(x, list('pqrst'))", "plt.legend()", *styles])


def changed(values, *cells):
    return [
        [value * (2.25 if (i, j) in cells else 1) for j, value in enumerate(row)]
        for i, row in enumerate(values)
    ]


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from(MARKS),
    st.lists(rows, min_size=2, max_size=2, unique_by=tuple),
    cells,
    st.booleans(),
    st.booleans(),
    st.permutations([0, 1]),
    st.lists(st.sampled_from(STYLES), unique=True),
)
def test_repair_and_damage_are_scored_apart(mark, values, flaw, repairs, damages, order, styles):
    other = 1 - flaw[0], flaw[1]
    submitted = changed(values, *[flaw] * (not repairs), *[other] * damages)
    result = score_code(
        chart(mark, submitted, order, styles),
        reference=chart(mark, values),
        initial=chart(mark, changed(values, flaw)),
        table="key,North,South\n" + "".join(map("{},{},{}\n".format, "pqrst", *values)),
        summary="Sales in two regions.",
        trusted=True,
    )
    assert (result.recovered, result.preserved) == (repairs, not damages)
    assert (result.preservation == 1) == result.preserved
