import io
import json
import socket
import threading

import pytest
from loopback import Fail, Say, calls, in_turn, serve
from PIL import Image

from visaudit.models import (
    ContextOverflow,
    Interrupted,
    ModelSpec,
    ModelUnusable,
    Prices,
    ProviderFailure,
    Tool,
    Usage,
)
from visaudit.models.client import Model
from visaudit.models.conversation import Conversation

MODELS = [
    "openai:gpt-4o",
    "anthropic:claude-sonnet-5-5",
    "google:gemini-flash-latest",
    "mistral:mistral-medium-latest",
    "qwen2.5vl:7b",
]
KEYS = [
    "OPENAI_API_KEY",
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "GOOGLE_API_KEY",
    "GEMINI_API_KEY",
    "MISTRAL_API_KEY",
]
SECRET = "sk-not-a-real-key"
TOOLS = [Tool("look", "Look.", {"type": "object", "properties": {"at": {"type": "string"}}})]


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    for name in KEYS:
        monkeypatch.setenv(name, SECRET)


class Waits(threading.Event):
    """A stop signal that notes each wait and returns at once."""

    def __init__(self):
        super().__init__()
        self.seconds = []

    def wait(self, timeout=None):
        self.seconds.append(timeout)


def png(color):
    Image.new("RGB", (40, 40), color).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def look_twice(model):
    conversation = Conversation("Be brief.")
    conversation.say("Check this.", png("red"))
    reply = model.reply(conversation, TOOLS)
    conversation.hear(reply)
    conversation.answer(reply.calls[0], "The first.", png("blue"))
    conversation.answer(reply.calls[1], "The second.")
    assert model.reply(conversation, TOOLS).text == "Done."
    assert [(call.tool, json.loads(call.arguments)) for call in reply.calls] == LOOKS.calls
    return reply


LOOKS = Say("Looking.", [("look", {"at": "a.png"}), ("look", {"at": "b.png"})])


@pytest.mark.parametrize("name", MODELS)
def test_tools_and_images_cross_the_wire_and_no_key_does(name):
    with serve(in_turn(LOOKS, Say("Done."))) as server, Model(ModelSpec(name, server.url)) as model:
        reply = look_twice(model)
    first, second = server.requests
    assert reply.usage == Usage(1, 1000, 100, None)
    assert first.images == [png("red")]
    assert second.images == [png("red"), png("blue")]
    assert all(text in json.dumps(second.body) for text in ("Be brief.", "The second.", "Look."))
    assert SECRET not in repr(server.requests)


def test_openai_itself_gets_its_key_on_the_responses_api_and_is_priced(monkeypatch):
    with serve(in_turn(LOOKS, Say("Done."))) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        with Model(ModelSpec("openai:gpt-4o")) as model:
            reply = look_twice(model)
    assert server.requests[1].path == "/responses"
    assert server.requests[1].headers["authorization"] == f"Bearer {SECRET}"
    assert server.requests[1].images == [png("red"), png("blue")]
    assert reply.usage.cost == pytest.approx(1000 * 2.5e-6 + 100 * 10e-6)


@pytest.mark.parametrize("name", MODELS)
def test_an_empty_reply_can_be_followed_up(name):
    with serve(lambda request: Say()) as server, Model(ModelSpec(name, server.url)) as model:
        conversation = Conversation()
        conversation.say("Go.")
        conversation.hear(model.reply(conversation, TOOLS))
        conversation.say("Go on.")
        assert model.reply(conversation, TOOLS).calls == ()
    assert len(server.requests) == 2


def test_a_plain_prompt_takes_temperature_seed_prices_and_a_named_key():
    with serve(in_turn(Say("Yes."))) as server:
        spec = ModelSpec("local", server.url, prices=Prices(2, 10))
        with Model(spec, key_variable="OPENAI_API_KEY") as model:
            reply = model.ask("Is it?", temperature=0, seed=42)
    (request,) = server.requests
    assert (reply.text, reply.usage.cost) == ("Yes.", pytest.approx(0.003))
    assert (request.body["temperature"], request.body["seed"]) == (0, 42)
    assert request.headers["authorization"] == f"Bearer {SECRET}"


@pytest.mark.parametrize("name", MODELS)
def test_retries_are_bounded_and_honour_retry_after(name):
    answers = iter([Fail(429, headers={"Retry-After": 30}), Fail(500), Fail(503)])
    waits = Waits()
    with (
        serve(lambda request: next(answers)) as server,
        Model(ModelSpec(name, server.url), retries=2, stop=waits) as model,
        pytest.raises(ProviderFailure, match="503"),
    ):
        model.ask("Hello")
    assert len(server.requests) == 3
    assert 30 <= waits.seconds[0] < 40
    assert waits.seconds[1] < 3


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(("status", "message"), [(401, "API key"), (404, "no such model")])
def test_a_bad_key_or_name_is_not_retried_and_no_key_is_echoed(name, status, message):
    with (
        serve(in_turn(Fail(status, f"No, {SECRET}."))) as server,
        Model(ModelSpec(name, server.url)) as model,
        pytest.raises(ModelUnusable, match=message) as raised,
    ):
        model.ask("Hello")
    assert len(server.requests) == 1
    assert SECRET not in str(raised.value)


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        (Fail(400, "Too long.", "context_length_exceeded"), ContextOverflow),
        (Fail(400), ProviderFailure),
        (Fail(429, headers={"Retry-After": 86_400}), ProviderFailure),
        (Fail(429, "Pay up.", "insufficient_quota"), ModelUnusable),
    ],
)
def test_what_waiting_cannot_mend_is_not_retried(answer, failure):
    with (
        serve(in_turn(answer)) as server,
        Model(ModelSpec("local", server.url)) as model,
        pytest.raises(failure),
    ):
        model.ask("Hello")
    assert len(server.requests) == 1


def test_geminis_malformed_call_is_a_reply_without_a_call():
    with (
        serve(in_turn(Say(finish_reason="MALFORMED_FUNCTION_CALL"))) as server,
        Model(ModelSpec("google:gemini-flash-latest", server.url), retries=0) as model,
    ):
        assert model.ask("Hello").calls == ()


def test_a_server_that_is_not_listening_is_unusable():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        spec = ModelSpec("local", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with Model(spec, stop=Waits()) as model, pytest.raises(ModelUnusable, match="can't reach"):
            model.ask("Hello")


def test_a_stopped_model_sends_nothing():
    (stop := threading.Event()).set()
    with (
        serve(in_turn(calls("look"))) as server,
        Model(ModelSpec("local", server.url), stop=stop) as model,
        pytest.raises(Interrupted),
    ):
        model.ask("Hello")
    assert not server.requests


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (ModelSpec("gpt-4o"), "provider:name"),
        (ModelSpec("mistral:any"), "set MISTRAL_API_KEY"),
        (ModelSpec("local", "localhost:8000"), "an address such as"),
        (ModelSpec("local", "http://me:secret@localhost"), "can't hold a password"),
    ],
)
def test_a_bad_spec_is_refused_before_any_request(spec, message, monkeypatch):
    monkeypatch.delenv("MISTRAL_API_KEY")
    with pytest.raises(ModelUnusable, match=message):
        Model(spec)
