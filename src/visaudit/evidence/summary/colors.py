"""Which colour a summary gives to what.

A colour word counts only where the words around it make it a colour, which "brown trout" isn't.
Within a sentence, it then goes to the name that the plainest wording joins it to.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from visaudit.chart.color_words import find_color_words
from visaudit.evidence.summary.names import Mention
from visaudit.evidence.summary.prose import Prose, Quote, Stretch
from visaudit.evidence.summary.vocabulary import LINKS, MARK_NOUNS, STOPS, either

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
_MARK = either(MARK_NOUNS)
_PAINTED = (
    r"(?:in|is|are|being|be|colou?red|shaded|painted|drawn|shown|filled|tinted|uses?|using|of|to"
    r"|through|as|turns?|all|both)"
)
_HEDGE = r"(?: (?:an?|the same|solid|dashed|dotted|translucent|plain|all|now|also|shades? of))*"
_INTRODUCED = re.compile(rf"(?:\b{_PAINTED}{_HEDGE}|[(:=]|\([^()]*[,;])$")
_ENDS = re.compile(rf"$|[^\w\s]|(?:{either(STOPS | LINKS)}|next|shade|tone|colou?r|hue)\b")
_NOUN = re.compile(
    rf",? ?(?:(?!{either(STOPS - MARK_NOUNS - _ADJECTIVES | LINKS)} )[\w'-]+,? ){{0,2}}?({_MARK}|ones?|panel|colou?r\w*|shad(?:es?|ing)|gradient|palette|scale)\b"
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
    "mark": _MARK,
}
_PART = re.compile("|".join(rf"\b(?P<{part}>{words})\b" for part, words in _PARTS.items()))
_BOUNDARY = re.compile(r"[;:]|\b(?:and|while|whereas|but|with|against|than|versus|then|or)\b|,")

# The words between a name and its colour, by what the link costs. Any other link costs more.
_NAME_THEN_COLOR = (
    (
        0,
        r"(?:'s?|-\w+)?(?: [\w'%-]+){0,3} ?\((?:[^()]*[,;] ?)?(?:(?:drawn|shown) )?(?:in )?(?:an? )?(?:solid|dashed|dotted)?",
    ),
    (
        1,
        rf"(?:'s?)?(?: (?!and |with )[\w'-]+){{0,2}}(?: \([^()]*\))?,?(?: [\w-]+){{0,2}}? {_PAINTED}{_HEDGE}",
    ),
    (1, r" ?[:=-]?"),
    (2, r",? (?:is |as |are |represented by |shown by )?(?:the|an?)(?: [\w-]+)?"),
)
_COLOR_THEN_NAME = (
    (1, rf"(?: {_MARK})?,? (?:for|is|are|=|\(|marks?|shows?|denotes?|represents?)(?: the)?"),
    (1, rf"(?: {_MARK})? ?[:=(]?"),
    (
        2,
        rf"(?: [\w-]+)? {_MARK}(?: [\w-]+){{0,4}}? (?:for|is|are|to|of|\w+s|denote|represent|show|give|mark)(?: the)?",
    ),
    (3, rf"(?: [\w-]+)? {_MARK},(?: the)?"),
    (3, r"\)?,? (?:is|are|represents?|shows?)(?: the)?"),
)
_FAR = 12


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


def colors(
    prose: Prose, names: list[Mention], agrees: Callable[[str, str], bool]
) -> list[ColorClaim]:
    """`agrees(name, word)` settles a wording that could go either way, in the chart's favour."""
    found = list(_color_words(prose, names))
    links = sorted(
        (cost - 2 * agrees(name.name, word), cost, place, index)
        for place, word in found
        for index, name in enumerate(names)
        if prose.sentence(place.start) == prose.sentence(name.place.start)
        and (cost := _cost(prose, name, place)) < _FAR
    )
    subjects: dict[Stretch, tuple[str, bool]] = {}
    used: set[int] = set()
    places = [place for place, _ in found]
    for run in _lists(prose, places, reach=0):
        subjects |= _respectively(prose, run, names)
    for _, cost, place, index in links:
        if place not in subjects and index not in used:
            subjects[place] = names[index].name, cost <= 3
            used.add(index)
    return [
        ColorClaim(
            word,
            place,
            prose.quote(place.start),
            *subjects.get(place, ("", False)),
            _parts(prose, place, places),
        )
        for place, word in found
    ]


