"""Names and failures come from users and models, and must stay text in every format."""

import csv
import io
import shutil
import subprocess
from html import escape
from pathlib import Path

import pytest
from made_up_runs import record, write_run
from markdown_it import MarkdownIt

NAME = r"=1+1;@x [red]<b>&amp;|*a*_b_`c`[d](e) $5% #^~\input{f}"


@pytest.fixture
def report(visaudit, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    gap = record("c", False, verdict=None, gap=f"\x1b[2J\n\n# {NAME}")
    write_run("s/a", [record("a", True), record("b", False, chart_type=NAME), gap], NAME)
    write_run("s/b", [record("a", True), record("b", True)], "oracle")
    return lambda options: visaudit(f"report s {options}").out


def test_terminal(report):
    text = report("")
    assert "\x1b" not in text
    assert f"failed with \\x1b[2J # {NAME}" in text
    assert "[red]<b>" in report("--table flaws").split("Each rate")[0]
    assert "50.0% of 2 [0.0, 100.0]" in text


def test_a_narrow_terminal_loses_no_figure(visaudit, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    for n in range(9):
        write_run(f"s/{n}", [record(f"i{k}", k <= n) for k in range(10)], f"agent:{n}")
    text = visaudit("report s --table overall").out
    assert max(map(len, text.splitlines())) <= 60
    assert (text.count("% of 10"), text.count("]")) == (9 * 7, 9 * 7)


def test_rounding_makes_no_score_perfect(visaudit):
    write_run("r", [record(f"i{n}", n > 0, source="one") for n in range(2500)])
    assert "99.9% of 2,500" in visaudit("report r --table overall").out


def test_csv(report):
    text = report("--format csv")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert rows[0]["agent"] == "'" + NAME.replace(";@", ";'@")
    assert [rows[1][key] for key in ("table", "metric", "value", "denominator", "low", "high")] == [
        *("overall", "recovered", "0.5", "2", "0.0", "1.0")
    ]
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]


def test_markdown(report):
    page = MarkdownIt().enable("table").render(report("--format markdown"))
    assert f"<td>{escape(NAME)}</td>" in page
    assert f"# {escape(NAME)}</p>" in page
    assert ">50.0% of 2 [0.0, 100.0]</td>" in page
    assert not [tag for tag in ("<b>", "<em>", "<code>", "<a ", "<h1>") if tag in page]


def test_latex(report):
    text = report("--format latex")
    assert r"\input" not in text
    assert r"\$5\% \#\textasciicircum{}\textasciitilde{}\textbackslash{}input\{f\}" in text
    assert r"50.0\% {\scriptsize of 2}" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_compiles_and_fits_the_page(report):
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}\sloppy "
    Path("paper.tex").write_text(preamble + report("--format latex") + r"\end{document}")
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "-draftmode", "paper"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout
    assert "Overfull" not in done.stdout
