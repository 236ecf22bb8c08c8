"""Wordings that put a phrase on an axis outright: "Month on the x-axis", "the y-axis reads"."""

import re
from enum import IntEnum

from visaudit.evidence.summary.prose import HIDDEN
from visaudit.evidence.summary.vocabulary import CHART_NOUNS, either

SIDES = {
    "left": r"(?:left(?:-hand)?|primary)(?: y| vertical)?[- ](?:axis|scale)",
    "right": r"(?:right(?:-hand)?|secondary)(?: y| vertical)?[- ](?:axis|scale)",
    "x": r"(?:x|horizontal|horiz\.?|bottom)[- ]?(?:ax[ei]s|scale)|abscissa"
    r"|horizontal(?![- ]\w*(?:bar|lin))|x(?:-?label)?",
    "y": r"(?:y|vertical|vert\.?|side|upright)[- ]?(?:ax[ei]s|scale)|ordinate"
    r"|vertical(?![- ]\w*(?:bar|lin))|y(?:-?label)?",
    "value": r"(?:value|radial|count)[- ](?:axis|scale)",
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
    r"|one|whose|bears|lists|tells you|reflects|expresses|encodes|quantifies|maps|covers|spans"
    r"|runs over|it|will|to|now|here|again|also|[a-z]+ly|(?:on|at|to|along) (?:the )?(?:left"
    r"|right|bottom|side|top)"
)
_THE_CHART = rf"th(?:e|is)(?: \w+){{0,2}} {either(CHART_NOUNS)}"
_OF_CHART = rf'(?P<whose> of (?:{_THE_CHART}(?: "{HIDDEN}+")?|"{HIDDEN}+"))?'
_BEFORE = re.compile(
    rf"{SIDE}(?:'s)?{_OF_CHART}(?P<link>(?: ?[,:=(—]| -| (?:{NAMING}|{SAYING})\b){{0,6}})$"
)
_AFTER = re.compile(
    r"(?P<link>(?:(?:\(|, (?=(?:\w+ )?(?:on|along) )|is|are|runs?|running|goes|lies|sits"
    r"|occupies|spans|written|beneath|beside|under|appears?|plotted|measured|shown|read"
    r"|listed|arranged|given|placed|displayed|labels|labelling|forms|names|marks|titles|as|on|along"
    r"|up|across|down|against|for|to|the|an?|its|shared|common|log\w*|linear|in \w+) ?){0,7})"
    rf"{SIDE}(?P<naming>(?: (?:label|title))?)"
)
_ASIDE = re.compile(r", (?:in|for)(?: each| the| both)?")
"""As in "on the x-axis, in two-year steps"."""
_ACROSS = r"(?:across|along|on) (?:the )?(?:bottom|foot|base)(?: edge)?|(?:from )?left to right"
_UP = (
    r"(?:up|down|at|along|on) (?:the )?(?:(?:left(?:-hand)? )?(?:side|edge))"
    r"|(?:up|down) the left|(?:from )?bottom to top"
)
_STOP = r"(?= and| with| against|[,.;)]|$)"
_DIRECTION = re.compile(
    rf"\(?(?:(?:is|are|runs?|go(?:es)?|going|running|sits?)(?: \w+ed| read| shown| written)? )?"
    rf"(?:(?P<x>{_ACROSS}|(?:under|beneath) the (?:bars|columns)|(?:across|horizontally){_STOP})"
    rf"|(?P<y>{_UP}|(?:up|upwards?|down|vertically){_STOP}))"
)
_DIRECTION_FIRST = re.compile(
    rf"\b(?:(?P<x>{_ACROSS}|(?:^|(?<=[,;] ))across(?=[:,=]| [=i]))"
    rf"|(?P<y>{_UP}|(?:^|(?<=[,;] ))up(?=[:,=]| [=i])))"
    rf"(?P<link>(?: ?[,:=(]| (?:{NAMING}|is|are|runs?|goes|the|on|an|axis|we|have|it)\b)+)$"
)
_LATER = re.compile(rf"^(?:the|its) {SIDE} [^;]* and (?P<link>(?:is|are) (?:{NAMING}))$")
_LANDMARK = re.compile(
    r"\b(?:(?P<left>left(?:-hand)? (?:y[- ])?(?:axis|scale))"
    r"|(?P<right>right(?:-hand)? (?:y[- ])?(?:axis|scale))"
    r"|(?P<x>(?:x|horizontal)[- ]axis|(?:along|across) the bottom|bottom of the \w+"
    r"|(?:labels?|text) (?:under\w*|beneath|below)|independent variable|across (?:it|the page))"
    r"|(?P<y>(?:y|vertical)[- ]axis|(?:up|down) the (?:side|page)|going up|the side is"
    r"|dependent variable)|(?P<color>colou?r[- ]?bar))\b"
)
_CLAUSE = re.compile(r";|\b(?:and|while|whereas|but|with|against)\b")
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
    if re.search(r"\b[Rr]ead(?: the)?$", before):
        after = re.sub(r"^(?:from|off) ", "on ", after)
    # What "goes up" is only rising, unless something else goes across.
    rises = re.match(r"(?:go\w+|is|are) (?:up|down)\b(?! the)", after)
    lone = rises or (not marked and re.match(r"(?:go|run)\w* across", after))
    if lone and not re.search(
        r"across|along" if rises else r"\b(?:up|down)\b", f"{before} {after}"
    ):
        return _from_before(before, after, marked)
    return [*_from_after(after, marked), *_from_before(before, after, marked)]


