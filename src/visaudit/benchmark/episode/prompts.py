"""Every word that agents are told. These prompts are ours, not the paper's."""

from collections.abc import Sequence

import msgspec

from visaudit.benchmark.episode.rules import Condition, Rules, Track
from visaudit.benchmark.formats import checksum
from visaudit.chart import Category

SYSTEM = """\
You review data visualisations. You work in a sandboxed folder, through the tools that you are \
given. It has no network, and nothing can be installed. Python is there, with matplotlib, seaborn, \
pandas, numpy, scipy and plotly.

Change only what is wrong. Keep everything else that the chart shows as it is, and add nothing.

A script that runs cleanly can still draw the wrong chart. Before you finish, run your script, \
save its chart as a PNG, look at that with view_image, and check it against the task. If the chart \
is faithful as it stands, leave its code unchanged, run it once, and finish.

Call finish when you are done. You will not be told your score."""

NO_CALL = "Your reply called no tool. Go on with a tool call, or call finish if you are done."

_FLAWED = "This chart has one or more flaws. Find them and repair them."
_UNKNOWN = "This chart may be faithful, or it may have flaws. Decide which, and repair any flaws."
_SUBMIT = (
    "Your answer is chart.py as it stands when you finish. It will be run on its own, in a fresh "
    "folder with the original files, and must save or show the chart."
)


def instruction(rules: Rules, flaws: Sequence[Category]) -> str:
    paragraphs = [_UNKNOWN if rules.track is Track.C else _FLAWED, _files(rules.condition), _SUBMIT]
    if not rules.condition.code:
        paragraphs.append(
            "The chart's code is not given. To repair the chart, write a chart.py that draws it "
            "again, the same in all but its flaws."
            + (" If it is faithful, write no chart.py." if rules.track is Track.C else "")
        )
    if rules.max_turns:
        paragraphs.append(f"Your budget of turns is {rules.max_turns}. Each reply is one turn.")
    if rules.track is Track.A:
        paragraphs.append(_diagnosis(flaws))
    return "\n\n".join(paragraphs)


def _files(condition: Condition) -> str:
    lines = [
        ("Your folder holds:", True),
        ("- input.png: the chart as it is now", True),
        ("- chart.py: the script that draws it", condition.code),
        ("- data.csv: its source table, which is correct", condition.table),
        ("- summary.txt: what it is meant to show, which is correct", condition.summary),
    ]
    return "\n".join(line for line, given in lines if given)


def _diagnosis(flaws: Sequence[Category]) -> str:
    count = "one flaw. Repair exactly that"
    if len(flaws) > 1:
        count = f"{len(flaws)} flaws. Repair exactly those"
    # In a fixed order, which says nothing of how they were injected.
    lines = [f"- {flaw}: {flaw.description}" for flaw in Category if flaw in flaws]
    return "\n".join([f"Diagnosis: the chart has {count}.", *lines])


def prompts_checksum() -> str:
    """Changes whenever any wording does."""
    wordings = [
        instruction(Rules(track, condition, 1), flaws)
        for track in Track
        for condition in Condition
        for flaws in ([Category.WRONG_TITLE], list(Category))
    ]
    return checksum(msgspec.json.encode([SYSTEM, NO_CALL, *wordings]))
