import errno
import os
import shutil
from itertools import count
from pathlib import Path

import pytest
from made_up_runs import record, write_run

from visaudit.benchmark import scoring
from visaudit.benchmark.dataset import load_dataset
from visaudit.benchmark.experiments import rescoring
from visaudit.benchmark.runs import Run

RESCORE = "rescore out --dataset set"


@pytest.fixture
def old(run, monkeypatch):
    """The oracle's run, with one of its repairs scored zero by the scorer before today's."""
    run("--agent oracle --id a1,d4")
    log = Path("out/episodes.jsonl")
    log.write_text(log.read_text().replace('"recovered":true', '"recovered":false'))
    version = scoring.VERSION
    monkeypatch.setattr(scoring, "VERSION", version + 1)
    return str(version), 0


def state(report):
    return report["provenance"]["scorer"], report["recovered"]


def test_rescoring_brings_a_run_up_to_date_and_keeps_its_old_scores(old, run, visaudit, figures):
    before = figures()
    assert "first run: visaudit rescore out" in run("--agent oracle --id a1,d4").err
    assert "1 of 2 verdicts changed. The old scores are in out/earlier/1" in visaudit(RESCORE).out
    assert state(figures()) == (str(scoring.VERSION), 1)
    assert (state(figures("out/earlier/1")), figures()["efficiency"]) == (old, before["efficiency"])
    assert "2 already scored" in run("--agent oracle --id a1,d4").err
    assert visaudit(RESCORE).out == "out: 0 of 2 verdicts changed.\n"


def test_no_crash_loses_or_mislabels_a_score(old, visaudit, figures, monkeypatch):
    shutil.copytree("out", "pristine")
    new, judged, judge = (str(scoring.VERSION), 1), [], rescoring.judge
    monkeypatch.setattr(rescoring, "judge", lambda *a, **k: judged.append(1) or judge(*a, **k))
    refused = 0
    for survived in count():
        shutil.rmtree("out")
        shutil.copytree("pristine", "out")

        def fsync(descriptor, writes=count(), survived=survived):  # noqa: B008
            if next(writes) >= survived:
                raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fsync)
            if visaudit(RESCORE).code == 0:
                break
        if "half rescored" in visaudit("report out").err:
            refused += 1
            assert state(figures("out/earlier/1")) == old
        else:
            assert state(figures()) == old
        judged.clear()
        backup = visaudit(RESCORE).out.split()[-1].rstrip(".")
        assert (state(figures()), state(figures(backup))) == (new, old)
        assert len(judged) == (survived == 0)  # What was already scored again is not scored twice.
    assert (survived, refused) == (7, 2)


def test_the_wrong_set_a_lost_submission_and_a_busy_run_are_refused(old, visaudit, figures):
    Path("set").rename("moved")
    assert "give its --dataset" in visaudit("rescore out").err
    Path("moved").rename("set")
    with Run.claim(Path("out"), Run("out").header):
        assert "Another visaudit" in visaudit(RESCORE).err
    Path("out/submissions/a1.py").unlink()
    assert "lost its submission for a1" in visaudit(RESCORE).err
    assert state(figures()) == old


def test_gaps_stay_gaps(visaudit, figures):
    gap = record("a1", False, verdict=None, gap="Timeout")
    write_run("out", [gap], dataset=load_dataset("set").checksum, scorer="0")
    assert visaudit(RESCORE).code == 0
    assert (figures()["failures"], state(figures())) == (
        {"Timeout": 1},
        (str(scoring.VERSION), None),
    )


def test_one_command_brings_a_whole_sweep_up_to_date(visaudit, monkeypatch):
    Path("grid.toml").write_text('dataset = "set"\nagents = ["noop", "oracle"]\nid = ["d4"]\n')
    visaudit("sweep grid.toml")
    monkeypatch.setattr(scoring, "VERSION", scoring.VERSION + 1)
    assert visaudit("sweep grid.toml").err.endswith("first run: visaudit rescore runs/grid\n")
    assert visaudit("rescore runs/grid").code == visaudit("sweep grid.toml").code == 0
