"""Which series a summary means by a name, going by the colours and the numbers that it gives."""

from itertools import combinations

import numpy as np

from visaudit.audit.case import Case
from visaudit.chart.color_words import names_color
from visaudit.chart.model import Series
from visaudit.chart.text import numbers
from visaudit.evidence.summary import Quote
from visaudit.evidence.summary.colors import colors
from visaudit.evidence.summary.names import mentions
from visaudit.evidence.ties.shown import name_of

_LEAST_DIGITS = 2


def _support(case: Case, palette: dict[str, str]) -> int:
    """How well the summary bears out these colours, when its wording is read in their favour."""
    prose = case.claims.prose
    everyone = {name_of(series): series.color for _, series in case.chart.all_series()} | palette

    def agrees(name: str, word: str) -> bool:
        return bool(everyone[name]) and names_color(word, everyone[name])

    claims = colors(prose, mentions(prose, filter(None, everyone)), agrees)
    own = (claim for claim in claims if claim.subject in palette)
    return sum(1 + c.firm if agrees(c.subject, c.word) else -c.firm for c in own)


def by_color(case: Case, names: tuple[str, str], shown: tuple[str, str]) -> int:
    """Above 0 if the summary gives each name the other's colour, below if its own."""
    kept, crossed = (
        _support(case, dict(zip(names, way, strict=True))) for way in (shown, shown[::-1])
    )
    return crossed - kept


def are_crossed(case: Case, names: tuple[str, str], shown: tuple[str, str]) -> bool:
    """Whether the summary has both colours, and gives neither to the name that shows it."""
    stated = all(
        any(names_color(claim.word, color) for claim in case.claims.colors)
        for color in shown
        if color
    )
    kept = _support(case, dict(zip(names, shown, strict=True)))
    return stated and kept <= 0 and by_color(case, names, shown) > 1


def as_colored(case: Case, names: list[str], drawn: list[Series]) -> list[str]:
    """The names that go by the series' numbers, but for two that the summary's colours exchange."""
    for a, b in combinations(range(min(len(names), 8) if len(names) == len(drawn) else 0), 2):
        if are_crossed(case, (names[a], names[b]), (drawn[a].color, drawn[b].color)):
            return [names[{a: b, b: a}.get(index, index)] for index in range(len(names))]
    return names


def _quoted(case: Case, drawn: list[Series]) -> dict[tuple[str, str], Quote]:
    """Where a sentence has one series' name alone, and a number that one series alone shows: that
    name, and the name of the series that shows it."""
    prose, found = case.claims.prose, {}
    named = mentions(prose, [series.name for series in drawn])
    spots = {spot for series in drawn for spot in series.at}
    for sentence in prose.sentences:
        names = {mention.name for mention in named if mention.place.overlaps(sentence)}
        for number in numbers(prose.words(sentence)) if len(names) == 1 else ():
            owners = [s for s in drawn if np.isclose(s.values, number.value, rtol=1e-9).any()]
            is_telling = len(f"{number.value:g}".strip("0.-")) >= _LEAST_DIGITS
            if len(owners) == 1 and is_telling and number.value not in spots:
                found[min(names), owners[0].name] = prose.quote(sentence.start)
    return found


def crossed_numbers(case: Case, pair: tuple[Series, Series], drawn: list[Series]) -> Quote | None:
    """Where each of two names goes with the other's numbers, and neither ever with its own."""
    quoted, (a, b) = _quoted(case, drawn), (series.name for series in pair)
    is_crossed = (b, a) in quoted and (a, a) not in quoted and (b, b) not in quoted
    return quoted.get((a, b)) if is_crossed else None
