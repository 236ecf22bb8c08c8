from concurrent.futures import ThreadPoolExecutor

import pytest

from visaudit.sandbox import Depth, SandboxError, Script, ScriptError, read_chart, run

BARS = "import matplotlib.pyplot as plt\nplt.bar(['a', 'b'], [1, 2])\n"


def ran(code, depth=Depth.READ, **files):
    return run(Script(code, files, trusted=True), depth)


def test_gives_the_chart_the_output_and_the_files_read():
    outcome = ran(BARS + "print(open('table').read()); open('new', 'w'); open('new')", table=b"hi")
    assert outcome.chart.panels[0].series[0].values == [1, 2]
    assert (outcome.output, outcome.error, outcome.files_read) == ("hi\n", None, ["table"])


def test_gives_an_image_only_when_asked():
    assert ran(BARS).image is None
    assert ran(BARS, Depth.IMAGE).image.startswith(b"\x89PNG")


def test_a_chart_that_fails_only_when_drawn():
    code = BARS + r"plt.title(r'$\nonsense$')"
    assert ran(code).error is None
    assert ran(code, Depth.DRAW).error.type == "ValueError"


def test_an_error_names_the_innermost_line_and_none_of_our_frames():
    error = ran("def load():\n    open('missing.csv')\nload()").error
    assert (error.type, error.line) == ("FileNotFoundError", 2)
    assert "open('missing.csv')" in error.traceback
    assert "visaudit" not in error.traceback


@pytest.mark.parametrize(
    ("code", "kind", "line"),
    [
        ("x = 1\nx = (", "SyntaxError", 2),
        ("x = '\ud800'", "SyntaxError", None),
        ("raise ValueError('\\ud800')", "ValueError", 1),
        ("raise SystemExit(3)", "SystemExit", 1),
        ("raise KeyboardInterrupt", "KeyboardInterrupt", 1),
        ("input()", "EOFError", 1),
        ("def f(): f()\nf()", "RecursionError", 1),
        ("import os; os._exit(0)", "crash", None),
        ("import ctypes; ctypes.string_at(0)", "crash", None),
    ],
)
def test_failures(code, kind, line):
    error = ran(code).error
    assert (error.type, error.line) == (kind, line)


@pytest.mark.parametrize(
    "ending",
    [
        "raise SystemExit(0)",
        "import sys; sys.stdout.close()",
        "import os; os.fork() and os.wait()",
        "import argparse; argparse.ArgumentParser().parse_args()",
        "import pickle\nclass A: pass\npickle.dumps(A())\nassert __name__ == '__main__'",
        "import threading, time; threading.Thread(target=time.sleep, args=[99]).start()",
    ],
)
def test_ordinary_python_succeeds(ending):
    outcome = ran(BARS + ending)
    assert outcome.error is None
    assert len(outcome.charts) == 1


def test_a_run_is_repeatable_and_leaves_no_state():
    code = (
        "import random, numpy, matplotlib as m\n"
        "print(hash('a'), random.random(), numpy.random.rand(), m.rcParams['font.size'])\n"
        "m.rcParams['font.size'] = 99"
    )
    assert len({ran(code).output for _ in range(6)}) == 1


def test_what_ran_earlier_does_not_change_a_verdict():
    heatmap = "import matplotlib.pyplot as plt\nplt.imshow([[1, 2]], cmap='rocket')"
    for _ in range(5):
        assert ran("import seaborn\n" + heatmap).error is None
        assert ran(heatmap).error.type == "ValueError"
    assert ran("from seaborn.palettes import color_palette\n" + heatmap).error is None


def test_threads_each_get_their_own_result():
    with ThreadPoolExecutor(8) as pool:
        outputs = pool.map(lambda n: ran(f"print({n})").output, range(24))
        assert list(outputs) == [f"{n}\n" for n in range(24)]


def test_large_files_arrive_whole():
    outcome = ran("print(len(open('big', 'rb').read()))", big=bytes(20_000_000))
    assert outcome.output == "20000000\n"


def test_files_stay_inside_the_workspace():
    with pytest.raises(ValueError, match="inside the workspace"):
        run(Script("", {"../out": b""}, trusted=True))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n1 / 0", r"chart.py:2: ZeroDivisionError"),
        (b"x = 1", "draws no chart"),
        (b"x = '\xff'", "can't decode"),
        (None, "No such file"),
    ],
)
def test_read_chart_says_what_is_wrong(tmp_path, content, message):
    if content:
        (tmp_path / "chart.py").write_bytes(content)
    with pytest.raises(ScriptError, match=message):
        read_chart(tmp_path / "chart.py")


@pytest.mark.parametrize(("first", "encoding"), [("# coding: cp1252", "cp1252"), ("", "utf-8-sig")])
def test_read_chart_decodes_as_python_does(tmp_path, first, encoding):
    code = f"{first}\n{BARS}plt.title('Café')"
    (tmp_path / "chart.py").write_text(code, encoding, newline="\r\n")
    assert read_chart(tmp_path / "chart.py").title.text == "Café"


def test_a_fault_of_the_reader_is_not_the_scripts():
    with pytest.raises(SandboxError, match="ReaderError"):
        ran("import sys; raise sys.modules['visaudit.readers.watch'].ReaderError")
