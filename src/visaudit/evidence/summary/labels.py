"""Which phrases a summary ties to an axis, and how firmly."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from visaudit.chart.color_words import find_color_words
from visaudit.evidence.summary.phrases import Phrase, phrases
from visaudit.evidence.summary.placing import (
    BOTH_AXES,
    NAMING,
    SAYING,
    Cue,
    landmark,
    placings,
    side_of,
)
from visaudit.evidence.summary.prose import Prose, Quote
from visaudit.evidence.summary.senses import PERIODS
from visaudit.evidence.summary.units import symbol

_HAND = re.compile(
    r"(?:(?:,? ?in|as|is)(?: [\w-]+){1,4}?,? )?(?:\(|on the |at |against the )"
    r"(?:(?P<left>left)|(?P<right>right))\b"
)
_MARKS_ARE = re.compile(r"\b(?:(?:columns|bars) are|line is)(?: the)?$")
_AGAINST = re.compile(r"\b(?:against|versus|vs\.?|as a function of|var(?:y|ies) with)(?: the)?$")
_PLOTTED = r"(?:plotted|traced|charted|graphed)"
_PLOTS = re.compile(r"\b(?:plots?|plotted|plotting)(?: the)?$")
_RANKED = re.compile(
    r"\b(?:rank|sort|order)(?:s|ed|ing)(?: (?!them)[\w-]+){0,6} by(?: the| their)?$"
)
_AGAINST_AFTER = re.compile(
    rf"(?:is |are |, )?(?:{_PLOTTED} |shown )?"
    r"(?:(?:against|versus|vs\b)(?! the (?:left|right|\S+ axis))|as a function|var(?:y|ies) with)"
)
_BY = re.compile(
    r"\b(?:by|over|(?:for |on |(?<=\w ))(?:each|every)|(?<!\d )per|across|along)(?: the)?$"
)
_DIVIDED = re.compile(
    r"(?:by|against|over|(?:in|for|at|on|to|(?:at the \w+ )?of) each"
    r"|(?:in|for|across) (?:one|two|three|four|five|six|seven|eight))\b"
)
_MEASURED = re.compile(
    r"\b(?:measured (?:in|as|along)|(?:stated|reported) in(?! the)|converted (?:in)?to"
    r"|expressed (?:as"
    r"|in)|(?:bins?|(?<=\w-)\w+ (?:bands?|intervals?|classes)) of"
    r"|(?:figures|values) are in"
    r"|(?:scaled|graduated) in|read (?:off|across to)"
    r"|(?:heights?|lengths?|radius)(?: of (?:each|the|an?) \w+)?(?::| =| is| are| being| gives?"
    r"| giving| shows?| showing| counts?| stands? for| represents?| measures?| encodes?))(?: the)?$"
)
_SHOWN = re.compile(
    r"\b(?:shows?|showing|gives?|giving|plots?|reports?|traces?|tracks?|displays?|counts?"
    r"|counting|measures?|compares?|records|stacks|summari[sz]es|breaks down|follows?|values are"
    r"|breaks|(?:chart|graph|plot|histogram|bar|column|line|violin|boxe)s? of)(?: the)?$"
)
_LABELLED = re.compile(r"\b(?:ax[ei]s|scale)\b[^.;]{0,60}(?:,| and is| and) labell?ed$")
_PAIR = re.compile(
    rf"\b(?:axes|axis (?:labels|titles)|labels are|(?:placed|positioned) by|position)(?:[,:]"
    rf"| (?:{NAMING}|{SAYING}))*$"
)
_PAIR_AFTER = re.compile(r"(?:label|are|are on|on|as|name) (?:the|its) (?:two |x-? and y[- ])?axes")
_ADJECTIVE = re.compile(
    r"[a-z]+(?:ed|ic|ly|al|ing)|[a-z]+ed (?:in|at|on|to|from) .*|\w+ (?:divided|multiplied)"
    r"|\w+ units"
    r"|\w+'s .*|zero|blank|categories|number|amount|distribution|spread|more|less"
)
_OF_DRAWING = re.compile(
    r"\b(?:order|grid\w*|ticks?|notes?|text|font|decoration|increments?|room|space|margins)$"
    r"|^(?:steps|values?|numbers|names?|figures|units|intervals|percentages)$|^(?:most|large"
    r"|pure)ly "
)
_DONE_BY = re.compile(
    r"\b(?:prepar|audit|collect|compil|produc|publish|suppli|provid|review|check|approv|fund|follow"
    r"|head|caus|request|commission|verifi|certifi|own|manag|issu|conduct|l)ed by(?: the)?$"
)


@dataclass(frozen=True)
class LabelClaim:
    phrase: Phrase
    quote: Quote
    cue: Cue = Cue.NONE
    side: str = "any"
    """A key of `SIDES`."""
    guess: str = ""
    """The side that custom suggests, where none is stated."""
    measure: bool = False
    """Whether it is worded as what the chart measures: "gives sales in each town"."""
    partner: str = ""
    """The phrase that it is set against, which is then the other axis's."""

    @property
    def text(self) -> str:
        return self.phrase.text


def labels(prose: Prose, grid: bool) -> list[LabelClaim]:
    """Every phrase, with what its neighbours say of it. Only a `grid` has rows and columns."""
    claims = [
        LabelClaim(
            phrase,
            prose.quote(phrase.place.start),
            *_cue(prose, phrase, grid),
            measure=_is_measure(prose, phrase),
        )
        for phrase in phrases(prose)
    ]
    for a, b in pairwise(range(len(claims))):
        first, second = _paired(prose, claims[a], claims[b])
        gap = prose.masked[first.phrase.place.end : second.phrase.place.start].strip()
        # "By" also brings in what the series are, so that one word after it proves little.
        if _is_against(gap) or (_BY.fullmatch(gap) and " " in second.text):
            first, second = replace(first, partner=second.text), replace(second, partner=first.text)
        claims[a], claims[b] = first, second
    return claims


