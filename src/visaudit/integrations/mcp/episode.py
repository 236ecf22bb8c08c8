"""A server of an episode's six tools, and of its task as a prompt. No score passes through it."""

import signal
from base64 import b64encode
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, TypeVar

import anyio
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from visaudit.benchmark.episode import TOOLS, Session
from visaudit.errors import VisAuditError
from visaudit.integrations.mcp.host import Host

T = TypeVar("T")

TASK = types.Prompt(name="task", description="The instruction and the chart of the next episode.")


class _Handlers:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._one_at_a_time = anyio.Lock()

    async def list_tools(self, *_: Any) -> types.ListToolsResult:
        tools = [
            types.Tool(name=tool.name, description=tool.description, input_schema=tool.parameters)
            for tool in TOOLS
        ]
        return types.ListToolsResult(tools=tools)

    async def list_prompts(self, *_: Any) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=[TASK])

    async def get_prompt(
        self, _: Any, asked: types.GetPromptRequestParams
    ) -> types.GetPromptResult:
        if asked.name != TASK.name:
            raise MCPError(types.INVALID_PARAMS, f"The only prompt is {TASK.name}.")
        try:
            session = await self._in_turn(self._host.next)
        except (VisAuditError, OSError) as error:
            raise MCPError(types.INVALID_REQUEST, str(error)) from error
        parts = _content(session.instruction, session.image)
        return types.GetPromptResult(
            messages=[types.PromptMessage(role="user", content=part) for part in parts]
        )

    async def call_tool(self, _: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            return await self._in_turn(lambda: self._call(call))
        except (VisAuditError, OSError) as error:
            return types.CallToolResult(content=_content(str(error)), is_error=True)

    def _call(self, call: types.CallToolRequestParams) -> types.CallToolResult:
        task = []
        if self._host.session is None:  # Some clients know nothing of prompts.
            session = self._host.next()
            task = _content(session.instruction, session.image)
        seen = self._host.call(call.name, call.arguments)
        over = _content("The episode is over.") * (seen.done and call.name != "finish")
        content = [*task, *_content(seen.text, seen.image), *over]
        return types.CallToolResult(content=content, is_error=seen.error)

    async def _in_turn(self, work: Callable[[], T]) -> T:
        async with self._one_at_a_time:
            return await anyio.to_thread.run_sync(work)


def _content(text: str, image: bytes | None = None) -> list[types.ContentBlock]:
    parts: list[types.ContentBlock] = [types.TextContent(text=text)]
    if image:
        parts.append(types.ImageContent(data=b64encode(image).decode(), mime_type="image/png"))
    return parts


def episode_server(host: Host) -> Server[Any]:
    # The low-level server, so that names, descriptions and schemas are the benchmark's own.
    handlers = _Handlers(host)
    return Server(
        "visaudit-episode",
        version=version("visaudit"),
        instructions=Session.system,
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
        on_list_prompts=handlers.list_prompts,
        on_get_prompt=handlers.get_prompt,
    )


def serve_episodes(host: Host) -> None:
    """Until the client hangs up, which leaves any episode under way as it stands."""

    async def serve() -> None:
        server = episode_server(host)
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    anyio.run(serve)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # Clients send it soon after they hang up.
    host.close()
