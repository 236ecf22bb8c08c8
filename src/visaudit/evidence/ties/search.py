"""Find the derivation of a run of numbers that is least likely to be a coincidence."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain

import numpy as np

from visaudit.chart.model import Kind
from visaudit.evidence.ties import candidates, formulas
from visaudit.evidence.ties.blocks import WHOLES, block_ties
from visaudit.evidence.ties.candidates import Block
from visaudit.evidence.ties.fit import Target
from visaudit.evidence.ties.frame import Frame
from visaudit.evidence.ties.histograms import edges_of, histogram_ties
from visaudit.evidence.ties.layout import Layout
from visaudit.evidence.ties.names import likeness
from visaudit.evidence.ties.offers import Offers
from visaudit.evidence.ties.records import Derivation, Tie
from visaudit.evidence.ties.samples import sample_ties
from visaudit.evidence.ties.shown import Shown
from visaudit.evidence.ties.units import unit_cost

ENOUGH = 4
"""The bits that a tie needs."""
CERTAIN = 14
"""The bits at which a tie without a fault ends the search."""
OVERWHELMING = 200
"""The bits at which even one with faults does."""
NAMED = 5
LIKE_A_SIBLING = 5
EFFORT = 60_000_000
"""How many cells may be looked through for one run of numbers, so that none takes long."""
_ERRORS = ("above", "below", "before", "after")


def _from_blocks(shown: Shown, target: Target, blocks: Iterable[Block]) -> Iterator[Tie]:
    spent = 0
    for block in blocks:
        yield from block_ties(shown, target, block)
        is_gathered = block.how == Derivation(aggregate=block.how.aggregate) or block.cost > 5
        spent += 100_000 + block.values.size
        spent += is_gathered * len(block.layout.rows) * len(block.values)
        if spent > EFFORT:
            return


def _is_exact(tie: Tie) -> bool:
    """Whether its marks agree other than through a factor fitted to rounded numbers."""
    how = tie.derivation
    in_units = (
        unit_cost(np.array(how.scale)) < 3 and not how.offset and not set(how.steps) & set(WHOLES)
    )
    return in_units or np.isclose(tie.expected, tie.shown.values, 1e-6, 0).mean() > 0.6


def _habit(tie: Tie) -> object:
    """What siblings' derivations have in common."""
    how = tie.derivation
    groups = tuple(key for key, _ in how.where)
    return (
        tie.shown.channel,
        replace(how, columns=(), where=(), scale=float(f"{how.scale:.3g}")),
        groups,
    )


class Search:
    def __init__(self, frame: Frame, names: list[str]) -> None:
        self._frame, self._names = frame, names
        self._offers: dict[object, Offers] = {}
        self._habits: set[object] = set()

    @cached_property
    def _drawn_columns(self) -> list[str]:
        headers = [column.name for column in self._frame.columns[:40]]
        return [h for h in headers if any(likeness(name, h) > 0.5 for name in self._names[:40])]

    def _derived(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in blocks:
            yield from candidates.reworked(block, self._drawn_columns)
            yield from formulas.combined(block)

    def _unordered(
        self, shown: Shown, target: Target, offers: Offers, derived: bool
    ) -> Iterator[Tie]:
        scattered = not offers.are_distinct or shown.series[0].kind is Kind.SCATTER
        for frame in self._frame.views():
            for keying in offers.keyings(frame) if shown.at and scattered else ():
                yield from sample_ties(shown, target, frame, derived, (keying, offers.slots))
            if len(target.values) > 1 and not (shown.at and offers.are_named):
                yield from sample_ties(shown, target, frame, derived)

    def _ties(self, shown: Shown, offers: Offers) -> Iterator[Tie | None]:
        """Simplest first, with a None wherever a good enough tie may end the search."""
        target = Target.of(shown)
        # Where two siblings defied every derivation, so will the rest.
        for derived in (False, True) if offers.failures < 2 else (False,):
            for frame in self._frame.views() if edges_of(shown) else ():
                yield from histogram_ties(shown, frame, derived)
            if shown.at:
                yield from _from_blocks(
                    shown, target, self._derived(offers.blocks) if derived else offers.blocks
                )
            yield from self._unordered(shown, target, offers, derived)
            if not shown.at and not derived:
                yield from _from_blocks(shown, target, offers.blocks)
            yield None

    def _credit(self, tie: Tie) -> float:
        """What a tie earns by agreeing with the chart's names, and with its siblings' ties."""
        shown = tie.shown
        names = [shown.name, shown.title, shown.axis_label, str(shown.series[0].at[0])]
        names = [shown.channel] if not shown.is_main or shown.channel == "close" else names
        named = sum(max(likeness(name, label.text) for name in names) for label in tie.labels)
        named = min(named, 1.5) / max(1, len(tie.derivation.columns))
        return NAMED * named + LIKE_A_SIBLING * (_habit(tie) in self._habits)

    def _choose(self, ties: Iterable[Tie | None]) -> Tie | None:
        best, surest = None, 0.0
        for tie in ties:
            if tie is not None:
                exact = _is_exact(tie)
                if exact and not (tie.wrong or tie.doubtful or tie.unmatched):
                    # What agrees only once rounded may yet be bettered by what agrees as it is.
                    as_it_is = np.allclose(tie.expected, tie.shown.values, 1e-6, 0)
                    surest = max(surest, tie.score / (1 if as_it_is else 2))
                tie.score += self._credit(tie) * (1 if exact else 0.5)
                if tie.score >= ENOUGH and (best is None or tie.score > best.score):
                    best = tie
            if best and not best.wrong and surest >= (CERTAIN if tie else ENOUGH):
                break
            if best and best.score > OVERWHELMING and (tie is None or len(best.frame) > 20_000):
                break
        return best

    def tie(self, shown: Shown) -> Tie | None:
        key = tuple(shown.at) or (0.0,) * len(shown.values), shown.dated
        offers = self._offers.get(key) or self._offers.setdefault(key, Offers(self._frame, *key))
        tie = self._choose(self._ties(shown, offers))
        offers.failures += tie is None and len(shown.values) > 3
        if tie:
            self._habits.add(_habit(tie))
        return tie

    def tie_alone(self, shown: Shown) -> Tie | None:
        """Tie numbers by themselves, whatever their positions."""
        tie = self.tie(replace(shown, at=[]))
        return replace(tie, shown=shown) if tie and tie.score >= CERTAIN else None

    def tie_companion(self, shown: Shown, main: Tie) -> Tie | None:
        """Further numbers of the same marks come from the same rows, unless they are swapped."""
        known, where = main.marks >= 0, [main.derivation.where]
        layout = Layout(
            main.frame, len(shown.values), main.rows[known], main.marks[known], where, -4
        )
        target, plain = Target.of(shown), list(candidates.plain(layout))
        if shown.channel == "size":
            plain += [power for block in plain for power in candidates.powers(block)]
        derived = _from_blocks(shown, target, self._derived(plain[:3]))
        tie = self._choose(chain(_from_blocks(shown, target, plain), [None], derived))
        if (
            tie
            and tie.is_shuffled
            and (main.derivation.key is None or len({*shown.at}) < len(shown.at))
        ):
            tie.wrong = []  # Equal main values leave it open which row is whose.
        if tie or shown.channel in _ERRORS:
            return tie
        tie = self.tie_alone(shown)
        return tie if tie and not tie.wrong else None
