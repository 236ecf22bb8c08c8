"""The noun phrases of a summary, any of which might be the words of a label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from visaudit.chart.color_words import find_color_words
from visaudit.evidence.summary.placing import NAMING, SAYING
from visaudit.evidence.summary.prose import Prose, Stretch
from visaudit.evidence.summary.tokens import Token, hold, is_bracketed_unit, tokenize
from visaudit.evidence.summary.units import spoken_unit, symbol
from visaudit.evidence.summary.vocabulary import (
    BINDING,
    FUNCTION_WORDS,
    LINKS,
    NOUNS_TOO,
    STOPS,
    VERBS,
)
from visaudit.evidence.summary.words import is_unit

_REMARK = re.compile(r"[,;] (?:on a |note the )?(?:log|linear)[^)]*")
_RELATIONS = {"function", "band", "bands", "bin", "interval", "intervals", "classes"}
"""Before "of", these lead to a label and are no part of it."""
_LEADS = {"is", "against", "versus", "vs", "by", ":", "=", "shows", "plots", "gives"}
_MODIFIERS = {"line", "top", "panel", "scale", "side"}
"""A chart's own parts, which may also open a label."""
_INNER = {"running", "rising", "falling", "read", "shared", "still", "not"}
_INNER |= {"under", "within", "above", "below"}
"""Words that stay in a label if a unit follows: "trains running late (%)", "seen within 4 h"."""
_NUMBER = re.compile(r"[-+$£€]?[\d.,:]+%?")
_NO_OBJECT = LINKS | {"against", "by", "over", "along", "is", "are", ",", ";"}
_DURATION = re.compile(r"time|days|weeks|months|years|hours|minutes|distance")
_WORD_START = re.compile(r"[\w%$£€°]|[+&]$")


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


def phrases(prose: Prose) -> list[Phrase]:
    found = [
        Phrase(text, Stretch(q.start - 1, q.end + 1), True, text[:1].isupper(), text[-1:] == ")")
        for q in prose.quotations
        if (text := prose.words(q))
    ]
    for sentence in prose.sentences:
        for run in _runs(hold(prose, list(tokenize(prose, sentence, first=True)))):
            for part in _split(run):
                place = Stretch(part[0].place.start, part[-1].place.end)
                text = _REMARK.sub("", prose.words(place))
                has_unit = is_bracketed_unit(part[-1].text)
                spoken = "" if has_unit else spoken_unit(prose.masked, place.end)
                headed = has_unit and all(token.text[0].isupper() for token in part[:-1][:2])
                capitalised = part[0].capital or (headed and len(part) > 2)
                found.append(Phrase(text, place, False, capitalised, has_unit, spoken))
    return sorted(found, key=lambda phrase: phrase.place)


def _runs(tokens: list[Token]) -> Iterator[list[Token]]:
    """Words that no verb, conjunction or punctuation mark divides. A unit ends a run."""
    run: list[Token] = []
    for index, token in enumerate(tokens):
        noun = token.held or (bool(run) and _within_label(run, tokens[index : index + 5]))
        noun = noun or (not run and _is_adjective(tokens[max(index - 1, 0) : index + 2]))
        following = tokens[index + 1].text if index + 1 < len(tokens) else ""
        relates = token.word in _RELATIONS and following == "of"
        if run and is_bracketed_unit(token.text):
            yield [*run, token]
            run = []
        elif run and token.text == "/" and is_unit(following):  # As in "Depth / m".
            run.append(token)
        elif (token.word in STOPS and not noun) or relates or not _WORD_START.match(token.text):
            # A preposition that nothing follows is the phrase's own: "Items handed in".
            if run and token.text in ",;" and run[-1].word in LINKS:
                run[-1] = replace(run[-1], held=True)
            yield run
            run = []
        else:
            run.append(token)
    yield run


