"""How wide a summary says that a histogram's bins are."""

import re

from visaudit.evidence.summary.prose import Prose

_NUMBERS = {
    "quarter": 0.25, "half": 0.5, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6,
    "eight": 8, "ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30, "fifty": 50, "hundred": 100,
}  # fmt: skip
_AMOUNT = rf"[$£€]?(\d+(?:,\d{{3}})*(?:\.\d+)?|{'|'.join(_NUMBERS)})"
_BINS = r"(?:bins?|bands|classes|intervals|buckets)"
_WIDTH = re.compile(
    rf"\b{_BINS}(?: (?:of|are|is|each|width|that))* {_AMOUNT}\b"
    rf"|(?<![\w.]){_AMOUNT}[- ]?[^\s\d,.]{{1,12}} {_BINS}\b",
    re.IGNORECASE,
)


def bin_width(prose: Prose) -> float | None:
    found = _WIDTH.search(prose.masked)
    amount = (found[1] or found[2]).lower() if found else ""
    return float(_NUMBERS.get(amount) or amount.replace(",", "")) if amount else None
