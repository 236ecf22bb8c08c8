"""The noun phrases of a summary, any of which might be the words of a label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from visaudit.chart.color_words import find_color_words
from visaudit.evidence.summary.prose import HIDDEN, Prose, Stretch
from visaudit.evidence.summary.units import spoken_unit
from visaudit.evidence.summary.vocabulary import BINDING, LINKS, NOUNS_TOO, STOPS, VERBS

_NOT_A_UNIT = re.compile(
    r"""^(?:about\s|n\s?=|[-+±$£€]?\d(?!\d*\s?(?:-|to)\s?\d|.*=|00\b|,?000s|0\^))
      | \b(?:left|right|top|bottom|upper|lower|above|below|rows?|columns?|axis|dashed|dotted|solid
           |red|orange|yellow|green|blue|purple|pink|brown|gr[ae]y|black|white|teal|navy|gold
           |salmon|median|mean)\b
      | [;:"]""",
    re.VERBOSE,
)
_TOKEN = re.compile(
    rf'"{HIDDEN}+"|[(\[][^()\[\]]{{1,40}}[)\]]|(?:[^\s,;:()\[\]"—]|(?<=\d)[,:](?=\d))+|\S'
)
_REMARK = re.compile(r"[,;] (?:on a |note the )?(?:log|linear)[^)]*")
_DIVIDERS = VERBS | {"and", "against", "versus", "by", "with", "while", "over", "axis", "the", "as"}
_NAMING = re.compile(r"\b(?:labell?ed|titled|headed|reads|says|label(?: is)?)$")
_NO_OBJECT = LINKS | {"against", "by", "over", "along", "is", "are", ",", ";"}
_DURATION = re.compile(r"time|days|weeks|months|years|hours|minutes|distance")
_WORD_START = re.compile(r"[\w%$£€°]")


@dataclass(frozen=True)
class Phrase:
    text: str
    place: Stretch
    """With its quotation marks."""
    quoted: bool = False
    capitalised: bool = False
    """Whether it has a capital that the start of its sentence doesn't explain."""
    has_unit: bool = False
    spoken_unit: str = ""
    """One that follows in words, and isn't part of the text."""

    @property
    def marked(self) -> bool:
        """Whether its form sets it off from the prose around it."""
        return self.quoted or self.capitalised or self.has_unit


@dataclass(frozen=True)
class _Token:
    text: str
    place: Stretch
    first: bool
    named: bool = False
    """Whether it follows "labelled" or the like, after which a label's small words are its own."""

    @property
    def word(self) -> str:
        return self.text.lower() if self.first else self.text

    @property
    def capital(self) -> bool:
        return self.text[0].isupper() and not self.first


def phrases(prose: Prose) -> list[Phrase]:
    found = [
        Phrase(text, Stretch(q.start - 1, q.end + 1), True, text[:1].isupper(), text[-1:] == ")")
        for q in prose.quotations
        if (text := prose.words(q))
    ]
    for sentence in prose.sentences:
        for run in _runs(list(_tokens(prose, sentence, first=True))):
            for part in _split(run):
                place = Stretch(part[0].place.start, part[-1].place.end)
                text = _REMARK.sub("", prose.words(place))
                has_unit = _is_unit(part[-1].text)
                spoken = "" if has_unit else spoken_unit(prose.masked, place.end)
                found.append(Phrase(text, place, False, part[0].capital, has_unit, spoken))
    return sorted(found, key=lambda phrase: phrase.place)


def _is_unit(text: str) -> bool:
    return len(text) > 2 and text[0] in "([" and not _NOT_A_UNIT.search(text[1:-1])


def _tokens(prose: Prose, within: Stretch, first: bool) -> Iterator[_Token]:
    end = within.start + len(prose.masked[within.start : within.end].rstrip(" .?!"))
    for found in _TOKEN.finditer(prose.masked, within.start, end):
        text = found[0]
        if len(text) > 2 and text[0] in "([" and not _is_unit(text):
            yield _Token("(", Stretch(found.start(), found.start() + 1), False)
            yield from _tokens(prose, Stretch(found.start() + 1, found.end()), first=False)
        else:
            named = (
                bool(_NAMING.search(lead := prose.before(found.start(), 60))) and "axes" not in lead
            )
            yield _Token(text, Stretch(*found.span()), first, named)
        first = first and text in "-•#"