def _lists(prose: Prose, places: list[Stretch], reach: int) -> list[list[Stretch]]:
    """Runs such as "A, B and C", with up to `reach` other words beside each item."""
    runs: list[list[Stretch]] = []
    for place in places:
        gap = prose.masked[runs[-1][-1].end : place.start] if runs else ""
        if re.fullmatch(rf"(?: \w+){{0,{reach}}}(?:,|,? and) (?:the )?", gap):
            runs[-1].append(place)
        else:
            runs.append([place])
    return [run for run in runs if len(run) > 1]


def _respectively(
    prose: Prose, run: list[Stretch], names: list[Mention]
) -> dict[Stretch, tuple[str, bool]]:
    """Pair a list of colours with a list of as many names, in order."""
    sentence = prose.sentence(run[0].start)
    near = {name.place: name.name for name in names if name.place.overlaps(sentence)}
    for listed in _lists(prose, list(near), reach=1):
        if len(listed) == len(run):
            return {color: (near[name], False) for color, name in zip(run, listed, strict=True)}
    # In "Search is blue, orange is Social", the colours only happen to be neighbours.
    return dict.fromkeys(run, ("", False)) if len(near) < 2 else {}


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
        introduced = bool(_INTRODUCED.search(before))
        written = prose.masked[start:end]
        holders = [name for name in names if name.whole and name.place.overlaps(place)]
        if holders and not (introduced and written.islower() and holders[0].place == place):
            continue
        if (
            (before and written[0].isupper() and before[-1] not in "(:=")
            or re.match(r"-(?!colou?red|filled|shaded|to\b)\w|'s", prose.masked[end : end + 12])
            or _DENIED.search(before)
            or _OF_FURNITURE.search(before)
            or (re.match(rf"(?:\w+ )?{_FURNITURE}\b", after) and not _ENDS.match(after))
        ):
            continue
        beside_name = end + 1 in starts or (start - 1 in ends and _ENDS.match(after))
        listed = re.search(r"(?:^|,|\band)$", before) and re.match(
            r"(?:for|is|marks|means) |=", after
        )
        # "The rest red" and "losses red" leave out the verb of the clause before.
        elliptic = re.search(r"(?:,|\band)(?: [\w-]+){1,4}$", before) and re.match(
            r"$|[,.;]|and ", after
        )
        coordinated = re.match(r"(?:,|and) ", after) and any(
            m.start < 6 for m in find_color_words(after)
        )
        if (
            _NOUN.match(after)
            or coordinated
            or (introduced and _ENDS.match(after))
            or beside_name
            or listed
        ) or (elliptic and find_color_words(f"{before} {after}")):
            yield place, word


def _cost(prose: Prose, name: Mention, color: Stretch) -> int:
    forward = name.place.end <= color.start
    start, end = (name.place.end, color.start) if forward else (color.end, name.place.start)
    if not 0 <= end - start <= 120:
        return _FAR
    gap = re.sub(r"\s+", " ", prose.masked[start:end].lower().replace('"', "")).rstrip()
    for cost, pattern in _NAME_THEN_COLOR if forward else _COLOR_THEN_NAME:
        if re.fullmatch(pattern, gap):
            return cost + (not name.whole)
    if find_color_words(gap) or (not forward and gap.startswith(")")):
        return _FAR
    return 4 + len(gap.split()) // 3 + 3 * len(_BOUNDARY.findall(gap)) + (not forward)


def _parts(prose: Prose, place: Stretch, colors: list[Stretch]) -> frozenset[str]:
    """What the colour's own clause speaks of: the words after it if it is an adjective."""
    sentence = prose.sentence(place.start)
    start = max([sentence.start, *(c.end for c in colors if c.end <= place.start)])
    end = min([sentence.end, *(c.start for c in colors if c.start >= place.end)])
    before = prose.masked[start : place.start].lower()
    after = prose.masked[place.end : end].lower().strip()
    own = _BOUNDARY.split(re.sub(r", (?=(?:\w+ )?in $)", " ", before))[-1]
    if noun := _NOUN.match(after):
        lead = re.search(r"(?:dashed|dotted),? $", before)
        clause = _BOUNDARY.split(after[noun.end() :])[0]
        tail = " ".join(
            re.findall(rf"\b(?:{_PARTS['rising']}|{_PARTS['falling']})\b", own + clause)
        )
        marking = re.match(r" (?:at|marks?) the medians?| marks?\b", clause)
        text = f"{lead[0] if lead else ''}{noun[0]}{marking[0] if marking else ''} {tail}"
    elif re.match(r"for|if|when|where|mean|mark|days", after) or not own.strip():
        text = _BOUNDARY.split(after)[0]
    else:
        text = own
    return frozenset(str(found.lastgroup) for found in _PART.finditer(text))
