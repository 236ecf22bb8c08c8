import json

import pytest
from made_up_runs import record, write_run
from msgspec.structs import replace

from visaudit.benchmark.dataset import load_dataset
from visaudit.benchmark.report import Report
from visaudit.chart import Category
from visaudit.models import ModelSpec

pytestmark = pytest.mark.usefixtures("visaudit")
TITLE, LEGEND = Category.WRONG_TITLE, Category.MISSING_LEGEND


def marks(text):
    """A record for each + or -, named by its place."""
    return [record(f"i{n}", mark == "+") for n, mark in enumerate(text) if mark != " "]


def cells(folder, table, metric="recovered"):
    return [
        (f.arm.agent, f.group, f.estimate.value, f.estimate.denominator)
        for f in Report.load(*folder.split()).table(table).figures
        if f.metric.name == metric
    ]


def test_each_breakdown_counts_its_own_episodes():
    half = record("b", False, flaws=(TITLE, LEGEND), chart_type="pie", library="plotly")
    score = replace(half.verdict.score, flaws={TITLE: True, LEGEND: False})
    half = replace(half, verdict=replace(half.verdict, score=score))
    gap = record("d", False, verdict=None, gap="Timeout")
    write_run("r", [record("a", True), half, record("c", False, flaws=()), gap], planned=6)
    assert cells("r", "overall") == [("noop", "", 0.5, 2)]
    assert cells("r", "correct", "recognition") == [("noop", "", 0, 1)]
    assert cells("r", "category", "flaw_recovered") == [
        ("noop", TITLE, 1, 2),
        ("noop", LEGEND, 0, 1),
    ]
    assert cells("r", "single") == [("noop", TITLE, 1, 1)]
    assert cells("r", "flaws") == [("noop", "1 flaw", 1, 1), ("noop", "2 flaws", 0, 1)]
    assert cells("r", "chart_type") == [("noop", "bar", 1, 1), ("noop", "pie", 0, 1)]
    assert cells("r", "library") == [("noop", "matplotlib", 1, 1), ("noop", "plotly", 0, 1)]
    counts = [cells("r", "coverage", name)[0][2] for name in ("episodes", "failed", "unfinished")]
    assert counts == [3, 1, 2]


def test_conditions_and_budgets_are_compared_on_the_instances_that_they_share():
    write_run("s/full", marks("++--"))
    write_run("s/code", marks("+- +"), evidence="code")
    write_run("s/none", marks("--+"), evidence="none", limit=3)
    write_run("s/short", marks(" +-"), max_turns=2)
    write_run("s/unstarted", [], max_turns=4, planned=4)
    assert [cell[1:] for cell in cells("s", "evidence")] == [
        ("picture only", 0, 2),
        ("code", 0.5, 2),
        ("code+table+summary", 1, 2),
    ]
    assert [cell[1:] for cell in cells("s", "budget")] == [
        ("2 turns", 0.5, 2),
        ("uncapped", 0.5, 2),
    ]
    assert cells("s", "overall") == [("noop", "", 0.5, 4)]


def test_two_runs_get_the_second_less_the_first_and_more_get_their_neighbours():
    write_run("s/a", marks("+---"), "a:a", track="B")
    write_run("s/b", marks("+++"), "b:b", track="B")
    write_run("s/c", marks("++--"), "c:c", track="B")
    write_run("s/d", marks("+++-"), "a:a", track="A")
    assert cells("s/b s/a", "differences") == [("a:a", "minus b:b", -2 / 3, 3)]
    assert "not every run has scored the same" in Report.load("s/a", "s/b").notes[0]
    assert cells("s", "differences") == [
        ("b:b", "minus c:c", 1 / 3, 3),
        ("c:c", "minus a:a", 0.25, 4),
        ("a:a", "minus Track B", 0.5, 4),
    ]


def test_repeats_are_pooled_but_keep_their_own_json_objects(visaudit):
    for repeat, text in enumerate(["++", "+-"], 1):
        write_run(f"s/{repeat}", marks(text), model=ModelSpec("m", seed=6 + repeat), repeat=repeat)
    assert cells("s", "overall") == [("m", "", 0.75, 4)]
    first, second = json.loads(visaudit("report s s/1 --json").out)
    assert (first["recovered"], second["recovered"], second["pooled"]) == (1, 0.5, ["s/1", "s/2"])
    assert second["intervals"]["recovered"] == [0, 1]
    assert second["tables"]["overall"][1]["value"] == 0.75


def test_namesakes_are_told_apart_and_never_pooled():
    write_run("old", marks("--"), "mine:agent")
    write_run("new", marks("+-"), "mine:agent")
    assert cells("old new", "differences") == [
        ("mine:agent (new)", "minus mine:agent (old)", 0.5, 2)
    ]
    assert cells("old", "coverage", "total_cost")[0][2] is None  # Not free: we can't see it.
    for heat in (0, 1):
        write_run(f"s/{heat}", marks("+"), model=ModelSpec("m", temperature=heat))
    assert [cell[0] for cell in cells("s", "overall")] == [
        "m (temperature 0.0)",
        "m (temperature 1.0)",
    ]


@pytest.mark.parametrize("form", ["terminal", "json", "csv", "markdown", "latex"])
def test_runs_under_two_scorers_are_never_mixed_and_every_format_says_so(visaudit, form):
    write_run("s/1", marks("++"), scorer="1")
    write_run("s/2", marks("--"), repeat=2, scorer="2")
    write_run("s/3", marks("--"), max_turns=1, scorer="3")
    result = visaudit(f"report s --format {form}")
    assert "they differ in scorer" in result.out + result.err
    assert [cell[0] for cell in cells("s", "overall")] == [f"noop (scorer {n})" for n in "123"]
    assert cells("s", "budget") == cells("s/1 s/2", "differences") == []


def test_the_auditor_is_called_in_sample_only_on_the_bundled_set():
    write_run("ours", marks("+"), "auditor", dataset=load_dataset().checksum)
    write_run("theirs", marks("+"), "auditor")
    assert "in-sample" in Report.load("ours").notes[0]
    assert Report.load("theirs").notes == []


@pytest.mark.parametrize("options", ["", "--json", "--format latex", "--html out"])
def test_a_run_with_no_score_yet_has_a_report(visaudit, options):
    write_run("r", [], planned=3)
    assert visaudit(f"report r {options}").code == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("absent", "not a run"),
        ("r --table best", "no table 'best'"),
        ("r --json --format csv", "either"),
    ],
)
def test_bad_options_are_refused(visaudit, line, message):
    write_run("r", marks("+"))
    result = visaudit(f"report {line}")
    assert (result.code, result.out) == (2, "")
    assert message in result.err
