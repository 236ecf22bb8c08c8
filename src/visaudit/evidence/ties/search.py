"""Find, for each run of numbers, the derivation that is least likely to be a coincidence."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import chain, tee

import numpy as np

from visaudit.chart.model import Chart, Position
from visaudit.evidence.table import Table
from visaudit.evidence.ties import candidates
from visaudit.evidence.ties.blocks import block_ties
from visaudit.evidence.ties.candidates import Block
from visaudit.evidence.ties.fit import UNITS, Target, last_digit
from visaudit.evidence.ties.frame import Frame
from visaudit.evidence.ties.histograms import histogram_ties
from visaudit.evidence.ties.layout import Layout, keyed_layouts, level_layouts, ordered_layouts
from visaudit.evidence.ties.names import canon, likeness
from visaudit.evidence.ties.positions import Keying, keyings
from visaudit.evidence.ties.records import Tie
from visaudit.evidence.ties.samples import sample_ties
from visaudit.evidence.ties.shown import Shown, name_of, shown_in, summarised

ENOUGH = 4
"""The bits that a tie needs."""
CERTAIN = 14
"""The bits at which a tie without a fault ends the search."""
NAMED = 5
LIKE_A_SIBLING = 5
EFFORT = 60_000_000
"""How many rows may be looked through for one run of numbers, so that none takes long."""


class _Positions:
    """What the table offers at one list of positions, worked out once for all that share it."""

    def __init__(self, frame: Frame, at: tuple[Position, ...], dated: bool) -> None:
        self._frame, self._size, self._dated = frame, len(at), dated
        index = {spot: slot for slot, spot in enumerate(dict.fromkeys(at))}
        self._spots = list(index)
        self.slots = np.array([index[spot] for spot in at], np.intp)
        self.failures = 0
        self._keyings: dict[Frame, list[Keying]] = {}
        self._blocks = tee(chain.from_iterable(map(candidates.plain, self._layouts())), 1)[0]

    def keyings(self, frame: Frame) -> list[Keying]:
        if frame not in self._keyings:
            self._keyings[frame] = keyings(frame, self._spots, self._dated)
        return self._keyings[frame]

    def _layouts(self) -> Iterator[Layout]:
        named = False
        for frame in _views(self._frame) if len(self._spots) == self._size else ():
            for keying in self.keyings(frame):
                named |= keying.by_name
                yield from keyed_layouts(frame, keying, self._size)
        if not named and self._size > 1:
            for frame in _views(self._frame):
                yield from ordered_layouts(frame, self._size)
            yield from level_layouts(self._frame, self._size)

    @property
    def blocks(self) -> Iterator[Block]:
        return copy(self._blocks)


def _views(frame: Frame) -> Iterator[Frame]:
    yield frame
    if frame.melt:
        yield frame.melt


def _target(shown: Shown) -> Target:
    values = shown.values
    wholes = [values.sum(), values[0]]
    if last_digit(values) < 1 or (np.diff(values) >= 0).all():
        wholes.append(values.max())
    relative = bool(np.isclose(np.array(wholes)[:, None], [1, 100], rtol=2e-3).any())
    return Target(
        values,
        last_digit(values),
        relative or shown.channel == "size" or shown.series[0].kind.is_part,
    )


def _affordable(blocks: Iterable[Block]) -> Iterator[Block]:
    spent = 0
    for block in blocks:
        yield block
        spent += 100_000 + block.values.size + len(block.layout.rows) * len(block.values)
        if spent > EFFORT:
            return


def _is_faultless(tie: Tie) -> bool:
    """Whether every mark agrees, and not merely through a factor fitted to rounded numbers."""
    if tie.wrong or tie.doubtful or tie.unmatched:
        return False
    how = tie.derivation
    in_units = abs(how.scale) in UNITS and not how.offset and len(how.steps) + len(how.columns) < 2
    return in_units or np.allclose(tie.expected, tie.shown.values, rtol=1e-6, atol=0)


def _habit(tie: Tie) -> object:
    """What siblings' derivations have in common."""
    how = tie.derivation
    where = [key for key, _ in how.where]
    return (
        tie.shown.channel,
        how.formula,
        how.aggregate,
        how.key,
        where,
        how.steps,
        f"{how.scale:.3g}",
    )


