import json
from pathlib import Path

import pytest
from msgspec.structs import replace
from small_set import CODE, CORRECT, INLINE

from visaudit.benchmark import scoring
from visaudit.benchmark.dataset import write_dataset
from visaudit.benchmark.runs import Run, whereabouts
from visaudit.sandbox import support

RATES = ("executable", "recovered", "exact", "recovery", "preserved", "preservation", "recognition")


def test_oracle_is_the_ceiling_and_noop_the_floor(run, visaudit, figures):
    assert "100.0% of 3" in run("--agent oracle --workers 3").out
    oracle = figures()
    assert [oracle[rate] for rate in RATES] == [1] * 7
    assert (oracle["agent"], oracle["track"], oracle["episodes"], oracle["gaps"]) == (
        "oracle",
        "C",
        4,
        0,
    )
    assert (oracle["denominators"]["recovered"], oracle["denominators"]["recognition"]) == (3, 1)
    assert Run("out").submission("a1") == CODE
    assert [turn.calls[0].tool for turn in Run("out").transcript("a1").turns] == [
        "write_file",
        "finish",
    ]

    assert "0 already" in visaudit("run --dataset set --agent noop").err
    assert "4 already" in visaudit("run --dataset set --agent noop --workers 1").err
    (folder,) = Path("runs").iterdir()
    assert [figures(folder)[rate] for rate in RATES] == [1, 0, 0, 0, 1, 1, 1]
    assert "don't compare" not in visaudit(f"report out {folder}").out


def test_oracle_is_the_ceiling_without_the_table_too(run, figures):
    run("--agent oracle --track B --evidence none --id c3")
    assert (figures()["recovered_and_preserved"], figures()["recognition"]) == (1, None)


def test_a_users_agent_gets_the_picture_and_its_crash_is_a_gap(run, figures, monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "not-a-real-key")
    Path("mine.py").write_text(
        "import os\n"
        "async def agent(session):\n"
        "    assert session.image.startswith(b'\\x89PNG')\n"
        "    if session.id == 'b2' and not os.path.exists('mended'):\n"
        "        raise SystemExit('[red]\\x1b[2J' + os.environ['MY_API_KEY'])\n"
        "    while True:\n"
        "        session.step('write_file', path='chart.py', content='1 / 0')\n"
    )
    result = run("--agent mine:agent --id a1,b2 --max-turns 2")
    assert "SystemExit: [red]\\x1b[2J[secret]" in result.out
    assert [figures()[key] for key in ("episodes", "gaps", "executable", "recovered")] == [
        1,
        1,
        0,
        0,
    ]
    Path("mended").touch()
    run("--agent mine:agent --id b2 --id a1 --max-turns 2")
    assert (figures()["gaps"], figures()["endings"]) == (0, {"out_of_turns": 2})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "either --agent"),
        ("--agent noop --model openai:x", "either --agent"),
        ("--agent nobody", "no agent 'nobody'"),
        ("--agent absent:agent", "No module named 'absent'"),
        ("--agent os:sep", "not callable"),
        ("--agent noop --max-cost 1", "needs --model"),
        ("--agent noop --temperature 0", "need --model"),
        ("--agent noop --library ggplot", "It has matplotlib"),
        ("--agent noop --flaws 0 --track B", "No instance passes"),
        ("--model x --prices 3", "--prices takes"),
    ],
)
def test_bad_options_are_refused_in_one_line_and_leave_nothing(run, options, message):
    result = run(options)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert message in result.err
    assert not Path("out").exists()


def test_only_offline_agents_run_without_a_browser_or_confinement(run, monkeypatch):
    write_dataset("set", "small", [replace(CORRECT, source=replace(INLINE, library="plotly"))])
    monkeypatch.setenv("VISAUDIT_BROWSER", "absent")
    assert "VISAUDIT_BROWSER" in run("--agent builtins:id").err
    monkeypatch.setattr(support, "can_confine", lambda: False)
    assert "--unconfined" in run("--agent builtins:id").err
    assert run("--agent noop").code == 0


def test_other_settings_data_folders_and_formats_are_refused(run, visaudit):
    run("--agent noop --id d4")
    assert "max_turns was None, now 3" in run("--agent noop --id d4 --max-turns 3").err
    write_dataset("set", "small", [CORRECT])
    assert "dataset was" in run("--agent noop --id d4").err
    visaudit("run --dataset set --agent noop --out new")
    assert "differ in dataset" in visaudit("report out new").out
    assert "holds other files" in visaudit("run --agent noop --out set").err
    assert "not a run" in visaudit("report set").err
    Path("out/run.json").write_text(json.dumps({"format": 99}))
    assert "Upgrade" in visaudit("report out").err


def test_damage_elsewhere_is_named_and_left_alone(run):
    run("--agent noop --id a1,d4")
    log = Path("out/episodes.jsonl")
    log.write_bytes(damaged := log.read_bytes()[5:])
    assert "line 1, is damaged" in run("--agent noop --id a1,d4").err
    assert log.read_bytes() == damaged


def test_a_run_remembers_its_data_set_and_the_two_move_together(run, visaudit, monkeypatch):
    run("--agent noop --id a1,d4")
    assert str(Path.cwd()) not in Path("out/run.json").read_text()
    Path("both").mkdir()
    for name in ("set", "out"):
        Path(name).rename(f"both/{name}")
    resume = "run --agent noop --id a1,d4 --out both/out"
    assert "2 already scored" in visaudit(resume).err
    monkeypatch.setattr(scoring, "VERSION", scoring.VERSION + 1)
    assert "0 of 2 verdicts changed" in visaudit("rescore both/out").out
    for folder in ("both/out", "both/out/earlier/1"):
        assert "No charts" not in visaudit(f"report {folder} --html pages --no-pictures").err
        assert "Hedges Removed" in Path("pages/index_files/episodes/0/a1.html").read_text()

    Path("both/set").rename("elsewhere")
    write_dataset("both/set", "another", [CORRECT])
    assert "(small, then in both/set): give its --dataset" in visaudit(resume).err
    assert visaudit(f"{resume} --dataset elsewhere").code == visaudit(resume).code == 0
    monkeypatch.setattr(whereabouts, "can_confine", lambda: False)
    assert "give its --dataset" in visaudit("rescore both/out").err


@pytest.mark.parametrize(
    ("changed", "advice"),
    [
        ({"libraries": {"matplotlib": "1"}}, "to resume it, first run: visaudit rescore out\n"),
        ({"prompts": "older", "scorer": "0"}, "to resume it, use the VisAudit that began it"),
    ],
)
def test_after_an_upgrade_a_resume_says_what_to_do(run, changed, advice):
    run("--agent noop --id d4")
    header = json.loads(Path("out/run.json").read_text())
    header["provenance"] |= changed
    Path("out/run.json").write_text(json.dumps(header))
    assert advice in run("--agent noop --id d4").err
