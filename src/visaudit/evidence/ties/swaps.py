"""Find pairs of series that show each other's numbers."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from visaudit.chart.model import Kind
from visaudit.evidence.ties.names import likeness, told_apart
from visaudit.evidence.ties.records import Label, Swap, Tie
from visaudit.evidence.ties.shown import Floats

MARGIN = 0.3
"""How much better the names must fit when exchanged."""
MAX_TIES = 400
_PRICES = ("open", "high", "low", "close")


def _names(tie: Tie) -> dict[str, str]:
    """What tells a reader which numbers these are, by where it stands."""
    shown = tie.shown
    series = shown.series[0]
    is_price = shown.channel in _PRICES and series.kind in (Kind.CANDLESTICK, Kind.OHLC)
    price = {"channel": shown.channel} if is_price else {}
    if is_price and not shown.is_main:
        return price
    tick = series.at[0] if shown.channel == "samples" else ""
    name = shown.name or (shown.axis_label if shown.is_main else "")
    found = {"name": name, "tick": tick, "title": shown.title, "axis": shown.axis_label} | price
    return {place: text for place, text in found.items() if isinstance(text, str) and text}


def _differing(one: Tie, other: Tie) -> Iterator[tuple[Label, Label]]:
    theirs = {label.key: label for label in other.labels}
    for label in one.labels:
        if label.key in theirs and theirs[label.key] != label:
            yield label, theirs[label.key]


def _misnamed(tie: Tie, name: str) -> bool:
    return all(likeness(name, label.text) < 1 for label in tie.labels)


def _fits(names: tuple[str, str], labels: tuple[Label, Label]) -> Floats:
    """How well each name fits each label."""
    texts = told_apart(labels[0].text, labels[1].text)
    return np.array(
        [
            [
                max(likeness(name, text), float(likeness(full, label.text) == 1))
                for text, label in zip(texts, labels, strict=True)
            ]
            for name, full in zip(told_apart(*names), names, strict=True)
        ]
    )


def _swap(one: Tie, other: Tie, names: tuple[str, str]) -> tuple[float, Swap] | None:
    if names[0] == names[1] or not (_misnamed(one, names[0]) and _misnamed(other, names[1])):
        return None
    fits = {labels: _fits(names, labels) for labels in _differing(one, other)}
    kept = max((np.trace(fit) for fit in fits.values()), default=0)
    # One name that plainly belongs to the other series is enough. An axis or a title says less.
    least = -0.05 if names == (one.shown.name, other.shown.name) else 0.2
    found = []
    for labels, fit in fits.items():
        crossed = np.diag(fit[:, ::-1])
        margin = MARGIN if crossed.min() < 1 else 0.01
        is_plain = crossed.max() == 1 and least < 0
        if (is_plain or (crossed - np.diag(fit)).min() >= least) and crossed.sum() - kept >= margin:
            found.append((float(crossed.sum() - kept), Swap((one, other), names, labels)))
    return max(found, key=lambda pair: pair[0], default=None)


def _comparable(one: Tie, other: Tie, place: str) -> bool:
    a, b = one.shown, other.shown
    if place == "channel":
        return a.series[0] is b.series[0]
    if a.channel != b.channel or a.series[0] is b.series[0] or a.is_joined != b.is_joined:
        return False
    return place in ("name", "tick") or a.name == b.name


def find_swaps(tied: list[Tie]) -> list[Swap]:
    named = [(tie, _names(tie)) for tie in tied]
    suspects = [
        (tie, names) for tie, names in named if any(_misnamed(tie, name) for name in names.values())
    ]
    found = [
        scored
        for (one, ours), (other, theirs) in combinations(suspects[:MAX_TIES], 2)
        for place in ours
        if place in theirs and _comparable(one, other, place)
        if (scored := _swap(one, other, (ours[place], theirs[place])))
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
