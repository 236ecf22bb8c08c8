import json
from importlib.metadata import version
from pathlib import Path

import pytest
from audited import CODE, RETITLED, lay_out
from loopback import calls, in_turn, serve

from visaudit.audit.rules import wrong_title
from visaudit.cli import main

EVIDENCE = ["--data", "data.csv", "--summary", "summary.txt"]


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path, RETITLED)

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(list(arguments))
        return stopped.value.code, *capsys.readouterr()

    return run


def test_check_shows_the_place_the_code_and_the_evidence(command):
    status, out, _ = command("check", "chart.py", *EVIDENCE)
    assert status == 1
    assert out.splitlines()[:4] == [
        "chart.py:10:1: wrong_title The title is “Winter snow”, but the summary calls it "
        "“Summer rain”.",
        "   |",
        '10 | ax.set_title("Winter snow")',
        "   | ^^^^^^^^^^^^^^^^^^^^^^^^^^^",
    ]
    assert "= summary.txt:1: The line chart" in out and "either the chart or the summary" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check chart.py data.csv", "data.csv isn't a script. Give it after --data."),
        ("fix summary.txt", "Give it after --summary."),
        ("check chart.py --summary data.csv", "a summary is plain text, not a .csv file"),
        ("check chart.py --data chart.py", "a table is a CSV, xlsx or Parquet file, not .py"),
        ("read chart.ipynb", "Only `check` takes a notebook"),
        ("sweep none.toml", "visaudit: none.toml: No such file"),
    ],
)
def test_a_file_in_the_wrong_place_is_named(command, line, cause):
    status, out, error = command(*line.split())
    assert (status, out) == (2, "") and cause in error


def test_the_version(command):
    assert command("--version")[:2] == (0, f"visaudit {version('visaudit')}\n")


def test_exit_statuses(command):
    assert command("check", "chart.py", *EVIDENCE, "--ignore", "wrong_title")[0] == 0
    assert command("check", "chart.py")[0] == 2
    assert command("check", "chart.py", "--data", "none.csv")[0] == 2


def test_one_scripts_error_does_not_hide_anothers_findings(command):
    Path("bad.py").write_text("raise ValueError('\\x1b[31m')\n")
    status, out, err = command("check", "bad.py", "chart.py", *EVIDENCE, "--format", "json")
    bad, good = json.loads(out)
    assert status == 2 and err == "visaudit: bad.py:1: ValueError: \\x1b[31m\n"
    assert not bad["passed"] and good["findings"][0]["line"] == 10


def test_github_annotations_keep_text_as_text(command):
    Path("chart.py").write_text(CODE.replace("Summer rain", "5%0A::warning::"))
    [line] = command("check", "chart.py", *EVIDENCE, "--format", "github")[1].splitlines()
    assert line.startswith("::error file=chart.py,title=wrong_title,line=10,endLine=10::")
    assert "5%250A" in line


def test_fix_prints_a_diff_and_writes_nothing(command):
    status, out, _ = command("fix", "chart.py", *EVIDENCE)
    assert status == 1 and Path("chart.py").read_text() == RETITLED
    assert '-ax.set_title("Winter snow")\n+ax.set_title("Summer rain")\n' in out


@pytest.mark.parametrize(
    ("head", "encoding"), [("", "utf-8-sig"), ("# coding: cp1252\n", "cp1252")]
)
def test_write_keeps_encoding_line_ends_mode_and_links(command, head, encoding):
    def saved(code):
        return f"{head}{code}# café".replace("\n", "\r\n").encode(encoding)

    real = Path("chart.py")
    real.write_bytes(saved(RETITLED))
    real.chmod(0o750)
    Path("link.py").symlink_to(real)
    assert command("fix", "link.py", *EVIDENCE, "--write")[0] == 0
    assert real.read_bytes() == saved(CODE)
    assert real.stat().st_mode & 0o777 == 0o750 and Path("link.py").is_symlink()


def test_write_spares_a_file_that_changed_meanwhile(command, monkeypatch):
    def repairs(*_):
        Path("chart.py").write_text("# newer work\n")
        return [CODE]

    monkeypatch.setattr(wrong_title, "repairs", repairs)
    assert command("fix", "chart.py", *EVIDENCE, "--write")[0] == 2
    assert Path("chart.py").read_text() == "# newer work\n"


def test_the_page_shows_before_and_after(command):
    Path("chart.py").write_text(CODE.replace("Summer rain", "<script>x</script>"))
    command("fix", "chart.py", *EVIDENCE, "--html", "page.html")
    page = Path("page.html").read_text()
    assert page.count("data:image/png") == 2 and "<script>" not in page
    assert command("fix", "chart.py", "--html", "data.csv")[0] == 2


@pytest.mark.parametrize(
    ("answer", "kept"), [(CODE, True), (CODE.replace("ax.legend()\n", ""), False)]
)
def test_a_models_repair_is_verified(command, monkeypatch, answer, kept):
    monkeypatch.setattr(wrong_title, "repairs", lambda *_: [])
    Path("private.txt").write_text("not the chart's")
    script = in_turn(calls("write_file", path="chart.py", content=answer), calls("finish"))
    with serve(script) as server:
        model = ["--model", "any", "--base-url", server.url]
        status, *_ = command("fix", "chart.py", *EVIDENCE, "--write", *model)
    assert (status, Path("chart.py").read_text()) == ((0, CODE) if kept else (1, RETITLED))
    told = json.dumps(server.requests[0].body)
    assert "line 10, wrong_title" in told and "private.txt" not in told
    assert server.requests[0].images


def test_no_model_is_asked_when_nothing_remains(command):
    with serve(in_turn(calls("finish"))) as server:
        command("fix", "chart.py", *EVIDENCE, "--model", "any", "--base-url", server.url)
    assert not server.requests
