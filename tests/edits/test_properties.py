"""Whatever a script's layout, an edit changes what it aims at and nothing else."""

import ast

from hypothesis import given, settings
from hypothesis import strategies as st

from visaudit.chart.color_words import names_color
from visaudit.edits import Program
from visaudit.edits.notation import color_of, written_like
from visaudit.edits.numbers import written_as
from visaudit.edits.syntax import items

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
texts = st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
values = st.lists(st.integers(-99, 99) | texts, min_size=1, max_size=6)
gaps = st.sampled_from([", ", ",", ",\n    ", ",  # é\n    ", ",\r\n\t"])


@st.composite
def listings(draw):
    """A script that assigns a list or a tuple, in any layout, and the values in it."""
    held, (opening, closing) = draw(values), draw(st.sampled_from(["[]", "()"]))
    body = "".join(repr(value) + draw(gaps) for value in held[:-1]) + repr(held[-1])
    tail = draw(gaps if len(held) == 1 else gaps | st.just(""))
    lead = draw(st.sampled_from(["", "\n    "]))
    return f"µ = 'é'; v = {opening}{lead}{body}{tail}{closing}\nlast = 1\n", held


def value_in(code):
    return list(ast.literal_eval(ast.parse(code).body[1].value))


@seeded
@given(listings(), st.data())
def test_deleting_any_entries_leaves_the_others(listing, data):
    code, held = listing
    doomed = data.draw(st.sets(st.sampled_from(range(len(held))), max_size=len(held) - 1))
    program = Program(code)
    entries = items(program.tree.body[1].value)
    edited = program.delete(*(entries[place] for place in doomed))
    assert value_in(edited) == [value for place, value in enumerate(held) if place not in doomed]
    assert edited.startswith("µ = 'é'; v = ")
    assert edited.endswith("\nlast = 1\n")


@seeded
@given(listings(), texts)
def test_any_text_can_be_written_and_stays_text(listing, text):
    code, held = listing
    program = Program(code)
    edit = program.rewording(items(program.tree.body[1].value)[0], text)
    assert value_in(program.apply([edit])) == [text, *held[1:]]


@seeded
@given(listings())
def test_exchanging_twice_gives_the_script_back(listing):
    code = listing[0]
    for _ in range(2):
        program = Program(code)
        entries = items(program.tree.body[1].value)
        code = program.apply(program.exchanging(entries[0], entries[-1]))
        assert sorted(map(repr, value_in(code))) == sorted(map(repr, listing[1]))
    assert code == listing[0]


@seeded
@given(
    st.sampled_from(["7", "7.50", "1_000", "1e3"]), st.integers(-(10**7), 10**7), st.integers(0, 3)
)
def test_a_number_is_written_without_loss(old, digits, places):
    assert float(written_as(old, digits / 10**places)) == digits / 10**places


@seeded
@given(
    st.sampled_from(["#ABCDEF", "#abc", "rgba(1, 2, 3, 0.5)", "tab:cyan", "k", "C3", "navy"]),
    st.sampled_from(["red", "green", "dark blue", "orange", "purple", "light grey"]),
)
def test_a_colour_word_is_written_as_a_colour_that_it_names(old, word):
    assert names_color(word, color_of(ast.Constant(written_like(old, word))))
