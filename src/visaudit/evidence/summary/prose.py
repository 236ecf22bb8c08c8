"""A summary's sentences and quotations. Every view of the text keeps the same offsets."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache

HIDDEN = "\ue000"
"""Stands for each character inside a quotation, so that no pattern looks into one."""

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("‘’‚", "'")
    | dict.fromkeys("“”„«»`", '"')
    | {"→": "=", "|": ";"}
    | dict.fromkeys("\t\r\u00a0\u2009\u202f" + HIDDEN, " ")
)
_QUOTATION = re.compile(
    r"""(?<![\w"])"(?P<a>[^"\s][^"]{0,200})"
      | (?<![\w'])'(?P<b>[^'\s](?:[^'"]|(?<=\w)'(?=\w)
          |(?<=s)'(?=[ ][A-Z][^'".]{0,80}\S'(?!\w))){0,200})(?<!\s)'(?!\w)
      | (?<![\w*])\*\*(?P<c>[^*\n]{0,200}[^*:\s])\*\*(?!:)
      | (?<![\w*])\*(?P<d>[^*\s][^*\n]{0,200})(?<!\s)\*(?![\w*])
      | (?<!\w)_(?P<e>[^_\s][^_\n]{0,200})(?<!\s)_(?!\w)""",
    re.VERBOSE,
)
_FIELD = r"[\w -]{1,24}:\s"
# Notes may start a sentence without a capital, so only these keep a full stop from ending one.
_SHORTENED = (
    "vs no approx prob avg max min incl excl est etc al cf ca sp spp var temp conc sq wt vol"
)
_NOT_SHORTENED = "".join(rf"(?<!\b(?i:{word}))" for word in _SHORTENED.split()) + r"(?<![.])"
_BREAK = re.compile(
    rf"""(?<!\bvs)(?<!\bFig)(?<!\bNo)(?<!\bSt)(?<!\bDr)(?<!e\.g)(?<!i\.e)(?<![A-Z]\.[A-Z])
        [.?!]["')]?(?=\s+[^\sa-z]|\s*\Z)
      | (?<!\b[A-Za-z]){_NOT_SHORTENED}[.](?=\s+[a-z])
      | \n(?=[ ]*(?:\n|[-•#]|\d+\.\s|{_FIELD}))""",
    re.VERBOSE,
)
_FIELD_LINE = re.compile(rf"^[-•# ]*{_FIELD}[^\n]{{0,200}}(?=\n *[A-Z])|^#[^\n]*", re.MULTILINE)


@dataclass(frozen=True)
class Quote:
    """The summary's own words."""

    text: str
    line: int


@dataclass(frozen=True, order=True)
class Stretch:
    start: int
    end: int

    def overlaps(self, other: "Stretch") -> bool:
        return self.start < other.end and other.start < self.end


class Prose:
    def __init__(self, raw: str) -> None:
        self.raw = raw
        text = re.sub(r"[-=]>", "= ", raw.translate(_TYPOGRAPHY))
        self.quotations: list[Stretch] = []
        """What stands between quotation marks."""
        masked = _QUOTATION.sub(self._hide, text).replace("*", " ")
        ends = {found.end() for p in (_BREAK, _FIELD_LINE) for found in p.finditer(masked)}
        self._starts = sorted({0, *ends} - {len(text)}) or [0]
        self.text = text.replace("\n", " ")
        self.masked = masked.replace("\n", " ")
        self.sentences = list(map(Stretch, self._starts, [*self._starts[1:], len(text)]))

    def _hide(self, found: re.Match[str]) -> str:
        start, end = found.span(found.lastgroup or 0)
        inside = found.string[start:end]
        # American usage draws the sentence's own comma or full stop inside the marks.
        words = inside.rstrip(" ,.;") or inside
        self.quotations.append(Stretch(start, start + len(words)))
        hidden = f'"{HIDDEN * len(words)}"{inside[len(words) :]}'
        return (" " * (start - found.start() - 1) + hidden).ljust(len(found[0]))

    def sentence(self, offset: int) -> Stretch:
        return self.sentences[max(bisect_right(self._starts, offset) - 1, 0)]

    def before(self, offset: int, reach: int = 120) -> str:
        """The sentence up to here, in lower case, with single spaces."""
        return _tidy(self.masked[max(self.sentence(offset).start, offset - reach) : offset])

    def after(self, offset: int, reach: int = 120) -> str:
        return _tidy(self.masked[offset : min(self.sentence(offset - 1).end, offset + reach)])

    def words(self, stretch: Stretch) -> str:
        return " ".join(self.raw[stretch.start : stretch.end].split())

    def quote(self, offset: int) -> Quote:
        line = self.raw.count("\n", 0, offset) + 1
        return Quote(self.words(self.sentence(offset)), line)


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())


@lru_cache(maxsize=16)
def parse(summary: str) -> Prose:
    return Prose(summary)
