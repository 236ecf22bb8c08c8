"""The messages so far, and the translation between our records and pydantic-ai's."""

import json

from pydantic_ai.exceptions import ModelEmptyResponseError
from pydantic_ai.messages import (
    BinaryContent,
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelRequestPart,
    ModelResponse,
    SystemPromptPart,
    TextPart,
    ThinkingPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)

from visaudit.models.records import Call, Reply, Usage


class Conversation:
    def __init__(self, system: str | None = None) -> None:
        self.messages: list[ModelMessage] = []
        if system:
            self._send(SystemPromptPart(system))

    def say(self, text: str, png: bytes | None = None) -> None:
        self._send(UserPromptPart(_content(text, png)))

    def hear(self, reply: Reply) -> None:
        """Add a reply, whether it has just come or was stored earlier."""
        self.messages += ModelMessagesTypeAdapter.validate_json(reply.message)

    def answer(self, call: Call, text: str, png: bytes | None = None) -> None:
        self._send(ToolReturnPart(call.tool, _content(text, png), call.id))

    def _send(self, part: ModelRequestPart) -> None:
        # Providers want the results of one turn's calls together in one message.
        if self.messages and isinstance(last := self.messages[-1], ModelRequest):
            last.parts = [*last.parts, part]
        else:
            self.messages.append(ModelRequest([part]))


def _content(text: str, png: bytes | None) -> str | list[str | BinaryContent]:
    return text if png is None else [text, BinaryContent(png, media_type="image/png")]


def as_reply(response: ModelResponse, usage: Usage) -> Reply:
    reason = str((response.provider_details or {}).get("finish_reason", ""))
    # Gemini reports the model's own malformed call as an error; any other is the provider's.
    if response.finish_reason == "error" and not response.tool_calls and "CALL" not in reason:
        raise ModelEmptyResponseError(response.model_name or "", f"The reply broke off: {reason}")
    calls = []
    for part in response.parts:
        if isinstance(part, TextPart | ThinkingPart):
            part.content = _whole(part.content)
        elif isinstance(part, ToolCallPart):
            if not isinstance(part.args, str):
                part.args = json.dumps(part.args or {}, ensure_ascii=False)
            part.args = _whole(part.args)
            calls.append(Call(part.tool_name, part.args, part.tool_call_id))
    return Reply(
        text=response.text or "",
        calls=tuple(calls),
        usage=usage,
        refused=response.finish_reason == "content_filter",
        message=ModelMessagesTypeAdapter.dump_json([response]).decode(),
    )


def _whole(text: str) -> str:
    """A cut-off reply can end in half a character, which could be neither stored nor sent."""
    return text.encode(errors="replace").decode()
