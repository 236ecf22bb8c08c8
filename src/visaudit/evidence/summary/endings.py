"""Where a title without quotation marks most likely ends."""

import re

from visaudit.evidence.summary.prose import Prose
from visaudit.evidence.summary.vocabulary import VERBS, either
from visaudit.evidence.summary.words import SMALL

TELLS = (
    r"(?:shows|compares|ranks|plots|tracks|traces|displays|depicts|presents|illustrates|gives"
    r"|follows|covers|divides|splits|summari[sz]es|has|is|uses|puts|sets|breaks|stacks|maps"
    r"|contrasts|charts|reveals|draws|places|highlights|overlays|examines|describes|tells"
    r"|sorts|lines up|lists|combines|captures|gathers|narrows)"
)
"""What a chart does in the rest of its title's sentence."""

_ANY_VERB = r"[a-z]+[^\W\dsiu]s (?:the|an?|them|each|every|how|our|its|two|three|four|five|six)\b"
_LONGEST = 200
_WORD = re.compile(r"\S+")
_IN_A_TITLE = SMALL | {"vs.", "&", "-", "over", "after", "before", "during", "across", "between"}
_STOP = (
    r"[;—\])]|[.?!]*\s*$|,? (?:[xyXY](?:[- ]axis)?|[Ll]egend|[Cc]olou?rs?|[Tt]ype) ?[:=]"
    r"| (?:in (?:bold|large|capitals)|(?:at|across|along) the top|above (?:the|it))\b"
)
_CLAUSE = (
    r": (?=[a-z])|(?<=\?) |"
    r",? \(?(?:which|and (?:its|the [xy]|the ax|has|it)|with (?:the|an?))\b|, with\b"
    r"| (?:that|where) (?=\w+s |\S+ (?:is|are) )| with (?=[A-Z][^,]* (?:on|along) the )"
    r"| (?:showing|comparing|plotting|tracking|giving|covering|depicting|illustrating) "
    r"|, (?:bars|lines|dots|points)\b"
    rf"| and (?=[a-z]+(?:s|ed) |{either(VERBS)} |(?:(?!and )\S+ ){{1,3}}(?:is|are) )"
)
_LIST_GOES_ON = re.compile(
    rf", (?!with|while|and|but|in |at |\w+ing |\w+ed )"
    rf"(?:(?!{either(VERBS)} )[\w-]+,? ){{1,5}}\w+\.?\s*$"
)
_HAS_ITS_VERB = re.compile(r"\b(?:is|are|was|reads|says|bears|carries|has|be)\b")


def is_title_case(text: str) -> bool:
    words = [word for word in text.split() if word[0].isalpha() and word not in _IN_A_TITLE]
    return len(words) > 1 and all(word[0].isupper() for word in words[:3])


def end_of_capitals(prose: Prose, start: int) -> int:
    """Where a run of words in Title Case ends."""
    end = start
    limit = min(prose.sentence(start).end, start + _LONGEST)
    for word in _WORD.finditer(prose.masked, start, limit):
        if word.start() < end or word[0] in _IN_A_TITLE:
            if word[0] in ("with", "of") and prose.masked[end : end + 1] == ",":
                break
            continue
        if word[0][0].islower() or word[0][0] == '"':
            break
        closing = prose.masked.find(")", word.start(), limit) if word[0][0] == "(" else -1
        end = closing + 1 if closing > 0 else word.start() + len(word[0].rstrip(".,;:"))
        if word[0].endswith(";"):
            break
    return end


def end_of_title(prose: Prose, start: int, whole: bool = False) -> int:
    """With `whole`, as after "Title:", the rest of the sentence is the title."""
    rest = prose.masked[start : prose.sentence(start).end][:_LONGEST]
    # Brackets within the title don't end it.
    rest = re.sub(r"\([^()]*\)", lambda found: "N" * len(found[0]), rest)
    complete = _HAS_ITS_VERB.search(prose.before(start, 50))
    stops = (
        [_STOP] if whole else [_STOP, _CLAUSE] + [rf" (?={TELLS} |{_ANY_VERB})"] * (not complete)
    )
    lengths = [found.start() for stop in stops if (found := re.search(stop, rest))]
    for comma in () if whole else re.finditer(r", (?![A-Z0-9])", rest):
        if not (complete and _LIST_GOES_ON.match(rest, comma.start())):
            lengths.append(comma.start())
    end = start + min(lengths)
    end += prose.masked[end : end + 1] in ("?", "!")
    if whole or not is_title_case(prose.masked[start:end]):
        return end
    return min(end_of_capitals(prose, start), end)
