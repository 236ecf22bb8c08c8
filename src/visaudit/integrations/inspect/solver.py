"""Inspect's model plays an episode. Each reply is one of the episode's own turns."""

import json
from base64 import b64encode

from anyio.to_thread import run_sync
from inspect_ai.model import (
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    Content,
    ContentImage,
    ContentText,
    get_model,
)
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolInfo, ToolParams

from visaudit.benchmark.dataset import Dataset
from visaudit.benchmark.episode import TOOLS, Call, Ending, Episode, Rules, Session
from visaudit.models import ContextOverflow

SUBMISSION, ENDING = "visaudit:submission", "visaudit:ending"
"""The keys, in a sample's store, of all that the scorer needs."""

_TOOLS = [
    ToolInfo(name=tool.name, description=tool.description, parameters=ToolParams(**tool.parameters))
    for tool in TOOLS
]


def episode_solver(dataset: Dataset, rules: Rules, unconfined: bool) -> Solver:
    # Nested, because Inspect writes a solver's arguments into its log.
    @solver
    def episode() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            instance = dataset[str(state.sample_id)]
            with Episode(
                instance, rules.track, rules.condition, rules.max_turns, trusted=unconfined
            ) as played:
                session = await run_sync(played.reset)
                try:
                    await _play(session, state)
                finally:  # One of Inspect's own limits leaves it as it stands.
                    state.store.set(SUBMISSION, played.submission())
                    state.store.set(ENDING, str(session.ending or Ending.LEFT))
            return state

        return solve

    return episode()


async def _play(session: Session, state: TaskState) -> None:
    state.messages = [
        ChatMessageSystem(content=session.system),
        ChatMessageUser(content=_content(session.instruction, session.image)),
    ]
    while not session.done:
        state.output = output = await get_model().generate(state.messages, _TOOLS)
        if output.stop_reason == "model_length":
            if not session.turns:  # The task itself doesn't fit: not the agent's doing.
                raise ContextOverflow(output.completion)
            session.end(Ending.CONTEXT_FULL)
            return
        state.messages.append(output.message)
        calls = [
            Call(call.function, call.parse_error or json.dumps(call.arguments), call.id)
            for call in output.message.tool_calls or []
        ]
        observations = await run_sync(session.turn, calls, output.completion)
        if output.stop_reason == "content_filter":
            session.end(Ending.REFUSED)
        for call, seen in zip(calls, observations, strict=False):
            content = _content(seen.text, seen.image)
            state.messages.append(
                ChatMessageTool(content=content, tool_call_id=call.id, function=call.tool)
            )
        if not calls:
            state.messages.append(ChatMessageUser(content=observations[0].text))


def _content(text: str, image: bytes | None) -> str | list[Content]:
    if image is None:
        return text
    url = f"data:image/png;base64,{b64encode(image).decode()}"
    return [ContentText(text=text), ContentImage(image=url)]
