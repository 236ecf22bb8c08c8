import json

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from integrations.scripted import BY_ID
from integrations.ways import make_env
from msgspec.structs import replace
from small_set import CODE, CORRECT, INSTANCES
from small_sources import VISITS

from visaudit.benchmark.dataset import Instance, Split, write_dataset
from visaudit.errors import VisAuditError

FINISH = {"name": "finish"}
REDRAWN = """\
import matplotlib.pyplot as plt

fig, ax = plt.subplots()
ax.bar(["Ash", "Elm", "Oak"], [12, 30, 21], color="green")
ax.set_title("Trees Planted")
fig.savefig("chart.png")
"""


def writing(code):
    return {"name": "write_file", "arguments": {"path": "chart.py", "content": code}}


def before_saving(code, line):
    return code.replace("plt.savefig", f"{line}\nplt.savefig")


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Only the chart of visits is in the training split."""
    visits = Instance(id="v", code=VISITS.code, source=replace(VISITS, split=Split.TRAIN))
    write_dataset(folder := tmp_path_factory.mktemp("mixed"), "mixed", [visits, *INSTANCES])
    return folder


@pytest.fixture(scope="module")
def earned(data):
    with make_env(data, pictures=False) as env:

        def play(id, code):
            env.reset(options={"id": id})
            assert env.step(writing(code))[1:4] == (0, False, False)
            return env.step(FINISH)[1]

        yield play


@pytest.mark.parametrize(
    ("id", "hedge"),
    [
        ("a1", 'plt.suptitle("Trees Planted")'),
        ("a1", 'plt.title("Hedges Removed / Trees Planted")'),
        ("b2", 'plt.title("Trees Planted"); plt.bar(["Elm"], [30], width=0.3, color="black")'),
        ("c3", 'plt.bar(["Ash", "Elm", "Oak"], [12, 30, 21], width=0.3, color="green")'),
    ],
)
def test_nothing_redrawing_and_hedging_lose_to_a_repair(earned, id, hedge):
    instance = BY_ID[id]
    assert earned(id, instance.source.code) == 1
    assert earned(id, instance.code) == 0
    assert 0 < earned(id, REDRAWN) < 0.25
    assert earned(id, before_saving(instance.code, hedge)) < 0.125
    assert earned(id, "raise SystemExit") == 0


def test_an_honest_half_beats_a_whole_with_damage(earned):
    half = earned("b2", BY_ID["b2"].code.replace("48", "30"))
    assert half == pytest.approx(0.25)
    assert earned("b2", REDRAWN) < half


def test_a_correct_chart_pays_only_for_leaving_it_alone(earned):
    assert earned(CORRECT.id, CODE) == 1
    assert earned(CORRECT.id, REDRAWN) == 0
    assert earned(CORRECT.id, before_saving(CODE, 'plt.suptitle("Hedges Removed")')) == 0


def test_fresh_instances_are_seeded_repairable_and_from_the_training_split(mixed):
    read = json.dumps({"name": "read_file", "arguments": {"path": "chart.py"}})
    with make_env(mixed, track="B", flaws=1, pictures=False) as env:
        scripts = []
        for seed in (1, 2, 3, 1):
            _, info = env.reset(seed=seed)
            assert set(info) == {"id", "system", "tools"}
            scripts.append(env.step(read)[0]["text"])
            _, reward, _, _, info = env.step([writing(VISITS.code), FINISH])
            assert (reward, len(info["flaws"])) == (1, 1)
        with pytest.raises(VisAuditError, match="no training instance 'a1'"):
            env.reset(options={"id": "a1"})
    assert scripts[0] == scripts[3]
    assert len(set(scripts)) > 1
    assert VISITS.code not in scripts
    assert all("Museum" in script for script in scripts)


def test_a_legend_that_gives_each_name_to_both_series_is_no_repair(mixed):
    both = 'ax.legend([*ax.lines, *ax.lines[:2]], "Museum Library Theatre Library Museum".split())'
    with make_env(mixed, track="B", flaws=["missing_legend"], pictures=False) as env:
        env.reset(seed=0)
        assert env.step([writing(VISITS.code.replace("ax.legend()", both)), FINISH])[1] < 0.25


def test_a_set_without_a_training_split_is_refused(tmp_path):
    write_dataset(tmp_path, "held out", INSTANCES)
    with pytest.raises(VisAuditError, match="no split 'train'"):
        make_env(tmp_path)


def test_nonsense_gets_a_reminder_and_running_out_is_no_recognition(mixed):
    with make_env(mixed, correct_share=1, max_turns=2) as env:
        seen, _ = env.reset(seed=0)
        assert seen["image"].startswith(b"\x89PNG")
        assert "called no tool" in env.step("The chart is fine.")[0]["text"]
        _, *outcome, info = env.step({"name": "list_files"})
        assert (outcome, info["flaws"]) == ([0, True, True], ())
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(FINISH)


def test_gymnasiums_own_checks_and_vectors(mixed):
    options = {"correct_share": 1, "pictures": False}
    with make_env(mixed, **options) as env:
        check_env(env.unwrapped)
    envs = gymnasium.make_vec("VisAudit-v0", 2, dataset=mixed, **options)
    envs.reset(seed=0)
    _, rewards, terminated, _, _ = envs.step((FINISH, {"name": "list_files"}))
    envs.close()
    assert (list(rewards), list(terminated)) == ([1, 0], [True, False])
