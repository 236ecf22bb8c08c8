"""The title is not the one that the summary gives.

A summary gives a title by saying so (titled X, the heading is X), or by quoting words where a
title would stand (the bar chart "X") that appear nowhere else on the chart.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from visaudit.audit import shown
from visaudit.audit.case import Case
from visaudit.audit.finding import Doubt, Finding, Remark, Verified
from visaudit.chart.compare import Aspect, Difference
from visaudit.chart.flaws import Category
from visaudit.chart.model import Text
from visaudit.chart.text import plain
from visaudit.evidence.summary.placing import Cue
from visaudit.evidence.summary.prose import Stretch
from visaudit.evidence.summary.qualifiers import unsupported
from visaudit.evidence.summary.senses import kindred
from visaudit.evidence.summary.titles import Standing, TitleClaim
from visaudit.evidence.summary.vocabulary import GENERIC
from visaudit.evidence.summary.words import akin, among, same_words, split_unit, stems

CATEGORY = Category.WRONG_TITLE
_TOP = 0.88
_LINE_BREAK = re.compile(r"\n|<br\s*/?>")


def find(case: Case) -> Iterator[Remark]:
    chart = case.chart
    heading = _heading(case)
    titles = {"the title": heading}
    titles |= {
        f"the title{shown.panel_name(chart, p)}": p.title for p in chart.panels if p.title.text
    }
    met = {
        subject: [claim for claim in case.claims.titles if _meets(case, title.text, claim)]
        for subject, title in titles.items()
    }
    unmet = [
        claim
        for claim in case.claims.titles
        if not any(claim in claims for claims in met.values()) and not _is_elsewhere(case, claim)
    ]
    unmet.sort(key=lambda claim: (-claim.standing, not claim.quoted))
    stated = any(claim.stated and not claim.of_panel for claims in met.values() for claim in claims)
    strangers = [s for s, title in titles.items() if not _is_spoken_of(case, title.text)]
    for subject, title in titles.items():
        main = title is heading
        if main and (title.text or len(titles) == 1):
            claims = [c for c in unmet if not (c.of_panel and len(chart.panels) > 1)]
            claims = [
                c
                for c in claims
                if c.stated or (subject in strangers and _replaces(case, c, title.text))
            ]
        else:
            alone = set(strangers) - {"the title"} == {subject}
            claims = [c for c in unmet if alone and (c.of_panel or not heading.text)]
            claims = [c for c in claims if c.standing >= Standing.PLACED]
        if met[subject]:
            yield Verified(CATEGORY, f"{subject} is the summary's")
        elif claims and not (main and stated):
            unmet.remove(claims[0])
            yield _finding(case, subject, title, claims[0])
        elif main and title.text and subject not in strangers:
            yield Verified(CATEGORY, "the title is in the summary's words")
        elif main and title.text:
            yield Doubt(CATEGORY, "no title is stated to compare the chart's with")


def _heading(case: Case) -> Text:
    """The title or, failing that, the one free text at the top of the figure."""
    chart = case.chart
    notes = [
        n for n in chart.annotations if n.fraction and n.fraction[1] > _TOP and n.role == "note"
    ]
    if len(notes) != 1 or shown.titles(chart):
        return chart.title
    return Text(notes[0].text, notes[0].origin)


def _replaces(case: Case, claim: TitleClaim, title: str) -> bool:
    """Whether words that aren't called a title must be this one's. The less they stand where a
    title would, the closer they must come to the chart, or the further its title from it."""
    if claim.standing is Standing.PLACED or not title:
        return bool(title)
    ours, theirs, said = stems(title), stems(claim.text), frozenset(stems(case.claims.text))
    headers = (column.name for table in case.evidence.tables.values() for column in table.columns)
    known = stems(" ".join([*headers, *shown.axis_labels(case.chart), *shown.names(case.chart)]))
    meant = said | kindred(theirs) if claim.standing is Standing.CAPTION else said
    strange = [word for word in ours if not among(word, meant)]
    foreign = [word for word in strange if word not in GENERIC and not among(word, known)]
    astray = len(foreign) >= max(2, len(ours) / 2) or any(unsupported(w, said) for w in foreign)
    if claim.standing is Standing.LOOSE:
        return astray or any(among(word, known + ours) for word in theirs)
    in_step = len(ours) == len(theirs) and sum(map(akin, ours, theirs)) >= max(2, len(ours) / 2)
    qualified = ours[: len(theirs)] == theirs and any(unsupported(word, said) for word in ours)
    # "Two capitals" may stand for "Oslo and Rome", which the legend names anyway.
    dropped = [word for word in theirs if not among(word, ours)]
    names = stems(" ".join(shown.names(case.chart)))
    if len(dropped) > 1 and all(word in names for word in dropped):
        return False
    reworded = bool(strange) and (in_step or (claim.is_heading and _is_a_variant(ours, theirs)))
    # A chart may well bear its message, and leave the subject to its caption.
    message = re.search(r"\b(?:is|are|was|were|has|have)\b|[?:]", title.lower())
    return qualified or reworded or (claim.is_heading and astray and not message)


def _is_a_variant(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    """Whether two texts are the same but for one stretch, for which each has words of its own."""
    blocks = SequenceMatcher(None, ours, theirs).get_opcodes()
    shared = sum(end - start for tag, start, end, *_ in blocks if tag == "equal")
    return shared >= 3 and [block[0] for block in blocks if block[0] != "equal"] == ["replace"]


def _versions(title: str) -> list[str]:
    """A title, and its parts, since a summary may leave out a subtitle or a panel's letter."""
    lines = [line for line in _LINE_BREAK.split(title) if plain(line)]
    bare = re.sub(r"^(?:\(?[a-hA-H][).]|Fig(?:ure|\.)? ?\w+[.:])\s+", "", plain(title))
    return [title, bare, *lines[:1], " ".join(lines[:-1])]


