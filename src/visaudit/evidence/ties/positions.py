"""Which rows of the table belong at each of a chart's positions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from visaudit.chart.model import Position
from visaudit.chart.text import numbers, plain
from visaudit.evidence.ties.dates import part_of, parts_named
from visaudit.evidence.ties.frame import Frame, Key
from visaudit.evidence.ties.names import canon, likeness
from visaudit.evidence.ties.shown import Floats, Ints

MAX_FUZZY_PAIRS = 2500
_RANGE = re.compile(r"\D*?(-?\d+(?:\.\d+)?)\s*(?:-|to|,)\s*\D?(-?\d+(?:\.\d+)?)\D*")
_ABOVE = re.compile(r"\+|>|≥|over|above|more", re.IGNORECASE)
_BELOW = re.compile(r"<|≤|under|below|less", re.IGNORECASE)


@dataclass(eq=False)
class Keying:
    key: Key
    slots: Ints
    """For each row, the index of its position, or -1."""
    by_name: bool = False
    """Whether the positions spell the key's levels, so that no other order will do."""


def _lookup(wanted: Floats, found: Floats, slack: float = 0.0) -> Ints:
    """For each number found, the index of the wanted one that it equals."""
    order = np.argsort(wanted)
    ranked = wanted[order]
    slack = slack or 1e-9 * float(np.abs(np.nan_to_num(wanted)).max())
    index = np.minimum(np.searchsorted(ranked, found - slack), len(ranked) - 1)
    return np.where(np.abs(ranked[index] - found) <= slack, order[index], -1)


def _only_number(text: str) -> float:
    found = numbers(re.sub(r"(?<=[^\W\d])(?=\d)", " ", text))
    return found[0].value if len(found) == 1 else np.nan


def _spellings(label: str) -> list[str]:
    """A slice's or a tick's label may carry a number after the name."""
    bare = re.sub(r"\s*[(:][^()]*\d[^()]*\)?$", "", label)
    return [label, re.split(r"\n|<br>", label)[0], bare]


