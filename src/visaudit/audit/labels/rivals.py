"""For each wrong label, the words that belong in its place."""

import re
from collections.abc import Iterator

from visaudit.audit import shown
from visaudit.audit.finding import Citation
from visaudit.audit.labels.descriptions import allows
from visaudit.audit.labels.fitting import fits
from visaudit.audit.labels.tabled import counted, defies_header, in_other_unit, named_after_series
from visaudit.audit.labels.weights import weigh
from visaudit.audit.labels.wording import Labelled, Wording
from visaudit.evidence.summary.claims import sole_label
from visaudit.evidence.summary.labels import LabelClaim
from visaudit.evidence.summary.placing import Cue
from visaudit.evidence.summary.units import symbol
from visaudit.evidence.summary.words import (
    among,
    same_words,
    split_unit,
    stems,
)

_BEYOND_DOUBT = 100
_MOST_CELLS = 500
_CALENDAR = re.compile(
    r"(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber"
    r"|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
)


def contradicted(wording: Wording, settled: set[str]) -> Iterator[tuple[Labelled, str, Citation]]:
    """Each wrong label, with the words that belong in its place."""
    taken = shown.names(wording.case.chart) | shown.titles(wording.case.chart)
    spoken_for = {stems(text) for text in taken | _cells(wording)}
    chart = wording.case.chart  # A label that several panels share may be a free text.
    notes = [*chart.annotations, *(n for panel in chart.panels for n in panel.annotations)]
    written = {stems(note.text) for note in notes if note.role == "note"}
    # One of several series on an axis isn't what the axis is called.
    peers = {stems(s.name) for panel, s in chart.all_series() if not sole_label(panel, s)}
    suspects = [axis for axis in wording.axes if axis.text not in settled]
    free = [
        claim
        for claim in wording.claims
        if (claim.cue or claim.phrase.marked)
        and not any(_accounts_for(wording, axis, claim) for axis in wording.axes)
        and not _is_a_name(claim, spoken_for)
        and not _is_a_proper_name(wording, claim)
        and stems(claim.text) not in written
        and (stems(claim.text) not in peers or claim.cue is Cue.NAMED or claim.phrase.quoted)
    ]
    pairs = [
        (margin, axis, claim)
        for axis in suspects
        if (needed := _needed(wording, axis)) < _BEYOND_DOUBT
        for claim in free
        if claim.side in axis.sides and (margin := weigh(axis, claim, wording) - needed) >= 0
    ]
    # One description that allows a label answers for the rest: they may be its own fragments.
    allowed = {(axis.text, claim.quote) for _, axis, claim in pairs if allows(wording, claim, axis)}
    pairs = [(m, a, c) for m, a, c in pairs if c.phrase.marked or (a.text, c.quote) not in allowed]
    pairs = [(m, a, c) for m, a, c in pairs if not allows(wording, c, a)]
    done: set[object] = set()
    for _, axis, claim in sorted(pairs, key=lambda pair: -pair[0]):
        if done.isdisjoint({axis.text, stems(claim.text)}):
            done |= {axis.text, stems(claim.text)}
            if (wanted := _as_label(wording, claim, axis)) != axis.text:
                yield axis, wanted, wording.case.cite(claim.quote)
    for axis in suspects:
        if axis.text in done:
            continue
        if len(axis.headers) == 1 and defies_header(wording, axis):
            done.add(axis.text)
            yield axis, axis.headers[0].label, axis.headers[0].citation
        elif other := (
            in_other_unit(wording.case, axis)
            or counted(wording, axis)
            or named_after_series(wording, axis)
        ):
            done.add(axis.text)
            yield axis, *other


