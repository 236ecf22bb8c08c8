"""A sentence's words, and which of them must stay together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from visaudit.chart.color_words import find_color_words
from visaudit.evidence.summary.placing import placings
from visaudit.evidence.summary.prose import HIDDEN, Prose, Stretch
from visaudit.evidence.summary.vocabulary import (
    STOPS,
    VERBS,
)

_NOT_A_UNIT = re.compile(
    r"""^(?:about\s|n\s?=|[xy]$|[-+±$£€]?\d(?!\d*\s?(?:-|–|to)\s?\d|.*=|000\b|,?000s|00[ks]|0\^))
      | \b(?:left|right|top|bottom|upper|lower|above|below|rows?|columns?|axis|dashed|dotted|solid
           |is|are|see|vs|versus|against|horizontal|vertical|across|up|bars?|lines?|median|mean)\b
      | [;:"]""",
    re.VERBOSE,
)
_TOKEN = re.compile(
    rf'"{HIDDEN}+"|[(\[](?:[^()\[\]]|\(\w+\)){{1,60}}[)\]]'
    r'|(?:[^\s,;:()\[\]"—]|(?<=\d)[,:](?=\d)|(?<=\w)\(\w{1,4}\)(?=\w))+|\S'
)
_DIVIDERS = VERBS | {"and", "against", "versus", "vs", "by", "while", "over", "axis", "the", "as"}
_DIVIDERS |= {"each", "every", "its", "their"}
_PLACE = re.compile(
    r" (?:(?:on|along|up|down|across) (?:the )?(?:[xy]|horizontal|vertical|bottom|side)\b"
    r"|(?:[xy]-)?axis\b|(?:across|up|upwards?)(?=[,.;]| and ))"
)
_HOLDER = re.compile(r"\b(?:axis|the (?:categories|values|rows|columns)|colou?r ?bar)$")
_NAMING = re.compile(r"\b(?:labell?ed|titled|headed|reads|says|label(?: is)?)$")


@dataclass(frozen=True)
class Token:
    text: str
    place: Stretch
    first: bool
    named: bool = False
    """Whether it follows "labelled" or the like, after which a label's small words are its own."""
    held: bool = False
    """Whether it lies between a label's capital and its unit or place, so that nothing divides."""

    @property
    def word(self) -> str:
        return self.text.lower() if self.first else self.text

    @property
    def capital(self) -> bool:
        capital = self.text[0].isupper() and not self.first and not re.match(r"I\b", self.text)
        return capital or self.text == "pH"


def is_bracketed_unit(text: str) -> bool:
    bracketed = len(text) > 2 and text[0] in "([" and not _NOT_A_UNIT.search(text[1:-1])
    return bracketed and not find_color_words(text)


def tokenize(prose: Prose, within: Stretch, first: bool) -> Iterator[Token]:
    end = within.start + len(prose.masked[within.start : within.end].rstrip(" .?!"))
    for found in _TOKEN.finditer(prose.masked, within.start, end):
        text = found[0]
        # Brackets after "the x-axis" or "the values" hold the label itself.
        holds = (
            text[:1] == "("
            and text[1:2].isupper()
            and _HOLDER.search(prose.before(found.start(), 20))
        )
        if len(text) > 2 and text[0] in "([" and (holds or not is_bracketed_unit(text)):
            yield Token("(", Stretch(found.start(), found.start() + 1), False)
            yield from tokenize(prose, Stretch(found.start() + 1, found.end()), first=False)
        else:
            named = (
                bool(_NAMING.search(lead := prose.before(found.start(), 60))) and "axes" not in lead
            )
            yield Token(text, Stretch(*found.span()), first, named)
        first = first and text in "-•#"


def hold(prose: Prose, tokens: list[Token]) -> list[Token]:
    """Keep "Children who speak it (%)" and "Empty for a year or more on the y-axis" whole."""
    for start in (index for index, token in enumerate(tokens) if token.capital):
        for end, token in enumerate(tokens[start + 1 : start + 8], start + 1):
            plain = token.text.islower() or token.text[0].isdigit()
            if not plain or token.text[0] in "([" or token.word in _DIVIDERS:
                break
            if find_color_words(token.text) or _PLACE.match(prose.masked, token.place.start - 1):
                break
            united = any(
                is_bracketed_unit(following.text) for following in tokens[end + 1 : end + 2]
            )
            if united or _PLACE.match(prose.masked, token.place.end):
                if token.word != "with" and (end > start + 2 or tokens[start + 1].word != "with"):
                    held = tokens[start + 1 : end + 1]
                    tokens[start + 1 : end + 1] = [replace(one, held=True) for one in held]
                break
    for index in range(1, len(tokens) - 2):
        if _joins(prose, *tokens[index - 1 : index + 3]):
            tokens[index : index + 2] = (replace(t, held=True) for t in tokens[index : index + 2])
    return tokens


def _joins(prose: Prose, head: Token, link: Token, article: Token, noun: Token) -> bool:
    """As in "acts on the bill up the side", "x is day of the week" and "homes with a car (%)"."""
    words = f"{link.word} {article.word}"
    if words not in ("of the", "on the", "in the", "with a", "with an"):
        return False
    if not head.text.isalpha() or STOPS & {head.word, noun.word}:
        return False
    after = prose.after(noun.place.end)
    if link.word == "with":
        return head.word.endswith("s") and after.startswith("(%)")
    closed = link.word == "of" and after[:1] in ("", ",", ".", ";")
    led = closed and placings(prose.before(head.place.start), "", marked=False)
    return bool(led or _PLACE.match(prose.masked, noun.place.end))
