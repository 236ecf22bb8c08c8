"""What a summary says of an axis's limits."""

import re
from dataclasses import dataclass

from visaudit.chart.text import numbers
from visaudit.evidence.summary.placing import SIDE, side_of
from visaudit.evidence.summary.prose import Prose, Quote

_NUMBER = r"(?:zero|[-+]?[$£€]?\d+(?:[,.]\d+)*(?:[kKM]\b)?)"
_RANGE = re.compile(
    rf"(?<![\w.])(?P<low>{_NUMBER}) ?(?:%|°?[a-zA-Z]{{1,3}}\b)?(?: (?:at|in) the \w+)?"
    rf" ?(?:to|-|and|up to) ?(?P<high>{_NUMBER})"
)
_AXIS = re.compile(rf"{SIDE}|\baxes\b")
_SPANS = re.compile(
    r"\b(?:(?:runs?|running|spans?|spanning|covers?|covering|ranges?|ranging|goes|extends?|set|held"
    r"|fixed|scaled|drawn|limited|restricted|zoomed(?: in)?|trimmed|cropped|clipped"
    r"|axis|scale|limits)"
    r"(?: (?:from|at|to|on|between|of|only|are|the range))*)[,:]?$"
)
_ALTERED = r"(?:truncated|broken|cropped|zoomed|shortened|narrowed)"
_OFF_ZERO = re.compile(
    r"(?:\bnot|n't|\bneither[^.]{0,40}|rather than|instead of)"
    r" (?:(?:start|begin)\w* (?:at|from) |at |from |includ\w+ |reach |(?:go|extend) (?:down )?to )?"
    r"(?:zero|0)\b(?!\.\d)"
    r"|\b(?:omits|leaves out|excludes) zero|\bzero is (?:not|omitted|left|off)"
    rf"|(?<!avoid a )(?<!not a )(?<!no )\b(?:{_ALTERED}|non-zero)(?:[- ]\w+)?"
    r" (?:[xy][- ])?(?:axis|scale|baseline)"
    rf"|\b(?:axis|scale|baseline)[^.;]{{0,30}}(?<!not)(?<!n't)(?<!never) {_ALTERED}",
    re.IGNORECASE,
)
_OF_LIMITS = re.compile(
    r"\b(?:ax[ei]s|scale|baseline|floor|[xy]-?lim|[xy](?= from| range|:)"
    r"|bars (?:\w+ ){1,2}(?:from|at))"
)
_NOT_TO_FIT = r"(?!(?: on| to)? (?:fit|the (?:range of the )?data)\b)"
_CUT_ON_PURPOSE = re.compile(
    r"\b(?:is|are|runs?|go(?:es)?|lies?|falls?|extends?) off[- ](?:the )?(?:scale|chart|top)\b"
    rf"|\bzoom(?:s|ed)? (?:in|on|to)\b{_NOT_TO_FIT}"
    r"|\b(?:beyond|outside|exceeds?) the (?:\w+[- ])?(?:axis|view|frame|plotted range)"
    r"|\b(?:axis|scale|view|outliers?)[^.;]{0,40}(?<!not) (?:capped|clipped|cropped|cut off)"
    + _NOT_TO_FIT,
    re.IGNORECASE,
)
_FROM_ZERO = re.compile(r"\b(?:start|begin)s? (?:at|from) (?:zero|0)\b(?![.,]\d)")


@dataclass(frozen=True)
class RangeClaim:
    side: str
    low: float
    high: float | None
    quote: Quote
    firm: bool
    """Whether it is said of the axis itself, and not perhaps of the data."""


def ranges(prose: Prose) -> list[RangeClaim]:
    found = []
    for match in _RANGE.finditer(prose.masked):
        before, after = prose.before(match.start()), prose.after(match.end(), 24)
        low, high = _value(match["low"]), _value(match["high"])
        axes = list(_AXIS.finditer(before))
        scale_follows = re.match(r"%? ?(?:\w+ )?(?:scale|axis)\b", after)
        if low < high and (scale_follows or (axes and _SPANS.search(before))):
            side = _side(axes[-1]) if axes and not scale_follows else "any"
            firm = not scale_follows and not re.search(
                r"\b(?:and|while|with) \w+ \w", before[axes[-1].end() :]
            )
            found.append(RangeClaim(side, low, high, prose.quote(match.start()), firm))
    for match in _FROM_ZERO.finditer(prose.masked):
        before = prose.before(match.start())
        axes = list(_AXIS.finditer(before))
        if axes and not re.search(r"\b(?:not|neither|no|never)\b|n't", before):
            found.append(RangeClaim(_side(axes[-1]), 0, None, prose.quote(match.start()), True))
    return found


def off_zero(prose: Prose) -> Quote | None:
    """Where the summary owns up to an axis that leaves out zero."""
    found = _OFF_ZERO.search(prose.masked)
    return prose.quote(found.start()) if found else None


def starts_at(prose: Prose, low: float) -> Quote | None:
    """Where a sentence about an axis gives this number as a start, in whatever words."""
    for found in re.finditer(rf"(?<![\w.,]){_NUMBER}", prose.masked):
        before, after = prose.before(found.start(), 70), prose.after(found.end(), 12)
        opens = re.search(r"\b(?:at|from|of|is|between)$", before) or re.match(
            r"\S* ?(?:to\b|-)", after
        )
        denied = re.search(r"(?:\bnot|than|instead of)(?: \w+){0,2}$", before)
        if _value(found[0]) == low and opens and not denied and _OF_LIMITS.search(before):
            return prose.quote(found.start())
    return None


def cut_on_purpose(prose: Prose) -> Quote | None:
    """Where the summary owns up to marks that lie outside the limits."""
    found = _CUT_ON_PURPOSE.search(prose.masked)
    return prose.quote(found.start()) if found else None


def _side(found: re.Match[str]) -> str:
    return side_of(found) if found.lastgroup else "any"


def _value(text: str) -> float:
    return next((number.value for number in numbers(text)), 0.0)
