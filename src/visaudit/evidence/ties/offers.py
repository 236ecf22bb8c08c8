"""What a table offers at one list of positions, worked out once for the series that share it."""

from collections.abc import Iterator
from copy import copy
from itertools import chain, tee

import numpy as np

from visaudit.chart.model import Position
from visaudit.evidence.ties import candidates
from visaudit.evidence.ties.candidates import Block
from visaudit.evidence.ties.frame import Frame
from visaudit.evidence.ties.layout import Layout, keyed_layouts, level_layouts, ordered_layouts
from visaudit.evidence.ties.positions import Keying, keyings


class Offers:
    def __init__(self, frame: Frame, at: tuple[Position, ...], dated: bool) -> None:
        self._frame, self._size, self._dated = frame, len(at), dated
        index = {spot: slot for slot, spot in enumerate(dict.fromkeys(at))}
        self._spots = list(index)
        self.slots = np.array([index[spot] for spot in at], np.intp)
        """For each mark, which of the distinct positions it is at."""
        self.are_distinct = len(index) == len(at)
        self.failures = 0
        self._keyings: dict[Frame, list[Keying]] = {}
        self._blocks = tee(chain.from_iterable(map(candidates.plain, self._layouts())), 1)[0]

    def keyings(self, frame: Frame) -> list[Keying]:
        if frame not in self._keyings:
            self._keyings[frame] = keyings(frame, self._spots, self._dated)
        return self._keyings[frame]

    @property
    def are_named(self) -> bool:
        """Whether the positions spell the table's labels, so that no other order will do."""
        return any(
            keying.by_name for frame in self._frame.views() for keying in self.keyings(frame)
        )

    def _layouts(self) -> Iterator[Layout]:
        for frame in self._frame.views() if self.are_distinct else ():
            for keying in self.keyings(frame):
                yield from keyed_layouts(frame, keying, self._size)
        if self._size > 1 and not (self.are_distinct and self.are_named):
            for frame in self._frame.views():
                yield from ordered_layouts(frame, self._size)
            yield from level_layouts(self._frame, self._size)

    @property
    def blocks(self) -> Iterator[Block]:
        return copy(self._blocks)
