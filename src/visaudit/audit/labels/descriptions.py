"""To describe an axis is not to state its label: "the number of residents" allows "Population"."""

import re

from visaudit.audit.labels.fitting import prefix
from visaudit.audit.labels.wording import Labelled, Wording
from visaudit.evidence.summary.labels import LabelClaim
from visaudit.evidence.summary.placing import Cue
from visaudit.evidence.summary.senses import PERIODS, has_a_sense, rewords
from visaudit.evidence.summary.units import conflict, symbol, units_in
from visaudit.evidence.summary.vocabulary import GENERIC
from visaudit.evidence.summary.words import among, is_unit, same_words, split_unit, stems

_COUNTS = {"count", "frequency", "number", "total"}
_SCALES = {"k": "thousands", "000": "thousands", "m": "millions", "bn": "billions"}
_ANY_MEASURE = _COUNTS | {"rate", "average", "time", "unit"}


def allows(wording: Wording, claim: LabelClaim, axis: Labelled) -> bool:
    """Whether a phrase only describes, and nothing but its choice of words is against the label."""
    phrase = claim.phrase
    if phrase.quoted or phrase.capitalised or claim.cue is Cue.NAMED:
        return False
    (name, unit), (their_name, their_unit) = split_unit(axis.text), split_unit(claim.text)
    if conflict(unit, their_unit or phrase.spoken_unit) or prefix(axis.text, claim, wording.known):
        return False
    measures = [units_in(text).difference(_SCALES.values()) for text in (unit, their_unit)]
    if all(measures) and measures[0].isdisjoint(measures[1]):  # "$ million", "thousand tonnes".
        return False
    ours, theirs = stems(name), stems(their_name)
    if _is_its_unit(claim.text, axis.text):
        return True
    if _COUNTS.issuperset(ours) and not unit:
        return theirs[:1] == ("number",)
    # "Body mass" is a mass, whereas "Subsidy per trip" is no trip.
    head = ours[1] if len(ours) == 2 == len(name.split()) and ours[1] != "rate" else name
    if phrase.has_unit and len(theirs) == 2:  # Written as a label, it says which mass it is.
        head = name
    if stems(head) and not any(among(w, theirs) for w in stems(head) if w not in _COUNTS):
        alike = GENERIC.intersection(ours) <= {*theirs, *_ANY_MEASURE} or "time" in theirs
        if alike and rewords(head, _with_neighbours(wording, claim)):
            return True
    return not phrase.has_unit and not _is_opposed(wording, claim, axis)


def _is_its_unit(text: str, label: str) -> bool:
    """Whether a phrase is no more than the label's unit: "thousands of pounds" for "Pot (£k)"."""
    if not all(symbol(word) for word in text.split() if word != "of"):
        return False
    unit = split_unit(label)[1]
    scales = (_SCALES[short] for short in re.findall(r"(?<=[£$€¥]) ?'?(k|000|m|bn)\b", unit))
    return units_in(text) <= units_in(unit).union(scales)


def _with_neighbours(wording: Wording, claim: LabelClaim) -> str:
    """Where a phrase starts and ends is a guess: "ticket" may be "the cost of a ticket"."""
    prose, place = wording.case.claims.prose, claim.phrase.place
    before = re.search(r"\w+ (?:of|above)(?: an?| the)?$", prose.before(place.start))
    after = re.match(r"(?:who|out of) \w+", prose.after(place.end))
    return " ".join([claim.text, *(found[0] for found in (before, after) if found)])


def _is_opposed(wording: Wording, claim: LabelClaim, axis: Labelled) -> bool:
    name, unit = split_unit(axis.text)
    ours, theirs = stems(name), tuple(w for w in stems(claim.text) if w not in _COUNTS)
    if PERIODS.isdisjoint(ours) != PERIODS.isdisjoint(theirs[-1:]) and "position" in axis.sides:
        return True
    if any(header.resembles(claim.text) and not header.resembles(name) for header in axis.headers):
        return True
    telling = [word for word in ours if word not in GENERIC]
    if any(among(word, theirs) for word in telling):  # It is no other word, but another measure.
        return True
    if telling and all(among(word, wording.title) for word in telling):
        return False
    siblings = [other for other in wording.axes if other.panel is axis.panel]
    return (
        len(ours) > 1  # A label that only sums a description up is short.
        or wording.supports(axis)  # The evidence has the word, and uses it for something else.
        or (has_a_sense(ours) and has_a_sense(theirs))
        or (bool(theirs) and all(among(word, wording.title) for word in theirs))
        or (is_unit(unit) and not wording.has_unit(unit))
        or any(other is not axis and same_words(other.text, axis.text) for other in siblings)
    )
