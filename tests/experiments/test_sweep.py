from pathlib import Path

import pytest
from loopback import Fail, calls, in_turn, serve

from visaudit.benchmark.episode import Condition
from visaudit.benchmark.experiments import forecast, load_plan
from visaudit.benchmark.runs import Run

PAPER = Path(__file__).parents[2] / "examples" / "paper.toml"


@pytest.fixture
def sweep(visaudit):
    def command(text, options=""):
        Path("grid.toml").write_text(f'dataset = "set"\n{text}')
        return visaudit(f"sweep grid.toml {options}")

    return command


def model(server, name="m"):
    """A request costs a dollar."""
    return f'[[models]]\nname = "{name}"\nbase_url = "{server.url}"\nprices = [1000, 0]\n'


def test_the_papers_grid_is_planned_and_priced_with_no_key(visaudit, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    plan = load_plan(PAPER)
    rules = [job.settings.rules for job in plan.jobs if job.settings.name == "openai:gpt-5"]
    assert {each.condition for each in rules} == set(Condition)
    assert (len(rules), len({job.folder for job in plan.jobs})) == (3 + 7 + 5, 3 * 15 + 9)
    forecasts = forecast.forecast(plan)
    assert all((each.cost or 0) > 0 for each in forecasts if each.job.settings.model)
    assert not Path("runs").exists()


def test_a_dry_run_counts_each_run_once_and_writes_nothing(sweep):
    grids = '[[grid]]\ntracks = ["B", "c"]\n[[grid]]\nevidence = ["code", "summary,table,code"]'
    local = 'models = [{name = "m", base_url = "http://127.0.0.1:1"}]'
    result = sweep(f'agents = "noop"\n{local}\nrepeats = 2\n{grids}', "--dry-run")
    assert f"12 runs in runs/grid: {4 * (3 + 4 + 3)} episodes" in result.out
    assert "for want of prices: m." in result.out
    assert not Path("runs").exists()


def test_a_file_saved_on_windows_is_read(visaudit):
    Path("grids").mkdir()
    Path("grids/a.toml").write_bytes(b'\xef\xbb\xbfdataset = "../set"\r\nagents = ["noop"]\r\n')
    assert "4 episodes" in visaudit("sweep grids/a.toml --dry-run").out


def test_one_cap_covers_the_sweep_which_resumes_and_buys_nothing_twice(sweep, monkeypatch):
    monkeypatch.setattr(forecast, "ENOUGH_EPISODES", 2)
    with serve(in_turn(calls("finish"))) as server:
        text = f'id = "d4"\nrepeats = 3\n{model(server)}seed = 7'
        assert "Stopped at --max-cost" in sweep(text, "--max-cost 2").err
        assert "Stopped at --max-cost" in sweep(text, "--max-cost 2").err
        assert "3 episodes, 1 to play. About $1.00." in sweep(text, "--dry-run").out
        assert "100.0% of 3" in sweep(text).out
        assert sweep(text).code == 0
        assert "seed was 7, now 8" in sweep(text.replace("seed = 7", "seed = 8")).err
    assert [request.body["seed"] for request in server.requests] == [7, 8, 9]


def test_one_models_failure_does_not_hold_up_the_others(sweep):
    def script(request):
        return (
            Fail(404, "No.", "model_not_found")
            if request.body["model"] == "bad"
            else calls("finish")
        )

    with serve(script) as server:
        result = sweep(f'id = "d4"\nrepeats = 2\n{model(server, "bad")}{model(server, "good")}')
    assert (result.code, "[bad] bad: no such model" in result.err) == (2, True)
    assert [request.body["model"] for request in server.requests] == ["bad", "good", "good"]


def test_namesakes_keep_their_folders_when_the_file_is_reordered(sweep):
    grids = ['[[grid]]\nid = "a1"\n', '[[grid]]\nid = "d4"\n']
    sweep('agents = "noop"\n' + grids[0])
    sweep('agents = "noop"\n' + "".join(reversed(grids)))
    assert [list(Run(f"runs/grid/noop-C{end}").records) for end in ("", "-2")] == [["a1"], ["d4"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Name some agents or models"),
        ("agents = [noop]", "line 2"),
        ('agents = "noop"\ntrack = "A"', "unknown field `track`"),
        ('agents = "noop"\ntracks = ["C", "D"]', "no track 'D'"),
        ('agents = "noop"\ntracks = []', "tracks is empty"),
        ('agents = "noop"\nmax_turns = [0]', "max_turns"),
        ('agents = ["noop", "nobody"]', "no agent 'nobody'"),
        ('agents = "noop"\nlibrary = "ggplot"', "no library 'ggplot'"),
        ('agents = "noop"\nmodels = "gpt"', "provider:name"),
        ('agents = "noop"\nmodels = "mistral:any"', "MISTRAL_API_KEY"),
        ('[[models]]\nname = "m"\nprices = [1, inf]', "prices"),
        ('[[models]]\nname = "m"\napi_key = "secret"', "unknown field `api_key`"),
    ],
)
def test_a_bad_file_is_refused_before_anything_runs(sweep, monkeypatch, text, message):
    monkeypatch.delenv("MISTRAL_API_KEY", raising=False)
    result = sweep(text)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert message in result.err
    assert not Path("runs").exists()