def _meets(case: Case, title: str, claim: TitleClaim) -> bool:
    for version in filter(None, _versions(title)):
        if same_words(version, claim.text):
            return True
        # Without quotation marks, only where a title starts is certain.
        for place in () if claim.quoted else case.claims.occurrences(version):
            if place.overlaps(Stretch(claim.place.start, claim.place.start + 2)):
                return True
    return False


def _is_spoken_of(case: Case, title: str) -> bool:
    return any(case.claims.occurrences(version) for version in _versions(title))


def _is_elsewhere(case: Case, claim: TitleClaim) -> bool:
    """Whether the words are some other text's: the chart shows them, or they are an axis's."""
    texts = shown.names(case.chart)
    if not (claim.stated and case.chart.title.text):
        texts |= shown.axis_labels(case.chart)
    if claim.standing < Standing.PLACED or claim.of_panel:
        texts |= {split_unit(text)[0] for text in texts}
    if any(same_words(claim.text, text) for text in texts):
        return True
    return not claim.stated and any(
        label.cue >= Cue.PLACED and label.phrase.place.overlaps(claim.place)
        for label in case.claims.labels
    )


def _finding(case: Case, subject: str, title: Text, claim: TitleClaim) -> Finding:
    shows = f"{subject} is {shown.quoted(title.text)}" if title.text else "the chart has no title"
    return Finding(
        CATEGORY,
        subject,
        f"{shows}, but the summary calls it {shown.quoted(claim.text)}",
        title.origin or shown.drawing(case.chart.panels[0]),
        (case.cite(claim.quote),),
        detail=(title, claim.text),
    )


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.edits import retext
    from visaudit.edits.texts import reword_part
    from visaudit.edits.titles import add_title

    title, wanted = finding.detail
    if not title.text:
        yield from add_title(case.program, case.chart, wanted)
        return
    head, *below = _LINE_BREAK.split(title.text)
    # A line that the stated title has no part of is a subtitle, and stays.
    subtitle = stems(" ".join(below))
    if (
        subtitle
        and 2 * sum(among(word, stems(wanted)) for word in subtitle) < len(subtitle)
        and not _runs_on(below[0])
    ):
        yield from reword_part(case.program, title.origin, plain(head), wanted)
    yield from retext(case.program, title.origin, title.text, wanted)


def _runs_on(line: str) -> bool:
    return plain(line)[:1].islower() and not line.startswith("<")


def intends(case: Case, finding: Finding, change: Difference) -> bool:
    free = _heading(case) is not case.chart.title
    return change.aspect is (Aspect.ANNOTATION if free else Aspect.TITLE)