def _by_words(labels: list[str], key: Key) -> Iterator[Keying]:
    if len(key.levels) > max(5000, 4 * len(labels)) or (
        key.days and len(key.levels) > 8 * len(labels)
    ):
        spelt = {label: slot for slot, label in enumerate(labels)}
        if not spelt.keys().isdisjoint(key.levels):
            slots = np.array([spelt.get(level, -1) for level in key.levels])
            yield Keying(key, slots[key.codes], True)
        return
    index: dict[str, int] = {}
    for spelling in zip(*map(_spellings, labels), strict=True):
        index = {canon(text) or text: slot for slot, text in enumerate(spelling)} | index
    index.pop("", None)
    exact = {label: slot for slot, label in enumerate(labels) if label}
    slots = np.array([exact.get(level, index.get(canon(level), -1)) for level in key.levels])
    missing = sorted(set(range(len(labels))) - set(slots.tolist()))
    free = np.flatnonzero(slots < 0)
    if key.numbers is None and 0 < len(missing) * len(free) <= MAX_FUZZY_PAIRS:
        alike = np.array([[likeness(labels[m], key.levels[f]) for f in free] for m in missing])
        for row, column in enumerate(alike.argmax(axis=1)):
            best = alike[row, column]
            rivals = (alike[row] > best - 0.1).sum() + (alike[:, column] > best - 0.1).sum()
            if best >= 0.5 and rivals == 2:
                slots[free[column]] = missing[row]
    unreached = len(labels) - len(set(slots.tolist()) - {-1})
    # Ticks 1, 2, 3 are found in many a column of numbers.
    by_chance = key.numbers is not None and (slots < 0).mean() > 0.5
    if unreached < len(labels):
        yield Keying(key, slots[key.codes], unreached <= len(labels) // 4 and not by_chance)


def _by_date_words(labels: list[str], key: Key) -> Iterator[Keying]:
    if not key.days and key.numbers is None:
        return
    for day_first in (False, True):
        named = [parts_named(plain(label), day_first) for label in labels]
        parts = list(named[0])
        if not parts or any(list(other) != parts for other in named):
            return
        wanted = np.array([[one[part] for part in parts] for one in named], float)
        weights = 100.0 ** np.arange(len(parts))[::-1]
        for days in key.days:
            found = np.array([part_of(days, part) for part in parts]).T
            yield Keying(key, _lookup(wanted @ weights, found @ weights, 0.1))
        if key.numbers is not None and len(parts) == 1:
            yield Keying(key, _lookup(wanted[:, 0], key.numbers))


def _interval(label: str) -> tuple[float, float] | None:
    if both := _RANGE.fullmatch(plain(label)):
        return float(both[1]), float(both[2])
    number = _only_number(label)
    if _ABOVE.search(label) and np.isfinite(number):
        return number, np.inf
    return (-np.inf, number) if _BELOW.search(label) and np.isfinite(number) else None


def _by_ranges(labels: list[str], key: Key) -> Iterator[Keying]:
    if key.numbers is None or not all(ranges := [_interval(label) for label in labels[:200]]):
        return
    ordered = sorted((span, slot) for slot, span in enumerate(ranges) if span)
    for turn in (ordered, ordered[::-1]):  # A number on a boundary goes up, or else down.
        slots = np.full(len(key.numbers), -1)
        for (low, high), slot in turn:
            slots[(key.numbers >= low) & (key.numbers <= high)] = slot
        yield Keying(key, slots)


def _by_numbers(spots: Floats, key: Key, dated: bool) -> Iterator[Keying]:
    if not np.isfinite(spots).any():
        return
    if key.numbers is not None:
        yield Keying(key, _lookup(part_of(spots, "year") if dated else spots, key.numbers))
        if dated:  # A spreadsheet's serial dates.
            yield Keying(key, _lookup(spots + 25569, key.numbers))
    elif key.days:
        periods = ("hours", "days", "weeks", "months", "quarters", "years")
        for days in key.days:
            yield Keying(key, _lookup(spots, days, 1e-6))
            for part in periods if dated else ("year", "month", "hour", "day", "yearday"):
                wanted = part_of(spots, part) if dated else spots
                if len(np.unique(wanted)) == len(wanted):
                    yield Keying(key, _lookup(wanted, part_of(days, part)))
    elif key.is_small and not dated:
        found = np.array([_only_number(level) for level in key.levels])
        yield Keying(key, _lookup(spots, found)[key.codes])


def _two_keys(frame: Frame, labels: list[str]) -> Iterator[Keying]:
    """Labels such as `2008 Q1` that are made of two columns."""
    wanted = {canon(label.replace("Q", " ")): slot for slot, label in enumerate(labels)}
    for one, other in permutations([key for key in frame.grouping_keys if not key.derived][:4], 2):
        grid = [
            canon(f"{a} {b}".replace("Q", " ")) for a in one.levels[:60] for b in other.levels[:60]
        ]
        if len(grid) == len(one.levels) * len(other.levels):
            slots = np.array([wanted.get(text, -1) for text in grid])
            yield Keying(one, slots[one.codes * len(other.levels) + other.codes])


def _candidates(frame: Frame, spots: Sequence[Position], dated: bool) -> Iterator[Keying]:
    worded = any(isinstance(spot, str) for spot in spots)
    labels = [spot if isinstance(spot, str) else f"{spot:g}" for spot in spots] if worded else []
    as_numbers = np.array([_only_number(label) for label in labels] if worded else spots, float)
    for key in frame.keys[:1] if frame.melted else frame.keys:
        if worded:
            if key.numbers is None or key.is_small:
                yield from _by_words(labels, key)
            yield from _by_date_words(labels, key)
            yield from _by_ranges(labels, key)
        yield from _by_numbers(as_numbers, key, dated and not worded)
    if worded and not frame.melted and np.mean([len(label.split()) > 1 for label in labels]) > 0.9:
        yield from _two_keys(frame, labels)


def keyings(frame: Frame, spots: Sequence[Position], dated: bool) -> list[Keying]:
    """The ways in which the table reaches most of these distinct positions, fullest first."""
    found: list[tuple[int, Keying]] = []
    for keying in _candidates(frame, spots, dated):
        reached = np.count_nonzero(np.bincount(keying.slots + 1)[1:])
        is_new = not any(np.array_equal(keying.slots, other.slots) for _, other in found)
        if reached >= 0.6 * len(spots) and is_new:
            found.append((int(reached), keying))
    return [keying for _, keying in sorted(found, key=lambda pair: -pair[0])[:4]]
