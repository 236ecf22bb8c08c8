"""Which flaw a changed property is due to."""

from collections.abc import Sequence

from visaudit.chart import Category as Flaw
from visaudit.chart.compare import Aspect, Check

_SWAPS = (Flaw.SWAPPED_LEGEND, Flaw.SWAPPED_SERIES)
_OF_DATA = (Flaw.VALUE_PERTURBATION, *_SWAPS, Flaw.DROPPED_SERIES, Flaw.WRONG_CHART_TYPE)
_OF_NAMES = (Flaw.MISSING_LEGEND, *_SWAPS, Flaw.DROPPED_SERIES, Flaw.WRONG_CHART_TYPE)

# The likeliest cause comes first.
_CAUSES: dict[Aspect, tuple[Flaw, ...]] = {
    Aspect.TITLE: (Flaw.WRONG_TITLE,),
    Aspect.AXIS_LABEL: (Flaw.WRONG_AXIS_LABEL,),
    Aspect.LIMITS: (Flaw.AXIS_TRUNCATION,),
    Aspect.KIND: (Flaw.WRONG_CHART_TYPE,),
    Aspect.SERIES: (Flaw.DROPPED_SERIES,),
    Aspect.COLOR: (Flaw.COLOR_CONTRADICTION, *_SWAPS),
    Aspect.NAME: _OF_NAMES,
    Aspect.LEGEND: _OF_NAMES,
    Aspect.VALUES: _OF_DATA,
    Aspect.ERRORS: _OF_DATA,
    Aspect.SIZES: _OF_DATA,
    Aspect.STYLE: (*_SWAPS, Flaw.WRONG_CHART_TYPE),
}


def _causes(change: Check) -> tuple[Flaw, ...]:
    if change.part == "direction":
        return _OF_DATA
    if change.aspect in (Aspect.NAME, Aspect.LEGEND) and change.got and not change.added:
        return (*_SWAPS, Flaw.WRONG_CHART_TYPE)
    return _CAUSES.get(change.aspect, ())


def explains(flaw: Flaw, change: Check) -> bool:
    """Whether a flaw of this category can make this change to a chart."""
    return flaw in _causes(change)


def blame(flaws: Sequence[Flaw], change: Check) -> Sequence[Flaw]:
    """The flaw that made a change; all of them if none is known to."""
    return [flaw for flaw in _causes(change) if flaw in flaws][:1] or flaws


def at_fault(
    flaws: Sequence[Flaw], footprint: Sequence[Check], failed: Sequence[Check]
) -> set[Flaw]:
    """The flaws that aren't recovered. One that is no change's likeliest cause, as a swap may be
    beside a lost legend and a new colour, answers for every change that it could have made."""
    blamed = {flaw for change in footprint for flaw in blame(flaws, change)}
    masked = [flaw for flaw in flaws if flaw not in blamed]
    return {
        flaw
        for change in failed
        for flaw in (*blame(flaws, change), *(each for each in masked if explains(each, change)))
    }