def _needed(wording: Wording, axis: Labelled) -> float:
    """How much weight it takes to overturn a label."""
    own = [c for c in wording.claims if fits(axis.text, c, wording.known) and c.side in axis.sides]
    placed = [c for c in own if c.cue >= Cue.PLACED and c.guess in {"", *axis.sides}]
    name = split_unit(axis.text)[0]
    if any(same_words(name, split_unit(claim.text)[0]) for claim in placed):
        return _BEYOND_DOUBT
    if placed:
        return 10
    places = wording.case.claims.occurrences(axis.text)
    if any(not any(map(place.overlaps, wording.titles)) for place in places):
        return 8
    if any(same_words(header.name, axis.text) for header in axis.headers):
        return 8
    if wording.is_foreign(axis):
        return 3
    if wording.foreign(axis.text):
        return 3.5
    return 6 if wording.supports(axis) else 4.5


def _accounts_for(wording: Wording, axis: Labelled, claim: LabelClaim) -> bool:
    """Whether a phrase is this label's. "Classes" has no need of "Pupils in class", if the
    evidence has that label's very words as well."""
    if same_words(axis.text, claim.text):
        return True
    if claim.guess in ("left", "right") and "value" not in axis.sides:
        return False
    if claim.side not in axis.sides or not fits(axis.text, claim, wording.known):
        return False
    name = split_unit(axis.text)[0]
    others = [c.text for c in wording.claims if c.phrase.marked] + [h.name for h in axis.headers]
    own = same_words(name, split_unit(claim.text)[0]) or not claim.phrase.capitalised
    return own or claim.side != "any" or not any(same_words(axis.text, t) for t in others)


def _cells(wording: Wording) -> set[str]:
    """The table's names that the summary has too."""
    columns = (c for table in wording.case.evidence.tables.values() for c in table.columns)
    cells = {
        cell for column in columns if not column.numbers for cell in column.cells[:_MOST_CELLS]
    }
    return {cell for cell in cells if cell[:1].isupper() and cell in wording.case.evidence.summary}


def _is_a_name(claim: LabelClaim, names: set[tuple[str, ...]]) -> bool:
    """Whether a phrase is one of the chart's other texts, or runs between two: "May to June"."""
    if claim.cue is Cue.NAMED:
        return False
    ends = claim.text.split(" to ")
    if all(_CALENDAR.fullmatch(end) for end in ends):
        return True
    loose = claim.side == "any" and not (claim.phrase.has_unit or claim.phrase.quoted)
    if loose and claim.text[0].isupper() and stems(claim.text)[:1] in names:
        return True
    phrase = claim.phrase
    spelt = phrase.quoted or (phrase.capitalised and (claim.side != "any" or phrase.has_unit))
    placed = spelt and claim.cue is Cue.PLACED
    return all(stems(end) in names for end in ends) and not (placed and len(ends) == 1)


def _is_a_proper_name(wording: Wording, claim: LabelClaim) -> bool:
    """Whether words in capitals are on no stated side, and the chart's own labels have no such
    capitals, nor the evidence such words: "compares Northern Water with its rivals"."""
    phrase = claim.phrase
    if claim.side != "any" or claim.cue is Cue.NAMED or phrase.quoted or phrase.has_unit:
        return False
    names = [split_unit(axis.text)[0] for axis in wording.axes]
    return (
        " " in claim.text
        and claim.text.istitle()
        and not any(" " in name and name.split()[-1].istitle() for name in names)
        and not any(among(word, wording.common) for word in stems(claim.text))
        and not any(h.resembles(claim.text) for axis in wording.axes for h in axis.headers)
    )


def _as_label(wording: Wording, claim: LabelClaim, axis: Labelled) -> str:
    """A phrase as it would stand on an axis."""
    text, like = claim.text, axis.text
    if claim.phrase.quoted:
        return text
    # Where a phrase starts and ends is a guess, but not if a header stands there word for word.
    for header in axis.headers:
        places = wording.case.claims.occurrences(header.name)
        longer = len(stems(header.name)) > len(stems(text)) and header.reads_as_label
        if longer and any(map(claim.phrase.place.overlaps, places)):
            return header.name
    for header in axis.headers if not claim.phrase.marked and not axis.numeric else ():
        if header.is_words and same_words(header.name, text):  # Prose says "months" for "Month".
            text = header.name.replace("_", " ") if header.name[1:].islower() else text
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