def _is_against(gap: str) -> bool:
    return bool(_AGAINST.fullmatch(re.sub(rf"^(?:is |are )?{_PLOTTED} ", "", gap)))


def _is_measure(prose: Prose, phrase: Phrase) -> bool:
    before = prose.before(phrase.place.start)
    divided = " per " in phrase.text or _DIVIDED.match(prose.after(phrase.place.end))
    return bool(_RANKED.search(before) or (divided and _SHOWN.search(before)))


def _cue(prose: Prose, phrase: Phrase, grid: bool) -> tuple[Cue, str, str]:
    before, after = prose.before(phrase.place.start), prose.after(phrase.place.end)
    marked = phrase.marked
    if phrase.capitalised or phrase.quoted:
        before = re.sub(r" (?:number|amount|distribution|spread) of$", "", before)
    if _is_no_label(before, phrase):
        return Cue.NONE, "any", ""
    painted = after[:1] == "(" and any(word.start == 1 for word in find_color_words(after))
    after = re.sub(
        r"^\((?![^)]*(?:ax[ei]s|left|right|rows|columns|\b[xy]\)|horizontal|vertical|across"
        r"|up\)))[^)]*\) ",
        "",
        after,
    )
    if phrase.spoken_unit:
        after = after.partition(phrase.spoken_unit.lower())[2].lstrip() or after
    cues = placings(before, after, marked)
    cues = [cue for cue in cues if grid or cue[1] not in ("rows", "columns")]
    cues += _by_custom(before, after, phrase)
    cues = [cue for cue in cues if cue[0] > Cue.HINTED or not painted]  # That is a series.
    sided = [cue for cue in cues if cue[1] != "any"]
    if (
        not sided
        and not _BY.search(before)
        and (phrase.capitalised or phrase.quoted)
        and (side := landmark(before, after))
    ):
        return max([Cue.HINTED, *(cue[0] for cue in cues)]), side, ""
    return max(sided or cues, key=lambda cue: cue[0], default=(Cue.NONE, "any", ""))


def _by_custom(before: str, after: str, phrase: Phrase) -> list[tuple[Cue, str, str]]:
    """Wordings that name no axis, but suggest one."""
    cues, marked = [], phrase.marked
    if _AGAINST.search(before):
        firm = marked or "function" in before[-20:]
        cues.append((Cue.PLACED if firm else Cue.HINTED, "any", "position"))
    elif _RANKED.search(before):
        cues.append((Cue.HINTED, "any", "value"))
    elif _BY.search(before):
        # "By" may bring in the series, but what is plotted by time has time for its positions.
        timed = phrase.text.rpartition(" ")[2] in PERIODS and re.search(f"{_PLOTTED} by$", before)
        cues.append((Cue.PLACED if timed else Cue.HINTED, "any", "position"))
    elif _MEASURED.search(before):
        cues.append((Cue.PLACED, "any", "position" if before.endswith(" of") else "value"))
    elif _SHOWN.search(before):
        cues.append((Cue.HINTED, "any", "value"))
    if _AGAINST_AFTER.match(after):
        cues.append((Cue.PLACED if marked else Cue.HINTED, "any", "value"))
    if marked and _LABELLED.search(before):
        cues.append((Cue.NAMED, "any", ""))
    if marked and (hand := _HAND.match(after)):
        cues.append((Cue.HINTED, "any", side_of(hand)))
    if (
        " per " in phrase.text
        and _MARKS_ARE.search(before)
        and (hand := _HAND.match(after.lstrip(", ")))
    ):
        cues.append((Cue.PLACED, "any", side_of(hand)))
    return cues


def _is_no_label(before: str, phrase: Phrase) -> bool:
    """Whether it is a doer ("audited by Finance"), a colour, another's unit, or talk of drawing."""
    if _DONE_BY.search(before):
        return True
    if phrase.marked:
        return False
    unit = symbol(phrase.text) and not _MEASURED.search(before)
    if before.endswith(" in") and (unit or find_color_words(phrase.text)):
        return True
    return bool(_ADJECTIVE.fullmatch(phrase.text) or _OF_DRAWING.search(phrase.text))


def _paired(prose: Prose, a: LabelClaim, b: LabelClaim) -> tuple[LabelClaim, LabelClaim]:
    """Read "the axes are A and B" and "A by B", which say something of both phrases."""
    gap = prose.masked[a.phrase.place.end : b.phrase.place.start].strip()
    if gap in ("and", ",", ";", "/", "×") and a.side == b.side == "any":
        before = prose.before(a.phrase.place.start)
        lead = _PAIR.search(before) or BOTH_AXES.search(before)
        if lead or _PAIR_AFTER.match(prose.after(b.phrase.place.end)):
            return replace(a, cue=Cue.PLACED, guess="x"), replace(b, cue=Cue.PLACED, guess="y")
    plotted = re.search(_PLOTTED, gap) or _PLOTS.search(prose.before(a.phrase.place.start))
    if _is_against(gap) and (plotted or Cue.PLACED in (a.cue, b.cue)):
        return replace(a, cue=max(a.cue, Cue.PLACED)), replace(b, cue=max(b.cue, Cue.PLACED))
    if _BY.fullmatch(gap) and b.guess == "value":  # As in "ranks towns by rainfall".
        return replace(a, cue=Cue.HINTED, guess="position"), b
    if _BY.fullmatch(gap) and a.cue is Cue.NONE:
        return replace(a, cue=Cue.HINTED, guess="value"), b
    return a, b
