import pytest
from small_set import CORRECT, READS_TABLE, TWO_FLAWS, WRONG_TITLE

from visaudit import Episode
from visaudit.benchmark.agents import OFFLINE
from visaudit.benchmark.episode import Condition


def submission(instance, condition=Condition.FULL):
    with Episode(instance, condition=condition, pictures=False) as episode:
        session = episode.reset()
        OFFLINE["auditor"](session)
        assert session.done
        return episode.submission()


@pytest.mark.parametrize("instance", [CORRECT, WRONG_TITLE, TWO_FLAWS, READS_TABLE])
def test_it_restores_the_reference(instance):
    assert submission(instance) == instance.source.code


@pytest.mark.parametrize("condition", [c for c in Condition if not (c.summary and c.code)])
def test_it_knows_only_what_the_condition_gives(condition):
    assert submission(WRONG_TITLE, condition) == (WRONG_TITLE.code if condition.code else None)
