"""The generator and the panel, against a scripted server."""

import json

import pytest
from loopback import Fail, Say, serve
from small_set import INLINE
from small_sources import VISITS

from visaudit.benchmark.dataset import load_dataset
from visaudit.benchmark.dataset.building import Access, Job, Recipe, compose, validate
from visaudit.benchmark.dataset.building.records import Stage
from visaudit.chart import Category
from visaudit.models import ModelSpec

TITLE = "Annual Visits by Venue"
YES = {"detectable": True, "kind": "explicit", "quote": f'titled "{TITLE}"'}
NO = {"detectable": False, "kind": "none", "quote": ""}


def prompt(request):
    return request.messages[-1]["content"]


def said(answer):
    return Say(answer if isinstance(answer, str) else f"Here:\n```json\n{json.dumps(answer)}\n```")


def attempt(reference, script, *scenario, generator=False, judges=""):
    with serve(lambda request: said(script(request))) as server:
        recipe = Recipe(
            generator=ModelSpec("writer", server.url) if generator else None,
            judges=tuple(ModelSpec(name, server.url) for name in judges),
            pictures=False,
        )
        return compose(Job(reference, (scenario,), recipe))[0], server.requests


def writer(request):
    code = prompt(request).split("<script>\n")[1].split("</script>")[0]
    if "(wrong_title)" in prompt(request):
        return {"code": code.replace(TITLE, "Ticket Prices by Region"), "evidence": TITLE}
    return {"code": code.replace("42,", "67,"), "evidence": "2021,42"}


def test_the_generator_adds_each_flaw_to_the_flawed_script(reference):
    flaws = Category.VALUE_PERTURBATION, Category.WRONG_TITLE
    result, requests = attempt(reference, writer, *flaws, generator=True)
    assert result.rejection is None
    expected = VISITS.code.replace("42,", "67,").replace(TITLE, "Ticket Prices by Region")
    assert result.candidate.code == expected
    assert [(r.body["temperature"], r.body["seed"]) for r in requests] == [(0, 42)] * 2


def test_truncation_is_never_left_to_the_generator():
    reference = validate(INLINE, Recipe(pictures=False), Access())
    result, requests = attempt(reference, writer, Category.AXIS_TRUNCATION, generator=True)
    assert (result.rejection, requests) == (None, [])


@pytest.mark.parametrize(
    ("answer", "reason", "asked"),
    [
        ({"declined": "It has no title."}, "the generator declined", 1),
        ("I'd rather chat.", "the generator gave no usable reply", 4),
        ({"code": "pass", "evidence": "invented"}, "the generator gave no usable reply", 4),
        ({"code": VISITS.code, "evidence": TITLE}, "the chart doesn't change", 1),
    ],
)
def test_the_generator_is_not_believed(reference, answer, reason, asked):
    result, requests = attempt(reference, lambda _: answer, Category.WRONG_TITLE, generator=True)
    assert (result.rejection.reason, len(requests)) == (reason, asked)


@pytest.mark.parametrize(
    ("answers", "votes", "admitted"),
    [
        ([YES, YES, NO], [True, True, False], True),
        ([YES, YES, NO, NO], [True, True, False, False], False),
        ([YES, "Hmm.", YES | {"quote": "invented"}], [True, None, None], False),
    ],
)
def test_the_panel_needs_a_majority(reference, answers, votes, admitted):
    judges = dict(zip("abcd", answers, strict=False))
    result, requests = attempt(
        reference, lambda r: judges[r.body["model"]], Category.WRONG_TITLE, judges=judges
    )
    assert [vote.detectable for vote in result.candidate.components[0].votes] == votes
    assert (result.rejection is None) is admitted
    assert len(requests) == len(votes) + 3 * votes.count(None)


def test_each_flaw_is_judged_apart_and_a_bad_reply_is_retried(reference):
    def judge(request):
        if "couldn't be used" not in prompt(request):
            return '{"detectable": tr'
        return YES if "(wrong_title)" in prompt(request) else NO

    flaws = Category.VALUE_PERTURBATION, Category.WRONG_TITLE
    result, requests = attempt(reference, judge, *flaws, judges="abc")
    assert [component.upheld for component in result.candidate.components] == [False, True]
    assert (result.rejection.stage, result.rejection.category) == (Stage.PANEL, flaws[0])
    assert len(requests) == 12


def test_a_providers_failure_is_retried_and_nothing_is_paid_for_twice(cli, write_records, tmp_path):
    with serve(lambda request: Fail(500) if len(server.requests) == 1 else said(YES)) as server:
        command = ["build", write_records(VISITS), "--out", tmp_path / "set", "--no-pictures"]
        command += ["--max-uses", 1, "--base-url", server.url, "--retries", 0]
        command += ["--judge", "a", "--judge", "b", "--judge", "c"]
        assert "retries 1 gaps. The first: the provider failed" in cli(*command)[1]
        assert "gaps" not in cli(*command)[1]
        paid = len(server.requests)
        assert cli(*command)[0] == 0
        assert len(server.requests) == paid
    build = load_dataset(tmp_path / "set").manifest.build
    assert (build["judges"], build["checks"][-1]) == (["a", "b", "c"], "panel")
    assert server.url not in json.dumps(build)
