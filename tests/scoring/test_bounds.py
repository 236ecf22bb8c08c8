"""A repair is free only where the evidence is silent."""

import pytest
from drawing import script

from visaudit.benchmark.episode.episode import as_submission
from visaudit.benchmark.scoring import score_code

TABLE = "key,North,South\np,3,9\nq,5,7\nr,4,12\ns,8,10\nt,6,14\n"
STACK = """
    foot = np.zeros(5)
    for name, row in {}:
        plt.bar(K, row, bottom=foot, label=name, color=f"C{{row[0]}}"); foot = foot + row
    plt.legend()
"""
LINES = 'plt.plot(K, {}, "{}", label="North"); plt.plot(K, {}, "{}", label="South"); plt.legend()'


def score(submission, reference, initial, summary="Sales in two regions."):
    return score_code(
        script(submission),
        reference=script(reference),
        initial=script(initial),
        table=TABLE,
        summary=summary,
        trusted=True,
    )


@pytest.mark.parametrize(
    ("summary", "free"),
    [
        ("North and South are stacked. South is the top seller.", True),
        ("Each bar has South on top.", False),
        ("From bottom to top, the layers are North and South.", False),
    ],
)
def test_a_dropped_layer_comes_back_where_the_summary_puts_it(summary, free):
    layers = [("North", [3, 5, 4, 8, 6]), ("South", [9, 7, 12, 10, 14])]
    right, dropped, turned = (STACK.format(each) for each in (layers, layers[:1], layers[::-1]))
    assert score(right, right, dropped, summary).recovered
    assert score(turned, right, dropped, summary).recovered is free
    assert score(turned, right, right, summary).preserved is free


@pytest.mark.parametrize(
    ("looks", "preserved"),
    [(("r-", "b-"), True), (("b-", "r-"), True), (("ro-", "bo-"), False), (("g-", "b-"), False)],
)
def test_a_swap_is_no_cause_for_a_new_look(looks, preserved):
    result = score(
        LINES.format("A", looks[0], "B", looks[1]),
        LINES.format("A", "r-", "B", "b-"),
        LINES.format("B", "b-", "A", "r-"),
    )
    assert (result.recovered, result.preserved) == (True, preserved)


@pytest.mark.parametrize(
    ("beside", "recovered"),
    [("sns.histplot(B, kde=True)", False), ("sns.histplot(B); plt.plot([7, 9, 14], A[:3])", True)],
)
def test_a_wrong_curve_still_shows_in_another_unit(beside, recovered):
    result = score(beside, "sns.histplot(B)", "sns.kdeplot(B)")
    assert (result.recovered, result.preserved) == (recovered, False)


@pytest.mark.parametrize(("scale", "recovered"), [("RdBu_r", True), ("RdBu", False)])
def test_a_diverging_scale_runs_as_its_words_say(scale, recovered):
    scripts = (f'plt.imshow([A, B], cmap="{name}")' for name in (scale, "bwr", "viridis"))
    result = score(*scripts, summary="Cells run from blue through white to red.")
    assert result.recovered is recovered


def test_an_undecodable_submission_fails_with_the_cause():
    chart = script("plt.bar(K, A)")
    submission = as_submission(f"{chart}plt.title('Café')".encode("cp1252"))
    result = score_code(
        submission, reference=chart, initial=chart, table=TABLE, summary="", trusted=True
    )
    assert not result.executable
    assert "save it as UTF-8" in result.error


@pytest.mark.parametrize(
    ("reference", "submission", "summary"),
    [
        ('plt.plot(K, A, "o-")', "plt.plot(K, A)", "A line with markers."),
        ("plt.plot(K, A)", 'plt.plot(K, A, "--")', "A solid line."),
        ('plt.bar(K, A, hatch="/")', "plt.bar(K, A)", "The bars are hatched."),
        ('plt.scatter(K, A, marker="x")', "plt.scatter(K, A)", "Each month is one of the crosses."),
    ],
)
def test_styling_lost_with_the_type_is_free_unless_stated(reference, submission, summary):
    scripts = submission, reference, "plt.fill_between(K, A)"
    assert score(*scripts).recovered
    stated = score(*scripts, summary)
    assert (stated.recovered, stated.preserved) == (False, True)


@pytest.mark.parametrize(
    ("order", "summary", "verdict"),
    [
        ([4, 0, 1, 2, 3], "Five bars.", (True, True)),
        ([4, 3, 2, 1, 0], "Five bars.", (True, False)),
        ([4, 0, 1, 2, 3], "From left to right: p, q, r, s and t.", (False, True)),
    ],
)
def test_only_the_lost_category_s_place_is_free(order, summary, verdict):
    bars = "plt.bar(np.take(K, {0}), np.take(A, {0}))".format
    result = score(bars(order), bars([0, 1, 2, 3, 4]), bars([0, 1, 2, 3]), summary)
    assert (result.recovered, result.preserved) == verdict


def test_a_log_axis_doesn_t_give_bars_their_baseline_back():
    bars = "plt.bar(K, A); "
    assert not score(bars + 'plt.yscale("log")', bars, bars + "plt.ylim(2, 9)").recovered
