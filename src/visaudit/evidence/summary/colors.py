"""Which colour a summary gives to what.

A colour word counts only where the words around it make it a colour, which "brown trout" isn't.
Within a sentence, it then goes to the name that the plainest wording joins it to.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from visaudit.chart.color_words import find_color_words
from visaudit.evidence.summary.clauses import NOUN, parts_of
from visaudit.evidence.summary.names import Mention
from visaudit.evidence.summary.pairing import Subjects, pair
from visaudit.evidence.summary.prose import Prose, Quote, Stretch
from visaudit.evidence.summary.vocabulary import (
    CHART_NOUNS,
    LINKS,
    MARK,
    PAINTED,
    STOPS,
    either,
)

_INTRODUCED = re.compile(
    rf"(?:\b{PAINTED}|\b(?:takes?|gets?|pairs)(?: the)?|[(\[:=—-](?:an?)?|\([^()]*[,;]"
    r"|[(\[](?:an? )?(?:solid|dashed|dotted|thick|thin),?)$"
)
_ENDS = re.compile(
    rf"$|[^\w\s]|(?:{either(STOPS | LINKS)}|next|shades?|tones?|colou?r|hues?|\w+(?:where|side"
    rf"|most)|too|alone|overall|unless|until|except|otherwise)\b"
)
_PLAIN = {"red", "blue", "green", "purple", "yellow", "pink", "grey", "gray", "teal", "magenta"}
_IDIOM = re.compile(r"\b(?:(?:in|into|of|on) the|turn\w*|go(?:es|ing|ne)?|went) \w+$")
_OF_THE_CHART = re.compile(
    rf"\b(?:{MARK}|{either(CHART_NOUNS)}|panels?|colou?r\w*|shad\w+|paint\w*|drawn?|plotted|shown"
    r"|dashed|dotted|ones?|legend|scale|cell|rest|others?|left|right|up|down|dark\w*|pale\w*"
    r"|days?)\b"
)
_OPENS = re.compile(r"(?:^|[,;]|\band|\bwith|\bwhile)(?: ?the)?(?: ?(?:deep|bright|strong)er)?$")
_ACTS = re.compile(r"(?:belongs|tracks|follows|goes|picks|covers|gives|codes) ")
_DENIED = re.compile(
    r"(?:\b(?:not|no|never|nor|than|instead of|in place of|longer|formerly|previously|avoid"
    r"|without|used to be|was(?! drawn| shown| colou?red))|n't)(?: (?:in|the|an?|usual|be|drawn"
    r"|shown|colou?red|use|old))*$"
)
_FURNITURE = (
    r"(?:edges?|edged|borders?|rims?|wicks?|text|labels?|lettering|font|printed|written|numbers?"
    r"|background|grid\w*|arrows?|frame|hatch\w*|titles?|gaps?|separat\w+|ticks?)"
)
_OF_FURNITURE = re.compile(rf"\b{_FURNITURE}(?: (?:is|are|in|drawn|it|them|\w+ed))*$")
_STANDS_FOR = re.compile(
    r"(?:for|is|with|marks|means|indicates|that|if|when|where|denotes|represents|stands for"
    r"|corresponds to|shows|identifies|signifies) |="
)


@dataclass(frozen=True)
class ColorClaim:
    word: str
    place: Stretch
    quote: Quote
    subject: str = ""
    """One of the names asked about, if the colour goes with any."""
    firm: bool = False
    """Whether the wording leaves no doubt of the subject."""
    parts: frozenset[str] = frozenset()
    """What its clause speaks of: keys of `clauses._PARTS`."""
    dash: str = ""
    """`dashed` or `dotted`, where that stands beside the colour."""


def colors(
    prose: Prose, names: list[Mention], agrees: Callable[[str, str], bool]
) -> list[ColorClaim]:
    """`agrees(name, word)` settles a wording that could go either way, in the chart's favour."""
    found = list(_color_words(prose, names))
    places = [place for place, _ in found]
    subjects: Subjects = {}
    for sentence, words in groupby(found, key=lambda word: prose.sentence(word[0].start)):
        near = [name for name in names if name.place.overlaps(sentence)]
        subjects |= pair(prose, dict(words), near, agrees)
    return [
        ColorClaim(
            word,
            place,
            prose.quote(place.start),
            *subjects.get(place, ("", False)),
            parts_of(prose, place, places),
            _dash(prose, place),
        )
        for place, word in found
    ]


