"""Find pairs of series that show each other's numbers."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from visaudit.evidence.ties.names import likeness
from visaudit.evidence.ties.records import Label, Swap, Tie

MARGIN = 0.3
"""How much better the names must fit when exchanged."""
MAX_TIES = 400
_PRICES = ("open", "high", "low", "close")


def _names(tie: Tie) -> dict[str, str]:
    """What tells a reader which numbers these are, by where it stands."""
    shown = tie.shown
    series = shown.series[0]
    if shown.channel in _PRICES and "open" in {c.channel for c in (shown, *shown.companions)} | {
        "open" if series.kind in ("candlestick", "ohlc") else ""
    }:
        return {"channel": shown.channel}
    tick = series.at[0] if shown.channel == "samples" else ""
    found = {"name": shown.name, "tick": tick, "title": shown.title, "axis": shown.axis_label}
    return {place: text for place, text in found.items() if isinstance(text, str) and text}


def _differing(one: Tie, other: Tie) -> Iterator[tuple[Label, Label]]:
    theirs = {label.key: label for label in other.labels}
    for label in one.labels:
        if label.key in theirs and theirs[label.key] != label:
            yield label, theirs[label.key]


def _fit(name: str, tie: Tie, label: Label) -> float:
    alike = likeness(name, label.text)
    # A rate may be named for neither of its columns, but it isn't simply its numerator.
    return alike * (0.8 if not label.key and len(tie.derivation.columns) > 1 else 1)


def _misnamed(tie: Tie, name: str) -> bool:
    return all(likeness(name, label.text) < 1 for label in tie.labels)


def _swap(one: Tie, other: Tie, names: tuple[str, str]) -> tuple[float, Swap] | None:
    first, second = names
    if first == second or not (_misnamed(one, first) and _misnamed(other, second)):
        return None
    pairs = list(_differing(one, other))
    kept = max((_fit(first, one, a) + _fit(second, other, b) for a, b in pairs), default=0)
    found = []
    for a, b in pairs:
        crossed = _fit(second, one, a), _fit(first, other, b)
        straight = _fit(first, one, a), _fit(second, other, b)
        gains = np.subtract(crossed, straight)
        margin = MARGIN if min(crossed) < 1 else 0.01
        if gains.min() >= -0.05 and sum(crossed) - kept >= margin:
            found.append((sum(crossed) - kept, Swap((one, other), names, (a, b))))
    return max(found, key=lambda pair: pair[0], default=None)


def _comparable(one: Tie, other: Tie, place: str) -> bool:
    a, b = one.shown, other.shown
    if place == "channel":
        return a.series[0] is b.series[0]
    if a.channel != b.channel or a.series[0] is b.series[0]:
        return False
    return place in ("name", "tick") or a.name == b.name


def find_swaps(tied: list[Tie]) -> list[Swap]:
    named = [(tie, _names(tie)) for tie in tied]
    suspects = [
        (tie, names) for tie, names in named if any(_misnamed(tie, name) for name in names.values())
    ]
    found = [
        swap
        for (one, ours), (other, theirs) in combinations(suspects[:MAX_TIES], 2)
        for place in ours
        if place in theirs and _comparable(one, other, place)
        if (swap := _swap(one, other, (ours[place], theirs[place])))
    ]

    def rank(pair: tuple[float, Swap]) -> tuple[bool, bool, float]:
        one, other = (tie.shown for tie in pair[1].ties)
        return one.panel != other.panel, not one.is_main, -pair[0]

    swaps, taken = [], set[int]()
    for _, swap in sorted(found, key=rank):
        members = {id(tie.shown.series[0]) for tie in swap.ties}
        if not members & taken:
            swaps.append(swap)
            taken |= members
    return swaps
