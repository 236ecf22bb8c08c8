import inspect_ai
import pytest
from inspect_ai._util import logger as inspects_logger
from integrations import scripted
from integrations.ways import inspect_eval, logged_verdicts
from loopback import Fail, Say, calls, in_turn
from small_set import CODE

from visaudit.benchmark.episode import TOOLS, Session
from visaudit.benchmark.report import summarise
from visaudit.integrations.inspect.tasks import verdict


def test_rates_and_denominators_are_the_reports_and_a_log_can_be_scored_again(data, baseline):
    log, _ = inspect_eval("c", scripted.model, data)
    rates = {s.name: (s.metrics["mean"].value, s.scored_samples) for s in log.results.scores}
    for name, rate in summarise(baseline).rates.items():
        assert rates[name] == (pytest.approx(rate.value), rate.denominator)
    assert log.results.headline.score == "recovered_and_preserved"
    assert not [message for message in inspects_logger._warned if "Headline" in message]
    scorer = verdict(**log.eval.scorers[0].options)
    again = inspect_ai.score(log, scorer, model="mockllm/model", action="overwrite", display="none")
    assert logged_verdicts(again) == logged_verdicts(log)


def test_track_a_with_pictures_several_calls_a_turn_and_a_budget(data):
    both = Say(calls=[("view_image", {"path": "input.png"}), ("write_file", "{broken")])
    script = in_turn(both, Say("Hm."), calls("write_file", path="chart.py", content=CODE))
    log, requests = inspect_eval("a", script, data, {"max_turns": 3}, sample_id="a1")

    first = requests[0]
    assert first.messages[0]["content"] == Session.system
    assert "wrong_title" in first.messages[1]["content"][0]["text"]
    assert [tool["function"]["name"] for tool in first.body["tools"]] == [t.name for t in TOOLS]
    assert [len(request.images) for request in requests] == [1, 2, 2]
    assert "must be a JSON object" in str(requests[1].messages)
    assert "called no tool" in requests[2].messages[-1]["content"]
    score = log.samples[0].scores["verdict"]
    assert (score.metadata["ending"], score.value["recovered"]) == ("out_of_turns", 1)
    assert "recognition" not in score.value


def test_inspects_own_limit_scores_the_episode_as_it_stands(data):
    script = in_turn(calls("write_file", path="chart.py", content=CODE), calls("list_files"))
    log, _ = inspect_eval("b", script, data, sample_id="a1", message_limit=6)
    assert log.samples[0].limit.type == "message"
    assert logged_verdicts(log)["a1"].score.recovered


def test_a_providers_failure_is_in_no_denominator(data):
    def script(request):
        return Fail(400) if "Shrubs" in str(request.messages) else scripted.model(request)

    filters = {"flaws": 1, "category": ["wrong_title", "wrong_axis_label"]}
    log, _ = inspect_eval("b", script, data, filters)
    assert {sample.id: bool(sample.error) for sample in log.samples} == {"a1": False, "e5": True}
    [recovered] = (score for score in log.results.scores if score.name == "recovered")
    assert (recovered.metrics["mean"].value, recovered.scored_samples) == (1, 1)
