import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from small_set import CODE, CORRECT, READS_TABLE, TWO_FLAWS, WRONG_TITLE

from visaudit import Episode, VisAuditError
from visaudit.benchmark.episode import Call, Condition, Ending, EpisodeOver
from visaudit.benchmark.episode.session import MOST_IDLE_TURNS, MOST_TURNS


def plain(instance, *rules, **more):
    return Episode(instance, *rules, pictures=False, trusted=True, **more)


def test_an_agent_looks_repairs_checks_and_is_scored():
    with Episode(WRONG_TITLE, "B") as episode:
        session = episode.reset()
        assert episode.step("view_image", path="input.png").image == session.image
        episode.step("write_file", {"path": "chart.py", "content": CODE})
        ran = episode.step("execute_python", code="exec(open('chart.py').read())")
        assert "chart.png" in ran.text
        assert episode.step("view_image", path="chart.png").image not in (None, session.image)
        folder = episode.step("execute_python", code="import os; print(os.getcwd())").text.split()[
            1
        ]
        assert Path(folder).exists()
        assert episode.step("finish").done
        score = episode.score().score
    assert (score.recovered, score.preserved) == (True, True)
    assert not Path(folder).exists()


@pytest.mark.parametrize("condition", Condition)
def test_the_workspace_and_instruction_hold_only_the_conditions_evidence(condition):
    with plain(WRONG_TITLE, "B", condition) as episode:
        session = episode.reset()
        listing = session.step("list_files").text
    for word, file in [("code", "chart.py"), ("table", "data.csv"), ("summary", "summary.txt")]:
        assert (file in listing) == (f"- {file}" in session.instruction) == (word in condition)


def instruction(instance, track):
    with plain(instance, track) as episode:
        return episode.reset().instruction


def test_each_track_tells_only_what_it_should():
    diagnosis = instruction(TWO_FLAWS, "A").removeprefix(instruction(TWO_FLAWS, "B"))
    assert diagnosis.startswith("\n\nDiagnosis: the chart has 2 flaws")
    assert all(flaw.description in diagnosis for flaw in TWO_FLAWS.flaws)
    assert instruction(TWO_FLAWS, "B") == instruction(WRONG_TITLE, "B")
    assert instruction(TWO_FLAWS, "C") == instruction(CORRECT, "c")


def test_a_session_holds_no_part_of_the_key():
    with plain(WRONG_TITLE, "B", "code") as episode:
        held = dict(vars(episode.reset()))
        del held["_toolbox"], held["before_call"]
        assert b"Trees Planted" not in pickle.dumps(held)
        assert b"wrong_title" not in pickle.dumps(held)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((CORRECT, "B"), "Track C only"),
        ((READS_TABLE, "B", "summary, code"), "withholds"),
        ((CORRECT, "D"), "no track"),
        ((CORRECT, "C", "sound"), "no evidence"),
        ((CORRECT, "C", "none", 0), "at least one turn"),
    ],
)
def test_impossible_rules_are_refused(arguments, message):
    with pytest.raises(VisAuditError, match=message):
        plain(*arguments)


def test_an_episode_that_runs_out_is_scored_as_it_stands():
    with plain(WRONG_TITLE, max_turns=2) as episode:
        session = episode.reset()
        assert session.turn([], "Let me think.")[0].error
        assert session.step("write_file", path="chart.py", content=CODE).done
        with pytest.raises(EpisodeOver):
            session.step("finish")
        assert episode.score().score.recovered
    assert session.ending is Ending.OUT_OF_TURNS


@pytest.mark.parametrize(
    ("calls", "turns", "ending"),
    [
        ([], MOST_IDLE_TURNS, Ending.STALLED),
        ([Call("list_files")], MOST_TURNS, Ending.OUT_OF_TURNS),
    ],
)
def test_safeguards_end_an_episode_without_a_budget(calls, turns, ending):
    with plain(CORRECT) as episode:
        session = episode.reset()
        while not session.done:
            session.turn(calls)
    assert (len(session.turns), session.ending) == (turns, ending)


def test_nothing_happens_after_finish_or_after_a_score():
    with plain(CORRECT) as episode:
        late = Call("write_file", '{"path": "chart.py", "content": ""}')
        episode.reset().turn([Call("finish", ""), late])
        assert episode.submission() == CODE
        episode.reset()
        assert episode.score().recognised is False
        with pytest.raises(EpisodeOver):
            episode.step("finish")


@pytest.mark.parametrize(
    ("condition", "written", "recognised"),
    [
        ("code", None, True),
        ("code", CODE.replace("\n", "\r\n"), True),
        ("code", CODE + "# Checked.\n", False),
        ("none", None, True),
    ],
)
def test_recognition_needs_unchanged_code(condition, written, recognised):
    with plain(CORRECT, "C", condition) as episode:
        episode.reset()
        if written:
            episode.step("write_file", path="chart.py", content=written)
        episode.step("finish")
        verdict = episode.score()
    assert (verdict.recognised, verdict.score.preserved) == (recognised, True)


@pytest.mark.parametrize(("track", "executable"), [("B", False), ("C", True)])
def test_without_code_no_script_means_unchanged_only_on_track_c(track, executable):
    with plain(READS_TABLE, track, "summary") as episode:
        episode.reset()
        score = episode.score().score
    assert (score.executable, score.recovered) == (executable, False)


def test_a_linked_submission_is_not_followed(tmp_path):
    (marker := tmp_path / "marker.py").write_text(CODE)
    with plain(WRONG_TITLE, "C", "none") as episode:
        episode.reset()
        code = f"import os; os.symlink({str(marker)!r}, 'chart.py')"
        assert not episode.step("execute_python", code=code).error
        assert episode.submission() == ""
        assert not episode.score().score.executable


def test_runs_and_episodes_import_no_model_library():
    code = (
        "import sys, visaudit.benchmark.runs\n"
        "sys.exit(bool({'pydantic_ai', 'openai', 'mcp'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
