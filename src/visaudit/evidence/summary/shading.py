"""Which way round a summary says that a colour scale runs."""

import re
from dataclasses import dataclass

from visaudit.evidence.summary.prose import Prose, Quote

_LEVEL = re.compile(
    r"\b(?:(?P<low>low(?:er|est)?|few(?:er|est)?|less|least|small(?:er|est)|negative|minimum)"
    r"|(?P<high>high(?:er|est)?|more|most|larg(?:er|est)|greater|positive|maximum))\b"
)
_SHADE = re.compile(
    r"\b(?:darker|deeper)(?: [a-z]+){0,3}? "
    r"(?:means?|meaning|indicat\w+|shows?|for|marks?|represent\w*|denot\w+|=|the)(?: an?| the)? "
    r"(?:more|higher|larger|greater)\b"
)


@dataclass(frozen=True)
class Direction:
    low: str
    high: str
    """Colour words, or `light` and `dark`."""
    quote: Quote


def direction(prose: Prose, colors: list[tuple[int, str]]) -> Direction | None:
    """`colors` are the scale's words, by their place. Ends pair with levels in the order given."""
    for sentence in prose.sentences:
        text = prose.masked[sentence.start : sentence.end].lower()
        words = [word for start, word in colors if sentence.start <= start < sentence.end]
        levels = [found.lastgroup for found in _LEVEL.finditer(text)]
        if len(words) > 1 and sorted(map(str, levels)) == ["high", "low"]:
            low, high = (words[0], words[-1]) if levels[0] == "low" else (words[-1], words[0])
            return Direction(low, high, prose.quote(sentence.start + 1))
        if _SHADE.search(text):
            return Direction("light", "dark", prose.quote(sentence.start + 1))
    return None
