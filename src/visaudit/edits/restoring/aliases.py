"""The script's own words for each series' numbers, where they aren't the table's."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from visaudit.edits.program import Program
from visaudit.edits.restoring.entries import entries_around
from visaudit.edits.restoring.records import Member
from visaudit.edits.restoring.traces import Traces, value_argument
from visaudit.edits.syntax import items, settings, string
from visaudit.evidence.ties.names import likeness


def _key(program: Program, member: Member) -> str:
    """Its own key, in a dict that holds its numbers: not one that every series has, as `y` is."""
    traces = Traces(program, member, set())
    keys = [name for name, _ in settings(program.nodes)]
    for track, _, _ in traces.tracks:
        for entry in entries_around(program, track[0]):
            key = string(entry.first) or getattr(entry.first, "arg", None) or ""
            rest = [other for other in items(entry.holder) if other is not entry.last]
            is_beside = bool(rest) and all(len(items(other)) == len(track) for other in rest)
            is_own = len(key) > 1 and keys.count(key) < 3 and entry.first not in traces.words
            if is_own and (is_beside or likeness(member.words[0], key) > 0.4):
                return key
    return ""


def _column(program: Program, member: Member) -> str:
    """The column that its call plots."""
    given = value_argument(program, member)
    words = (string(n) or getattr(n, "attr", "") for n in ast.walk(given)) if given else ()
    return next((word for word in words if word and word not in ("values", "to_numpy")), "")


def _spare_columns(program: Program, own: str, taken: list[str]) -> Iterator[str]:
    """Those listed beside the model's that no call plots, nearest first."""
    for node in program.nodes:
        if own in (listed := [string(item) or "" for item in items(node)]):
            spare = [word for word in listed[1:] if word and word not in taken]
            yield from sorted(spare, key=lambda word: abs(listed.index(word) - listed.index(own)))


def aliased(program: Program, drawn: list[Member], new: Member) -> Iterator[list[Member]]:
    """The model and the other members, then the new one: with one more word each, where the model
    has one. There may be several guesses at the new one's."""
    model, members = drawn[0], [*drawn, new]
    words: list[str] = []
    guesses: list[str] = []
    if len(model.words) != len(new.words):
        pass
    elif _key(program, model):
        *words, guess = (_key(program, m) or m.words[1].lower().replace(" ", "_") for m in members)
        guesses = [guess]
    elif (own := _column(program, model)) and own not in model.words:
        words = [_column(program, member) for member in drawn]
        guesses = [new.words[0].lower()] * (own == model.words[0].lower())
        guesses += _spare_columns(program, own, words)
    for guess in guesses[:2]:
        pairs = zip(members, [*words, guess], strict=True)
        yield [replace(member, words=(*member.words, word)) for member, word in pairs]
    if not guesses or not _key(program, model):
        yield members
