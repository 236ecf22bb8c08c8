"""What users have on their disks must keep opening, whole."""

import csv
import json
import re
import shutil
from pathlib import Path

import msgspec
import pytest
from loopback import calls, in_turn, serve

from visaudit.benchmark import scoring
from visaudit.benchmark.dataset import load_dataset
from visaudit.benchmark.dataset.candidates import load_candidates
from visaudit.benchmark.runs import Run

STORED = Path(__file__).with_name("format1")
DONE, UNFINISHED = "5b518c7d6dfd", "b9534791c212"


@pytest.fixture(autouse=True)
def released(visaudit, monkeypatch):
    """A copy, in the current folder, under a scorer that has moved on."""
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    monkeypatch.setattr(scoring, "VERSION", max(scoring.VERSION, 2))


def within(old, new):
    """Whether all of the old is in the new, which may have more fields."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def is_whole(file, opened):
    text = Path(file).read_text()
    stored = (
        list(map(json.loads, text.splitlines())) if file.suffix == ".jsonl" else json.loads(text)
    )
    return within(stored, json.loads(msgspec.json.encode(opened)))


def test_every_stored_field_is_read():
    dataset, model = load_dataset("set"), Run("runs/model")
    assert is_whole(Path("set/manifest.json"), dataset.manifest)
    assert is_whole(Path("set/candidates.jsonl"), load_candidates(Path("set"), dataset))
    assert is_whole(model.journal(UNFINISHED).path, model.journal(UNFINISHED).read())
    for run in (Run("runs/auditor"), model):
        assert run.header.provenance.dataset == dataset.checksum
        assert is_whole(run.folder / "run.json", run.header)
        assert is_whole(run.folder / "episodes.jsonl", list(run.records.values()))
        for id in run.records:
            assert is_whole(run.folder / "transcripts" / f"{id}.json", run.transcript(id))


def test_the_report_has_the_figures_that_it_had(visaudit):
    result = visaudit("report runs --format csv")
    old, new = (
        list(csv.DictReader(text.splitlines()))
        for text in (Path("report.csv").read_text(), result.out)
    )
    assert all(any(within(figure, each) for each in new) for figure in old)
    assert "For its scores: visaudit rescore runs\n" in result.err
    assert "100.0% of 4" in visaudit("report runs/auditor").out


def test_the_pages_have_the_charts_and_the_transcript(visaudit):
    assert "(tiny): give its --dataset" in visaudit("report runs --html pages").err
    assert visaudit("report runs/model --dataset set --html pages").err.count("No charts") == 0
    page = Path(f"pages/index_files/episodes/0/{DONE}.html")
    pictures = re.findall(r'<img[^>]* src="([^"]+)"', page.read_text())
    assert len(pictures) >= 4  # Initial, submitted, reference, and the one that the model viewed.
    assert all((page.parent / name).read_bytes().startswith(b"\x89PNG") for name in pictures)
    assert "Repairing." in page.read_text()


def test_the_set_shows_and_plays_and_an_old_run_compares_once_rescored(visaudit):
    assert "value_perturbation" in visaudit(f"show {DONE} --dataset set --out shown").out
    assert visaudit("stats set").code == 0
    assert "100.0% of 4" in visaudit("run --agent oracle --dataset set --out new").out

    def compared():
        return json.loads(visaudit("report runs/auditor new --json").out)[1]

    assert "differences" not in compared()["tables"]
    assert compared()["notes"][-1].endswith("visaudit rescore runs/auditor")
    assert "0 of 5 verdicts changed" in visaudit("rescore runs/auditor --dataset set").out
    assert (compared()["notes"], "differences" in compared()["tables"]) == ([], True)
    assert "5 already scored" in visaudit("run --agent auditor --out runs/auditor").err
    assert Run("runs/auditor/earlier/1").records == Run(STORED / "runs/auditor").records


def test_a_models_run_resumes_in_mid_episode_once_rescored(visaudit):
    with serve(in_turn(calls("finish"))) as server:
        header = Path("runs/model/run.json")
        header.write_text(re.sub(r"http://127.0.0.1:\d+", server.url, header.read_text()))
        resume = f"run --model scripted --base-url {server.url} --prices 1,10 --track B "
        resume += f"--id {DONE},{UNFINISHED} --dataset set --out runs/model"
        command = visaudit(resume).err.partition("first run: visaudit ")[2]
        assert visaudit(command).code == 0
        assert visaudit(resume).code == 0
    run = Run("runs/model")
    assert [request.turn for request in server.requests] == [2]
    assert [record.verdict.score.recovered for record in run.scored] == [True, True]
    assert run.usage().cost == pytest.approx(7 * 0.002)


def test_an_export_is_submitted(visaudit):
    Path("tasks", DONE, "chart.py").write_text(load_dataset("set")[DONE].source.code)
    assert visaudit("submit tasks --dataset set --out out").code == 0
    assert Run("out").records[DONE].verdict.score.recovered


def test_they_name_no_machine_path():
    texts = [file.read_text() for file in STORED.rglob("*.*") if file.suffix != ".png"]
    assert not re.findall(r"(?<![\w+/])/(?:tmp|home|root|work|usr|Users)/\S*", "\n".join(texts))
