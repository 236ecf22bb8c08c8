"""Where a summary speaks of a series or category, in whatever form of its name."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from visaudit.chart.text import normalize
from visaudit.evidence.summary.prose import Prose, Stretch
from visaudit.evidence.summary.vocabulary import MARK_NOUNS, STOPS
from visaudit.evidence.summary.words import SMALL, WORD, akin, split_unit, stem


@dataclass(frozen=True)
class Mention:
    name: str
    place: Stretch
    whole: bool
    """Whether all of the name is there, and not only a word that no other name has."""


class _Index:
    """A text's words, found by their first letters."""

    def __init__(self, text: str) -> None:
        self.words = list(WORD.finditer(text))
        self.stems = [stem(word[0]) for word in self.words]
        self._by_start: dict[str, list[int]] = {}
        for index, word in enumerate(self.stems):
            self._by_start.setdefault(word[:4], []).append(index)

    def places(self, wanted: tuple[str, ...]) -> Iterator[Stretch]:
        for first in self._by_start.get(wanted[0][:4], []) if wanted else []:
            there = self.stems[first : first + len(wanted)]
            if len(there) == len(wanted) and all(map(akin, there, wanted)):
                yield Stretch(self.words[first].start(), self.words[first + len(wanted) - 1].end())


_index = lru_cache(maxsize=16)(_Index)


def _key(name: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in WORD.findall(normalize(name)))


def occurrences(prose: Prose, text: str) -> list[Stretch]:
    """Where a text stands, give or take punctuation and word endings."""
    return list(_index(prose.text).places(_key(text)))


def mentions(prose: Prose, names: Iterable[str]) -> list[Mention]:
    """In the order of the text. Where two names overlap, the longer is meant."""
    keys = {name: _key(split_unit(name)[0] or name) for name in names}
    owners = Counter(word for key in set(keys.values()) for word in set(key))
    shared = {key for key, count in Counter(keys.values()).items() if count > 1}
    index, found = _index(prose.text), []
    for name, key in keys.items():
        for spelling in {_key(name)} | ({key} - shared):
            found += [
                Mention(name, place, True)
                for place in index.places(spelling)
                if _plausible(prose.text[place.start : place.end], name)
            ]
        for word in key if len(key) > 1 and key not in shared else ():
            if owners[word] == 1 and len(word) > 2 and word not in STOPS | SMALL | MARK_NOUNS:
                found += [Mention(name, place, False) for place in index.places((word,))]

    def rank(mention: Mention) -> tuple[bool, int, bool]:
        start, end = mention.place.start, mention.place.end
        return not mention.whole, start - end, _key(prose.text[start:end]) != keys[mention.name]

    taken: set[int] = set()
    kept = []
    for mention in sorted(found, key=rank):
        if taken.isdisjoint(characters := range(mention.place.start, mention.place.end)):
            taken.update(characters)
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.place)


def _plausible(written: str, name: str) -> bool:
    """A series called "A" or "In" isn't meant by every such word."""
    return len(name) > 2 or written == name or written[:1].isdigit()
