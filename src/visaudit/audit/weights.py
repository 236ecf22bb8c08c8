"""How much a phrase of the summary weighs as the label of an axis. The weights are ours."""

import re
from dataclasses import dataclass

from visaudit.audit.headers import Header
from visaudit.chart.model import Kind, Origin, Panel
from visaudit.evidence.summary.labels import LabelClaim
from visaudit.evidence.summary.placing import Cue
from visaudit.evidence.summary.units import conflict, same_unit, symbol
from visaudit.evidence.summary.words import akin, among, is_unit, same_words, split_unit, stems

_FILLER = {"number", "total", "average", "median", "share", "amount", "value", "count", "%"}
_SHARES = {"%", "share", "proportion"}
_NOT_OBSERVED = {"forecast", "projected", "predicted", "expected", "planned", "target"}
_TIMES = {"year", "quarter", "month", "week", "day", "hour", "date"}


@dataclass(frozen=True, eq=False)
class Labelled:
    panel: Panel
    key: str
    name: str
    text: str
    origin: Origin
    sides: set[str]
    numeric: bool
    headers: list[Header]
    """Those of the columns that it plots."""


def custom(claim: LabelClaim, axis: Labelled) -> float:
    """How reliably people follow the custom behind a guess of the side."""
    if claim.cue < Cue.PLACED:
        return 0.75
    if claim.guess in ("value", "position"):
        return 2.1
    return 0.5 if "color" in axis.panel.axes else 0.95


def looks_exchanged(a: Labelled, b: Labelled) -> float:
    """Categories and counts have no unit, and time is seldom what a chart measures."""
    counts = "value" in a.sides and any(s.kind is Kind.HISTOGRAM for s in a.panel.series)
    unit = split_unit(a.text)[1] not in ("", "%" * counts) and not split_unit(b.text)[1]
    united = unit and b.numeric and (counts or not a.numeric)
    timed = "value" in a.sides and not _TIMES.isdisjoint(a.text.lower().split())
    return 1.3 if united or timed else 0.0


def is_exact(claim: LabelClaim) -> bool:
    """Whether the summary spells out a label, and doesn't just describe one."""
    return claim.cue >= Cue.PLACED and (claim.phrase.quoted or claim.phrase.capitalised)


def fits(label: str, claim: LabelClaim, known: frozenset[str]) -> bool:
    """Whether a label says what a phrase says. It may say more than a description does."""
    ours, theirs = stems(label), stems(claim.text)
    (name, unit), (their_name, their_unit) = split_unit(label), split_unit(claim.text)
    if conflict(unit, claim.phrase.spoken_unit):
        return False
    if ours == theirs or (not their_unit and stems(name) == theirs):
        return True
    if claim.phrase.quoted or not ours or not theirs:
        return False
    if any(not among(word, known) for word in _prefix(label, claim)):
        return False
    if unit and their_unit and not same_unit(unit, their_unit):
        return False
    if same_unit(unit, their_unit) and same_words(name, their_name):
        return True
    if _counts_for_shares(ours, theirs):
        return False
    if not claim.phrase.capitalised and all(
        among(word, ours) or word in _FILLER for word in theirs
    ):
        return any(among(word, ours) for word in stems(their_name))
    # Without quotation marks, where a phrase starts or ends is a guess.
    shorter, longer = sorted([ours, theirs], key=len)
    return shorter in (longer[: len(shorter)], longer[-len(shorter) :]) and (
        len(ours) > len(theirs) or bool(unit) == bool(their_unit)
    )


