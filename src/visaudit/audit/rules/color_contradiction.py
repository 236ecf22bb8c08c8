"""Something is not the colour that the summary says it is.

A colour that the summary gives to a name must be that name's. One that it gives to "the bars" or
"a dashed line" must be on such a mark. A colour that someone might fairly call by the stated word
is only a doubt. A group must also keep, in every panel, the colour that a shared legend gives it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from visaudit.audit import shown
from visaudit.audit.case import Case
from visaudit.audit.data.slips import Slip, slips
from visaudit.audit.finding import Doubt, Finding, Remark, Verified
from visaudit.audit.painted import Painted, could_be, meant_by, painted
from visaudit.audit.shading import Rescaling, judge_scale
from visaudit.chart.color_words import find_color_words, names_color, word_for
from visaudit.chart.compare import Aspect, Difference
from visaudit.chart.flaws import Category
from visaudit.evidence.summary import ColorClaim

CATEGORY = Category.COLOR_CONTRADICTION
# A colour also lands on the wrong marks when names or values are exchanged, or a series is lost.
_MOVERS = (Category.SWAPPED_LEGEND, Category.SWAPPED_SERIES, Category.DROPPED_SERIES)


@dataclass(frozen=True)
class _Repainting:
    items: list[Painted]
    word: str


def find(case: Case) -> Iterator[Remark]:
    slipped = [_of_slip(case, slip) for slip in slips(case)]
    yield from slipped
    # Until that is put right, the chart's names can't be trusted.
    yield from (remark for remark in _as_stated(case) if not slipped or isinstance(remark, Doubt))


def _as_stated(case: Case) -> Iterator[Remark]:
    if not case.claims.colors:
        yield Doubt(CATEGORY, "no colours are stated to compare the chart's with")
        return
    items = painted(case.chart)
    meant = [(claim, *meant_by(claim, case.claims.colors, items)) for claim in case.claims.colors]
    vouched = {item for claim, pool, _ in meant for item in _best_fits(claim, pool)}
    # What is certainly meant is not excused by a colour that is loosely said of everything.
    owned = {i for c, pool, certain in meant if certain for i in pool if _shows(i, c.word)}
    scaled = [series for _, series in case.chart.all_series() if series.color_scale]
    loose: list[ColorClaim] = []
    blamed: set[Painted] = set()
    reported: set[str] = set()
    for claim, pool, certain in sorted(meant, key=lambda entry: not entry[2]):
        fitting = [item for item in pool if _shows(item, claim.word)]
        excused = owned if certain and not fitting else vouched
        suspects = [item for item in pool if item not in excused and item.accent != "marker"]
        if fitting:
            suspects = _left_out(claim, fitting, suspects)
        elif scaled and not (certain and pool):
            loose.append(claim)
            continue
        elif not certain and _is_elsewhere(case, claim, items, vouched):
            suspects = []
        if not certain and "guide" not in claim.parts:
            suspects = [item for item in suspects if not _is_a_described_guide(case, item)]
        if culprits := _culprits(claim, [s for s in suspects if s not in blamed], certain):
            blamed.update(culprits)
            reported.add(claim.word)
            yield _finding(case, claim, culprits, certain)
        elif any(names_color(claim.word, item.color) for item in fitting):
            yield Verified(CATEGORY, f"{_name(fitting[0])} is {claim.word}")
        elif claim.word not in reported:
            yield Doubt(CATEGORY, f"it is unclear what the summary calls {claim.word}")
    if loose:
        yield judge_scale(case, scaled, loose)


def _shows(item: Painted, word: str) -> bool:
    edges = (
        [] if item.accent else [item.series.accents.get(key, "") for key in ("outline", "marker")]
    )
    return could_be(word, item.color) or any(names_color(word, color) for color in edges)


def _best_fits(claim: ColorClaim, pool: list[Painted]) -> list[Painted]:
    """A near shade is not what a word means, if the very colour is there."""
    fitting = [item for item in pool if _shows(item, claim.word)]
    exact = any(names_color(claim.word, item.color) for item in fitting)
    return [
        i
        for i in fitting
        if not exact or names_color(claim.word, i.color) or not could_be(claim.word, i.color)
    ]


def _left_out(claim: ColorClaim, fitting: list[Painted], others: list[Painted]) -> list[Painted]:
    """Of a claim that some marks meet, those that must meet it too."""
    if claim.firm:  # The same name in another panel.
        panels = [item.panel for item in fitting]
        named = [item for item in others if item.name == claim.subject]
        return [item for item in named if not any(item.panel is panel for panel in panels)]
    kinds = {item.series.kind for item in fitting}
    return [item for item in others if item.series.kind in kinds and "all" in claim.parts]


def _is_elsewhere(
    case: Case, claim: ColorClaim, items: list[Painted], vouched: set[Painted]
) -> bool:
    """Whether a colour that is said of nothing in particular has some other explanation."""
    if "median" in claim.parts:
        return False
    vague = not claim.parts - {"mark"}
    spare = [item.color for item in items if vague or item not in vouched]
    spare += [note.color for panel in case.chart.panels for note in panel.annotations if vague]
    # Whiskers, wicks and edges are often black or white, and not all of them are read.
    neutral = claim.word in ("black", "white") and not claim.parts & {"guide", "point", "median"}
    neutral = neutral and not (claim.subject and claim.parts & {"line", "bar"})
    return neutral or any(names_color(claim.word, color) for color in spare)


def _is_a_described_guide(case: Case, item: Painted) -> bool:
    """A guide line whose colour the summary has, however worded, is no other line gone wrong."""
    said = find_color_words(case.evidence.summary) if "guide" in item.parts else ()
    return any(names_color(mention.word, item.color) for mention in said)


def _culprits(claim: ColorClaim, suspects: list[Painted], certain: bool) -> list[Painted]:
    named = [item for item in suspects if claim.subject and item.goes_by(claim.subject)]
    chosen = named or suspects
    return chosen if certain or len({item.color for item in chosen}) == 1 else []


def _name(item: Painted) -> str:
    if item.accent:
        return {"error": "the error bars' colour", "median": "the median"}.get(
            item.accent, "the edge"
        )
    if ways := item.parts & {"rising", "falling"}:
        return f"each {min(ways)} mark"
    if name := item.categories[0] if len(item.categories) == 1 else item.series.name:
        return shown.quoted(name)
    return f"the {item.series.kind if item.series.role == 'data' else 'guide'} series"


def _finding(case: Case, claim: ColorClaim, culprits: list[Painted], certain: bool) -> Finding:
    first = culprits[0]
    said = find_color_words(case.claims.prose.masked)
    moved = not certain or any(could_be(other.word, first.color) for other in said)
    return Finding(
        CATEGORY,
        f"the {claim.word} of {_name(first)}",
        f"{_name(first)} is {word_for(first.color)} ({first.color}), "
        f"but the summary says {claim.word}",
        first.series.origin,
        (case.cite(claim.quote),),
        detail=_Repainting(culprits, claim.word),
        may_follow=(Category.WRONG_CHART_TYPE, *(_MOVERS if moved else ())),
    )


def _of_slip(case: Case, slip: Slip) -> Finding:
    series, model = slip.pairs[0]
    panel = next(panel for panel, other in case.chart.all_series() if other is series)
    name = shown.quoted(model.name) + shown.panel_name(case.chart, panel)
    message = (
        f"{name} is {word_for(series.color)} ({series.color}), "
        f"which the legend gives to {shown.quoted(series.name)}"
    )
    return Finding(CATEGORY, name, message, series.origin, (slip.citation,), detail=slip)


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.audit.repainting import repaintings, rescalings, reversals
    from visaudit.edits.colors import pin_colors

    detail = finding.detail
    if isinstance(detail, Slip):
        return pin_colors(case.program, finding.origin, detail.models)
    if isinstance(detail, Rescaling):
        turned = reversals(case, detail.series) if detail.reversed else ()
        return chain(turned, rescalings(case, detail.series, detail.words))
    return repaintings(case, detail.items, detail.word)


def intends(case: Case, finding: Finding, change: Difference) -> bool:
    detail = finding.detail
    if isinstance(detail, Rescaling):
        return change.aspect is Aspect.COLOR
    if change.aspect is Aspect.LEGEND:
        return not change.added
    if change.panel is None or change.series is None:
        return False
    series = case.chart.panels[change.panel].series[change.series]
    if isinstance(detail, Slip):
        is_slipped = any(series is one for one, _ in detail.pairs)
        return is_slipped and change.aspect in (Aspect.NAME, Aspect.COLOR)
    # Names go by colour, so a repair can give marks their name back.
    if change.aspect is Aspect.NAME:
        return not series.name or any(series is item.series for item in detail.items)
    return change.aspect is Aspect.COLOR and any(series is item.series for item in detail.items)
