from visaudit.sandbox import Depth, Script, run_once

CODE = "import os, matplotlib.pyplot as plt; print(os.urandom(8)); plt.plot([1, 2])"


def printed(code=CODE, depth=Depth.READ, **more):
    return run_once(Script(code, trusted=True, **more), depth).output


def test_only_the_very_same_job_is_recalled():
    first = printed()
    assert printed() == first
    assert printed(depth=Depth.DRAW) != first
    assert printed(files={"data.csv": b"1"}) not in (first, printed(files={"data.csv": b"2"}))


def test_a_failure_is_tried_again():
    assert printed(f"{CODE}; 1 / 0") != printed(f"{CODE}; 1 / 0")


def test_a_users_script_always_runs(tmp_path):
    assert printed(path=tmp_path / "chart.py") != printed(path=tmp_path / "chart.py")


def test_one_caller_cant_change_what_the_next_gets():
    script = Script(CODE, trusted=True)
    run_once(script).chart.panels[0].series[0].values[0] = 99
    assert run_once(script).chart.panels[0].series[0].values == [1, 2]
