import os
from pathlib import Path
from typing import Annotated

import typer

from visaudit.cli import options
from visaudit.cli.progress import tell

mcp = typer.Typer(no_args_is_help=True, help="Serve the auditor, or episodes, over MCP.")


@mcp.command()
def audit(
    root: Annotated[
        Path, options.option("FOLDER", "The only folder whose files it takes.")
    ] = Path(),
    unconfined: options.Unconfined = False,
) -> None:
    """Give a coding assistant check and fix, on standard input and output."""
    os.chdir(root)
    _start_sandbox()
    from visaudit.integrations.mcp.audit import audit_server

    audit_server(unconfined=unconfined).run()


@mcp.command()
def episode(
    name: Annotated[str, options.option("TEXT", "What reports call the agent.")],
    track: options.TrackName = "C",
    out: options.RunFolder = None,
    limit: options.Limit = None,
    evidence: options.Evidence = options.ALL_EVIDENCE,
    max_turns: options.MaxTurns = None,
    dataset: options.DatasetFolder = None,
    category: options.Categories = None,
    flaws: options.FlawCounts = None,
    chart_type: options.ChartTypes = None,
    library: options.Libraries = None,
    split: options.Splits = None,
    id: options.Ids = None,
    unconfined: options.Unconfined = False,
) -> None:
    """Serve the six tools of a run's next episode, on standard input and output."""
    _start_sandbox()
    from visaudit.benchmark.episode import Condition, Rules, Track
    from visaudit.benchmark.runs import Settings
    from visaudit.benchmark.runs.store import dataset_for
    from visaudit.integrations.mcp.episode import serve_episodes
    from visaudit.integrations.mcp.host import Host

    selection = options.selected(
        limit,
        id=id,
        category=category,
        flaws=flaws,
        chart_type=chart_type,
        library=library,
        split=split,
    )
    rules = Rules(Track(track), Condition(evidence), max_turns)
    settings = Settings(agent=name, rules=rules, selection=selection)
    host = Host(settings, out, dataset_for(out, dataset), unconfined=unconfined)
    tell(f"{host.folder}: {host.left:,} to do.")
    serve_episodes(host)


def _start_sandbox() -> None:
    """First, so that matplotlib loads while the protocol's library does."""
    from visaudit.integrations.extras import require
    from visaudit.sandbox.launcher import warm_up

    require("mcp")
    warm_up("import matplotlib.pyplot")
