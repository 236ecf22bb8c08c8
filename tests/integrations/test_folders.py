import json
import shutil
from pathlib import Path

import pytest
from integrations.scripted import BY_ID, INSTANCES
from integrations.ways import verdicts, visaudit, work_on
from small_set import CODE

from visaudit.benchmark.dataset import write_dataset
from visaudit.benchmark.report import summarise
from visaudit.benchmark.runs import Run
from visaudit.chart import Category


@pytest.fixture(scope="module")
def exported(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    assert visaudit(f"export --dataset {data} --out {folder}") == 0
    return folder


@pytest.fixture
def tasks(exported):
    return shutil.copytree(exported, Path("tasks"))


@pytest.fixture
def submit(data, capsys):
    def command(line="tasks"):
        capsys.readouterr()
        return visaudit(f"submit --dataset {data} --out out {line}"), capsys.readouterr().err

    return command


def test_a_task_holds_the_workspace_and_one_instruction_for_all(exported):
    for instance in INSTANCES:
        files = {file.name: file.read_bytes() for file in (exported / instance.id).iterdir()}
        assert files.pop("input.png").startswith(b"\x89PNG")
        assert files.pop("task.md") == (exported / "d4/task.md").read_bytes()
        assert {name: content.decode() for name, content in files.items()} == {
            "chart.py": instance.code,
            "data.csv": instance.source.table,
            "summary.txt": instance.source.summary,
        }


@pytest.mark.parametrize(("track", "named"), [("A", {"wrong_title"}), ("B", set())])
def test_only_track_a_names_flaws_even_under_a_filter(data, track, named):
    filters = "--category wrong_title --flaws 1 --evidence table"
    assert visaudit(f"export --dataset {data} --track {track} {filters} --out t") == 0
    files = [file for file in Path("t").rglob("*.*") if file.suffix != ".png"]
    assert {file.name for file in files} == {"export.json", "task.md", "data.csv"}
    text = "".join(file.read_text() for file in files)
    assert {flaw for flaw in Category if flaw in text} == named


def test_export_never_overwrites_work(data, tasks, capsys):
    (tasks / "a1/chart.py").write_text("work")
    assert visaudit(f"export --dataset {data} --out tasks") == 2
    assert "holds other files" in capsys.readouterr().err
    assert (tasks / "a1/chart.py").read_text() == "work"


def test_unstarted_tasks_are_gaps_and_can_be_added_later(tasks, submit, baseline):
    status, said = submit()
    assert status == 2
    assert "--all-finished" in said

    work_on(tasks / "a1")
    (tasks / "d4/chart.py").write_text(f"# Looked at.\n{CODE}")
    shutil.rmtree(tasks / "f6")
    assert submit()[0] == 0
    assert {id: r.ending for id, r in Run("out").records.items()} == {
        "a1": "finished",
        "d4": "left",
    }
    assert verdicts()["d4"].recognised is False
    assert summarise(Run("out")).gaps == 4

    work_on(tasks / "b2")
    assert submit()[0] == 0
    assert verdicts()["b2"] == baseline.records["b2"].verdict


def test_all_finished_scores_untouched_tasks(tasks, submit):
    (tasks / "a1/chart.py").unlink()
    (tasks / "d4/chart.py").write_bytes(b"\xef\xbb\xbf" + CODE.replace("\n", "\r\n").encode())
    assert submit("tasks --all-finished")[0] == 0
    found = verdicts()
    assert found["d4"].recognised
    assert not found["a1"].score.executable
    assert (found["b2"].score.recovery, found["b2"].score.preserved) == (0, True)


def test_submitted_scripts_have_no_efficiency_to_show(data, tasks, capsys):
    visaudit(f"submit tasks --dataset {data} --all-finished")
    printed = capsys.readouterr().out
    assert ("Recovered" in printed, "Turns" in printed) == (True, False)


def test_a_flat_folder_of_scripts(tasks, submit, baseline):
    assert submit(f"{baseline.folder}/submissions --tasks tasks --name flat")[0] == 0
    assert verdicts() == verdicts(baseline.folder)
    assert Run("out").header.provenance == baseline.header.provenance


def test_a_changed_submission_neither_keeps_nor_replaces_the_old_score(tasks, submit):
    work_on(tasks / "a1")
    submit()
    (tasks / "a1/chart.py").write_text("broken")
    status, said = submit()
    assert status == 2
    assert "another submission for a1" in said
    assert verdicts()["a1"].score.recovered


def test_editing_the_evidence_gains_nothing(tasks, submit):
    (tasks / "c3/chart.py").write_text(BY_ID["c3"].source.code)
    (tasks / "c3/data.csv").write_text("Species,Trees\nAsh,1\nElm,1\nOak,1\n")
    submit()
    assert verdicts()["c3"].score.preserved


def test_refusals(tasks, submit, tmp_path):
    (tmp_path / "notes.txt").write_text("private")
    (tasks / "a1/chart.py").unlink()
    (tasks / "a1/chart.py").symlink_to(tmp_path / "notes.txt")
    assert "is a link" in submit()[1]
    write_dataset("other", "other", INSTANCES[:2])
    assert "same --dataset" in submit("tasks --dataset other")[1]
    assert "no export.json" in submit("other")[1]
    manifest = tasks / "export.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 2}))
    assert "Upgrade VisAudit" in submit()[1]
    assert not Path("out").exists()
