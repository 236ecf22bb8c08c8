"""Replace all of a run's scores at once, keeping the old ones in earlier/1, earlier/2..."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from visaudit.benchmark.formats import write_header, write_whole
from visaudit.benchmark.runs.finding import HEADER
from visaudit.benchmark.runs.play import Record
from visaudit.benchmark.runs.settings import Header
from visaudit.benchmark.runs.store import EPISODES, Run
from visaudit.benchmark.runs.whereabouts import noted, noting

EARLIER = "earlier"
UNSETTLED = "being rescored"
"""The scorer's version while header and records change, so that no crash can mislabel a score."""


def revise(run: Run, header: Header, records: Iterable[Record]) -> Path:
    """The caller holds the run's claim. Gives the folder of the old scores, itself a run."""
    earlier = run.folder / EARLIER
    number = max((int(p.name) for p in earlier.glob("*") if p.name.isdecimal()), default=0)
    if run.header.provenance.scorer != UNSETTLED:  # Or else a crash came after this step.
        number += 1
        (backup := earlier / str(number)).mkdir(parents=True)
        if (run.folder / EPISODES).exists():
            write_whole(backup / EPISODES, (run.folder / EPISODES).read_bytes())
        write_header(backup / HEADER, noting(run.header, backup, noted(run.header, run.folder)))
        unsettled = replace(run.header.provenance, scorer=UNSETTLED)
        write_header(run.folder / HEADER, replace(run.header, provenance=unsettled))
    write_whole(run.folder / EPISODES, msgspec.json.Encoder().encode_lines(records))
    write_header(run.folder / HEADER, header)
    return earlier / str(number)
