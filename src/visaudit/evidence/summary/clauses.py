"""Which kind of mark a colour's clause speaks of."""

import re

from visaudit.evidence.summary.prose import Prose, Stretch
from visaudit.evidence.summary.vocabulary import (
    BOUNDARY,
    LINKS,
    MARK,
    MARK_NOUNS,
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
_BETWEEN = rf"(?!{either((STOPS - MARK_NOUNS - _ADJECTIVES) | LINKS)} )[\w'-]+,? "
NOUN = re.compile(
    rf",? ?(?:{_BETWEEN}){{0,2}}?({MARK}|ones?|panel|chart|guide|rule|days|weeks|sessions"
    rf"|colou?r\w*|shad(?:es?|ing)|gradient|palette)\b"
)
_PARTS = {
    "error": r"error[- ]bars?|whiskers?|caps",
    "median": r"medians?(?: lines?| bars?| marks?)?",
    "outline": r"outlines?|outlined",
    "guide": r"dashed|dotted|(?:trend|zero|target|reference|regression|squares|vertical|horizontal"
    r"|diagonal|threshold|mean|average)[- ]?lines?|fit|guide|lines? mark(?:s|ing)?",
    "rising": r"ris(?:e|es|ing)|rose|up|higher|gain\w*|above|increas\w+|bullish|positive|warmer",
    "falling": r"fall\w*|fell|down|lower(?! (?:panel|chart|plot|left|right|band|layer|part|half))"
    r"|los[st]\w*|below|d[re][oc][pl]\w+|decreas\w+|bearish|negative|cooler",
    "all": r"all|every",
    "bar": r"bars?|columns?|petals?|histograms?|funnel",
    "line": r"lines?|curves?|steps?",
    "point": r"dots?|points?|markers?|circles?|squares?|triangles?|diamonds?|bubbles?|crosses",
    "mark": MARK,
}
_PART = re.compile("|".join(rf"\b(?P<{part}>{words})\b" for part, words in _PARTS.items()))


def parts_of(prose: Prose, place: Stretch, colors: list[Stretch]) -> frozenset[str]:
    """What the colour's own clause speaks of: the words after it if it is an adjective."""
    sentence = prose.sentence(place.start)
    start = max([sentence.start, *(c.end for c in colors if c.end <= place.start)])
    end = min([sentence.end, *(c.start for c in colors if c.start >= place.end)])
    before = prose.masked[start : place.start].lower()
    after = prose.masked[place.end : end].lower().strip()
    own = BOUNDARY.split(re.sub(r", (?=(?:\w+ )?in $)", " ", before))[-1]
    if noun := NOUN.match(after):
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
