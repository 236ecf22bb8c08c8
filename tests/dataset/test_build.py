import json
import pickle
import shutil
from collections import Counter

import pytest
from msgspec.structs import replace
from small_set import INLINE
from small_sources import VISITS

from visaudit import VisAuditError
from visaudit.benchmark.dataset import load_dataset, opaque_id
from visaudit.benchmark.dataset.building import (
    Job,
    NoInstance,
    Recipe,
    build_dataset,
    compose,
    make_instance,
)
from visaudit.benchmark.dataset.building.journal import JOURNAL, Journal
from visaudit.benchmark.scoring import score_code
from visaudit.chart import Category


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("[!.]*")}


def test_a_build_accounts_for_every_instance_and_shortfall(small_build):
    folder, _, _, built = small_build
    instances, account = built.dataset.instances, built.account
    assert load_dataset(folder) == built.dataset
    assert not built.gaps
    assert Counter(i.source.id for i in instances if i.flaws) == {"visits": 6, "trees": 6}
    assert len(instances) + sum(account.shortfalls.values()) == 10 + 36 + 1
    rejected = sum(sum(reasons.values()) for reasons in account.attempts_rejected.values())
    assert account.attempts["made"] == account.attempts["admitted"] + rejected
    assert sum(account.declined["missing_legend"].values()) == 1
    assert "pixels" in account.checks
    assert "panel" not in account.checks
    assert all(i.id == opaque_id(i.code, i.source.table, i.source.summary) for i in instances)


def test_a_resumed_build_on_one_worker_gives_the_same_bytes(small_build, tmp_path):
    folder, paths, options, _ = small_build
    journal = (folder / JOURNAL).read_bytes()
    (tmp_path / JOURNAL).write_bytes(journal[: len(journal) * 2 // 3])
    started = {}

    def progress(task, done, total):
        started.setdefault(task, done)

    build_dataset(paths, tmp_path, **options | {"workers": 1, "progress": progress})
    assert contents(tmp_path) == contents(folder)
    assert started["Validating sources"] == 2


def test_a_sources_work_is_plain_data_and_independent_of_its_neighbours(reference):
    pair = Category.VALUE_PERTURBATION, Category.WRONG_TITLE
    job = Job(reference, (pair[:1], pair), Recipe(pictures=False))
    together = compose(pickle.loads(pickle.dumps(job)))
    assert [attempt.rejection for attempt in together] == [None, None]
    assert compose(replace(job, scenarios=(pair,))) == pickle.loads(pickle.dumps(together[1:]))


def test_a_fresh_instance_follows_its_seed_and_can_be_scored():
    first, again, other = (make_instance(VISITS, seed, 2, pictures=False) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first.flaws) == 2
    evidence = {"table": VISITS.table, "summary": VISITS.summary, "flaws": first.flaws}
    for code, recovery in ((VISITS.code, 1), (first.code, 0)):
        score = score_code(code, reference=VISITS.code, initial=first.code, **evidence)
        assert score.recovery == recovery
    assert make_instance(VISITS, 1, 0, pictures=False).code == VISITS.code
    with pytest.raises(NoInstance, match="missing_legend"):
        make_instance(INLINE, 1, ["missing_legend"], pictures=False)
    with pytest.raises(VisAuditError, match="conflict"):
        make_instance(VISITS, 1, ["missing_legend", "swapped_legend"])


def test_the_command_skips_a_bad_source_and_reports_a_shortfall(cli, write_records, tmp_path):
    bad = replace(VISITS, id="bad\x1b[2J", code="1 / 0")
    arguments = "--out", tmp_path / "set", "--max-uses", 1, "--no-pictures"
    code, printed = cli("build", write_records(INLINE, bad), *arguments)
    assert code == 0
    assert "Skipped bad\\x1b[2J: the script fails: ZeroDivisionError" in printed
    assert "1 flawed and 1 correct instances, from 1 of 2 sources" in printed
    assert "by 2,198 instances" in printed
    assert "pixels" not in load_dataset(tmp_path / "set").manifest.build["checks"]


def test_a_build_harms_no_other_files_and_no_other_build(cli, write_records, tmp_path):
    records = write_records(INLINE)
    assert "holds other files" in cli("build", records, "--out", tmp_path)[1]
    with Journal.claim(tmp_path / "set"):
        assert "Another visaudit" in cli("build", records, "--out", tmp_path / "set")[1]
    assert "Found no sources" in cli("build", tmp_path / "set", "--out", tmp_path / "new")[1]
    assert "3 or more judges" in cli("build", records, "--out", "x", "--judge", "openai:a")[1]


def test_stats_count_a_source_once_for_each_use(cli, small_build):
    folder, *_, built = small_build
    found = json.loads(cli("stats", folder, "--json")[1])
    assert (found["sources"], found["correct"], sum(found["flawed"].values())) == (2, 1, 12)
    assert found["chart_types"] == Counter(i.source.chart_type for i in built.dataset.instances)
    assert (found["lengths"]["table_rows"]["min"], found["lengths"]["table_rows"]["max"]) == (3, 5)
    assert "summary words" in cli("stats", folder)[1]


def test_show_prints_an_instance_and_saves_its_picture(cli, small_build, tmp_path):
    folder, *_, built = small_build
    instance = next(i for i in built.dataset.instances if i.flaws)
    arguments = "show", instance.id, "--dataset", folder, "--out", tmp_path / "one"
    printed = cli(*arguments)[1]
    assert instance.code in printed
    assert instance.flaws[0] in printed
    assert (tmp_path / "one" / "input.png").read_bytes().startswith(b"\x89PNG")
    assert "exists already" in cli(*arguments)[1]
    shutil.rmtree(tmp_path / "one")
    assert instance.flaws[0] not in cli(*arguments, "--no-key")[1]
    assert cli("show", "nothing", "--dataset", folder)[0] == 2
