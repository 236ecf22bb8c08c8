"""Which colour a summary gives to what.

A colour word counts only where the words around it make it a colour, which "brown trout" isn't.
Within a sentence, it then goes to the name that the plainest wording joins it to.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from visaudit.chart.color_words import find_color_words
from visaudit.evidence.summary.names import Mention
from visaudit.evidence.summary.pairing import Subjects, pair
from visaudit.evidence.summary.prose import Prose, Quote, Stretch
from visaudit.evidence.summary.vocabulary import (
    BOUNDARY,
    LINKS,
    MARK,
    MARK_NOUNS,
    PAINTED,
    STOPS,
    either,
)

_ADJECTIVES = {
    "horizontal",
    "vertical",
    "stacked",
    "upper",
    "lower",
    "left",
    "right",
    "top",
    "bottom",
}
_INTRODUCED = re.compile(
    rf"(?:\b{PAINTED}|\b(?:takes?|gets?|pairs)(?: the)?|[(\[:=—-]|\([^()]*[,;])$"
)
_ENDS = re.compile(rf"$|[^\w\s]|(?:{either(STOPS | LINKS)}|next|shade|tone|colou?r|hue)\b")
_BETWEEN = rf"(?!{either((STOPS - MARK_NOUNS - _ADJECTIVES) | LINKS)} )[\w'-]+,? "
_NOUN = re.compile(
    rf",? ?(?:{_BETWEEN}){{0,2}}?({MARK}|ones?|panel|colou?r\w*|shad(?:es?|ing)|gradient|palette)\b"
)
_DENIED = re.compile(
    r"(?:\b(?:not|no|never|nor|than|instead of|in place of|longer|formerly|previously|was|avoid"
    r"|without|used to be)|n't)(?: (?:in|the|an?|usual|be|drawn|shown|colou?red|use|old))*$"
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
_PARTS = {
    "error": r"error[- ]bars?|whiskers?|caps",
    "median": r"medians?(?: lines?| bars?| marks?)?",
    "outline": r"outlines?|outlined",
    "guide": r"dashed|dotted|(?:trend|zero|target|reference|regression|squares|vertical|horizontal"
    r"|diagonal|threshold|mean|average)[- ]?lines?|fit|guide|lines? mark(?:s|ing)?",
    "rising": r"ris(?:e|es|ing)|rose|up|higher|gain\w*|above|increas\w+|bullish|positive|warmer",
    "falling": r"fall\w*|fell|down|lower|los[st]\w*|below|d[re][oc][pl]\w+|decreas\w+|bearish"
    r"|negative|cooler",
    "all": r"all|every",
    "bar": r"bars?|columns?|petals?|histograms?|funnel",
    "line": r"lines?|curves?|steps?",
    "point": r"dots?|points?|markers?|circles?|squares?|triangles?|diamonds?|bubbles?|crosses",
    "mark": MARK,
}
_PART = re.compile("|".join(rf"\b(?P<{part}>{words})\b" for part, words in _PARTS.items()))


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
    """What its clause speaks of: keys of `_PARTS`."""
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
            _parts(prose, place, places),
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
    for word, start, end in _blended(prose.masked):
        place = Stretch(start, end)
        before, after = prose.before(start), prose.after(end)
        introduced, written = _INTRODUCED.search(before), prose.masked[start:end]
        holders = [name.place for name in names if name.whole and name.place.overlaps(place)]
        in_a_name = (holders and not (introduced and written.islower() and holders == [place])) or (
            before and written[0].isupper() and before[-1] not in "(:="
        )
        compound = re.match(r"-(?!colou?red|filled|shaded|to\b)\w|'s", prose.masked[end : end + 12])
        if in_a_name or compound or _DENIED.search(before) or _is_of_furniture(before, after):
            continue
        ended = _ENDS.match(after) and (introduced or start - 1 in ends)
        if ended or end + 1 in starts or _NOUN.match(after) or _is_listed(before, after):
            yield place, word


def _is_of_furniture(before: str, after: str) -> bool:
    attributive = re.match(rf"(?:\w+ )?{_FURNITURE}\b", after) and not _ENDS.match(after)
    return bool(attributive or _OF_FURNITURE.search(before))


def _is_listed(before: str, after: str) -> bool:
    """As in "blue for A", "blue and red", or "A is green, the rest red"."""
    opens = re.search(r"(?:^|[,;]|\band|\bwith)(?: the)?(?: ?(?:deep|bright|strong)er)?$", before)
    if opens and _STANDS_FOR.match(after):
        return True
    if re.match(r"(?:,|and) ", after) and any(m.start < 6 for m in find_color_words(after)):
        return True
    clause = re.search(r"(?:,|\band)(?: [\w-]+){0,4}$", before)
    ended = re.match(r"$|[,.;)]|and |respectively", after)
    return bool(clause and ended and find_color_words(f"{before} {after}"))


def _parts(prose: Prose, place: Stretch, colors: list[Stretch]) -> frozenset[str]:
    """What the colour's own clause speaks of: the words after it if it is an adjective."""
    sentence = prose.sentence(place.start)
    start = max([sentence.start, *(c.end for c in colors if c.end <= place.start)])
    end = min([sentence.end, *(c.start for c in colors if c.start >= place.end)])
    before = prose.masked[start : place.start].lower()
    after = prose.masked[place.end : end].lower().strip()
    own = BOUNDARY.split(re.sub(r", (?=(?:\w+ )?in $)", " ", before))[-1]
    if noun := _NOUN.match(after):
        lead = re.search(r"(?:dashed|dotted),? $", before)
        clause = BOUNDARY.split(after[noun.end() :])[0]
        tail = " ".join(
            re.findall(rf"\b(?:{_PARTS['rising']}|{_PARTS['falling']})\b", own + clause)
        )
        marking = re.match(r" (?:at|marks?) the medians?| marks?\b", clause)
        text = f"{lead[0] if lead else ''}{noun[0]}{marking[0] if marking else ''} {tail}"
    elif re.match(r"for|if|when|where|mean|mark|days", after) or not own.strip():
        text = BOUNDARY.split(after)[0]
    else:
        text = own
    return frozenset(str(found.lastgroup) for found in _PART.finditer(text))