def landmark(before: str, after: str) -> str:
    """The one side that a phrase's clause speaks of, in whatever words."""
    before, after = _CLAUSE.split(before)[-1], _CLAUSE.split(after)[0].partition(",")[0]
    if (
        re.search(r"\b(?:in|from|to|of|at|as|on|,)(?: the)?$", before)
        and "axis," not in before[-6:]
    ):
        return ""
    found = [*_LANDMARK.finditer(before[-50:]), *_LANDMARK.finditer(after[:45])]
    return side_of(found[0]) if len(found) == 1 else ""


def _from_before(before: str, after: str, marked: bool) -> list[tuple[Cue, str, str]]:
    if direction := _DIRECTION_FIRST.search(before):
        named = re.search(rf"\b(?:{NAMING})\b", direction["link"])
        listed = direction["link"].strip() in ",:(" and "to" in direction[0].split()
        if named or (direction["link"] != "," and not listed):
            sure = marked or re.search(r"the (?:bottom|side) (?:is|runs)\b", direction[0])
            return [(Cue.NAMED if named else Cue.PLACED, side_of(direction), "")] * bool(sure)
    found = _BEFORE.search(before) or _LATER.search(before)
    if not found or BOTH_AXES.search(before):
        return []
    side, link = side_of(found), found["link"].strip()
    # In 'the y-axis of the step chart "Rain"', neither "step" nor the title is a label.
    if (found.groupdict().get("whose") and not link) or re.match(r"(?:chart|graph)\b", after):
        return []
    if link in ("", ",", "(", "with", ", with", "for", "in") or _ASIDE.fullmatch(link):
        # In "Month on the x-axis, Members lead", nothing is said of Members.
        set_off = after[:1] in ("", ",", ".", ";", ")") or after.startswith("and ") or not link
        if not (marked and set_off and link in ("", ",", "(", "in")) or side in ("rows", "columns"):
            return []
    if not marked and (
        (side == "any" and "scale" in found[0] and not re.search(r"the scale (?:is|shows)", before))
        or re.search(r"\b(?:first|last|two|three) rows", before)
    ):
        return []
    if not marked and re.search(r"\b(?:has|with)$", link):
        return []
    # "On a log scale: Oslo leads" says how the chart is drawn, and then goes on.
    if side == "any" and re.search(r"\bon an? [\w -]*(?:scale|axis) ?:$", before.rstrip()):
        return []
    named = re.search(rf"\b(?:{NAMING})\b|[:=]", link)
    if hand := side == "any" and re.search("left|right", link):
        side = hand[0]
    return [(Cue.NAMED if named else Cue.PLACED, side, "")]


def _from_after(after: str, marked: bool) -> list[tuple[Cue, str, str]]:
    if direction := _DIRECTION.match(after):
        plain = re.search(
            r"(?<!^on) the (?:bottom|foot|side|bars|columns)$|ally|wards?|^(?:go|run)", direction[0]
        )
        return [(Cue.PLACED, side_of(direction), "")] if plain or marked else []
    found = _AFTER.match(after)
    if not found:
        return []
    side, link = side_of(found), found["link"].strip()
    if re.match(r"-? and (?:the )?(?:y|vertical)[- ]axes", after[found.end() :]):
        return []
    bare = not found[side].endswith(("axis", "axes", "bar", "scale", "ssa", "nate"))
    if bare and (
        not link or not re.match(r"[,.;)]|$| and| wh| wi| against| v| \(", after[found.end() :])
    ):
        return []
    if not marked and (link in ("", "the", "a", "an", "its") or side == "any"):
        return []
    if (
        not marked
        and side in ("rows", "columns")
        and not re.search(r"\b(?:on|as|along|down)\b", link)
    ):
        return []
    named = found["naming"] or re.search(r"label|title", link)
    return [(Cue.NAMED if named else Cue.PLACED, side, "")]
