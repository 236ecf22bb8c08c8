"""Seeded: whatever the text, the rules end, and cite only what it says."""

import random

import pytest

from visaudit.audit.case import Case, Evidence
from visaudit.audit.figures import share_summary
from visaudit.audit.finding import Finding
from visaudit.audit.rules import ORDER, rule_for
from visaudit.chart.model import Axis, Chart, Kind, Panel, Series, Text

SUMMARY = (
    'The bar chart "Rain in two towns" has Month on the x-axis, and its y-axis, Rain (mm), runs '
    "from 0 to 90. Oslo is blue and Rome (red) is drier, in ten-day bins. There is no legend."
)
MARKS = '" \' ( ) [ ] * ** “ ” . , ; : - — % $ İ ß ǅ ½ ² 1e999 0,0 \ue000 \0 😀 "" () #'
CUES = "titled labelled axes against by not and than teal-green greyish of per Title: respectively"
PIECES = [*f"{SUMMARY} {MARKS} {CUES}".split(), "\n", "\n\n", "\r\n", "\t", "Figure 2."]
CHART = Chart(
    "matplotlib",
    [
        Panel(
            [
                Series(Kind.BAR, ["May", "June"], [50, 70], "Oslo", color="#1f77b4"),
                Series(Kind.BAR, ["May", "June"], [40, 20], "Rome", color="#d62728"),
            ],
            {
                "x": Axis(Text("Month"), "category", categories=["May", "June"]),
                "y": Axis(Text("Rain (mm)"), limits=(0, 90), fixed=True),
            },
        )
    ],
    Text("Rain in two towns"),
)


def findings(summary):
    case = Case(CHART, Evidence({}, summary))
    case.claims.color_of("Lima"), case.claims.excludes("Oslo"), case.claims.bins
    remarks = [remark for category in ORDER for remark in rule_for(category).find(case)]
    return [remark for remark in remarks if isinstance(remark, Finding)]


def mangled(rng):
    words = SUMMARY.split() if rng.random() < 0.6 else []
    for _ in range(rng.randrange(1, 30)):
        place = rng.randrange(len(words) + 1)
        words[place : place + rng.randrange(2)] = [rng.choice(PIECES)]
    return "".join(word + rng.choice([" "] * 9 + [""]) for word in words)


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_read(seed):
    rng = random.Random(seed)
    cited = 0
    for _ in range(250):
        summary = mangled(rng)
        assert [len(part) for part in share_summary(summary, [CHART] * 2)] == [len(summary)] * 2
        for citation in (c for finding in findings(summary) for c in finding.citations):
            assert citation.says in " ".join(summary.split())
            assert 1 <= citation.line <= summary.count("\n") + 1
            cited += 1
    assert cited


@pytest.mark.parametrize("seed", range(20))
def test_wrapping_and_typography_change_nothing(seed):
    rng = random.Random(seed)
    summary = "".join(word + rng.choice([" ", " ", "  ", "\n", "\r\n"]) for word in SUMMARY.split())
    if seed % 2:
        summary = summary.replace('"', "“", 1).replace('"', "”").replace("-", "‑")
    assert not findings(summary)
    assert len(findings(summary.replace("blue", "gold").replace("two", "wet"))) == 2
