import pytest
from msgspec.structs import replace
from small_sources import VISITS

from visaudit.benchmark.dataset.building import Access, Recipe, validate
from visaudit.benchmark.dataset.building.gate import Gate
from visaudit.benchmark.dataset.building.records import Rejected, Stage
from visaudit.benchmark.dataset.building.undoing import undo
from visaudit.benchmark.flaws import FLAWS
from visaudit.chart import Category

RETITLED = "Annual Visits by Venue", "Monthly Revenue by Region"


def validated(**changes):
    return validate(replace(VISITS, **changes), Recipe(pictures=False), Access())


def edited(code, *edits):
    for old, new in edits:
        assert old in code
        code = code.replace(old, new)
    return code


def admit(reference, *flaws):
    gate, steps = Gate(reference, pictures=True, unconfined=False), []
    for category, *edits in flaws:
        subject = gate.subject(steps)
        steps.append(gate.admit_step(FLAWS[category], subject, edited(subject.code, *edits)))
    gate.admit_whole(steps)
    return steps


def test_validation_labels_a_source_and_notes_what_can_fit():
    found = validated(chart_type="", library="", summary="Visits to three venues.")
    assert (found.source.chart_type, found.source.library) == ("line", "matplotlib")
    assert found.tied
    assert Category.WRONG_TITLE in found.declined
    assert Category.VALUE_PERTURBATION not in found.declined


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"code": "1 / 0"}, "the script fails"),
        ({"code": "print(1)"}, "the script draws no chart"),
        ({"code": edited(VISITS.code, ('"Year"', 'r"$\\nonsense{$"'))}, "the script fails"),
        (
            {"code": edited(VISITS.code, ('"Year"', "__import__('os').urandom(8).hex()"))},
            "it reads differently each time",
        ),
        ({"table": edited(VISITS.table, (",42,", ",24,"))}, "a mark disagrees with its table"),
        (
            {"table": edited(VISITS.table, ("Museum,Library", "Library,Museum"))},
            "two series have each other's values",
        ),
        ({"table": "Tree,Age\nOak,1700\nElm,903\n"}, "none of its marks can be found in its table"),
    ],
)
def test_validation_says_why_it_rejects(changes, reason):
    rejection = validated(**changes)
    assert (rejection.stage, rejection.reason) == (Stage.VALIDATION, reason)


def test_a_sound_combination_is_admitted_with_its_changes_and_evidence(reference):
    value, title = admit(
        reference,
        (Category.VALUE_PERTURBATION, ("42,", "67,")),
        (Category.WRONG_TITLE, RETITLED),
    )
    assert "42" in value.component.changes[0]
    assert title.component.changes == ("title: {} → {}".format(*RETITLED),)
    assert RETITLED[0] in title.component.evidence


@pytest.mark.parametrize(
    ("edits", "stage", "reason"),
    [
        ([("ax.set_title", "ax.set_tittle")], Stage.EXECUTION, "the script fails"),
        ([("(4, 3)", "(5, 3)")], Stage.TARGET, "doesn't change"),
        ([RETITLED, ('"blue"', '"red"')], Stage.TARGET, "also changes the colour"),
        ([RETITLED, ("ax.legend()", "ax.legend()  # now wrong")], Stage.TARGET, "comment"),
    ],
)
def test_the_gate_says_why_it_rejects(reference, edits, stage, reason):
    with pytest.raises(Rejected, match=reason) as raised:
        admit(reference, (Category.WRONG_TITLE, *edits))
    assert raised.value.rejection.stage is stage


def test_a_flaw_that_the_evidence_doesnt_expose_is_rejected():
    with pytest.raises(Rejected) as raised:
        admit(validated(summary="Three lines."), (Category.WRONG_TITLE, RETITLED))
    assert raised.value.rejection.stage is Stage.CATEGORY


def test_a_flaw_in_white_on_white_changes_no_pixel():
    code = edited(VISITS.code, ('Venue")', 'Venue", color="white")'))
    unseen = validate(replace(VISITS, code=code), Recipe(), Access())
    with pytest.raises(Rejected, match="no pixel changes"):
        admit(unseen, (Category.WRONG_TITLE, RETITLED))


def test_a_flaw_that_a_later_one_hides_is_rejected(reference):
    hide = "ax.legend()", "ax.lines[0].remove()\nax.legend()"
    with pytest.raises(Rejected, match="another flaw hides it"):
        admit(
            reference,
            (Category.COLOR_CONTRADICTION, ('"blue"', '"red"')),
            (Category.DROPPED_SERIES, hide),
        )


def test_a_swap_is_scored_even_where_other_flaws_explain_all_its_changes(reference):
    museum, library = "[31, 35, 42, 47, 55]", "[62, 58, 66, 71, 69]"
    steps = admit(
        reference,
        (Category.SWAPPED_SERIES, (museum, "..."), (library, museum), ("...", library)),
        (Category.COLOR_CONTRADICTION, ('"green"', '"purple"')),
        (Category.MISSING_LEGEND, ("ax.legend()\n", "")),
    )
    assert len(steps) == 3


def test_an_edit_is_undone_around_later_ones():
    before, after = "a = [1, 2, 3]\nshow(a)\n", "a = [1, 9, 3]\nshow(a)\n"
    assert (
        undo(before, after, "b = 0\na = [1, 9, 3]\ndraw(a)\n") == "b = 0\na = [1, 2, 3]\ndraw(a)\n"
    )
    assert undo(before, after, "a = [1, 7, 3]\nshow(a)\n") is None
