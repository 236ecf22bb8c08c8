"""A server that gives coding assistants `check` and `fix`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from visaudit.audit import api, formats
from visaudit.audit.saving import write_repair
from visaudit.errors import VisAuditError
from visaudit.sandbox import require_confinement

INSTRUCTIONS = """\
VisAudit runs a Python chart script in a sandbox and compares what it draws with its source table \
and a summary of what it should show. Call check after you write or change a chart, and fix to \
repair what it finds. A chart of which nothing could be verified has not passed."""

Script = Annotated[str, Field(description="The path of a matplotlib, seaborn or plotly script.")]
Data = Annotated[
    list[str] | str | None,
    Field(description="The paths of its source tables. By default, those that it reads."),
]
Summary = Annotated[
    str | None, Field(description="What the chart should show: the text itself, or a file's path.")
]
Write = Annotated[bool, Field(description="Whether to apply the repair to the script.")]


def audit_server(*, unconfined: bool = False) -> MCPServer:
    """It takes only paths under the current folder."""
    if not unconfined:  # The scripts may well be the assistant's own.
        require_confinement()
    server = MCPServer(
        "visaudit", instructions=INSTRUCTIONS, version=version("visaudit"), log_level="WARNING"
    )
    server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))(check)
    server.tool(annotations=ToolAnnotations(idempotent_hint=True, open_world_hint=False))(fix)
    return server


def check(script: Script, data: Data = None, summary: Summary = None) -> CallToolResult:
    """Audit a chart's script or notebook. Gives each flaw with its line and evidence."""
    with _explained():
        audit = api.check(*_inputs(script, data, summary))
    return _result(str(audit), formats.as_json(audit))


def fix(
    script: Script, data: Data = None, summary: Summary = None, write: Write = False
) -> CallToolResult:
    """Repair a chart's script by small, verified edits. Gives a diff and what remains."""
    with _explained():
        repair = api.fix(*_inputs(script, data, summary))
        if written := write and repair.changed:
            write_repair(repair, Path(script))
    repaired = [f"{finding.category}: {finding.message}" for finding in repair.repaired]
    status = "The repair was written." if written else "The file wasn't changed."
    after = [repair.diff, *(f"Repairs {each}" for each in repaired), "After the repair:"]
    text = "\n".join([status, *after * repair.changed, str(repair.audit)])
    fields = {"diff": repair.diff, "written": written, "repaired": repaired}
    return _result(text, fields | {"after": formats.as_json(repair.audit)})


def _inputs(script: str, data: Data, summary: Summary) -> tuple[str, list[str], str | None]:
    tables = [data] if isinstance(data, str) else data or []
    files = [summary] if summary and os.path.isfile(summary) else []  # noqa: PTH113  (never raises)
    for path in (script, *tables, *files):
        if not Path(path).resolve().is_relative_to(Path.cwd()):
            raise VisAuditError(f"{path} is outside {Path.cwd()}, the server's --root.")
    return script, tables, summary or None


@contextmanager
def _explained() -> Iterator[None]:
    """The library hides the message of any other exception from the assistant."""
    try:
        yield
    except (VisAuditError, OSError) as error:
        raise ToolError(str(error)) from error


def _result(text: str, fields: dict[str, Any]) -> CallToolResult:
    return CallToolResult(content=[TextContent(text=text)], structured_content=fields)
