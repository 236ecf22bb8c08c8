"""What a summary calls a column or a group of the table."""

import re
from collections.abc import Iterator, Sequence

from visaudit.audit.case import Case
from visaudit.evidence.summary.prose import Stretch
from visaudit.evidence.summary.vocabulary import MARK_NOUNS, STOPS
from visaudit.evidence.summary.words import SMALL, WORD, split_unit
from visaudit.evidence.ties import Label
from visaudit.evidence.ties.names import word_likeness, words

_UNITS = frozenset(
    {"pct", "n", "k", "m", "s", "h", "c", "f", "g", "l", "t", "mm", "cm", "km", "kg", "ms", "ml"}
    | {"kw", "mw", "gw", "kwh", "mwh", "gwh", "twh", "usd", "gbp", "eur", "bn", "db", "deg", "gl"}
)


def is_terse(text: str) -> bool:
    """Whether it was written for a program rather than for readers."""
    return "_" in text or (
        " " not in text and (text.islower() or (text.isupper() and len(text) > 4))
    )


def telling_words(text: str, others: Sequence[str]) -> tuple[str, ...]:
    """A label's words, without its unit and what all the others have too."""
    own = words(split_unit(text)[0] or text)
    shared = set.intersection(*(set(words(other)) for other in others)) if others else set()
    kept = tuple(word for word in own if word not in shared) or own
    return (kept[0], *(word for word in kept[1:] if word not in _UNITS)) if kept else ()


def places_of(case: Case, text: str, others: Sequence[str]) -> list[Stretch]:
    """Where the summary speaks of a label: in full or, if it is terse, spelt out."""
    claims = case.claims
    if found := claims.occurrences(text) or claims.occurrences(split_unit(text)[0]):
        return [p for p in found if len(text) > 2 or claims.prose.words(p) == text]
    telling = telling_words(text, others)
    if found := claims.occurrences(" ".join(telling)):
        return [p for p in found if p.end - p.start > 1 or claims.prose.words(p).isupper()]
    return list(_run_together(case, telling)) or (
        list(_spelt_out(case, telling)) if is_terse(text) else []
    )


def _run_together(case: Case, telling: tuple[str, ...]) -> Iterator[Stretch]:
    """`g2m` is G2/M."""
    letters = "".join(filter(str.isalnum, "".join(telling)))
    if 2 < len(letters) < 40:
        pattern = r"(?<!\w)" + r"[-/. ]?".join(map(re.escape, letters)) + r"(?!\w)"
        for found in re.finditer(pattern, case.claims.prose.text, re.IGNORECASE):
            yield Stretch(*found.span())


def _spelt_out(case: Case, telling: tuple[str, ...]) -> Iterator[Stretch]:
    found = list(WORD.finditer(case.claims.prose.text))
    wanted = [word for word in telling if len(word) > 1]
    ranked = []
    for start in range(len(found) - len(wanted) + 1 if wanted else 0):
        run = found[start : start + len(wanted)]
        theirs = [match[0].casefold() for match in run]
        if not any(word in STOPS | SMALL or len(word) < 3 for word in theirs):
            alike = min(map(word_likeness, wanted, theirs))
            if alike >= 0.4:
                ranked.append((-alike, Stretch(run[0].start(), run[-1].end())))
    return (place for _, place in sorted(ranked))


def _phrase(case: Case, place: Stretch) -> str:
    """The name that a word is part of: the capitalised run, or what a colour is given to."""
    text = case.claims.prose.text
    start, end = place.start, place.end
    if text[start].isupper():
        run = re.compile(r"(?: (?:[A-Z][\w-]*|\d+))*").match(text, end)
        end = run.end() if run else end
    if rest := re.compile(r"(?: [a-z][\w-]*){1,2}(?= \(| in [a-z]+[,.; ])").match(text, end):
        if not set(rest[0].split()) & (STOPS | SMALL | MARK_NOUNS):
            end = rest.end()
    return case.claims.prose.words(Stretch(start, end))


def name_for(case: Case, label: Label, others: Sequence[str]) -> str:
    """A name for readers: the table's own or, where that is terse, the summary's."""
    if not is_terse(label.text):
        return label.text
    places = places_of(case, label.text, others)
    telling = " ".join(telling_words(label.text, others))
    # "Refusals" doesn't spell out `refused`, as "Glucose" does `glc`.
    places = [
        p for p in places if len(telling) < 6 or telling[:-1] in case.claims.prose.words(p).lower()
    ]
    spoken = [_phrase(case, place) for place in places[:4]]
    name = next((phrase for phrase in spoken if phrase[0].isupper()), None)
    name = name or next(iter(spoken), telling)
    return name[:1].upper() + name[1:]
