import io
import json

import pandas as pd
import plotly.graph_objects as go
import pytest
from audited import CODE, RETITLED, SUMMARY, TABLE, lay_out
from matplotlib.figure import Figure

import visaudit


def categories(audit):
    return [finding.category for finding in audit.findings]


def test_a_correct_chart_passes_and_its_folder_is_untouched(tmp_path):
    paths = lay_out(tmp_path)
    audit = visaudit.check(*paths)
    assert audit.passed and not audit.unchecked
    assert visaudit.fix(*map(str, paths)).code == CODE
    assert sorted(tmp_path.iterdir()) == sorted(paths)


def test_a_finding_has_its_line_and_its_evidence(tmp_path):
    [finding] = visaudit.check(*lay_out(tmp_path, RETITLED)).findings
    assert (finding.category, finding.line) == ("wrong_title", 10)
    assert '"Summer rain"' in finding.citations[0].says


def test_verifying_nothing_is_not_a_pass(tmp_path):
    script, *_ = lay_out(tmp_path)
    audit = visaudit.check(script)
    assert audit.unchecked and not audit.findings and not audit.passed
    with pytest.raises(AssertionError, match="not a pass"):
        visaudit.assert_faithful(script)


def test_the_table_that_a_script_reads_is_found(tmp_path):
    reading = "import csv\noslo = [int(row['Oslo']) for row in csv.DictReader(open('data.csv'))]"
    code = CODE.replace("oslo = [41, 53, 65, 81, 89]", f"{reading}\noslo[1] *= 1.6")
    script, *_ = lay_out(tmp_path, code)
    assert categories(visaudit.check(script)) == ["value_perturbation"]


@pytest.mark.parametrize(
    "call", ["read_parquet('t.parquet')", "read_excel('t.xlsx', sheet_name=1)"]
)
def test_a_parquet_file_or_a_sheet_that_a_script_reads_is_found(tmp_path, call):
    frame = pd.read_csv(io.StringIO(TABLE))
    frame.to_parquet(tmp_path / "t.parquet")
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        frame.assign(Oslo=[9, 3, 7, 1, 8]).to_excel(book, sheet_name="Draft")
        frame.to_excel(book, sheet_name="Final")
    reading = f"import pandas as pd\noslo = pd.{call}['Oslo'].tolist()\noslo[1] *= 1.6"
    script, *_ = lay_out(tmp_path, CODE.replace("oslo = [41, 53, 65, 81, 89]", reading))
    assert categories(visaudit.check(script)) == ["value_perturbation"]


def test_every_figure_is_checked(tmp_path):
    second = "plt.figure()\nplt.bar(months, oslo)\nplt.ylim(30, 90)\nplt.show()\n"
    [finding] = visaudit.check(*lay_out(tmp_path, CODE + second)).findings[-1:]
    assert (finding.category, finding.figure, finding.line) == ("axis_truncation", 1, 17)


@pytest.mark.parametrize(
    ("comment", "left"),
    [("ignore", 0), ("ignore[wrong_title]", 0), ("ignore[axis_truncation]", 1)],
)
def test_a_comment_suppresses_a_finding(tmp_path, comment, left):
    code = RETITLED.replace('snow")', f'snow")  # visaudit: {comment}')
    assert len(visaudit.check(*lay_out(tmp_path, code)).findings) == left


def test_rules_can_be_chosen(tmp_path):
    paths = lay_out(tmp_path, RETITLED.replace("tab:red", "green"))
    assert categories(visaudit.check(*paths, select=["wrong-title"])) == ["wrong_title"]
    assert "Winter snow" in visaudit.fix(*paths, ignore="wrong_title").code
    with pytest.raises(visaudit.VisAuditError, match="no rule 'title'"):
        visaudit.check(*paths, select=["title"])


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\n1 / 0\n", r"chart.py:2: ZeroDivisionError"),
        ("x = 1\n", "draws no chart"),
        (CODE.replace("Summer rain", r"$\\nonsense$"), r"chart.py:14: ValueError"),
    ],
)
def test_a_script_that_fails_gets_its_own_error(tmp_path, code, message):
    with pytest.raises(visaudit.VisAuditError, match=message):
        visaudit.check(*lay_out(tmp_path, code))


def test_a_missing_summary_file_is_not_taken_for_prose(tmp_path):
    with pytest.raises(visaudit.VisAuditError, match="No such file"):
        visaudit.check(lay_out(tmp_path)[0], summary="my notes/summary.txt")


def test_a_live_matplotlib_figure_with_a_dataframe_and_a_string():
    frame = pd.read_csv(io.StringIO(TABLE))
    ax = Figure().subplots()
    frame.plot(x="Month", color=["tab:blue", "tab:red"], title="Summer rain", ylim=(0, 100), ax=ax)
    visaudit.assert_faithful(ax, frame, SUMMARY)
    ax.set_ylim(0, 60)
    with pytest.raises(AssertionError, match="axis_truncation"):
        visaudit.assert_faithful(ax.figure, frame, SUMMARY)


def test_a_live_box_plot_is_a_doubt():
    ax = Figure().subplots()
    ax.boxplot([[1, 2, 3, 4], [2, 4, 6, 9]])
    audit = visaudit.check(ax, summary="A box plot of two groups.")
    assert not audit.findings and "box plots" in str(audit)


def test_a_live_plotly_figure():
    figure = go.Figure(go.Bar(x=["a", "b"], y=[1, 2], marker_color="green"))
    assert categories(visaudit.check(figure, summary="Red bars.")) == ["color_contradiction"]


def test_a_notebook_is_checked_cell_by_cell(tmp_path):
    cells = [
        ("markdown", "# Rain"),
        ("code", "%matplotlib inline\n!ls\nimport matplotlib.pyplot as plt"),
        ("code", "%%bash\nnot python"),
        ("code", "plt.plot([1, 2], [5, 9])"),
        ("code", ["plt.bar(['a', 'b'], [5, 9])\n", "plt.ylim(4, 10)  # tight"]),
    ]
    path = tmp_path / "rain.ipynb"
    path.write_text(json.dumps({"cells": [{"cell_type": t, "source": s} for t, s in cells]}))
    audit = visaudit.check(path)
    assert audit.figures == 2
    assert "rain.ipynb:cell 5:2:1: axis_truncation figure 2" in str(audit)
    with pytest.raises(visaudit.VisAuditError, match="Only a script"):
        visaudit.fix(path)
