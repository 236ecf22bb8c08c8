"""Weigh a colour scale against the summary's words for it."""

from dataclasses import dataclass

from visaudit.audit.case import Case
from visaudit.audit.finding import Doubt, Finding, Remark, Verified
from visaudit.audit.painted import could_be
from visaudit.chart.color import distance
from visaudit.chart.color_words import names_color, word_for
from visaudit.chart.flaws import Category
from visaudit.chart.model import Series
from visaudit.evidence.summary import ColorClaim
from visaudit.evidence.summary.shading import Direction, direction

CATEGORY = Category.COLOR_CONTRADICTION


@dataclass(frozen=True)
class Rescaling:
    series: Series
    words: list[str]
    """From low values to high, where the summary says which is which."""
    reversed: bool = False


def judge_scale(case: Case, scaled: list[Series], claims: list[ColorClaim]) -> Remark:
    """Only three colours of a scale are read, so it is wrong if most of its words find none."""
    words = list(dict.fromkeys(claim.word for claim in claims))
    hues = list(dict.fromkeys(word.split()[-1] for word in words))
    hues = [hue for hue in hues if hue not in ("white", "black")] or hues
    colors = {color for series in scaled for color in series.color_scale}
    met = [word for word in hues if any(could_be(word, color) for color in colors)]
    ends_met = len(hues) > 2 and {hues[0], hues[-1]} <= set(met)
    way = direction(case.claims.prose, [(claim.place.start, claim.word) for claim in claims])
    words = words[::-1] if way and way.low == words[-1] else words
    if 2 * len(met) > len(hues) or ends_met:
        if way and all(_is_reversed(series, way) for series in scaled):
            return Finding(
                CATEGORY,
                "the colour scale",
                f"the colour scale runs the other way than from {way.low} up to {way.high}",
                scaled[0].origin,
                (case.cite(way.quote),),
                detail=Rescaling(scaled[0], words, reversed=True),
            )
        return Verified(CATEGORY, f"the colour scale is {' to '.join(words)}")
    if hues == ["white"] or hues == ["black"]:
        return Doubt(CATEGORY, f"it is unclear what the summary calls {hues[0]}")
    low, _, high = map(word_for, scaled[0].color_scale)
    return Finding(
        CATEGORY,
        "the colour scale",
        f"the colour scale runs from {low} to {high}, but the summary says {' and '.join(words)}",
        scaled[0].origin,
        (case.cite(claims[0].quote),),
        detail=Rescaling(scaled[0], words),
        may_follow=(Category.WRONG_CHART_TYPE,),
    )


def _is_reversed(series: Series, way: Direction) -> bool:
    low, _, high = series.color_scale
    if way.high == "dark":
        return distance(low, "#ffffff") > 2 * distance(high, "#ffffff")
    straight = names_color(way.low, low) + names_color(way.high, high)
    return not straight and names_color(way.low, high) + names_color(way.high, low) > 0
