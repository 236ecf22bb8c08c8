"""When two wordings speak of the same thing."""

import re
from functools import lru_cache

from visaudit.chart.text import normalize

WORD = re.compile(r"[^\W_]+|[%$£€¥°]")
SMALL = frozenset(
    "a an the of and or in on at to for by per with from as vs versus s".split()  # noqa: SIM905
)
_UNIT = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]\s*$")
_MEASURE = re.compile(
    r"[%$£€¥°/²³µμΩ]|^(?:USD|GBP|EUR|UTC|[A-Z])$|\d-\d"
    r"|^[pnumcdhkKMGT]?(?:[mgslLtVAWJNKMBb]|Wh|Ah|Hz|Pa|eV|mol|bar|bps|cal|Gy|Sv|Bq|ha|IU|Nm)$"
    r"|^(?:mins?|hrs?|h|yrs?|wk|sec|ft|mi|lbs?|oz|mph|kph|kts?|kn|rpm|bpm|pp[mb]?|pts|psi|lux|px"
    r"|fps|bn|mmHg|nats|bits|cc|hp|deg|rad|pence|p|kt)$"
    r"|\b(?:per|percent|thousand|million|billion|second|minute|hour|day|week|month|year|degree"
    r"|metre|meter|mile|inche|tonne|ton|gram|litre|liter|knot|point|unit|byte|dollar|pound"
    r"|euro)s?\b"
)
_ENDINGS = {
    "", "e", "s", "y", "d", "n", "ed", "er", "or", "ern", "erly", "ing", "al", "ly", "ily", "an",
    "ian", "ish", "ese", "ic", "ion", "ation", "ment", "ive", "ity", "age", "led", "ling", "ped",
    "ping", "ted",
}  # fmt: skip
_SAME = {
    "percent": "%", "percentage": "%", "pct": "%", "cent": "%", "dollar": "$", "usd": "$",
    "pound": "£", "gbp": "£", "euro": "€", "eur": "€", "degree": "°", "min": "minute",
    "sec": "second", "h": "hour", "hr": "hour", "yr": "year", "avg": "average",
    "mean": "average", "no": "number", "n": "number", "women": "woman", "men": "man",
    "children": "child", "people": "person",
}  # fmt: skip


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    word = normalize(word)
    if len(word) > 3 or word[:-1] in _SAME:
        word = re.sub(r"ies$", "y", re.sub(r"(?<=[sx])es$|(?<=[cs]h)es$|(?<![sie])s$", "", word))
        word = word.removesuffix("s") if word.endswith("es") else word
    return _SAME.get(word, word)


@lru_cache(maxsize=4096)
def stems(text: str) -> tuple[str, ...]:
    """The words that carry a text's meaning, without their plural endings."""
    return tuple(stem(word) for word in WORD.findall(normalize(text)) if word not in SMALL)


def akin(a: str, b: str) -> bool:
    """Whether two stems are forms of one word, as "north" and "northern" are."""
    if a == b:
        return True
    cuts = range(4, min(len(a), len(b)) + 1) if a[:4] == b[:4] else ()
    return any(a[:cut] == b[:cut] and {a[cut:], b[cut:]} <= _ENDINGS for cut in cuts)


def among(word: str, others: "tuple[str, ...] | frozenset[str]") -> bool:
    return word in others or any(akin(word, other) for other in others)


def same_words(a: str, b: str) -> bool:
    """Whether two texts differ only in punctuation, plurals and small words."""
    return stems(a) == stems(b)


def abbreviates(short: str, text: str) -> bool:
    """Whether a text spells out an acronym such as "SST" somewhere."""
    if not re.fullmatch(r"[A-Z]{2,5}", short):
        return False
    words = WORD.findall(text.lower())
    spellings = (words, [word for word in words if word not in SMALL])
    return any(short.lower() in "".join(word[0] for word in kept) for kept in spellings)


def split_unit(label: str) -> tuple[str, str]:
    """A label's name, and what stands in its closing brackets."""
    found = _UNIT.search(label)
    return (label[: found.start()], found[1]) if found else (label, "")


def is_unit(text: str) -> bool:
    """Whether what stands in brackets is a unit, and not an aside or an acronym."""
    return bool(_MEASURE.search(text))
