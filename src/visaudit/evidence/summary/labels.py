"""Which phrases a summary ties to an axis, and how firmly."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import pairwise

from visaudit.evidence.summary.phrases import Phrase, phrases
from visaudit.evidence.summary.prose import Prose, Quote

SIDES = {
    "left": r"(?:left(?:-hand)?|primary)(?: y| vertical)?[- ](?:axis|scale)",
    "right": r"(?:right(?:-hand)?|secondary)(?: y| vertical)?[- ](?:axis|scale)",
    "x": r"(?:x|horizontal|bottom)[- ](?:ax[ei]s|scale)|abscissa"
    r"|horizontal(?![- ]\w*(?:bar|lin))|x",
    "y": r"(?:y|vertical)[- ](?:ax[ei]s|scale)|ordinate|vertical(?![- ]\w*(?:bar|lin))|y",
    "value": r"(?:value|radial)[- ](?:axis|scale)",
    "position": r"(?:category|time|date)[- ]axis",
    "color": r"colou?r[- ]?(?:bar|scale|key)",
    "rows": r"rows",
    "columns": r"columns",
    "any": r"axis|scale",
}
SIDE = "(?:" + "|".join(rf"\b(?P<{name}>{words})\b" for name, words in SIDES.items()) + ")"
_NAMING = r"label|labell?ed|labels|title|titled|reads?|says?|called|named|marked|headed|captioned"
_SAYING = (
    r"is|are|the|its|which|has|as|be|should|must|with|of|shows?|showing|gives?|giving|measures?"
    r"|measuring|counts?|counting|represents?|representing|displays?|indicates?|denotes?|plots?"
    r"|records?|reports?|tracks?|carries|holds|corresponds? to|for|simply|just|both|each|in"
    r"|one|whose|bears|(?:on|at|to|along) (?:the )?(?:left|right|bottom|side|top)"
)
_BEFORE = re.compile(rf"{SIDE}(?:'s)?(?P<link>(?: ?[,:=(]| (?:{_NAMING}|{_SAYING})\b){{0,6}})$")
_AFTER = re.compile(
    r"(?P<link>(?:(?:\(|, (?=(?:\w+ )?(?:on|along) )|is|are|runs?|running|goes|lies|sits"
    r"|appears?|plotted|measured|shown|read"
    r"|listed|arranged|given|placed|displayed|labels|labelling|forms|names|marks|titles|as|on|along"
    r"|up|across|down|against|for|to|the|an?|its|shared|common|log\w*|linear|in \w+) ?){0,7})"
    rf"{SIDE}(?P<naming>(?: (?:label|title))?)"
)
_DIRECTION = re.compile(
    r"(?:(?:is|are|runs?|goes|is read|is plotted) )?(?:"
    r"(?P<x>(?:across|along) the (?:bottom|foot)|(?:across|horizontally)(?= and|[,.;]|$))"
    r"|(?P<y>(?:up|down|at) the (?:left(?:-hand)? )?side|(?:up|down|vertically)(?= and|[,.;]|$)))"
)
_DIRECTION_FIRST = re.compile(
    r"(?:(?P<x>(?:across|along) the bottom)|(?P<y>(?:up|down) the side)) (?:is|are|runs?)(?: the)?$"
)
_LATER = re.compile(rf"^(?:the|its) {SIDE} [^;]* and (?P<link>(?:is|are) (?:{_NAMING}))$")
_BOTH = re.compile(r"\b(?:x|horizontal)-? ?and (?:the )?(?:y|vertical)[- ]ax[ei]s(?: [a-z]+){0,3}$")
_HAND = re.compile(
    r"(?:(?:,? ?in|as|is)(?: [\w-]+){1,4}?,? )?(?:\(|on the |at |against the )"
    r"(?:(?P<left>left)|(?P<right>right))\b"
)
_AGAINST = re.compile(r"\b(?:against|versus|vs\.?|as a function of)(?: the)?$")
_AGAINST_AFTER = re.compile(
    r"(?:is |are |, )?(?:plotted |shown )?"
    r"(?:(?:against|versus|vs\b)(?! the (?:left|right|\S+ axis))|as a function)"
)
_BY = re.compile(r"\b(?:by|over|(?:for |on )?(?:each|every)|per|across|along)(?: the)?$")
_MEASURED = re.compile(
    r"\b(?:measured (?:in|as|along)|converted (?:in)?to|expressed (?:as|in)|bins of"
    r"|(?:heights?|lengths?|radius) (?:is|are|gives?|shows?|showing))(?: the)?$"
)
_SHOWN = re.compile(
    r"\b(?:shows?|showing|gives?|giving|plots?|reports?|traces?|tracks?|displays?|counts?"
    r"|counting|measures?|compares?|(?:chart|graph|plot|histogram)s? of)(?: the)?$"
)
_PAIR = re.compile(
    rf"\b(?:axes|axis (?:labels|titles)|labels are|placed by)(?:[,:]| (?:{_NAMING}|{_SAYING}))*$"
)
_PAIR_AFTER = re.compile(r"(?:label|are|are on|on|as|name) (?:the|its) (?:two |x-? and y[- ])?axes")
_ADJECTIVE = re.compile(
    r"[a-z]+(?:ed|ic|ly|al|ing)|zero|blank|categories|number|amount|distribution|spread|more|less"
)


class Cue(IntEnum):
    NONE = 0
    HINTED = 1
    """As in "sales by month"."""
    PLACED = 2
    """As in "month on the x-axis" or "sales against month"."""
    NAMED = 3
    """As in "the x-axis is labelled Month"."""


@dataclass(frozen=True)
class LabelClaim:
    phrase: Phrase
    quote: Quote
    cue: Cue = Cue.NONE
    side: str = "any"
    """A key of `SIDES`."""
    guess: str = ""
    """The side that custom suggests, where none is stated."""

    @property
    def text(self) -> str:
        return self.phrase.text


def side_of(found: re.Match[str]) -> str:
    return next(name for name, text in found.groupdict().items() if text and name in SIDES)


def labels(prose: Prose, grid: bool) -> list[LabelClaim]:
    """Every phrase, with what its neighbours say of it. Only a `grid` has rows and columns."""
    claims = [
        LabelClaim(phrase, prose.quote(phrase.place.start), *_cue(prose, phrase, grid))
        for phrase in phrases(prose)
    ]
    for a, b in pairwise(range(len(claims))):
        claims[a], claims[b] = _paired(prose, claims[a], claims[b])
    return claims


def _cue(prose: Prose, phrase: Phrase, grid: bool) -> tuple[Cue, str, str]:
    before, after = prose.before(phrase.place.start), prose.after(phrase.place.end)
    marked = phrase.marked
    if phrase.capitalised or phrase.quoted:
        before = re.sub(r" (?:number|amount|distribution|spread) of$", "", before)
    if not marked and _ADJECTIVE.fullmatch(phrase.text):
        return Cue.NONE, "any", ""
    after = re.sub(r"^\((?![^)]*(?:ax[ei]s|left|right|rows|columns))[^)]*\) ", "", after)
    cues = [*_from_after(after, marked), *_from_before(before, after, marked)]
    cues = [cue for cue in cues if grid or cue[1] not in ("rows", "columns")]
    if _AGAINST.search(before):
        cues.append((Cue.PLACED if marked else Cue.HINTED, "any", "position"))
    elif _BY.search(before):
        cues.append((Cue.HINTED, "any", "position"))
    elif _MEASURED.search(before):
        cues.append((Cue.PLACED, "any", "position" if "bins" in before[-12:] else "value"))
    elif _SHOWN.search(before):
        cues.append((Cue.HINTED, "any", "value"))
    if _AGAINST_AFTER.match(after):
        cues.append((Cue.PLACED if marked else Cue.HINTED, "any", "value"))
    if marked and (hand := _HAND.match(after)):
        cues.append((Cue.HINTED, "any", side_of(hand)))
    sided = [cue for cue in cues if cue[1] != "any"]
    return max(sided or cues, key=lambda cue: cue[0], default=(Cue.NONE, "any", ""))


def _from_before(before: str, after: str, marked: bool) -> list[tuple[Cue, str, str]]:
    if direction := _DIRECTION_FIRST.search(before):
        return [(Cue.PLACED, side_of(direction), "")] * marked
    found = _BEFORE.search(before) or _LATER.search(before)
    if not found or _BOTH.search(before):
        return []
    side, link = side_of(found), found["link"].strip()
    if link in ("", ",", "(", "with", ", with", "for", "in"):
        # In "Month on the x-axis, Members lead", nothing is said of Members.
        set_off = after[:1] in ("", ",", ".", ";", ")") or after.startswith("and ") or not link
        if not (marked and set_off and link in ("", ",", "(")) or side in ("rows", "columns"):
            return []
    if not marked and (
        (side == "any" and "scale" in found[0])
        or re.search(r"\b(?:first|last|two|three) rows", before)
    ):
        return []
    named = re.search(rf"\b(?:{_NAMING})\b|[:=]", link)
    if hand := side == "any" and re.search("left|right", link):
        side = hand[0]
    return [(Cue.NAMED if named else Cue.PLACED, side, "")]


def _from_after(after: str, marked: bool) -> list[tuple[Cue, str, str]]:
    if direction := _DIRECTION.match(after):
        return [(Cue.PLACED, side_of(direction), "")] if marked or "the" in direction[0] else []
    found = _AFTER.match(after)
    if not found:
        return []
    side, link = side_of(found), found["link"].strip()
    if re.match(r"-? and (?:the )?(?:y|vertical)[- ]axes", after[found.end() :]):
        return []
    bare = not found[side].endswith(("axis", "axes", "bar", "scale"))
    if bare and (not link or not re.match(r"[,.;)]|$| and| wh| wi", after[found.end() :])):
        return []
    if not marked and (not link or side == "any" or side in ("rows", "columns")):
        return []
    named = found["naming"] or re.search(r"label|title", link)
    return [(Cue.NAMED if named else Cue.PLACED, side, "")]


def _paired(prose: Prose, a: LabelClaim, b: LabelClaim) -> tuple[LabelClaim, LabelClaim]:
    """Read "the axes are A and B" and "A by B", which say something of both phrases."""
    gap = prose.masked[a.phrase.place.end : b.phrase.place.start].strip()
    if gap in ("and", ",", ";") and a.side == b.side == "any":
        before = prose.before(a.phrase.place.start)
        lead = _PAIR.search(before) or _BOTH.search(before)
        if lead or _PAIR_AFTER.match(prose.after(b.phrase.place.end)):
            return replace(a, cue=Cue.PLACED, guess="x"), replace(b, cue=Cue.PLACED, guess="y")
    if _AGAINST.fullmatch(gap) and Cue.PLACED in (a.cue, b.cue):
        return replace(a, cue=max(a.cue, Cue.PLACED)), replace(b, cue=max(b.cue, Cue.PLACED))
    if _BY.fullmatch(gap) and a.cue is Cue.NONE:
        return replace(a, cue=Cue.HINTED, guess="value"), b
    return a, b