class _Search:
    def __init__(self, frame: Frame, names: list[str]) -> None:
        self._frame = frame
        self._positions: dict[object, _Positions] = {}
        self._names = names
        self.habits: list[object] = []

    def _drawn_columns(self) -> list[str]:
        headers = [column.name for column in self._frame.columns[:40]]
        return [h for h in headers if any(likeness(name, h) > 0.5 for name in self._names[:40])]

    def _from_blocks(self, shown: Shown, target: Target, blocks: Iterable[Block]) -> Iterator[Tie]:
        for block in _affordable(blocks):
            yield from block_ties(shown, target, block)

    def _derived(self, shown: Shown, target: Target, blocks: Iterator[Block]) -> Iterator[Tie]:
        drawn = self._drawn_columns()
        once, again = tee(_affordable(blocks))
        reworked = (new for block in once for new in candidates.reworked(block, drawn))
        yield from self._from_blocks(shown, target, reworked)
        yield from self._from_blocks(
            shown, target, chain.from_iterable(map(candidates.combined, again))
        )

    def _unordered(
        self, shown: Shown, target: Target, at: _Positions | None, derived: bool
    ) -> Iterator[Tie]:
        for frame in _views(self._frame):
            found = at.keyings(frame) if at else []
            if at and at.slots.max() + 1 < len(at.slots) or "scatter" in shown.series[0].kind:
                for keying in found if at else ():
                    yield from sample_ties(shown, target, frame, derived, (keying, at.slots))
            if len(target.values) > 1 and not (
                at and any(k.by_name for k in (*found, *at.keyings(self._frame)))
            ):
                yield from sample_ties(shown, target, frame, derived)

    def _at(self, shown: Shown) -> _Positions:
        key = tuple(shown.at) or (0.0,) * len(shown.values), shown.dated
        if key not in self._positions:
            self._positions[key] = _Positions(self._frame, *key)
        return self._positions[key]

    def _ties(self, shown: Shown, at: _Positions) -> Iterator[Tie | None]:
        """Simplest first, with a None wherever a good enough tie may end the search."""
        target = _target(shown)
        # Where two siblings defied every derivation, so will the rest.
        for derived in (False, True) if at.failures < 2 else (False,):
            for frame in _views(self._frame):
                yield from histogram_ties(shown, frame, derived)
            if shown.at:
                find = self._derived if derived else self._from_blocks
                yield from find(shown, target, at.blocks)
            yield from self._unordered(shown, target, at if shown.at else None, derived)
            if not shown.at and not derived:
                yield from self._from_blocks(shown, target, at.blocks)
            yield None

    def _credit(self, tie: Tie) -> float:
        shown = tie.shown
        names = [shown.name, shown.title, shown.axis_label, *shown.series[0].at[:1]]
        names = [shown.channel] if not shown.is_main or shown.channel == "close" else names
        named = sum(
            max((likeness(name, label.text) for name in names if isinstance(name, str)), default=0)
            for label in tie.labels
        )
        named = min(named, 1.5) / max(1, len(tie.derivation.columns))
        return NAMED * named + LIKE_A_SIBLING * (_habit(tie) in self.habits)

    def _choose(self, ties: Iterable[Tie | None]) -> Tie | None:
        best, surest = None, 0.0
        for tie in ties:
            if tie is not None:
                if _is_faultless(tie):
                    surest = max(surest, tie.score)
                tie.score += self._credit(tie)
                if tie.score >= ENOUGH and (best is None or tie.score > best.score):
                    best = tie
            if best and not best.wrong and surest >= (CERTAIN if tie else ENOUGH):
                break
        return best

    def tie(self, shown: Shown) -> Tie | None:
        at = self._at(shown)
        tie = self._choose(self._ties(shown, at))
        at.failures += tie is None and len(shown.values) > 3
        return tie

    def tie_companion(self, shown: Shown, main: Tie) -> Tie | None:
        """Further numbers of the same marks come from the same rows, unless they are swapped."""
        known = main.marks >= 0
        where = [main.derivation.where]
        layout = Layout(
            main.frame, len(shown.values), main.rows[known], main.marks[known], where, -4
        )
        target, blocks = _target(shown), list(candidates.plain(layout))
        ties = chain(
            self._from_blocks(shown, target, blocks),
            [None],
            self._derived(shown, target, iter(blocks)),
        )
        tie = self._choose(ties)
        if tie and tie.is_shuffled and main.derivation.key is None:
            tie.wrong = []  # Equal main values leave it open which row is whose.
        if tie or shown.channel in ("above", "below", "before", "after"):
            return tie
        tie = self.tie(replace(shown, at=[]))
        return replace(tie, shown=shown) if tie and not tie.wrong and tie.score >= CERTAIN else None


def _adds_to(main: Tie, varied: bool, other: Shown) -> bool:
    """Positions that were found in a key need no second look."""
    placed = main.derivation.key is not None and not (main.unmatched or main.shown.is_joined)
    is_known = other.channel == "position" and placed and not varied
    return bool(np.isfinite(other.values).all()) and not is_known


def _draws_totals(table: Table, runs: list[Shown]) -> bool:
    if table.totals is None:
        return False
    words = {canon(column.cells[table.totals]) for column in table.columns} - {""}
    texts = {text for run in runs for text in (run.name, *run.at) if isinstance(text, str)}
    return any(canon(text) in words for text in texts)


def tie_all(chart: Chart, table: Table) -> tuple[list[Tie], list[Shown]]:
    runs = [run for run in shown_in(chart) if np.isfinite(run.values).all()]
    if not len(table):
        return [], runs
    names = list(dict.fromkeys(name_of(series) for _, series in chart.all_series()))
    search = _Search(Frame.of(table, _draws_totals(table, runs)), names)
    found: dict[Shown, Tie | None] = {}
    with np.errstate(all="ignore"):
        # Long runs go first: what they establish lends credit to short ones.
        for run in sorted(runs, key=lambda run: -len(run.values)):
            found[run] = tie = search.tie(run)
            if tie and _habit(tie) not in search.habits:
                search.habits.append(_habit(tie))
        for index, panel in enumerate(chart.panels):
            bodies = [run for run in runs if run.panel == index and run.channel == "samples"]
            if len(bodies) > 1 and not any(found[body] for body in bodies):
                summaries = filter(None, map(search.tie, summarised(bodies, panel)))
                if tie := max(summaries, key=lambda tie: tie.score, default=None):
                    runs = [run for run in runs if run not in bodies] + [tie.shown]
                    found[tie.shown] = tie
        # Series that share their values and differ in their positions are known by the latter.
        varied = len({tie.derivation.key for tie in found.values() if tie}) > 1
        for run in runs:
            if found[run] is None and search.habits and len(run.values) < 8:
                found[run] = search.tie(run)
            if main := found[run]:
                for other in filter(partial(_adds_to, main, varied), run.companions):
                    found[other] = search.tie_companion(other, main)
    ordered = [one for run in runs for one in (run, *run.companions) if one in found]
    return [tie for one in ordered if (tie := found[one])], [
        one for one in ordered if not found[one]
    ]
