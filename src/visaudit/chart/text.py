"""When two texts say the same, and which numbers a text prints."""

import html
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’‚‛′", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("\u200b\u00ad\ufeff", "")
)
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:b|i|u|s|em|strong|sub|sup|span|a)(?:\s[^<>]*)?>", re.IGNORECASE)
_MATH = re.compile(r"(?<!\\)\$([^$]*[\\^_{][^$]*|[A-Za-z]{1,3})(?<!\\)\$")
_SYMBOLS = {
    "circ": "°", "degree": "°", "times": "×", "pm": "±", "cdot": "·", "approx": "≈",
    "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "lambda": "λ", "AA": "Å",
    "log": "log", "ln": "ln", "%": "%", ",": " ", ";": " ", " ": " ",
}  # fmt: skip
_NUMBER = re.compile(
    r"(?<![\w.])(?P<sign>[-+]?)[$€£¥₹]?(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)"
    r"(?:e(?P<exponent>[-+]?\d{1,2})\b)?(?:\s?(?P<suffix>k|K|M|bn|B)\b)?"
)
_MAGNITUDES = {"k": 1e3, "K": 1e3, "M": 1e6, "bn": 1e9, "B": 1e9}


class Number(NamedTuple):
    value: float
    precision: float
    """Half a unit of its last digit."""
    start: int
    end: int


def _command(match: re.Match[str]) -> str:
    name = match[1]
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    try:
        return _SYMBOLS.get(name) or unicodedata.lookup(f"GREEK {case} LETTER {name}")
    except KeyError:
        return ""


def _math(match: re.Match[str]) -> str:
    return re.sub(r"[{}^_]", "", re.sub(r"\\([A-Za-z]+|.)", _command, match[1]))


@lru_cache(maxsize=8192)
def plain(text: str) -> str:
    """The text as it reads, on one line, without HTML or mathtext markup."""
    text = html.unescape(_TAG.sub("", _BREAK.sub(" ", text)))
    text = _MATH.sub(_math, text).replace(r"\$", "$")
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).split())


def normalize(text: str) -> str:
    return plain(text).casefold().removesuffix(".").strip()


def same_text(a: str, b: str) -> bool:
    return a == b or normalize(a).replace(" ", "") == normalize(b).replace(" ", "")


def numbers(text: str) -> list[Number]:
    """The numbers in `plain(text)`, as charts print them: `1,200`, `-$5`, `3.5k`, `12%`."""
    found = []
    for match in _NUMBER.finditer(plain(text)):
        digits = match["digits"].replace(",", "")
        unit = _MAGNITUDES.get(match["suffix"], 1.0) * 10.0 ** int(match["exponent"] or 0)
        precision = 0.5 * 10.0 ** -len(digits.partition(".")[2])
        found.append(Number(float(match["sign"] + digits) * unit, precision * unit, *match.span()))
    return found


def as_number(text: str) -> Number | None:
    """The number that the whole text is, give or take a short unit after it."""
    found = numbers(text)
    if len(found) != 1 or found[0].start > 0:
        return None
    unit = plain(text)[found[0].end :].strip()
    return found[0] if len(unit) <= 3 and not unit.startswith(("+", "-", ":")) else None
