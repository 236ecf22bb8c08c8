"""What a summary says that the chart, or one of its panels, is called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from visaudit.evidence.summary.endings import TELLS, end_of_capitals, end_of_title, is_title_case
from visaudit.evidence.summary.placing import placings
from visaudit.evidence.summary.prose import Prose, Quote, Stretch
from visaudit.evidence.summary.vocabulary import CHART_NOUNS, LINKS, MARK, STOPS, VERBS, either

_CHART = either(CHART_NOUNS)
_A_CHART = rf"(?:an?|the|this) (?:\S+ ){{0,4}}{_CHART}\b"
_CUE = (
    r"\b(?:(?:en)?titled(?: together| as| simply| just| it| th(?:e|is) \w+)?|headed|headlined"
    r"|captioned|(?:(?:sup|super-?)?title|heading|headline|header|banner)"
    r"(?: it| this| the \w+| of(?: (?:the|this)(?: \w+){1,3}?)?)?"
    r"(?: (?:at|above|on|over|across|along) (?:the )?\w+(?: of the \w+)?|, in [\w ]{3,20},)?"
    r"(?: (?:is|was|reads|says|states|(?:should|must|will|to) (?:be|read|say)|reading))?"
    r"(?: (?:simply|just|exactly|now))?"
    rf"|(?:{_CHART}|widget|tile)(?:,| is| are|, which is)? (?:called|named|labell?ed)"
    rf"|(?:it is|it's) called|(?:call(?:ed)?|named?) (?:it|th(?:e|is) {_CHART})"
    r"|under the (?:name|caption)|goes by|caption reads|as its title"
    r"|(?:across|at) the top,? (?:\w+ the words|it (?:says|reads)|is written))(?:[,:]| ?=| [—-])?"
)
_BEFORE_TITLE = re.compile(rf"{_CUE}(?: \()?$")
_CUE_IN_TEXT = re.compile(rf"(?i:{_CUE}) +(?=[A-Z0-9])")
_AFTER_TITLE = re.compile(
    r"^[.?,]? ?(?:is|as|reads|forms|serves as|runs) (?:the|its|our) (?:\S+ )?(?:title|head\w+)"
    r"|^,? ?(?:(?:runs?|sits?|stands?|is \w+) )?(?:across|along) the top|^,? ?says the (?:title"
    r"|head)"
    rf"|^(?:,? ?(?:is|are) (?:shown |drawn |presented |plotted )?(?:as |in )?|heads ){_A_CHART}"
)
_IN_APPOSITION = re.compile(rf"[,:.]? ?{_A_CHART}", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:Here is|This is|With|(?:Fig(?:ure|\.)|Slide|Chart) \w?\d+[,:]) (?=[A-Z])"
)
_OF_AN_AXIS = re.compile(
    r"\b(?:ax[ei]s|legend|key|colou?r ?bar|scale|[xy])(?:'s)?,?(?: \([^)]*\))?"
    r"(?: (?:on|at|to|in|beside|below|above) the(?: \S+){1,2}?)?,?"
    r"(?: (?:is|are|which|whose|has|with|a|the|its|carries|bears|box))* ?$"
    r"|^(?:the|its) (?:\S+ )?\S*axis\b[^;]* and (?:is|has the|carries the|bears the) ?$"
)
_OF_A_PANEL = re.compile(
    r"\b(?:panels?|subplots?|facets?|(?:left|right|upper|lower|top|bottom|first|second|other)"
    r"(?:-hand)?(?: one| \w+)?),?(?: is| are)? ?$"
)
_AFTER_CHART = re.compile(rf"\b(?:{_CHART}|fig(?:ure|\.)? ?\w?\d+\w?)[,:]? ?\(?$")
_AFTER_CHART_CLOSELY = re.compile(rf"(?i:\b{_CHART})(?<!s)(?:[,:]? | \(| [—-] )(?=[A-Z])")
_INTRODUCED = re.compile(
    rf"(?:^|\b(?:in|under|beneath|see|from|make up|it as|so"
    rf"|{MARK}(?: of|,)|panels of)|:)$"
)
_SOMETHING_ELSE = re.compile(
    r"\b(?:asked|question|statement|answer\w*|said|respon\w+|words?|term|category|option|source"
    r"|(?:data|figures|taken|adapted)(?: \w+)? from|(?:note|annotation|callout) (?:read|say)\w+"
    r"|annotated|report|chapter \d+|section \S+|film|book|song|paper|article|campaign|storm)\W*$"
)
_BEFORE_BARE = rf"(?:^|\bthe|[,:;]|\b(?:overall|main|bold|shared|common|joint|single|{_CHART}))$"
_NUMBERED = re.compile(
    r"[\s#]*(?:\w+ )?(?i:Fig(?:ure|\.)?|Chart|Exhibit|Slide|Plate) ?[A-Z]?\d+(?:\.\d+)?[a-z]?"
    r"(?:[.:]| [;—-])?\s+"
)
_CAPTION = re.compile(
    r"\s*([A-Z](?:[^.:;]|\.(?! |$)|(?<=\b[A-Z])\.){8,110}?)(?:(?<!\b[A-Z])[.:](?: |$)|\s*$)"
)
_A_RESULT = re.compile(rf" [a-z]{{3,}}[^\Wsiu]s (?!{either(STOPS | LINKS)} )\w+ \w")
"""A caption that reports a finding: "Salt slows plant growth"."""
_SAID = re.compile(r",? ?(?:[\w'’-]+ ){0,5}(?:said|added|told|remarked|commented)\b")
_BODIES = (
    "Agency", "Association", "Authority", "Bank", "Board", "Bureau", "Commission", "Committee",
    "Company", "Corporation", "Council", "Foundation", "Institute", "Ltd", "Ministry", "Office",
    "Organisation", "Organization", "Society", "Trust", "University",
)  # fmt: skip


class Standing(IntEnum):
    CAPTION = 0
    """The words that open a caption, which may or may not be the title."""
    LOOSE = 1
    """A quotation that could be one."""
    PLACED = 2
    """It stands where a title would."""
    STATED = 3


@dataclass(frozen=True)
class TitleClaim:
    text: str
    place: Stretch
    quote: Quote
    standing: Standing
    quoted: bool = True
    of_panel: bool = False
    is_heading: bool = False
    """Whether a caption names its figure, as in "Figure 2. Rain by month.", and tells nothing."""

    @property
    def stated(self) -> bool:
        return self.standing is Standing.STATED


def titles(prose: Prose) -> list[TitleClaim]:
    found = [*_quoted(prose), *_unquoted(prose)]
    found = [claim for claim in found if claim.quoted or claim.stated or not _is_a_list(claim)]
    found = [claim for claim in found if claim.stated or not _is_someone(prose, claim)]
    if not any(claim.standing > Standing.LOOSE for claim in found):
        found += _caption(prose)
    return sorted(found, key=lambda claim: claim.place)


def _caption(prose: Prose) -> Iterator[TitleClaim]:
    numbered = _NUMBERED.match(prose.masked)
    start = numbered.end() if numbered else 0
    end = prose.sentence(start).end if prose.masked else 0
    caption = _CAPTION.match(prose.masked, start, end)
    if caption and prose.masked[caption.end(1) + 1 :].strip():
        place = Stretch(*caption.span(1))
        text, quote = prose.words(place), prose.quote(place.start)
        tells = (VERBS | CHART_NOUNS) & set(text.lower().split()) or _A_RESULT.search(text)
        sums_up = text.startswith(("Overview of", "Summary of", "Comparison of", "Results"))
        # A proper name is in capitals too, but its words don't come back without them.
        later = re.findall(r"\b[a-z]{4,}", prose.masked[place.end :])
        echoed = not set(text.lower().split()).isdisjoint(later)
        set_apart = bool(numbered) or (is_title_case(text) and echoed)
        heading = set_apart and 1 < text.count(" ") < 12 and not (tells or sums_up)
        yield TitleClaim(text, place, quote, Standing.CAPTION, False, is_heading=heading)


def _is_someone(prose: Prose, claim: TitleClaim) -> bool:
    """Whether it names a body, a speaker, or where the chart was published."""
    *first, last = claim.text.removesuffix(" Data").removesuffix(" Open").split() or [""]
    body = last in _BODIES and all(word.lower() not in STOPS | LINKS for word in first[1:])
    around = f"{last} {prose.after(claim.place.end)}"
    speaks = re.match(r"(?:\w+ )?(?:says|said|notes|noted|argues|writes|adds) ?,", around)
    source = re.search(r"\b(?:chart|graph|figure) from$", prose.before(claim.place.start - 1))
    said = not prose.before(claim.place.start - 1) and _SAID.match(prose.after(claim.place.end + 1))
    return bool(source or said or (not claim.quoted and (body or speaks)))


def _is_a_list(claim: TitleClaim) -> bool:
    """As in "Long Acre (24) and Mill Piece (16)"."""
    return bool(re.search(r"\)(?:,| and) .*\)$", claim.text))


def _quoted(prose: Prose) -> Iterator[TitleClaim]:
    for place in prose.quotations:
        before, after = prose.before(place.start - 1), prose.after(place.end + 1)
        cue = _BEFORE_TITLE.search(before)
        lead = before[: cue.start()] if cue else before
        if _OF_AN_AXIS.search(lead) or (not cue and _SOMETHING_ELSE.search(before)):
            continue
        text = prose.words(place)
        of_panel = bool(_OF_A_PANEL.search(lead)) and not re.search(
            r"(?:s|\bare|the other),? ?$", lead
        )
        stated = bool(cue or _AFTER_TITLE.match(after))
        if cue and cue[0].startswith("call") and text.islower():  # People called it "a washout".
            continue
        if not (stated or before) and placings("", after, marked=True):  # "Year" is on the x-axis.
            continue
        # In 'the chart "A" plots "B"', the second "plots" is a verb.
        after_noun = _AFTER_CHART.search(before) and not re.search(
            r'(?:"|it|and|which|,) \w+s$', before
        )
        cited = before.endswith(", as") and re.match(TELLS, after)
        placed = after_noun or _INTRODUCED.search(before) or of_panel or cited
        loose = text.count(" ") >= 2 and not text.endswith(")")
        if stated or ((placed or loose) and not re.match(r"[a-z]+\b(?!-)", text)):
            standing = Standing.STATED if stated else Standing.PLACED if placed else Standing.LOOSE
            yield TitleClaim(text, place, prose.quote(place.start), standing, True, of_panel)


def _unquoted(prose: Prose) -> Iterator[TitleClaim]:
    def claim(start: int, end: int, stated: bool, of_panel: bool = False) -> TitleClaim:
        place = Stretch(start, end)
        standing = Standing.STATED if stated else Standing.PLACED
        return TitleClaim(prose.words(place), place, prose.quote(start), standing, False, of_panel)

    for cue in _CUE_IN_TEXT.finditer(prose.masked):
        lead = prose.before(cue.start())
        # A bare "title" or "heading" may be an ordinary noun, as in "the title Arsenal won".
        bare = cue[0].strip().lower() in ("title", "heading", "header", "headline")
        if _OF_AN_AXIS.search(lead) or (bare and not re.search(_BEFORE_BARE, lead)):
            continue
        end = end_of_title(prose, cue.end(), whole=cue[0].rstrip()[-1] in ":=")
        yield claim(cue.end(), end, True, bool(_OF_A_PANEL.search(lead)))
    for cue in _AFTER_CHART_CLOSELY.finditer(prose.masked):
        end = end_of_title(prose, cue.end())
        text = prose.masked[cue.end() : end]
        if text.count(" ") >= 2 and (
            is_title_case(text) or re.match(rf"[,—\]]|{TELLS} ", prose.after(end))
        ):
            yield claim(cue.end(), end, False)
    for sentence, following in zip(prose.sentences, [*prose.sentences[1:], None], strict=True):
        text = prose.masked[sentence.start : sentence.end]
        start = sentence.end - len(text.lstrip(" #"))
        if lead_in := _LEAD_IN.match(prose.masked, start):
            start = lead_in.end()
        alone = re.fullmatch(r"\s*(#+ *)?[A-Z][^\n.:;]{5,90}\n\s*", prose.raw[: sentence.end + 1])
        if alone and following and (alone[1] or CHART_NOUNS.isdisjoint(text.lower().split())):
            heading = claim(start, sentence.start + len(text.rstrip()), False)
            yield replace(heading, standing=Standing.LOOSE)
        elif following and re.match(
            r"\s*Th(?:at|is) is the title", prose.masked[following.start :]
        ):
            yield claim(start, sentence.start + len(text.rstrip(" .")), True)
        elif text.strip() and (opening := _opening(prose, start, sentence.end)):
            yield claim(start, *opening)


def _opening(prose: Prose, start: int, limit: int) -> tuple[int, bool] | None:
    """The end of a title that opens its sentence, and whether it is called one."""
    text = prose.masked[start:limit][:200]
    if '"' in text[:2] or re.match(r"(?:Th(?:is|at|ese)|Here|It|Below|Shown|Fig\w*|Each)\b", text):
        return None
    end = end_of_capitals(prose, start)
    head = prose.masked[start:end]
    capitals = sum(word[0].isupper() for word in head.split())
    if capitals >= 2 and _AFTER_TITLE.match(prose.after(end)):
        return end, capitals >= 3 or "title" in prose.after(end, 20)
    if named := re.search(r" is (?:the|its) (?:title|heading)(?= of|[,.])", text):
        return start + named.start(), True
    after = prose.after(end)
    # A proper name has capitals too, but it doesn't do what charts do.
    acts = re.match(
        rf"(?!is|has){TELLS} |(?!is|was|has){either(VERBS)} .*\b(?:{MARK}|{_CHART})\b", after
    )
    # "In North Wales, a chart" opens with no title.
    named_first = text.partition(" ")[0].lower() not in STOPS | LINKS
    if capitals >= 3 and (acts or (named_first and _IN_APPOSITION.match(prose.masked, end))):
        return end, False
    subject = re.match(rf"((?:[^\s,;]+ ){{3,10}}?)is an? (?:\S+ ){{0,2}}{_CHART}\b", text)
    if subject and named_first and '"' not in subject[1]:
        return start + subject.end(1) - 1, False
    return None
