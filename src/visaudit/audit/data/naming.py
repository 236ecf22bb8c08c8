"""What a summary calls a column or a group of the table."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from visaudit.audit.case import Case
from visaudit.audit.data.clues import empty_axis
from visaudit.chart.text import same_text
from visaudit.evidence.summary import ColorClaim
from visaudit.evidence.summary.prose import Stretch
from visaudit.evidence.summary.vocabulary import MARK_NOUNS, STOPS
from visaudit.evidence.summary.words import SMALL, WORD, split_unit
from visaudit.evidence.ties import Absent, Label, Tie
from visaudit.evidence.ties.names import likeness, word_likeness, words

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
    rest = re.compile(r"(?: [a-z][\w-]*){1,2}(?= \(| in [a-z]+[,.; ])").match(text, end)
    if rest and not set(rest[0].split()) & (STOPS | SMALL | MARK_NOUNS):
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


def sibling_name(tie: Tie, label: Label) -> str:
    """What the chart calls the series that has this label."""
    shown = tie.shown
    if not shown.is_joined and label.key != tie.derivation.key:
        return shown.name
    spots = map(str, shown.at) if label.key == tie.derivation.key else [label.text]
    return max(spots, key=lambda spot: likeness(spot, label.text))


def _by_pattern(case: Case, text: str, named: dict[str, str]) -> str:
    """`river_new` is "River camp" if `north_new` is "North camp"."""
    for label, name in named.items():
        before, found_whole, after = label.partition(name)
        if found_whole and not is_terse(text) and text.startswith(before) and text.endswith(after):
            return text.removeprefix(before).removesuffix(after)  # Such as a unit.
        theirs, ours = telling_words(label, [text]), " ".join(telling_words(text, [label]))
        pattern = r"\W+".join(map(re.escape, theirs))
        if theirs and (found := re.search(rf"\b{pattern}\b", name, re.IGNORECASE)):
            part = ours.capitalize() if found[0][0].isupper() else ours
            like = name[: found.start()] + part + name[found.end() :]
            is_sound = ours.isdecimal() or not is_terse(text) or case.claims.occurrences(like)
            if like != part and is_sound:
                return like
    return ""


def _last_words(case: Case, before: str, label: str, count: int) -> list[str]:
    """The name that ends a stretch of prose: from a word of the label's, or about so many words."""
    near = re.split(r"[,;:)]", before)[-1].split()[-4:]
    if len(near) > 1 and near[-2][0].isupper() and case.claims.occurrences(f"by {near[-1]}"):
        near.pop()  # "The Islands route", on a chart by route.
    plain = list(takewhile(lambda word: word.lower() not in STOPS | SMALL, near[::-1]))[::-1]
    first = words(label)[:1]
    starts = (i for i, word in enumerate(near) if first and likeness(word, first[0]) >= 0.5)
    from_label = near[max(starts, default=len(near)) :]
    if set(from_label) & {"and", "the", "with", "in"} - set(words(label)):
        from_label = []
    if len(words(label)) > 1 and words(" ".join(from_label))[: len(words(label))] == words(label):
        return from_label[: len(words(label))]
    return max(plain[-count:], from_label, key=len)


def _in_frame(word: str, names: Sequence[str]) -> str:
    """Put back a word that prose leaves out: in "the southern", beside "Northern hemisphere"."""
    pairs = [name.split() for name in names]
    for side in (1, 0) if all(len(pair) == 2 for pair in pairs) else ():
        (theirs, *_), frame = (pair[side] for pair in pairs), {pair[1 - side] for pair in pairs}
        is_code = all(len(one) < 3 or one.isdecimal() for one in (word, theirs))
        if len(frame) == 1 and (pairs[1:] or is_code or word[-3:] == theirs[-3:]):
            return f"{pairs[0][0]} {word}" if side else f"{word} {pairs[0][1]}"
    return word


def _by_color(case: Case, color: ColorClaim, label: str, names: Sequence[str]) -> str:
    """The words that stand before its colour as a sibling's name stands before its own."""
    prose = case.claims.prose
    before = prose.text[prose.sentence(color.place.start).start : color.place.start]
    for name in names:
        for place in case.claims.occurrences(name):
            ends = [c.place.start for c in case.claims.colors if 0 < c.place.start - place.end < 16]
            link = prose.text[place.end : ends[0]] if ends else None
            if link is None or ends[0] == color.place.start or not before.endswith(link):
                continue
            if own := _last_words(case, before.removesuffix(link), label, len(name.split())):
                spoken = " ".join(own) if own[1:] else _in_frame(own[0], names)
                if prose.words(place).endswith("s") and not name.endswith("s"):
                    spoken = spoken.removesuffix("s")
                return spoken[0].upper() + spoken[1:] if name[0].isupper() else spoken
    return ""


def _by_axis(case: Case, tie: Tie) -> str:
    """What the empty axis that is waiting for it is called."""
    panel = case.chart.panels[tie.shown.panel]
    axis = panel.axes.get(empty_axis(case, panel))
    return split_unit(axis.label.text)[0] if axis else ""


def name_beside(case: Case, absent: Absent, color: ColorClaim | None) -> str:
    """A name for a series that isn't drawn, in the manner of its siblings'."""
    text, first = absent.label.text, absent.siblings[0]
    drawn = {label.text: sibling_name(tie, label).split("\n")[0] for tie, label in absent.siblings}
    named = {label: name for label, name in drawn.items() if name}
    if absent.label == first[1]:
        return _by_axis(case, first[0]) or text
    if named and all(same_text(name, label) for label, name in named.items()):
        capitalised = all(name[0].isupper() and label[0].islower() for label, name in named.items())
        return text[0].upper() + text[1:] if capitalised else text
    opaque = is_terse(text) or all(likeness(name, label) < 0.5 for label, name in named.items())
    like = _by_pattern(case, text, named)
    if not like and opaque:
        like = (color and _by_color(case, color, text, [*named.values()])) or _by_axis(
            case, first[0]
        )
    is_word = (text + like).isalpha() and len(text) > 5 and like[:4].lower() == text[:4].lower()
    return (not is_word and like) or name_for(case, absent.label, list(drawn))
