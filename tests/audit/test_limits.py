import pytest
from audited import CODE, lay_out

import visaudit
from visaudit.errors import VisAuditError

LOWERED = "import sys; sys.modules['visaudit.readers.matplotlib.limits'].MAX_PANELS = 3"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plt.plot(np.zeros(10_000_001))", "10,000,000 points"),
        ("plt.subplots(figsize=(101, 100))", "100,000,000 pixels"),
        (f"{LOWERED}; plt.subplots(60, 60)", "3 panels"),
    ],
)
def test_a_figure_is_refused_at_the_line_that_makes_it_too_large(tmp_path, line, cause):
    script, *_ = lay_out(tmp_path, f"import numpy as np, matplotlib.pyplot as plt\n{line}\n{CODE}")
    with pytest.raises(VisAuditError, match=f"chart.py:2: .*{cause} at most"):
        visaudit.check(script)


@pytest.mark.parametrize("name", ["chart.py", "data.csv", "summary.txt", "chart.ipynb"])
def test_a_huge_file_is_refused_unread(tmp_path, name):
    script, *evidence = lay_out(tmp_path)
    with (tmp_path / name).open("wb") as file:
        file.truncate(8 << 30)
    with pytest.raises(VisAuditError, match=f"{name}: a .* may hold"):
        visaudit.check(tmp_path / name if "chart" in name else script, *evidence)
