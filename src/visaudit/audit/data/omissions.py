"""Whether a column or group that isn't drawn was meant to be."""

from collections.abc import Iterator
from dataclasses import dataclass

from visaudit.audit.case import Case
from visaudit.audit.data import clues
from visaudit.audit.data.absentees import Absentee
from visaudit.audit.data.naming import name_beside
from visaudit.evidence.summary import ColorClaim, Quote
from visaudit.evidence.ties import Absent, Ties
from visaudit.evidence.ties.names import likeness

MOST = 40


@dataclass(frozen=True)
class Omission:
    table: str
    absent: Absent
    name: str
    is_meant: bool
    quote: Quote | None = None
    """Where the summary counts it in."""
    color: ColorClaim | None = None


def _likeliest(candidates: list[Absentee]) -> Absentee | None:
    """The one that a spare colour must mean."""
    for chosen in (
        [one for one in candidates if one.has_an_empty_axis],
        [one for one in candidates if one.places and one.is_fellow],
        [one for one in candidates if one.is_fellow],
        [one for one in candidates if one.places],
        candidates,
    ):
        if chosen:
            return chosen[0] if len(chosen) == 1 else None
    return None


def _on_empty_axis(case: Case, table: str, ties: Ties, color: ColorClaim) -> Iterator[Omission]:
    """A second axis with nothing on it, though the summary describes marks in a further colour."""
    for tie in ties.tied[:1]:
        if clues.empty_axis(case, case.chart.panels[tie.shown.panel]) and tie.derivation.columns:
            absent = Absent(tie.labels[0], ((tie, tie.labels[0]),))
            yield Omission(
                table, absent, name_beside(case, absent, color), True, color.quote, color
            )


def _omissions(case: Case, table: str, ties: Ties) -> Iterator[Omission]:
    # What couldn't be tied may be the very series in question, derived in some other way.
    unknown = [shown.name for shown in ties.untied if shown.is_main and shown.values.any()]
    every = (Absentee(case, absent) for absent in ties.absent[:MOST])
    candidates = [one for one in every if not one.is_index and not one.is_excluded]
    spare = None if any(one.color for one in candidates) else clues.spare_color(case)
    meant = _likeliest([one for one in candidates if not one.absent.is_mark]) if spare else None
    found = []
    for one in candidates:
        fellows = sum(other.is_fellow and other.label.key == one.label.key for other in candidates)
        color = spare if one is meant else one.color
        is_meant, quote = (True, color.quote) if color else one.verdict(fellows)
        name = name_beside(case, one.absent, color) if is_meant else one.label.text
        is_meant &= not any(not other or likeness(other, name) > 0.3 for other in unknown)
        is_meant &= len(unknown) <= len(one.absent.siblings)
        found.append(Omission(table, one.absent, name, is_meant, quote, color))
    # Beside a series that is missing, any further column may turn out to be a fellow of that.
    lacking = any(omission.is_meant for omission in found)
    yield from (o for o, one in zip(found, candidates, strict=True) if lacking or one.is_fellow)
    if spare and not meant and not unknown:
        yield from _on_empty_axis(case, table, ties, spare)


def omissions(case: Case) -> list[Omission]:
    return [found for table, ties in case.ties.items() for found in _omissions(case, table, ties)]