def _is_adjective(around: list[Token]) -> bool:
    """Whether the middle word opens a label, as in "y is running pods" or "against top speed"."""
    if len(around) < 3:
        return False
    lead, word, following = (token.word for token in around)
    noun = following.isalpha() and following.islower() and following not in STOPS | LINKS
    if word in _MODIFIERS and lead in _LEADS | {"and", "with"}:
        return noun or (word, following) == ("line", "of")
    participle = word.endswith(("ing", "ed")) and not re.fullmatch(f"{NAMING}|{SAYING}", word)
    return lead in _LEADS | {"the"} and participle and noun and word not in FUNCTION_WORDS


def _within_label(run: list[Token], ahead: list[Token]) -> bool:
    """Whether what lies ahead shows that a word such as "counts" or "five" belongs to a label."""
    if len(ahead) > 1 and is_bracketed_unit(ahead[1].text):
        return ahead[0].word != "axis"
    if ahead[0].word in NOUNS_TOO and (len(ahead) == 1 or ahead[1].word in _NO_OBJECT):
        return True
    if len(ahead) > 2 and ahead[0].word in _INNER:
        united = ahead[1].word not in STOPS and is_bracketed_unit(ahead[2].text)
        if united or ahead[1].word == "per" or (ahead[1].text.isdigit() and symbol(ahead[2].text)):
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
    return False


def _split(run: list[Token]) -> Iterator[list[Token]]:
    """Divide a run where a new phrase starts: at a capital, or at a preposition that is loose."""
    part: list[Token] = []
    for index, token in enumerate(run):
        loose = token.word in LINKS and not token.held
        if loose and not (part and _binds(part, token.word, run[index + 1 :])):
            yield from _trimmed(part)
            part = []
            continue
        if part and token.capital and token.text[1:].islower() and _restarts(part):
            yield from _trimmed(part)
            part = []
        part.append(token)
    yield from _trimmed(part)


def _restarts(part: list[Token]) -> bool:
    """Whether a capitalised word after these starts a name of its own."""
    last = part[-1].text
    if part[0].named:
        return False
    if _NUMBER.fullmatch(part[0].text):
        return True
    return part[0].text.islower() or (part[0].first and last.islower() and last not in LINKS)


def _binds(part: list[Token], link: str, rest: list[Token]) -> bool:
    if _NUMBER.fullmatch(part[0].text):
        return False
    if not rest or link in BINDING:
        return bool(rest)
    following = rest[0].text
    if following[0].isdigit():
        return link == "at" and len(rest) > 1 and len(rest[1].text) <= 3
    if part[0].named or (
        is_bracketed_unit(rest[-1].text) and part[0].capital and following == "the"
    ):
        return True
    if link in ("to", "from") and _DURATION.fullmatch(part[-1].word) and following not in STOPS:
        return True
    if part[0].text[0].isupper() and following[0].isupper():
        return link not in ("for", "from") and not part[-1].text.islower()
    short_way_to_unit = is_bracketed_unit(rest[-1].text) and len(rest) <= 4
    named = (
        part[0].capital
        and following not in ("dark", "light", "pale")
        and following.islower()
        and not find_color_words(following)
    )
    term = link == "at" and following.islower() and rest[-1].word not in LINKS  # "age at death"
    return link != "for" and (named or short_way_to_unit or term)


def _trimmed(part: list[Token]) -> Iterator[list[Token]]:
    """Without loose ends. "Week 6" and "12 towns" are no labels at all."""
    while part and not part[-1].held and (part[-1].word in LINKS or part[-1].text in "+&"):
        part = part[:-1]
    if len(part) == 2 and part[1].text.isdigit() and not part[0].named:
        return
    if any(c.isalpha() for token in part if not is_bracketed_unit(token.text) for c in token.text):
        coined = is_bracketed_unit(part[-1].text) and not _NUMBER.fullmatch(part[0].text)
        if part[0].named or coined or not part[0].text[0].isdigit():
            yield part
