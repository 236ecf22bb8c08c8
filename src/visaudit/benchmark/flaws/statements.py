"""Whether a summary states something that the reference is already known to show.

This is the easy question. The auditor, which must find out what a summary claims, reads it by
other means, so that the benchmark doesn't hold only what the auditor can find.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from visaudit.chart.text import plain

_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\bvs)(?<!\bFig)[.!?][\"']?\s+(?=[\"'(A-Z0-9])")
_DOUBT = re.compile(
    r"(?:\b(?:not|never|formerly|previously|originally|once|if|unless|would|used to be|no longer"
    r"|instead of|rather than|earlier draft|old)|n't)(?:\s+[\w-]+){0,2}\s*[\"']?$",
    re.IGNORECASE,
)


class Statement(NamedTuple):
    before: str
    """Its sentence, up to the words."""
    words: str
    after: str

    @property
    def sentence(self) -> str:
        return (self.before + self.words + self.after).strip()

    @property
    def quoted(self) -> bool:
        return self.before.endswith(("'", '"')) and bool(re.match(r"[.,]?['\"]", self.after))

    @property
    def affirmed(self) -> bool:
        """Whether it is neither negated, conditional, nor said of a former chart."""
        return not _DOUBT.search(self.before)


@lru_cache(maxsize=64)
def _sentences(summary: str) -> tuple[str, list[int]]:
    text = plain(summary)
    return text, [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]


def statement_at(summary: str, start: int, end: int) -> Statement:
    """Places count in `plain(summary)`."""
    text, breaks = _sentences(summary)
    first = max(place for place in breaks if place <= start)
    last = min(place for place in breaks if place >= end)
    return Statement(text[first:start], text[start:end], text[end:last].rstrip())


def matches(summary: str, pattern: str) -> Iterator[Statement]:
    """Each place where whole words match a regular expression, in any case."""
    for match in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", plain(summary), re.IGNORECASE):
        yield statement_at(summary, *match.span())


def mentions(summary: str, text: str) -> list[Statement]:
    words = plain(text).removesuffix(".").split()
    return list(matches(summary, r"\s*".join(map(re.escape, words)))) if words else []


def stems(text: str) -> set[str]:
    """Its words, cut short so that "Families" meets "family". A unit in brackets is left out."""
    text = re.sub(r"(?<=\w) \(.*\)$", "", plain(text)).casefold()
    words = re.findall(r"[^\W\d_]+|\d+", text)
    return {word if word.isdecimal() else word.removesuffix("s")[:5] for word in words}


def naming(summary: str, name: str) -> str | None:
    """A sentence that speaks of the series with this name, perhaps in another form of its words."""
    if found := mentions(summary, name):
        return found[0].sentence
    text, breaks = _sentences(summary)
    sentences = (text[start:end].strip() for start, end in pairwise(breaks))
    wanted = stems(name)
    return next((s for s in sentences if wanted and wanted <= stems(s + ".")), None)
