import json

import pytest
from msgspec.structs import replace
from small_set import CORRECT, INLINE, INSTANCES

from visaudit import VisAuditError
from visaudit.benchmark.dataset import load_dataset, write_dataset
from visaudit.benchmark.scoring.task import Task
from visaudit.chart.model import Chart, Kind, Panel, Series


def test_a_set_reads_back_and_its_checksum_ignores_order(tmp_path):
    written = write_dataset(tmp_path / "one", "small", INSTANCES, {"admitted": 4})
    assert load_dataset(tmp_path / "one") == written
    assert write_dataset(tmp_path / "two", "other", INSTANCES[::-1]).checksum == written.checksum
    assert write_dataset(tmp_path / "two", "small", INSTANCES[1:]).checksum != written.checksum


def test_agents_files_hold_no_key_and_each_table_once(tmp_path):
    write_dataset(tmp_path, "small", INSTANCES[:2])
    visible = (tmp_path / "tasks.jsonl").read_text() + (tmp_path / "evidence.jsonl").read_text()
    assert visible.count("Elm,30") == 1
    for secret in ("wrong_title", json.dumps(INLINE.code), '"trees"'):
        assert secret not in visible


def test_a_changed_file_is_refused(tmp_path):
    write_dataset(tmp_path, "small", INSTANCES)
    (tmp_path / "keys.jsonl").write_text("")
    with pytest.raises(VisAuditError, match=r"keys\.jsonl doesn't match its checksum"):
        load_dataset(tmp_path)


@pytest.mark.parametrize(
    ("manifest", "message"), [('{"format": 2}', "Upgrade"), ("{", "damaged"), (None, "no manifest")]
)
def test_a_bad_manifest_is_named(tmp_path, manifest, message):
    if manifest:
        (tmp_path / "manifest.json").write_text(manifest)
    with pytest.raises(VisAuditError, match=message):
        load_dataset(tmp_path)


def test_ids_are_unique_and_never_paths(tmp_path):
    with pytest.raises(VisAuditError, match="used twice"):
        write_dataset(tmp_path, "small", [CORRECT, CORRECT])
    write_dataset(tmp_path, "small", [replace(CORRECT, id="../up")])
    with pytest.raises(VisAuditError, match="bad record"):
        load_dataset(tmp_path)


def test_the_bundled_set_matches_its_checksums():
    assert {len(instance.flaws) for instance in load_dataset().instances} == {0, 1, 2, 3}


def test_a_stored_table_that_would_now_be_refused_can_still_be_scored():
    def bars(*values):
        return Chart("matplotlib", [Panel([Series(Kind.BAR, ["x", "y"], list(values))])])

    task = Task(bars(1234, 980), bars(1234, 441), "a\tb\nx\t1.234\ny\t980\n", "")
    assert len(task.footprint) == 1
