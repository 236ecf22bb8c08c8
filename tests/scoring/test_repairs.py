"""What counts as a repair of each flaw, and what counts as damage."""

import json

import pytest
from drawing import script
from hypothesis import given, settings
from hypothesis import strategies as st

import visaudit
from visaudit.benchmark.scoring import score_code
from visaudit.chart import Category
from visaudit.cli import main

TABLE = "key,north_side,south\np,3,9\nq,5,7\nr,4,12\ns,8,10\nt,6,14\n"
STATED = 'The bar chart "Sales" shows North in blue and South in orange, by Month.'
SILENT = "Sales in two regions."
REFERENCE = script("""
    x = np.arange(5)
    north = plt.bar(x - 0.2, A, 0.4, color="steelblue", label="North")
    plt.bar(x + 0.2, B, 0.4, color="darkorange", label="South")
    plt.bar_label(north)
    plt.xticks(x, K)
    plt.title("Sales")
    plt.xlabel("Month")
    plt.legend(title="Region")
""")
SOUTH = 'plt.bar(x + 0.2, B, 0.4, color="darkorange", label="South")'
END = "plt.xticks(x, K)"
FLAWS = {
    "wrong_title": {'"Sales"': '"Costs"'},
    "wrong_axis_label": {'"Month"': '"Year"'},
    "missing_legend": {'plt.legend(title="Region")': ""},
    "swapped_legend": {'"North"': '"-"', '"South"': '"North"', '"-"': '"South"'},
    "swapped_series": {"0.2, A": "0.2, (B)", "0.2, B": "0.2, A"},
    "value_perturbation": {"4, 8, 6": "9, 8, 6"},
    "dropped_series": {SOUTH: ""},
    "wrong_chart_type": {"x + 0.2, B, 0.4": "x, B, 0.4, bottom=A", "x - 0.2": "x"},
    "color_contradiction": {"steelblue": "green"},
    "axis_truncation": {END: f"{END}; plt.ylim(2, 11)"},
}


def edited(*edits, code=REFERENCE):
    for old, new in (pair for edit in edits for pair in edit.items()):
        assert old in code
        code = code.replace(old, new)
    return code


def score(submission, *flaws, summary=STATED, **conditions):
    initial = edited(*(FLAWS[flaw] for flaw in flaws))
    return score_code(
        submission,
        reference=REFERENCE,
        initial=initial,
        table=TABLE,
        summary=summary,
        flaws=[Category(flaw) for flaw in flaws],
        trusted=True,
        **conditions,
    )


@pytest.mark.parametrize("flaw", FLAWS)
def test_floor_and_ceiling(flaw):
    best, idle = score(REFERENCE, flaw), score(edited(FLAWS[flaw]), flaw)
    assert (best.recovery, best.exact, best.preservation, best.flaws) == (1, True, 1, {flaw: True})
    assert (idle.recovery, idle.exact, idle.preserved, idle.flaws) == (
        0,
        False,
        True,
        {flaw: False},
    )


@pytest.mark.parametrize("flaw", FLAWS)
def test_each_flaw_is_damage_to_a_correct_chart(flaw):
    result = score(edited(FLAWS[flaw]))
    assert (result.recovered, result.preserved) == (None, False)


INDEPENDENT = ["wrong_title", "wrong_axis_label", "missing_legend", "value_perturbation"]


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(st.permutations([*INDEPENDENT, "color_contradiction"]), st.integers(1, 2))
def test_each_flaw_has_its_own_recovery(order, repaired):
    flaws, left = order[:3], order[repaired:3]
    result = score(edited(*(FLAWS[flaw] for flaw in left)), *flaws)
    assert result.flaws == {flaw: flaw not in left for flaw in flaws}
    assert 0 < result.recovery < 1
    assert result.preserved