def _dash(prose: Prose, place: Stretch) -> str:
    around = f"{prose.before(place.start, 12)}|{prose.after(place.end, 12)}"
    found = re.search(r"(dashed|dotted),?\||\|,? ?(dashed|dotted)(?! \w+ line)", around)
    return found[found.lastindex or 0] if found else ""


def _blended(text: str) -> list[tuple[str, int, int]]:
    """Colour words, taking neighbours such as "teal green" as one."""
    found: list[tuple[str, int, int]] = []
    for word, start, end in find_color_words(text):
        if found and text[found[-1][2] : start] == " " and text[found[-1][1] : end].islower():
            earlier, start, _ = found.pop()
            word = f"{earlier} {word}"
        found.append((word, start, end))
    return found


def _color_words(prose: Prose, names: list[Mention]) -> Iterator[tuple[Stretch, str]]:
    starts, ends = {name.place.start for name in names}, {name.place.end for name in names}
    painting = None  # The last sentence that was found to give a colour.
    for word, start, end in _blended(prose.masked):
        place = Stretch(start, end)
        before, after = prose.before(start), prose.after(end)
        introduced, written = _INTRODUCED.search(before), prose.masked[start:end]
        holders = [name.place for name in names if name.whole and name.place.overlaps(place)]
        in_a_name = (holders and not (introduced and written.islower() and holders == [place])) or (
            before and written[0].isupper() and before[-1] not in "(:="
        )
        compound = re.match(r"-(?!colou?red|filled|shaded|to\b)\w|'s", prose.masked[end : end + 12])
        if (
            in_a_name
            or compound
            or _shares_a_noun(after)
            or _DENIED.search(before)
            or _is_of_furniture(before, after)
        ):
            continue
        sentence = prose.sentence(start)
        named = any(name.place.overlaps(sentence) for name in names)
        usual = introduced and word.split()[-1] in {*_PLAIN, "orange", "brown", "black"}
        goes_on = sentence == painting and word in _PLAIN and not _IDIOM.search(f"{before} {word}")
        worded = goes_on or _is_terse(before, after) or _is_a_key(before, after)
        if not (named or usual or worded or _OF_THE_CHART.search(f"{before} {after}")):
            continue
        # Few things but colours are called "blue", whereas "gold" and "olive" need introducing.
        plain = word.split()[-1] in _PLAIN and not _IDIOM.search(f"{before} {word}")
        ended = _ENDS.match(after) and (introduced or plain or start - 1 in ends)
        acts = plain and named and _ACTS.match(after) and _OPENS.search(before)
        if ended or acts or end + 1 in starts or NOUN.match(after) or _is_listed(before, after):
            painting = sentence
            yield place, word


def _shares_a_noun(after: str) -> bool:
    """As the first colour does in "red and white wine"."""
    second = next((word for word in find_color_words(after) if word.start == len("and ")), None)
    rest = after[second.end :].lstrip() if second and after.startswith("and ") else ""
    return not (_ENDS.match(rest) or NOUN.match(rest))


def _is_terse(before: str, after: str) -> bool:
    """As in "All blue." or "I kept it blue.", which can only be said of the chart."""
    return bool(re.search(r"(?:^|\b(?:all|it|them|everything is))$", before)) and len(after) < 14


def _is_a_key(before: str, after: str) -> bool:
    """As in "Green means a gain, red a loss."."""
    means = re.match(r"(?:means|marks|indicates|denotes|stands for|signifies) ", after)
    return bool(means and not before and find_color_words(after))


def _is_of_furniture(before: str, after: str) -> bool:
    attributive = re.match(rf"(?:\w+ )?{_FURNITURE}\b", after) and not _ENDS.match(after)
    return bool(attributive or _OF_FURNITURE.search(before))


def _is_listed(before: str, after: str) -> bool:
    """As in "blue for A", "blue and red", or "A is green, the rest red"."""
    if _OPENS.search(before) and _STANDS_FOR.match(after):
        return True
    if re.match(r"(?:,|and) ", after) and any(m.start < 6 for m in find_color_words(after)):
        return True
    clause = re.search(r"(?:,|\band)(?: [\w-]+){0,4}$", before)
    ended = re.match(r"$|[,.;)]|and |respectively", after)
    return bool(clause and ended and find_color_words(f"{before} {after}"))