def _runs(tokens: list[_Token]) -> Iterator[list[_Token]]:
    """Words that no verb, conjunction or punctuation mark divides. A unit ends a run."""
    run: list[_Token] = []
    for index, token in enumerate(tokens):
        noun = bool(run) and _within_label(run, tokens[index : index + 5])
        if run and _is_unit(token.text):
            yield [*run, token]
            run = []
        elif (token.word in STOPS and not noun) or not _WORD_START.match(token.text):
            yield run
            run = []
        else:
            run.append(token)
    yield run


def _within_label(run: list[_Token], ahead: list[_Token]) -> bool:
    """Whether what lies ahead shows that a word such as "counts" or "five" belongs to a label."""
    if len(ahead) > 1 and _is_unit(ahead[1].text):
        return ahead[0].word != "axis"
    if ahead[0].word in NOUNS_TOO and (len(ahead) == 1 or ahead[1].word in _NO_OBJECT):
        return True
    if ahead[0].word in ("above", "below") and len(ahead) > 2 and _is_unit(ahead[2].text):
        return True
    if run[0].named and len(ahead) > 1 and ahead[1].word not in STOPS:
        if ahead[0].word == "the":
            return run[-1].word in LINKS
        after = ahead[2].word if len(ahead) > 2 else ""
        if ahead[0].word in ("and", "by", "with", "over") and ahead[1].capital:
            return (
                not any(token.word in VERBS or "axis" in token.word for token in ahead[2:])
                and after != "on"
            )
    words = list(takewhile(lambda token: token.text.isalpha() and token.text.islower(), ahead))
    reaches = len(words) < len(ahead) and _is_unit(ahead[len(words)].text)
    capital = any(token.capital for token in run)
    return reaches and capital and not any(token.word in _DIVIDERS for token in words)


def _split(run: list[_Token]) -> Iterator[list[_Token]]:
    """Divide a run where a new phrase starts: at a capital, or at a preposition that is loose."""
    part: list[_Token] = []
    for index, token in enumerate(run):
        if token.word in LINKS and not (part and _binds(part, token.word, run[index + 1 :])):
            yield from _trimmed(part)
            part = []
            continue
        if part and token.capital and token.text[1:].islower() and _restarts(part):
            yield from _trimmed(part)
            part = []
        part.append(token)
    yield from _trimmed(part)


def _restarts(part: list[_Token]) -> bool:
    """Whether a capitalised word after these starts a name of its own."""
    last = part[-1].text
    if part[0].named:
        return False
    return part[0].text.islower() or (part[0].first and last.islower() and last not in LINKS)


def _binds(part: list[_Token], link: str, rest: list[_Token]) -> bool:
    if not rest or link in BINDING:
        return bool(rest)
    following = rest[0].text
    if following[0].isdigit():
        return link == "at" and len(rest) > 1 and len(rest[1].text) <= 3
    if part[0].named or (_is_unit(rest[-1].text) and part[0].capital and following == "the"):
        return True
    if link in ("to", "from") and _DURATION.fullmatch(part[-1].word) and following not in STOPS:
        return True
    if part[0].text[0].isupper() and following[0].isupper():
        return link != "for" and not part[-1].text.islower()
    short_way_to_unit = _is_unit(rest[-1].text) and len(rest) <= 4
    named = (
        part[0].capital
        and following not in ("dark", "light", "pale")
        and following.islower()
        and not find_color_words(following)
    )
    return link != "for" and (named or short_way_to_unit)


def _trimmed(part: list[_Token]) -> Iterator[list[_Token]]:
    while part and part[-1].word in LINKS:
        part = part[:-1]
    if any(token.text[0].isalpha() for token in part) and (
        part[0].named or not part[0].text[0].isdigit()
    ):
        yield part
