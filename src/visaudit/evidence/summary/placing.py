"""Wordings that put a phrase on an axis outright: "Month on the x-axis", "the y-axis reads"."""

import re
from enum import IntEnum

from visaudit.evidence.summary.prose import HIDDEN
from visaudit.evidence.summary.vocabulary import CHART_NOUNS, either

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
NAMING = r"label|labell?ed|labels|title|titled|reads?|says?|called|named|marked|headed|captioned"
SAYING = (
    r"is|are|the|its|which|has|as|be|should|must|with|of|shows?|showing|gives?|giving|measures?"
    r"|measuring|counts?|counting|represents?|representing|displays?|indicates?|denotes?|plots?"
    r"|records?|reports?|tracks?|carries|holds|corresponds? to|for|simply|just|both|each|in"
    r"|one|whose|bears|(?:on|at|to|along) (?:the )?(?:left|right|bottom|side|top)"
)
_THE_CHART = rf"th(?:e|is)(?: \w+){{0,2}} {either(CHART_NOUNS)}"
_OF_CHART = rf'(?P<whose> of (?:{_THE_CHART}(?: "{HIDDEN}+")?|"{HIDDEN}+"))?'
_BEFORE = re.compile(
    rf"{SIDE}(?:'s)?{_OF_CHART}(?P<link>(?: ?[,:=(]| (?:{NAMING}|{SAYING})\b){{0,6}})$"
)
_AFTER = re.compile(
    r"(?P<link>(?:(?:\(|, (?=(?:\w+ )?(?:on|along) )|is|are|runs?|running|goes|lies|sits"
    r"|occupies|spans|written|beneath|beside|under|appears?|plotted|measured|shown|read"
    r"|listed|arranged|given|placed|displayed|labels|labelling|forms|names|marks|titles|as|on|along"
    r"|up|across|down|against|for|to|the|an?|its|shared|common|log\w*|linear|in \w+) ?){0,7})"
    rf"{SIDE}(?P<naming>(?: (?:label|title))?)"
)
_DIRECTION = re.compile(
    r"(?:(?:is|are|runs?|goes|going|running|is read|is plotted) )?(?:"
    r"(?P<x>(?:across|along) the (?:bottom|foot)|(?:under|beneath) the (?:bars|columns)"
    r"|(?:across|horizontally)(?= and|[,.;]|$))"
    r"|(?P<y>(?:up|down|at) the (?:left(?:-hand)? )?side|(?:up|down|vertically)(?= and|[,.;]|$)))"
)
_DIRECTION_FIRST = re.compile(
    r"(?:(?P<x>(?:across|along) the bottom)|(?P<y>(?:up|down) the side)) (?:is|are|runs?)(?: the)?$"
)
_LATER = re.compile(rf"^(?:the|its) {SIDE} [^;]* and (?P<link>(?:is|are) (?:{NAMING}))$")
BOTH_AXES = re.compile(
    r"\b(?:x|horizontal)-? ?and (?:the )?(?:y|vertical)[- ]ax[ei]s(?: [a-z]+){0,3}$"
)


class Cue(IntEnum):
    NONE = 0
    HINTED = 1
    """As in "sales by month"."""
    PLACED = 2
    """As in "month on the x-axis" or "sales against month"."""
    NAMED = 3
    """As in "the x-axis is labelled Month"."""


def side_of(found: re.Match[str]) -> str:
    return next(name for name, text in found.groupdict().items() if text and name in SIDES)


def placings(before: str, after: str, marked: bool) -> list[tuple[Cue, str, str]]:
    """What the words on either side say of a phrase: a cue, a side, and no guess."""
    # What "goes up" is only rising, unless something else goes across.
    rises = re.match(r"(?:go\w+|is|are) (?:up|down)\b(?! the)", after)
    if rises and not re.search(r"across|along", f"{before} {after}"):
        return _from_before(before, after, marked)
    return [*_from_after(after, marked), *_from_before(before, after, marked)]


def _from_before(before: str, after: str, marked: bool) -> list[tuple[Cue, str, str]]:
    if direction := _DIRECTION_FIRST.search(before):
        return [(Cue.PLACED, side_of(direction), "")] * marked
    found = _BEFORE.search(before) or _LATER.search(before)
    if not found or BOTH_AXES.search(before):
        return []
    side, link = side_of(found), found["link"].strip()
    # In 'the y-axis of the step chart "Rain"', neither "step" nor the title is a label.
    if (found.groupdict().get("whose") and not link) or re.match(r"(?:chart|graph)\b", after):
        return []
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
    named = re.search(rf"\b(?:{NAMING})\b|[:=]", link)
    if hand := side == "any" and re.search("left|right", link):
        side = hand[0]
    return [(Cue.NAMED if named else Cue.PLACED, side, "")]


def _from_after(after: str, marked: bool) -> list[tuple[Cue, str, str]]:
    if direction := _DIRECTION.match(after):
        plain = marked or "the" in direction[0] or "ally" in direction[0]
        return [(Cue.PLACED, side_of(direction), "")] if plain else []
    found = _AFTER.match(after)
    if not found:
        return []
    side, link = side_of(found), found["link"].strip()
    if re.match(r"-? and (?:the )?(?:y|vertical)[- ]axes", after[found.end() :]):
        return []
    bare = not found[side].endswith(("axis", "axes", "bar", "scale"))
    if bare and (not link or not re.match(r"[,.;)]|$| and| wh| wi", after[found.end() :])):
        return []
    if link == "the" or (not marked and (not link or side == "any" or side in ("rows", "columns"))):
        return []
    named = found["naming"] or re.search(r"label|title", link)
    return [(Cue.NAMED if named else Cue.PLACED, side, "")]
