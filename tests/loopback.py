"""A scripted model on a loopback port, speaking each provider's wire format.

with serve(in_turn(calls("view_image", path="input.png"), calls("finish"))) as server:
    ...  # --model openai:any --base-url {server.url}
"""

import base64
import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKENS_IN, TOKENS_OUT = 1000, 100


@dataclass
class Say:
    text: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool and its arguments. For Chat Completions they may be a raw string."""
    finish_reason: str | None = None
    counted: bool = True


@dataclass
class Fail:
    status: int
    message: str = "It failed."
    code: str | None = None
    headers: dict = field(default_factory=dict)


def calls(tool, **arguments):
    return Say(calls=[(tool, arguments)])


def in_turn(*answers):
    """A script that answers by the turn of the conversation, repeating its last answer."""
    return lambda request: answers[min(request.turn, len(answers) - 1)]


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def messages(self):
        return self.body.get("messages") or self.body.get("contents") or self.body["input"]

    @property
    def turn(self):
        """How many replies the conversation already holds."""
        own = [
            message.get("role") in ("assistant", "model") or message.get("type") == "function_call"
            for message in self.messages
        ]
        return sum(now and not before for before, now in zip([False, *own], own, strict=False))

    @property
    def images(self):
        """Only those in the place that the provider reads an image from."""
        found = []
        for part in _objects(self.messages):
            if part.get("type") in ("image_url", "input_image"):
                url = part["image_url"]
                url = url if isinstance(url, str) else url["url"]
                found.append(url.removeprefix("data:image/png;base64,"))
            elif part.get("type") == "image":
                found.append(part["source"]["data"])
            elif blob := part.get("inlineData") or part.get("inline_data"):  # Google reads both.
                found.append(blob["data"])
        return [base64.urlsafe_b64decode(data) for data in found]


def _objects(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else []:
        yield from _objects(item)


def _raw(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _chat(say, made):
    tool_calls = [
        {"id": id, "type": "function", "function": {"name": name, "arguments": _raw(arguments)}}
        for id, name, arguments in made
    ]
    message = {"role": "assistant", "content": say.text, "tool_calls": tool_calls or None}
    reason = say.finish_reason or ("tool_calls" if made else "stop")
    usage = {"prompt_tokens": TOKENS_IN, "completion_tokens": TOKENS_OUT, "total_tokens": 1100}
    return {
        "object": "chat.completion",
        "created": 1,
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": usage if say.counted else None,
    }


def _responses(say, made):
    text = [{"type": "output_text", "text": say.text, "annotations": []}]
    output = [{"type": "message", "id": "m", "role": "assistant", "content": text}] * bool(say.text)
    output += [
        {"type": "function_call", "call_id": id, "name": name, "arguments": _raw(arguments)}
        for id, name, arguments in made
    ]
    usage = {"input_tokens": TOKENS_IN, "output_tokens": TOKENS_OUT, "total_tokens": 1100}
    return {
        "object": "response",
        "created_at": 1,
        "status": "completed",
        "output": output,
        "usage": usage,
    }


def _anthropic(say, made):
    content = [{"type": "text", "text": say.text}] * bool(say.text)
    content += [{"type": "tool_use", "id": id, "name": n, "input": a} for id, n, a in made]
    return {
        "type": "message",
        "role": "assistant",
        "content": content,
        "stop_reason": say.finish_reason or ("tool_use" if made else "end_turn"),
        "usage": {"input_tokens": TOKENS_IN, "output_tokens": TOKENS_OUT},
    }


def _anthropic_events(message):
    events = [{"type": "message_start", "message": message | {"content": [], "stop_reason": None}}]
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            start, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            start = {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        events += [
            {"type": "content_block_start", "index": index, "content_block": block | start},
            {"type": "content_block_delta", "index": index, "delta": delta},
            {"type": "content_block_stop", "index": index},
        ]
    stop = {"stop_reason": message["stop_reason"]}
    events += [{"type": "message_delta", "delta": stop, "usage": message["usage"]}]
    events += [{"type": "message_stop"}]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def _google(say, made):
    parts = [{"text": say.text}] * bool(say.text)
    parts += [{"functionCall": {"name": name, "args": arguments}} for _, name, arguments in made]
    content = {"role": "model", "parts": parts}
    return {
        "candidates": [{"content": content, "finishReason": say.finish_reason or "STOP"}],
        "usageMetadata": {"promptTokenCount": TOKENS_IN, "candidatesTokenCount": TOKENS_OUT},
    }


_FORMATS = {
    "/chat/completions": _chat,
    "/responses": _responses,
    "/messages": _anthropic,
    ":generateContent": _google,
}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.requests.append(request)
        answer = self.server.script(request)
        if isinstance(answer, Fail):
            error = {"message": answer.message, "code": answer.code or answer.status}
            return self._send(answer.status, json.dumps({"error": error}), answer.headers)
        made = [(f"call{request.turn:03}{n:02}", *call) for n, call in enumerate(answer.calls)]
        shape = next(shape for ending, shape in _FORMATS.items() if ending in self.path)
        reply = shape(answer, made)
        if shape is not _google:
            reply |= {"id": f"reply{request.turn}", "model": body["model"]}
        if shape is _anthropic and body.get("stream"):
            return self._send(200, _anthropic_events(reply), {"Content-Type": "text/event-stream"})
        return self._send(200, json.dumps(reply), {})

    def _send(self, status, text, headers):
        content = text.encode()
        with suppress(ConnectionError):  # Some tests kill the client.
            self.send_response(status)
            usual = {"Content-Type": "application/json", "Content-Length": len(content)}
            for name, value in (usual | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def serve(script):
    """`script` takes a Request and gives a Say or a Fail. The server keeps its `requests`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.script, server.requests = script, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
