"""One measured value is multiplied by 0.45, 1.6 or 2.25."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random

from visaudit.benchmark.flaws.cells import Cells, cells_of, measurements
from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.benchmark.flaws.marks import (
    cuts_marks,
    data_series,
    in_turn,
    is_verifiable,
    reads_table,
    same_numbers,
)
from visaudit.benchmark.flaws.overrides import override
from visaudit.benchmark.flaws.slips import FACTORS, VISIBLE, Slip, plotted_range, slips
from visaudit.chart import Category, Chart, Kind, Panel, Position, Series
from visaudit.edits import Program, renumber

PROMPT = """\
Multiply exactly one measured value by 0.45, 1.6 or 2.25, and write it with the precision that it
had. Never change a year, an index, an x position or a tick. Prefer a value from the middle of the
range, not the largest and not zero, whose mark then moves by at least a tenth of the plotted range
and stays inside the axis's limits.
Where the script reads the table, override one cell after reading it, as in
`df.loc[3, "sales"] = 61`. The table must hold the true value."""

LEAST_BIN_CHANGE = 0.04
"""One observation is all that can move in a histogram, so less is asked of it."""


def declines(subject: Subject) -> str | None:
    found = next(slips(subject, Random(0)), None)
    return None if found else "no value of the table would visibly move a mark"


def _scripts(subject: Subject, program: Program, slip: Slip) -> Iterator[str]:
    if reads_table(subject):
        return override(program, cells_of(subject.table), slip)
    scripts = renumber(program, slip.series.origin, slip.old, slip.new, slip.mark)
    return islice(scripts, 3)


def candidates(subject: Subject, chance: Random) -> Iterator[str]:
    program = Program(subject.code)
    chosen = islice(slips(subject, chance), 24)
    return in_turn((_scripts(subject, program, slip) for slip in chosen), width=3)


def _marks(series: Series) -> dict[tuple[Position, int], float]:
    """Each number by where it stands, so that sorting the marks anew changes nothing."""
    seen: Counter[Position] = Counter()
    found = {}
    numbers = series.values if series.samples else measurements(series)
    for at, value in zip(series.at * 2, numbers, strict=False):
        place = "" if series.kind.is_part else at
        seen[place] += 1
        found[place, seen[place]] = value
    return found


def _changed(before: Chart, after: Chart) -> list[tuple[Panel, Series, Series]] | None:
    olds, news = data_series(before), [series for _, series in data_series(after)]
    if len(olds) != len(news):
        return None
    found = []
    for (panel, old), in_place in zip(olds, news, strict=True):
        namesakes = [new for new in news if (new.name, new.parent) == (old.name, old.parent)]
        new = namesakes[0] if len(namesakes) == 1 else in_place
        if _marks(old) != _marks(new) or not same_numbers(sorted(old.samples), sorted(new.samples)):
            found.append((panel, old, new))
    return found


def _moves(old: Series, new: Series) -> list[tuple[float, float]]:
    if old.samples:
        lost, gained = Counter(old.samples), Counter(new.samples)
        return list(zip((lost - gained).elements(), (gained - lost).elements(), strict=False))
    ones, others = _marks(old), _marks(new)
    pairs = ((ones.get(key, 0.0), others.get(key, 0.0)) for key in ones | others)
    return list(dict.fromkeys(pair for pair in pairs if not same_numbers(pair[:1], pair[1:])))


def _shift(old: Series, new: Series) -> float:
    """How far anything that is drawn moves."""
    if not old.samples:
        return max((abs(a - b) for a, b in _moves(old, new)), default=0)
    ends = [(pick(old.samples), pick(new.samples or old.samples)) for pick in (min, max)]
    return max(abs(a - b) for a, b in [*ends, (old.values[0], new.values[0])])


def _copied(table: Cells, old: Series, new: Series) -> Verdict | None:
    """The verdict on a series that is copied from the table, where the factor can be checked."""
    copy, moves = table.copy(old), _moves(old, new)
    if copy is None or len(moves) != 1:
        return None
    was, now = moves[0]
    cell = dict(zip(measurements(old), copy.cells, strict=True)).get(was)
    if cell is None:
        return Refused("the table doesn't hold the true value")
    slack = 1.001 * cell.column.precision / abs(copy.unit) + 0.002 * abs(now)
    if any(abs(now - was * factor) <= slack for factor in FACTORS):
        return Admitted(table.line(cell.row))
    return Refused("the value isn't multiplied by 0.45, 1.6 or 2.25")


def admits(subject: Subject, flawed: Chart) -> Verdict:
    changed, table = _changed(subject.chart, flawed), cells_of(subject.table)
    if not changed:
        return Refused("no value changed, or a series came or went")
    if cuts_marks(subject.chart, flawed):
        return Refused("marks fall outside the limits")
    _, old, new = max(changed, key=lambda c: (bool(c[1].parent), _shift(c[1], c[2])))
    least = LEAST_BIN_CHANGE if old.kind is Kind.HISTOGRAM else VISIBLE
    if all(_shift(a, b) < least * plotted_range(p, a) for p, a, b in changed):
        return Refused("the mark moves too little")
    copied = [(a, b) for _, a, b in changed if table.copy(a)]
    repeated = len({tuple(_moves(a, b)) for a, b in copied}) == 1  # Drawn in several panels.
    if len(changed) == len(copied) and repeated:
        return _copied(table, old, new) or Refused("more than one value changed")
    # A computed chart may spread one cell along a series, or over one position, but not both.
    spread = len(changed) > 1 + len(copied) and any(len(_moves(a, b)) > 2 for _, a, b in changed)
    if spread or (len(copied) > 1 and not old.kind.is_part):
        return Refused("more than one value changed")
    if not is_verifiable(subject, old):
        return Refused("the table doesn't hold the true value")
    places = [str(key[0]) for key, value in _marks(old).items() if _marks(new).get(key) != value]
    rows = filter(None, map(table.naming, [*places, old.name]))
    return Admitted(next(rows, table.header))


FLAW = Flaw(
    category=Category.VALUE_PERTURBATION,
    prompt=PROMPT,
    declines=declines,
    candidates=candidates,
    admits=admits,
)
