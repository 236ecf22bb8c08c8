"""Plausible wrong versions of a title or a label."""

import re
from collections.abc import Iterator
from functools import cache
from random import Random

from visaudit.benchmark.flaws import vocabulary
from visaudit.benchmark.flaws.marks import shuffled
from visaudit.benchmark.flaws.statements import stems

_YEAR = re.compile(r"(?<![\d,.])(?:1[89]|20)\d\d(?![\d,]\d|\w)")
_SHORT_RANGE = re.compile(r"\d{4}[-–/]\d\d\b")
_KINDS = {
    "measure": vocabulary.MEASURES,
    "period": vocabulary.PERIODS,
    "group": vocabulary.GROUPS,
    "direction": vocabulary.DIRECTIONS,
    "unit": vocabulary.UNITS,
}


@cache
def _lexicon(kind: str) -> tuple[re.Pattern[str], dict[str, list[str]]]:
    """A unit's case matters, and so does a capital that a word always has."""
    others: dict[str, list[str]] = {}
    for group in _KINDS[kind]:
        for place, word in enumerate(group):
            others.setdefault(word, group[:place][-1:] + group[place + 1 :][:1])
    words = (
        re.escape(word) if kind == "unit" or not word.islower() else f"(?i:{re.escape(word)})"
        for word in sorted(others, key=len, reverse=True)
    )
    return re.compile(rf"(?<![\w'’-])(?:{'|'.join(words)})(?![\w'’-])"), others


def _cased_like(word: str, model: str, text: str) -> str:
    if not word.islower() or not model[0].isupper():
        return word
    headline = sum(part[0].isupper() for part in text.split()) > len(text.split()) / 2 + 0.5
    return word.title() if headline else word.capitalize()


def _substitutions(text: str, kind: str, chance: Random) -> Iterator[str]:
    pattern, others = _lexicon(kind)
    for match in shuffled(pattern.finditer(text), chance):
        before, after = text[: match.start()], text[match.end() :]
        for word in shuffled(others.get(match[0]) or others[match[0].lower()], chance):
            if not re.search(rf"\b{re.escape(word)}\b", text, re.IGNORECASE):
                article = "n " if word[0].lower() in "aeiou" or word.startswith("hour") else " "
                lead = re.sub(r"(?<=\b[Aa])n? $", article, before)
                yield lead + _cased_like(word, match[0], text) + after
                break


def _other_years(text: str, chance: Random) -> Iterator[str]:
    if _YEAR.search(text) and not _SHORT_RANGE.search(text):
        shift = chance.choice((2, 3, 5, 10))
        yield _YEAR.sub(lambda year: str(int(year[0]) - shift), text)


def misworded(text: str, chance: Random) -> list[str]:
    """The text with another measure, period, group, direction or unit, in a random order."""
    ways = [_substitutions(text, kind, chance) for kind in _KINDS] + [_other_years(text, chance)]
    return shuffled(filter(None, [next(way, None) for way in ways]), chance)


def _unspoken(words: tuple[str, ...], evidence: str, chance: Random) -> str:
    known = stems(evidence + ".")
    return min(shuffled(words, chance), key=lambda word: len(stems(word) & known))


def other_dimension(like: str, evidence: str, chance: Random) -> str:
    """A way to divide data that the evidence doesn't speak of, capitalised like another text."""
    return _cased_like(_unspoken(vocabulary.DIMENSIONS, evidence, chance), like, like)


def derived(quantity: str, evidence: str, chance: Random) -> str:
    """`Change in rainfall (mm)` for `Rainfall (mm)`."""
    adds_up = "(" not in quantity and quantity.endswith("s")
    leads = vocabulary.DERIVATIONS + ("cumulative",) * adds_up
    lead = _unspoken(leads, f"{evidence} {quantity}", chance).capitalize()
    first, *rest = re.sub(r" \(.*", "", quantity).split() or [""]
    in_sentence = first[1:].islower() and not any(word.istitle() for word in rest)
    return f"{lead} {quantity[0].lower() + quantity[1:] if in_sentence else quantity}"
