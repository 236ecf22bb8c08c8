"""Compare notes, direct labels and value labels."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from visaudit.chart.compare.check import Aspect, Check
from visaudit.chart.compare.pairing import PanelPair
from visaudit.chart.compare.positions import word
from visaudit.chart.extent import drawn, span, view
from visaudit.chart.model import Annotation, Chart, Panel
from visaudit.chart.printed import printed_numbers
from visaudit.chart.text import normalize, numbers, plain

PLACE_SHARE = 0.05


@dataclass(eq=False)
class _Note:
    annotation: Annotation
    text: str
    panel: int | None
    """The index of its pair of panels; None for a note on the figure."""
    mark: str = ""
    """The position of the mark that it stands by."""
    follows: bool = False
    """Whether it prints that mark's number."""
    strays: int = 0
    """How many other numbers it prints."""
    owners: frozenset[int] = frozenset()
    """The expected series that the mark belongs to or stands for."""

    @property
    def words(self) -> str:
        return re.sub(r"[\W\d_]", "", self.text) if len(re.findall("[a-z]", self.text)) > 3 else ""


def _note(annotation: Annotation, panel: int | None = None) -> _Note:
    return _Note(annotation, normalize(annotation.text).replace(" ", ""), panel)


def _pieces(label: Annotation, panel: Panel) -> list[Annotation]:
    """A slice's or tile's name and each line of its figures, whether they are one text or many."""
    if label.series is None or label.role == "note" or not panel.series[label.series].kind.is_part:
        return [label]
    lines = [plain(line) for line in label.text.splitlines()]
    names = []
    if label.role == "name":
        name = plain(panel.series[label.series].name)
        if not any(name in line for line in lines):
            return [label]
        names, lines = [replace(label, text=name)], [line.replace(name, "", 1) for line in lines]
    return names + [replace(label, text=line, role="value") for line in lines if line.strip()]


def _panel_notes(panel: Panel, index: int, partners: dict[int, set[int]] | None) -> Iterator[_Note]:
    for label in (piece for whole in panel.annotations for piece in _pieces(whole, panel)):
        note, place = _note(label, index), label.series
        if place is not None and label.mark is not None:
            printed = printed_numbers(label.text, panel, place, label.mark)
            note.mark = word(panel.series[place].at[label.mark])
            note.follows = label.role != "note" and bool(printed)
            note.strays = len(numbers(label.text)) - len(printed)
            note.owners = frozenset([place] if partners is None else partners.get(place, ()))
        yield note


def _same_place(a: _Note, b: _Note, pairs: list[PanelPair]) -> bool:
    if a.panel != b.panel:
        return None in (a.panel, b.panel)
    x, y = a.annotation, b.annotation
    by_one_mark = a.mark == b.mark and a.owners & b.owners
    if by_one_mark or not ((x.at and y.at) or (x.fraction and y.fraction)):
        return True
    panel = pairs[a.panel].expected if a.panel is not None else Panel()
    for i, key in enumerate("xy"):
        gaps = [abs(x.fraction[i] - y.fraction[i])] if x.fraction and y.fraction else []
        if x.at and y.at:
            axis, window = panel.axes.get(key), view(panel, key)
            length = span(axis, window) if window else 0
            gaps.append(abs(drawn(axis, x.at[i]) - drawn(axis, y.at[i])) / (length or 2.5))
        if min(gaps) > PLACE_SHARE:
            return False
    return True


def _take(
    wanted: list[_Note],
    spare: list[_Note],
    key: Callable[[_Note], object],
    fits: Callable[[_Note, _Note], bool],
) -> dict[_Note, _Note]:
    """Pair notes that have the same key and fit, and remove them from both lists."""
    shelves: dict[object, list[_Note]] = {}
    for note in spare:
        shelves.setdefault(key(note), []).append(note)
    taken = {}
    for note in wanted:
        shelf = shelves.get(key(note), [])
        if partner := next((other for other in shelf if fits(note, other)), None):
            taken[note] = partner
            shelf.remove(partner)
    used = set(taken.values())
    wanted[:] = [note for note in wanted if note not in taken]
    spare[:] = [note for note in spare if note not in used]
    return taken


def _pair(
    wanted: list[_Note], spare: list[_Note], pairs: list[PanelPair]
) -> tuple[set[_Note], dict[_Note, _Note]]:
    """The notes that are kept, and what stands in the place of some others."""

    def placed(a: _Note, b: _Note) -> bool:
        return _same_place(a, b, pairs)

    def tied(a: _Note, b: _Note) -> bool:
        """Labels go where their marks go, and names are checked as the series' own."""
        return a.panel == b.panel and a.annotation.role == b.annotation.role != "note"

    def follow(a: _Note, b: _Note) -> bool:
        return a.follows and b.follows and b.strays <= a.strays

    kept = _take(wanted, spare, lambda n: n.text, placed)
    kept |= _take(
        wanted, spare, lambda n: n.text, lambda a, b: tied(a, b) and b.follows >= a.follows
    )
    kept |= _take(wanted, spare, lambda n: (n.panel, n.words), follow)
    changed = _take(wanted, spare, lambda n: n.text, lambda a, b: True)
    changed |= _take(
        wanted, spare, lambda n: (n.panel, n.words), lambda a, b: a.follows or tied(a, b)
    )
    changed |= _take(wanted, spare, lambda n: n.panel, placed)
    return set(kept), changed


def check_annotations(expected: Chart, got: Chart, pairs: list[PanelPair]) -> Iterator[Check]:
    notes, spare = (list(map(_note, chart.annotations)) for chart in (expected, got))
    for index, pair in enumerate(pairs):
        notes += _panel_notes(pair.expected, index, None)
        spare += _panel_notes(pair.got, index, pair.partners)
    kept, changed = _pair(list(notes), spare, pairs)
    seen: Counter[str] = Counter()
    labels: dict[int | None, list[_Note]] = {}
    for note in notes:
        if note.annotation.role == "value" and note.follows:
            labels.setdefault(note.panel, []).append(note)
            continue
        text = plain(note.annotation.text)
        seen[text] += 1
        where = f'annotation "{text}"' + (f" ({seen[text]})" if seen[text] > 1 else "")
        found = plain(changed[note].annotation.text) if note in changed else ""
        found = text if note in kept else f"{found}, elsewhere" if found == text else found
        derived = note.annotation.role == "name"
        yield Check(
            Aspect.ANNOTATION, where, note in kept, text, found, note.panel, derived=derived
        )
    for panel, group in labels.items():
        missed = [note for note in group if note not in kept]
        wrong = [changed[note] for note in missed if note in changed]
        text, found = (
            ", ".join(plain(n.annotation.text) for n in side[:4]) for side in (missed, wrong)
        )
        where = f"{pairs[panel or 0].prefix}value labels"
        yield Check(
            Aspect.ANNOTATION, where, not missed, text, found, panel, part="values", derived=True
        )
    for panel in {note.panel for note in spare if note.annotation.role == "value"}:
        where = f"{pairs[panel or 0].prefix}value labels"
        more = [n.annotation for n in spare if n.panel == panel and n.annotation.role == "value"]
        text = ", ".join(plain(label.text) for label in more[:4])
        yield Check(Aspect.ANNOTATION, where, False, "", text, panel, part="values", added=True)
    for note in spare:
        if note.annotation.role != "value":
            text = plain(note.annotation.text)
            yield Check(
                Aspect.ANNOTATION, "annotation", False, got=text, panel=note.panel, added=True
            )
