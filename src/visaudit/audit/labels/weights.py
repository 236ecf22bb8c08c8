"""How much a phrase of the summary weighs as the label of an axis. The weights are ours."""

from visaudit.audit.labels.fitting import is_one_word_apart, prefix
from visaudit.audit.labels.wording import Labelled, Wording
from visaudit.evidence.summary.labels import LabelClaim
from visaudit.evidence.summary.placing import Cue
from visaudit.evidence.summary.units import conflict
from visaudit.evidence.summary.words import (
    among,
    is_unit,
    same_words,
    split_unit,
    stems,
)


def weigh(axis: Labelled, claim: LabelClaim, wording: Wording) -> float:
    """How strongly a phrase suggests itself as an axis's label."""
    title, known = wording.title, wording.known
    phrase, words = claim.phrase, stems(split_unit(claim.text)[0])
    weight = {Cue.NONE: 0, Cue.HINTED: 1.5, Cue.PLACED: 3, Cue.NAMED: 4.5}[claim.cue]
    unrelated = not any(among(word, stems(axis.text)) for word in words)
    weight += 0 if claim.side == "any" else 3 if unrelated and len(words) > 1 else 1.5
    others = [text for text in wording.spelling if text != axis.text]
    if claim.partner and any(_are_alike(claim.partner, text) for text in others):
        weight += 2
    elif claim.guess:
        weight += 0.5 if claim.guess in axis.sides else -2
    weight += _form(axis, claim, wording)
    if phrase.has_unit:
        bracket = split_unit(claim.text)[1]
        aside = 1.5 if claim.cue and not bracket.isupper() else 0
        weight += -1 if not axis.numeric else 4 if is_unit(bracket) else aside
        weight += 3 * _are_alike(axis.text, claim.text)
    ours, theirs = stems(split_unit(axis.text)[0]), words
    weight += 3 * (ours == theirs and conflict(split_unit(axis.text)[1], phrase.spoken_unit))
    reworded = is_one_word_apart(axis.text, claim) and bool(claim.cue or phrase.has_unit)
    weight += 2.5 * reworded + 3 * bool(prefix(axis.text, claim, known))
    if claim.cue < Cue.PLACED and not phrase.marked:
        # Prose is free to use other words than the chart does.
        if _may_be_a_synonym(axis.text, known):
            return weight
        told = 2 * _names_the_measure(axis, claim, title)
        # One who writes out the other label is likely to write out this one.
        echo = any(wording.spelling[text] and " " in text for text in others)
        told += echo and unrelated and len(words) > 1 and claim.guess in axis.sides
        return weight + told + _names_the_positions(axis, claim, title)
    weight += 2 * any(header.resembles(claim.text) for header in axis.headers)
    return weight + 0.5 * (not unrelated and bool(claim.cue))


def _are_alike(a: str, b: str) -> bool:
    return same_words(split_unit(a)[0], split_unit(b)[0])


def _form(axis: Labelled, claim: LabelClaim, wording: Wording) -> float:
    """How much a phrase is written as a label is, and not as a name or as prose."""
    phrase, (name, bracket) = claim.phrase, split_unit(claim.text)
    words = name.split() or [""]
    # Writers name both axes in one breath, and in one manner.
    others = (said for text, said in wording.spelling.items() if text != axis.text)
    paired = any(claim.quote in said for said in others)
    common = wording.common.issuperset(stems(claim.text))
    proper = len(words) > 1 and words[-1].istitle() and not common
    if phrase.quoted:  # Anything may be quoted, but a label is short, and no proper name.
        plain = phrase.capitalised and len(words) < 5 and not proper
        return 3.5 + paired if claim.cue or phrase.has_unit or paired or plain else 1
    if not phrase.capitalised:
        return -(not claim.cue and not phrase.has_unit)
    needless = common and words[0][1:].islower()
    vouched = paired or needless or claim.side != "any" or claim.cue is Cue.NAMED
    if bracket and not is_unit(bracket) and not vouched:  # As in "Real Madrid (away)".
        return -3.0 * proper
    sentence_case = "per" in words or (paired and len(words) > 1 and words[1].islower())
    return 1 + bool(claim.cue or phrase.has_unit) + paired + needless + sentence_case


def _names_the_measure(axis: Labelled, claim: LabelClaim, title: tuple[str, ...]) -> bool:
    """Whether mere prose, such as "gives the number of firings", is all that the values can be."""
    words = stems(claim.text)
    if claim.guess != "value" or any(among(word, stems(axis.text)) for word in words):
        return False
    titled = all(among(word, title) for word in words)
    if (
        claim.phrase.spoken_unit
        or claim.text.startswith("number of ")
        or (titled and len(words) > 1)
    ):
        return True
    # "Height (cm)" says more than "seedling growth" does, and may well be what is meant by it.
    if split_unit(axis.text)[1] and " per " not in claim.text:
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
    """Whether "by branch" agrees with the title, or "by trading day" is too exact to be chance,
    and the header of the plotted column bears it out."""
    words = stems(claim.text)
    return (
        claim.guess == "position"
        and (len(words) == 2 or all(among(word, title) for word in words))
        and any(header.resembles(claim.text) for header in axis.headers)
    )
