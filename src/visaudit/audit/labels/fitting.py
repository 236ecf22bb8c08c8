"""Whether a label says what a phrase of the summary says."""

import re

from visaudit.evidence.summary.labels import LabelClaim
from visaudit.evidence.summary.placing import Cue
from visaudit.evidence.summary.qualifiers import unsupported
from visaudit.evidence.summary.units import conflict, same_unit
from visaudit.evidence.summary.words import (
    abbreviates,
    akin,
    among,
    same_words,
    split_unit,
    stems,
)

_FILLER = {"number", "total", "average", "median", "share", "amount", "value", "count", "%"}
_SHARES = {"%", "share", "proportion"}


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
    if abbreviates(name, their_name) or abbreviates(their_name, name):
        return not conflict(unit, their_unit)
    if prefix(label, claim, known):
        return False
    if unit and their_unit and not same_unit(unit, their_unit):
        return False
    if same_unit(unit, their_unit) and same_words(name, their_name):
        return True
    if _counts_for_shares(ours, theirs):
        return False
    if is_one_word_apart(label, claim) and not all(among(w, known | _FILLER) for w in stems(name)):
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


def is_one_word_apart(label: str, claim: LabelClaim) -> bool:
    # A code, such as "PHQ-9", is one word.
    names = (re.sub(r"(?<=[A-Z])-(?=\d)", "", split_unit(text)[0]) for text in (label, claim.text))
    ours, theirs = map(stems, names)
    return len(ours) == len(theirs) > 1 and sum(map(akin, ours, theirs)) == len(ours) - 1


def _counts_for_shares(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    return ours[0] == "number" and _SHARES.isdisjoint(ours) and not _SHARES.isdisjoint(theirs)


def prefix(label: str, claim: LabelClaim, known: frozenset[str]) -> tuple[str, ...]:
    """The words that a label puts before a phrase, if they change what it measures: any before
    a spelled-out label, and "forecast" or the like before a mere description."""
    ours, theirs = stems(split_unit(label)[0]), stems(split_unit(claim.text)[0])
    extra = ours[: -len(theirs)] if theirs and ours[-len(theirs) :] == theirs else ()
    spelled = claim.text[0].isupper() and (claim.cue >= Cue.PLACED or claim.phrase.has_unit)
    return tuple(
        w
        for w in extra
        if unsupported(w, known) or (spelled and w not in _FILLER and not among(w, known))
    )