def _counts_for_shares(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    return ours[0] == "number" and _SHARES.isdisjoint(ours) and not _SHARES.isdisjoint(theirs)


def _prefix(label: str, claim: LabelClaim) -> tuple[str, ...]:
    """The words that a label puts before a phrase, if they change what it measures: any before
    a spelled-out label, and "forecast" or the like before a mere description."""
    ours, theirs = stems(split_unit(label)[0]), stems(split_unit(claim.text)[0])
    extra = ours[: -len(theirs)] if theirs and ours[-len(theirs) :] == theirs else ()
    spelled = claim.text[0].isupper() and (claim.cue >= Cue.PLACED or claim.phrase.has_unit)
    return tuple(w for w in extra if w in _NOT_OBSERVED or (spelled and w not in _FILLER))


def weigh(
    axis: Labelled, claim: LabelClaim, title: tuple[str, ...], known: frozenset[str]
) -> float:
    """How strongly a phrase suggests itself as an axis's label."""
    phrase, words = claim.phrase, stems(split_unit(claim.text)[0])
    weight = {Cue.NONE: 0, Cue.HINTED: 1.5, Cue.PLACED: 3, Cue.NAMED: 4.5}[claim.cue]
    unrelated = not any(among(word, stems(axis.text)) for word in words)
    weight += 0 if claim.side == "any" else 3 if unrelated and len(words) > 1 else 1.5
    if claim.guess:
        weight += 0.5 if claim.guess in axis.sides else -2
    weight += 3.5 if phrase.quoted else 2 * phrase.capitalised
    weight -= not claim.cue and not phrase.quoted and not phrase.has_unit
    if phrase.has_unit:
        weight += (
            -1
            if not axis.numeric
            else 4
            if is_unit(split_unit(claim.text)[1])
            else 1.5 * bool(claim.cue)
        )
        weight += 3 * same_words(split_unit(axis.text)[0], split_unit(claim.text)[0])
    ours, theirs = stems(split_unit(axis.text)[0]), words
    weight += 3 * (ours == theirs and conflict(split_unit(axis.text)[1], phrase.spoken_unit))
    one_word_apart = len(ours) == len(theirs) > 1 and sum(map(akin, ours, theirs)) == len(ours) - 1
    weight += 2.5 * (one_word_apart and bool(claim.cue)) + 3 * bool(_prefix(axis.text, claim))
    if claim.cue < Cue.PLACED and not phrase.marked:
        # Prose is free to use other words than the chart does.
        if _may_be_a_synonym(axis.text, known):
            return weight
        told = 2 * _names_the_measure(axis, claim, title)
        return weight + told + _names_the_positions(axis, claim, title)
    weight += 2 * any(header.resembles(claim.text) for header in axis.headers)
    return weight + 0.5 * (not unrelated and bool(claim.cue))


def _names_the_measure(axis: Labelled, claim: LabelClaim, title: tuple[str, ...]) -> bool:
    """Whether mere prose, such as "gives the number of firings", is all that the values can be."""
    words = stems(claim.text)
    if claim.guess != "value" or any(among(word, stems(axis.text)) for word in words):
        return False
    titled = all(among(word, title) for word in words)
    if claim.phrase.spoken_unit or (titled and len(words) > 1):
        return True
    # "Height (cm)" says more than "seedling growth" does, and may well be what is meant by it.
    if split_unit(axis.text)[1] and not re.search(r"^number of | per ", claim.text):
        return False
    headed = any(header.resembles(claim.text) for header in axis.headers)
    # A one-word label, such as "Hits" for "daily traffic", is too often just a shorter name.
    spelt_out = claim.measure and len(words) > 1 and len(stems(axis.text)) > 1
    return spelt_out or ((headed or titled) and (claim.measure or len(words) > 1))


def _may_be_a_synonym(label: str, known: frozenset[str]) -> bool:
    """Whether the evidence has a label's name or its unit, so that prose may be rewording it."""
    parts = filter(None, split_unit(label))
    return any(all(among(word, known) for word in stems(part)) for part in parts)


def _names_the_positions(axis: Labelled, claim: LabelClaim, title: tuple[str, ...]) -> bool:
    """Whether "by branch" agrees with both the title and the header of the plotted column."""
    return (
        claim.guess == "position"
        and all(among(word, title) for word in stems(claim.text))
        and any(header.resembles(claim.text) for header in axis.headers)
    )


def as_label(claim: LabelClaim, like: str) -> str:
    """A phrase as it would stand on an axis."""
    text = claim.text
    if claim.phrase.quoted:
        return text
    text = re.sub(
        r"^(?:maximum|minimum|distribution|spread|range|values?|bins) of (?=.*\)$)", "", text
    )
    if text.endswith("(%)") and text[0].islower():
        text = re.sub(r"^(?:share|percentage|proportion) of (?=\S+ \S+ )", "", text)
    if spoken := claim.phrase.spoken_unit:
        short = symbol(spoken)
        in_words = short.isalpha() and len(split_unit(like)[1]) > 4
        text += f" ({spoken if in_words else short})"
    first = text.split()[0]
    return text[0].upper() + text[1:] if first.islower() and not like[:1].islower() else text
