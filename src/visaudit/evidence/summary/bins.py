"""How a summary says that a histogram is binned."""

import re
from typing import NamedTuple

from visaudit.evidence.summary.prose import Prose

_NUMBERS = {
    "quarter": 0.25, "half": 0.5, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6,
    "eight": 8, "ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30, "fifty": 50, "hundred": 100,
}  # fmt: skip
_AMOUNT = rf"[$£€]?(\d+(?:,\d{{3}})*(?:\.\d+)?|{'|'.join(_NUMBERS)})"
_BINS = r"(?:bins?|bands?|class(?:es)?|intervals?|buckets?|brackets?)"
_WIDTH = re.compile(
    rf"\b{_BINS}(?: (?:of|are|is|each|width|that))* {_AMOUNT}\b"
    rf"|(?<![\w.]){_AMOUNT}[- ]?[^\s\d,.]{{1,12}} {_BINS}\b",
    re.IGNORECASE,
)
_SPAN = r"[$£€]?(\d+(?:\.\d+)?) ?(?:to|-|and) ?[$£€]?(\d+(?:\.\d+)?)"
_ONE_BIN = re.compile(
    rf"\b{_SPAN}(?: ?[^\s\d,.]{{1,8}})? (?:bin|band|class|interval|bucket|bar)\b"
    rf"|\b(?:bin|band|class|interval|bucket|bar),? (?:is |from |for |covers |at |between )?{_SPAN}"
)


class Bins(NamedTuple):
    width: float
    edge: float = 0.0
    """Any one of their edges."""


def bins(prose: Prose) -> Bins | None:
    """From their stated width, or from one that is given as an example."""
    example = _ONE_BIN.search(prose.masked)
    low, high = (float(end) for end in example.groups() if end) if example else (0.0, 0.0)
    if found := _WIDTH.search(prose.masked):
        amount = (found[1] or found[2]).lower()
        width = float(_NUMBERS.get(amount) or amount.replace(",", ""))
        # In "the 40-50 bin", 50 is no width.
        if not (example and example.start() <= found.start() < example.end()):
            return Bins(width, low)
    return Bins(round(high - low, 10), low) if high > low else None