# flaw, summary, the submission's edits to the reference, recovered, exact, preserved
REPAIRS = [
    ("wrong_title", STATED, {'"Sales"': '"SALES."'}, True, True, True),
    ("wrong_title", STATED, {'"Sales"': '"Sale"'}, False, False, True),
    ("wrong_title", STATED, {END: f'{END}; plt.text(0, 9, "Costs")'}, False, False, False),
    ("wrong_axis_label", SILENT, {'"Month"': '"key"'}, True, False, True),
    ("wrong_axis_label", STATED, {'"Month"': '"key"'}, False, False, True),
    ("missing_legend", STATED, {'title="Region"': ""}, True, False, True),
    ("missing_legend", STATED, {'"North"': '"north_side"'}, True, False, True),
    ("missing_legend", STATED, {'"North"': '"Northumbria"'}, False, False, True),
    ("missing_legend", STATED, FLAWS["swapped_legend"], False, False, True),
    ("swapped_legend", STATED, {"steelblue": "-", "darkorange": "steelblue", '"-"': '"darkorange"'},
     False, False, True),
    ("swapped_legend", SILENT, {"steelblue": "-", "darkorange": "steelblue", '"-"': '"darkorange"'},
     True, True, True),
    ("value_perturbation", STATED, {"4, 8, 6": "4.1, 8, 6"}, True, True, True),
    ("value_perturbation", STATED, {"4, 8, 6": "4.4, 8, 6"}, False, False, True),
    ("value_perturbation", STATED, {"(north)": "(north, [3, 5, 9, 8, 6])"}, False, False, True),
    ("dropped_series", SILENT, {"darkorange": "purple"}, True, False, True),
    ("dropped_series", SILENT, {"darkorange": "steelblue"}, False, False, True),
    ("dropped_series", STATED, {"darkorange": "purple"}, False, False, True),
    ("color_contradiction", STATED, {"steelblue": "navy"}, True, False, True),
    ("color_contradiction", STATED, {"steelblue": "purple"}, False, False, True),
    ("axis_truncation", STATED, {END: f"{END}; plt.ylim(0, 40)"}, True, True, True),
    ("axis_truncation", STATED, {END: f"{END}; plt.ylim(0, 50)"}, False, False, True),
    ("axis_truncation", STATED, {END: f"{END}; plt.ylim(1, 15)"}, False, False, True),
    ("wrong_title", STATED, {END: f"{END}; plt.axhline(7)"}, True, True, False),
    ("wrong_title", STATED, {END: f'{END}; plt.ylabel("Units")'}, True, True, False),
    ("wrong_title", STATED, {'"darkorange"': '"darkorange", yerr=1'}, True, True, False),
    ("wrong_title", STATED, {"plt.bar_label(north)": ""}, True, True, False),
    ("wrong_title", STATED, {END: f"{END}; plt.grid(); plt.xticks(rotation=45)"}, True, True, True),
]  # fmt: skip


@pytest.mark.parametrize(("flaw", "summary", "edits", "recovered", "exact", "preserved"), REPAIRS)
def test_repair(flaw, summary, edits, recovered, exact, preserved):
    result = score(edited(edits), flaw, summary=summary)
    verdicts = result.recovered, result.exact, result.preserved
    assert verdicts == (recovered, exact, preserved), result.explain()


def test_another_library_can_repair_it():
    submission = script("""
        go.Figure(
            [go.Bar(x=K, y=A, name="North", marker_color="steelblue", text=A),
             go.Bar(x=K, y=B, name="South", marker_color="darkorange")],
            dict(title="Sales", xaxis_title="Month", legend_title="Region"),
        ).show()
    """)
    result = score(submission, "swapped_series", "wrong_title")
    assert (result.recovered, result.preserved) == (True, True), result.explain()


def test_values_read_by_eye_get_more_room():
    near = edited({"4, 8, 6": "4.25, 8, 6"})
    assert not score(near, "value_perturbation").recovered
    assert score(near, "value_perturbation", code_given=False, table_given=False).recovered


@pytest.mark.parametrize(
    "submission",
    [None, "1 / 0", "print('no chart')", edited({'"Month"': r'r"$\bad$"'})],
)
def test_what_cannot_be_drawn_scores_zero(submission):
    result = score(submission, "wrong_title")
    assert (result.executable, result.recovery, result.preservation) == (False, 0, 0)


def test_a_submission_gets_only_its_condition_s_files():
    submission = f'open("data.csv")\n{REFERENCE}'
    assert score(submission, "wrong_title").executable
    assert not score(submission, "wrong_title", table_given=False).executable


def test_files_and_the_command(tmp_path, capsys):
    flawed = edited(FLAWS["value_perturbation"])
    texts = {"reference": REFERENCE, "initial": flawed, "data": TABLE, "summary": STATED}
    paths = {name: tmp_path / name for name in texts}
    for name, text in texts.items():
        paths[name].write_text(text)
    assert visaudit.score(paths["reference"], **paths).recovered
    arguments = ["score", str(paths["initial"]), *(f"--{n}={p}" for n, p in paths.items())]
    with pytest.raises(SystemExit):
        main(arguments)
    assert 'series "North" values: expected 4 at r, got 9 at r' in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main([*arguments, "--json"])
    assert json.loads(capsys.readouterr().out)["recovered"] is False
