"""The six tools: what agents are told of them, and what they do."""

from collections.abc import Callable
from itertools import islice
from stat import S_ISDIR

import msgspec

from visaudit.benchmark.episode.pictures import viewable
from visaudit.benchmark.episode.transcript import Observation
from visaudit.benchmark.episode.workspace import ToolError, Workspace, require_space
from visaudit.benchmark.formats import checksum
from visaudit.models import Call, Tool
from visaudit.sandbox import Limits, Worker

MAX_TEXT = 50_000
MAX_FILE_BYTES = 16 << 20
MAX_IMAGE_BYTES = 32 << 20
MAX_NAMES = 200
_MAX_WATCHED = 10_000
_PATH = "A path relative to your folder."


def _tool(name: str, description: str, **parameters: str) -> Tool:
    properties = {key: {"type": "string", "description": text} for key, text in parameters.items()}
    schema = {"type": "object", "properties": properties, "required": list(parameters)}
    return Tool(name, description, schema)


TOOLS = (
    _tool(
        "execute_python",
        "Run Python in your folder. Variables, imports and open figures persist between calls. "
        "Returns output, warnings, any traceback and the files that changed, but never an image: "
        f"save one, then use view_image. A call may take {Limits().seconds:g} seconds.",
        code="The code to run.",
    ),
    _tool("read_file", "Read a text file.", path=_PATH),
    _tool("write_file", "Create or replace a text file.", path=_PATH, content="All of its text."),
    _tool("list_files", "List the files in your folder, with their sizes."),
    _tool("view_image", "Look at a PNG or JPEG file.", path=_PATH),
    _tool("finish", "End the task, submitting chart.py as it stands."),
)
_PARAMETERS: dict[str, list[str]] = {tool.name: tool.parameters["required"] for tool in TOOLS}


def tools_checksum() -> str:
    return checksum(msgspec.json.encode(TOOLS))


class Toolbox:
    def __init__(self, workspace: Workspace, *, trusted: bool) -> None:
        self._workspace = workspace
        self._worker = Worker(workspace.path, trusted=trusted)

    def call(self, call: Call) -> Observation:
        """The agent's mistakes come back as observations. Only the machine's are raised."""
        try:
            arguments = _arguments(call)
            tool: Callable[..., Observation] = getattr(self, call.tool)
            return tool(*arguments)
        except ToolError as error:
            return Observation(_fitted(f"Error: {error}"), error=True)

    def execute_python(self, code: str) -> Observation:
        before = self._stamps()
        execution = self._worker.execute(code)
        require_space()
        after = self._stamps()
        changed = sorted(name for name in after if before.get(name) != after[name])
        sections = {
            "Output": execution.output,
            "Warnings": "\n".join(execution.warnings),
            "Error": execution.traceback,
            "Changed files": _listing(changed),
            "Deleted files": _listing(sorted(before.keys() - after.keys())),
        }
        parts = [f"{title}:\n{text.rstrip()}" for title, text in sections.items() if text.strip()]
        if execution.state_lost:
            parts.append("Python was restarted: variables, imports and open figures were lost.")
        text = "\n\n".join(parts) or "It ran, printed nothing and changed no file."
        return Observation(_fitted(text), error=not execution.ok, executed=True)

    def read_file(self, path: str) -> Observation:
        content = self._workspace.read(path, MAX_TEXT + 1, whole=False)
        if b"\0" in content:
            raise ToolError(f"{path} is not text. To look at an image, use view_image.")
        text = content[:MAX_TEXT].decode(errors="replace")
        if len(content) > MAX_TEXT:
            text += f"\n[Cut off at {MAX_TEXT:,} bytes. Read the rest with execute_python.]"
        return Observation(text or "[The file is empty.]")

    def write_file(self, path: str, content: str) -> Observation:
        if len(encoded := content.encode()) > MAX_FILE_BYTES:
            raise ToolError(f"write_file takes at most {MAX_FILE_BYTES:,} bytes.")
        self._workspace.write(path, encoded)
        return Observation(f"Wrote {len(encoded):,} bytes to {path}.")

    def list_files(self) -> Observation:
        lines = [
            f"{name}/" if S_ISDIR(status.st_mode) else f"{name} ({status.st_size:,} bytes)"
            for name, status in islice(self._workspace.entries(), _MAX_WATCHED)
        ]
        return Observation(_fitted(_listing(lines) or "[The folder is empty.]"))

    def view_image(self, path: str) -> Observation:
        return Observation(
            f"This is {path}.", viewable(self._workspace.read(path, MAX_IMAGE_BYTES))
        )

    def finish(self) -> Observation:
        return Observation("Finished.", done=True)

    def close(self) -> None:
        self._worker.close()

    def _stamps(self) -> dict[str, tuple[int, int]]:
        return {
            name: (status.st_mtime_ns, status.st_size)
            for name, status in islice(self._workspace.entries(), _MAX_WATCHED)
            if not S_ISDIR(status.st_mode)
        }


def _arguments(call: Call) -> list[str]:
    """The call's arguments in the tool's order. Any that the tool doesn't take are ignored."""
    if call.tool not in _PARAMETERS:
        raise ToolError(f"There is no tool {call.tool!r}. The tools are {', '.join(_PARAMETERS)}.")
    try:
        given = msgspec.json.decode(call.arguments.strip() or "{}", type=dict | None) or {}
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ToolError(f"The arguments must be a JSON object: {error}") from None
    for name in _PARAMETERS[call.tool]:
        if not isinstance(given.get(name), str):
            raise ToolError(f"{call.tool} needs {name!r}, as a string.")
    return [given[name] for name in _PARAMETERS[call.tool]]


def _listing(lines: list[str]) -> str:
    more = [f"[and {len(lines) - MAX_NAMES:,} more]"] if len(lines) > MAX_NAMES else []
    return "\n".join(lines[:MAX_NAMES] + more)


def _fitted(text: str) -> str:
    """Short enough to send, and valid Unicode even where it quotes a file name that isn't."""
    if len(text) > MAX_TEXT:
        text = f"{text[: MAX_TEXT // 2]}\n[...]\n{text[-MAX_TEXT // 2 :]}"
    return text.encode(errors="replace").decode()
