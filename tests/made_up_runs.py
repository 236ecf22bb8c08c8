"""Runs that nobody played, for tests of what is done with a run's records."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from visaudit.benchmark.episode import Condition, Effort, Ending, Rules, Track, Usage, Verdict
from visaudit.benchmark.formats import write_header
from visaudit.benchmark.runs import Header, Record, Selection, Settings
from visaudit.benchmark.runs.settings import Provenance
from visaudit.benchmark.scoring import VERSION, Score
from visaudit.chart import Category

PROVENANCE = Provenance("d" * 64, "p" * 64, "t" * 64, str(VERSION), {"matplotlib": "3"})


def record(id, recovered, *, source=None, flaws=(Category.WRONG_TITLE,), cost=0.0, **changes):
    """On a correct chart, `recovered` stands for recognised."""
    mended = recovered if flaws else None
    share = float(recovered) if flaws else None
    score = Score(True, mended, share, mended, True, 1.0, dict.fromkeys(flaws, recovered))
    made = Record(
        id=str(id),
        source=str(source or id),
        flaws=flaws,
        chart_type="bar",
        library="matplotlib",
        verdict=Verdict(score, None if flaws else recovered),
        ending=Ending.FINISHED,
        effort=Effort(1, 1, usage=Usage(1, 10, 1, cost) if cost else Usage()),
    )
    return replace(made, **changes)


def write_run(
    folder,
    records,
    agent="noop",
    *,
    track="C",
    evidence=Condition.FULL,
    max_turns=None,
    limit=None,
    repeat=1,
    model=None,
    planned=None,
    **provenance,
):
    settings = Settings(
        agent=None if model else agent,
        model=model,
        rules=Rules(Track(track), Condition(evidence), max_turns),
        selection=Selection(limit=limit),
        repeat=repeat,
    )
    made = replace(PROVENANCE, **provenance)
    header = Header(settings=settings, provenance=made, planned=planned or len(records), notes={})
    (folder := Path(folder)).mkdir(parents=True)
    write_header(folder / "run.json", header)
    (folder / "episodes.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(records))
    return folder
