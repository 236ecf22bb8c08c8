"""How a summary says that a series which isn't drawn should look."""

import re
from typing import TypeVar

from visaudit.audit.case import Case
from visaudit.audit.data.naming import places_of
from visaudit.audit.data.omissions import Omission
from visaudit.chart.color import distance
from visaudit.chart.color_words import find_color_words
from visaudit.chart.model import Kind
from visaudit.edits.restoring import Look

T = TypeVar("T", bound=str)

_PALETTE = ("#1f77b4", "#ff7f0e", "#2ca02c", "#d62728", "#9467bd", "#8c564b", "#e377c2", "#17becf")
_APART = 22
_KINDS = {
    Kind.BAR: "bars?|columns?", Kind.AREA: "areas?", Kind.STEP: r"step\w*",
    Kind.LINE: "lines?|curves?", Kind.SCATTER: "dots|points",
}  # fmt: skip
_MARKERS = {
    "circle": "circles|circular|round", "square": "squares?", "triangle": r"triang\w+",
    "diamond": "diamonds?", "star": "stars", "x": "crosses",
}  # fmt: skip
_DASHES = {"dashed": "dashed", "dotted": "dotted", "solid": "solid"}
_SECOND_AXIS = re.compile(
    r"\b(?:right(?:-hand)?|second(?:ary)?) (?:y[- ]|vertical )?(?:axis|scale)"
)
_CLAUSE_END = re.compile(
    r"[;:]|,? (?:and(?! (?:dashed|dotted|solid))|while|whereas|against|than|with(?= an? )|over) "
    r"|(?<=\))|,(?! (?:dashed|dotted|solid|with|\w+\)))(?<!dashed,)(?<!dotted,)(?<!solid,)"
)


def _stated(text: str, patterns: dict[T, str]) -> T | None:
    found = ((re.search(rf"\b(?:{pattern})\b", text), key) for key, pattern in patterns.items())
    return min(((match.start(), key) for match, key in found if match), default=(0, None))[1]


def _clause(case: Case, omission: Omission) -> str:
    """The words around its colour or, failing that, its name."""
    prose = case.claims.prose
    places = [omission.color.place] if omission.color else places_of(case, omission.name, ())
    for place in places[:1]:
        before = _CLAUSE_END.split(prose.before(place.start))[-1]
        after = _CLAUSE_END.split(prose.masked[place.end : prose.sentence(place.start).end])[0]
        return f"{before} {after}".lower()
    return ""


def look_of(case: Case, omission: Omission) -> Look:
    """Where nothing is stated, a colour that tells it apart."""
    clause = _clause(case, omission)
    drawn = [series for _, series in case.chart.all_series() if series.role == "data"]
    fresh = (c for c in _PALETTE if all(distance(c, s.color) > _APART for s in drawn if s.color))
    stated = [omission.color.word] if omission.color else [m.word for m in find_color_words(clause)]
    color = next(iter(stated), None) or next(fresh, "#000000")
    lacking = {
        kind: words for kind, words in _KINDS.items() if all(s.kind is not kind for s in drawn)
    }
    kind = _stated(clause, _KINDS) or _stated(case.claims.prose.masked.lower(), lacking)
    marker, dash = (_stated(clause, words) or "" for words in (_MARKERS, _DASHES))
    is_apart = _SECOND_AXIS.search(clause) and all(series.y_axis == "y" for series in drawn)
    return Look(color, kind, marker, dash, "y2" if is_apart else "")
