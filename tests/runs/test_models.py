import json
from pathlib import Path

import pytest
from loopback import Fail, Say, calls, in_turn, serve
from small_set import CODE

from visaudit.benchmark.runs import Run, runner

# The repair is made from a variable, so it needs Python's state from an earlier turn.
REMEMBER = calls("execute_python", code=f"import os\nright = {CODE!r}\nprint(os.getcwd())")
REPAIR = calls("execute_python", code="open('chart.py', 'w').write(right)\nexec(right)")
GOOD = in_turn(REMEMBER, REPAIR, calls("view_image", path="chart.png"), calls("finish"))


def local(server, more="--id a1"):
    return f"--model openai:local --base-url {server.url} {more}"


@pytest.mark.parametrize("provider", ["openai", "anthropic", "google", "mistral"])
def test_a_model_repairs_a_chart_and_its_key_is_not_stored(run, figures, monkeypatch, provider):
    monkeypatch.setenv("MINE", "not-a-real-key")
    with serve(GOOD) as server:
        run(
            f"--model {provider}:x --base-url {server.url} --api-key-env MINE --id a1 --prices 1,10"
        )
    report, transcript = figures(), Run("out").transcript("a1")
    assert (report["recovered_and_preserved"], report["efficiency"]["executions"]) == (1, 2)
    assert report["total"] == pytest.approx(
        {"responses": 4, "input_tokens": 4000, "output_tokens": 400, "cost": 0.008}
    )
    assert server.requests[-1].images == [
        transcript.image,
        transcript.turns[2].observations[0].image,
    ]
    assert "not-a-real-key" in repr(server.requests[0].headers)
    assert not any("not-a-real-key" in file.read_text() for file in Path("out").rglob("*.json*"))


def test_mistakes_go_back_to_the_model(run, figures):
    mistakes = Say(calls=[("read_file", '{"path": '), ("dance", {})])
    with serve(in_turn(Say("It looks fine."), mistakes, calls("finish"))) as server:
        run(local(server, "--id d4"))
    told = json.dumps(server.requests[-1].messages)
    assert all(text in told for text in ("called no tool", "JSON object", "no tool 'dance'"))
    assert (figures()["recognition"], figures()["total"]["cost"]) == (1, None)


def test_a_model_that_never_calls_a_tool_is_pointed_out(run):
    with serve(in_turn(Say("Finish."))) as server:
        table = run(local(server, "--id d4 --max-turns 2")).out
    assert "never called a tool" in table
    assert "Ended: out of turns" in table


def test_a_models_code_cannot_read_the_data_set(run):
    keys = Path("set/keys.jsonl").resolve()
    look = calls("execute_python", code=f"print(open({str(keys)!r}).read())")
    with serve(in_turn(look, calls("finish"))) as server:
        run(local(server))
    assert "PermissionError" in server.requests[1].messages[-1]["content"]


def test_half_an_emoji_is_no_failure(run, figures):
    broken = Say("\ud83d", [("write_file", '{"path": "a", "content": "\ud83d"}')])
    with serve(in_turn(broken, calls("finish"))) as server:
        run(local(server, "--id d4 --retries 0"))
    assert (figures()["failures"], figures()["recognition"]) == ({}, 1)


def test_a_gap_is_retried_from_where_it_failed(run, figures):
    with serve(in_turn(REMEMBER, Fail(500))) as server:
        assert run(local(server, "--id a1 --retries 0")).code == 1
        assert [figures()[key] for key in ("episodes", "gaps", "recovered")] == [0, 1, None]
        server.script = GOOD
        run(local(server))
    assert [request.turn for request in server.requests] == [0, 1, 1, 2, 3]
    assert server.requests[1].body == server.requests[2].body
    assert (figures()["recovered"], figures()["total"]["responses"]) == (1, 4)


OVERFLOW = Fail(400, "Too long.", "context_length_exceeded")


@pytest.mark.parametrize(
    ("answers", "endings"),
    [
        ([calls("write_file", path="chart.py", content=CODE), OVERFLOW], {"context_full": 1}),
        ([Say("No.", finish_reason="content_filter")], {"refused": 1}),
        ([OVERFLOW], {}),
    ],
)
def test_overflow_and_refusal_are_outcomes_unless_the_task_never_fitted(
    run, figures, answers, endings
):
    with serve(in_turn(*answers)) as server:
        run(local(server))
    assert (figures()["endings"], figures()["gaps"]) == (endings, 1 - len(endings))


def test_a_bad_name_stops_the_run_and_can_be_corrected(run, figures):
    with serve(in_turn(Fail(404))) as server:
        result = run(f"--model lcoal --base-url {server.url} --workers 1")
        assert (result.code, len(server.requests)) == (2, 1)
        assert "no such model" in result.err
        server.script = in_turn(calls("finish"))
        run(local(server))
    assert (figures()["agent"], figures()["episodes"]) == ("openai:local", 1)


def test_a_string_of_failures_stops_the_run(run, monkeypatch):
    monkeypatch.setattr(runner, "MOST_GAPS_IN_A_ROW", 2)
    with serve(in_turn(Fail(400, "No images here."))) as server:
        result = run(local(server, "--workers 1"))
    assert (result.code, len(server.requests)) == (2, 2)
    assert "No images here." in result.err


def test_max_cost_counts_earlier_spending(run, figures):
    options = "--id a1,d4 --workers 1 --prices 1000,0 --max-cost"  # A dollar a reply.
    with serve(in_turn(calls("list_files"), calls("finish"))) as server:
        assert "give --prices" in run(local(server, "--max-cost 3")).err
        for _ in range(2):
            assert "Stopped at --max-cost" in run(local(server, f"{options} 3")).err
            assert (len(server.requests), figures()["total"]["cost"], figures()["gaps"]) == (
                3,
                3,
                1,
            )
        run(local(server, f"{options} 9"))
    assert (len(server.requests), figures()["total"]["cost"], figures()["gaps"]) == (4, 4, 0)


def test_max_cost_refuses_a_server_that_counts_no_tokens(run):
    with serve(in_turn(Say("Hm.", counted=False))) as server:
        assert "no token counts" in run(local(server, "--prices 1,1 --max-cost 1 --workers 1")).err
    assert len(server.requests) == 1
