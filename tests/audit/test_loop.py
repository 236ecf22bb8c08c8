import pytest
from audited import CODE, RETITLED, lay_out

import visaudit
from visaudit.audit.rules import wrong_title


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Summer rain", "Winter snow"),
        ("Rain (mm)", "Rain (cm)"),
        ('xlabel="Month", ylabel="Rain (mm)"', 'xlabel="Rain (mm)", ylabel="Month"'),
        ("ax.plot", "ax.scatter"),
        ("tab:red", "tab:green"),
        ("(0, 100)", "(30, 70)"),
    ],
)
def test_the_repair_is_the_authors_own_edit(tmp_path, right, wrong):
    repair = visaudit.fix(*lay_out(tmp_path, CODE.replace(right, wrong)))
    assert repair.code.replace('"red"', '"tab:red"') == CODE
    assert repair.audit.passed and len(repair.repaired) == 1


def test_a_flaw_that_another_explains_waits_for_its_repair(tmp_path):
    paths = lay_out(tmp_path, RETITLED.replace("81,", "182,"))
    found = {finding.category for finding in visaudit.check(*paths).findings}
    assert found == {"value_perturbation", "wrong_title"}  # And not the limits that cut it off.
    assert visaudit.fix(*paths).code == CODE


def test_a_missing_title_is_added(tmp_path):
    script, *_ = lay_out(tmp_path, CODE.replace('ax.set_title("Summer rain")\n', ""))
    repair = visaudit.fix(script, summary="It is titled Summer rain.")
    assert sorted(repair.code.splitlines()) == sorted(CODE.splitlines())


@pytest.mark.parametrize(
    "candidate",
    [
        CODE.replace("tab:red", "firebrick").replace("ax.legend()", ""),
        CODE.replace("Summer rain", "Spring hail"),
        CODE + "1 / 0\n",
        CODE.replace("fig.savefig", "ax.xaxis.set_major_formatter(lambda *_: 1 / 0)\nfig.savefig"),
    ],
    ids=["changes more", "is still wrong", "fails", "fails when drawn"],
)
def test_a_candidate_that_is_no_clean_repair_is_dropped(tmp_path, monkeypatch, candidate):
    monkeypatch.setattr(wrong_title, "repairs", lambda *_: [candidate])
    repair = visaudit.fix(*lay_out(tmp_path, RETITLED))
    assert repair.code == RETITLED and not repair.repaired
    assert [finding.category for finding in repair.audit.findings] == ["wrong_title"]


@pytest.mark.parametrize(
    ("body", "summary", "wanted"),
    [
        ("plt.ecdf([3, 12, 14, 27])", "A histogram in ten-point bins.", "bins=range(0, 31, 10)"),
        (
            "plt.imshow([[1, 2], [3, 4]], cmap='Blues')",
            "Cells go from yellow to dark red.",
            "YlOrRd",
        ),
        ("plt.boxplot([1, 2, 3, 9])", "A box plot with the median in black.", "medianprops"),
        ("plt.bar(['a', 'b'], [50, 87])\nplt.ylim(40, 80)", "", "plt.ylim(0, 90)"),
    ],
)
def test_details_come_from_the_evidence(tmp_path, body, summary, wanted):
    script, *_ = lay_out(tmp_path, f"import matplotlib.pyplot as plt\n{body}\nplt.show()\n")
    assert wanted in visaudit.fix(script, summary=summary).code
