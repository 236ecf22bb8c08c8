"""How well a name on a chart matches a header or a cell, which may be terse."""

import re
import unicodedata
from functools import lru_cache

from visaudit.chart.text import plain

_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+|[<>≤≥+%]")
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_FILLERS = frozenset(["the", "of", "and", "in", "per", "for", "to", "by", "on", "at", "or"])
_SYNONYMS = [
    set(group.split())
    for group in (
        "max maximum high highest upper tmax hi peak",
        "min minimum low lowest lower tmin lo",
        "mean average avg",
        "before pre old baseline previous prior",
        "after post new",
        "actual observed measured outturn obs",
        "forecast predicted projected fcst",
        "men male males boys m",
        "women female females girls f",
        "open first start",
        "close last end",
        "number count n",
        "percent pct % share percentage",
        "young youth",
        "rain rainfall precipitation precip prcp",
        "pressure hpa kpa mbar psi",
        "temperature temp degc celsius",
        "power kw mw watts",
        "current amps",
        "voltage volts",
    )
]


@lru_cache(maxsize=65536)
def words(text: str) -> tuple[str, ...]:
    bare = unicodedata.normalize("NFKD", _CAMEL.sub(" ", plain(text)))
    return tuple(_WORD.findall("".join(c for c in bare if not unicodedata.combining(c)).casefold()))


@lru_cache(maxsize=65536)
def canon(text: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    sign = "-" if re.match(r"-\d", plain(text)) else ""
    tail = "-" if re.search(r"\w-$", plain(text)) else ""
    return sign + "".join(f"{w}," if w[0].isdigit() else w for w in words(text)) + tail


def _is_within(short: str, long: str) -> bool:
    letters = iter(long)
    return all(letter in letters for letter in short)


@lru_cache(maxsize=65536)
def word_likeness(a: str, b: str) -> float:
    if a == b:
        return 1.0
    short, long = sorted((a, b), key=len)
    if not (short.isalpha() and long.isalpha()):
        return 0.6 if len(short) == 2 and len(long) == 4 and long[2:] == short else 0.0
    shared = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(short))
    if shared == len(short):
        return (0.35, 0.6, 0.85)[min(shared, 3) - 1]
    if shared >= 4 and shared >= len(short) - 2:
        return 0.8
    if shared >= 5 and shared >= len(short) - 3:  # `treating`, and "treatment".
        return 0.6
    if any(a in group and b in group for group in _SYNONYMS):
        return 0.6
    if shared and _is_within(short, long):
        return 0.6 if len(short) > 2 else 0.4
    if shared > 1 and len(short) <= 5 and sum(c in long for c in short) == len(short) > 3:
        return 0.4
    if len(short) == 3 and len(long) > 3 and long.startswith(short[1:]):
        return 0.35  # A letter for the quantity, then the name: `ibo` for the interest on bonds.
    # Headers run words together, as `realinv` does.
    joined = any(len(x) > 4 and len(y) > 3 and y[:3] in x[2:] for x, y in ((a, b), (b, a)))
    return 0.4 if joined else 0.0


@lru_cache(maxsize=65536)
def likeness(name: str, label: str) -> float:
    """1 for the same name, 0 for nothing in common."""
    ours, theirs = (
        [word for word in words(text) if word not in _FILLERS] or words(text)
        for text in (name, label)
    )
    if not ours or not theirs:
        return float(name == label != "")
    if canon(name) == canon(label):
        return 1.0
    initials = "".join(word[0] for word in ours)
    if len(ours) > 1 and initials in theirs:
        return 0.6
    scores = [[word_likeness(a, b) for b in theirs[:12]] for a in ours[:12]]
    covered = [sum(map(max, side)) / len(side) for side in (scores, [*zip(*scores, strict=True)])]
    return 0.7 * max(covered) + 0.25 * min(covered)


def told_apart(one: str, other: str) -> tuple[str, str]:
    """Two labels without the words that they share, such as a unit."""
    ours, theirs = words(one), words(other)
    first, second = (
        " ".join(w for w in a if w not in b) for a, b in ((ours, theirs), (theirs, ours))
    )
    return (first, second) if first and second else (one, other)
