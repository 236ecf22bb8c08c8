import json
from pathlib import Path
from typing import Annotated

import typer

from visaudit.errors import VisAuditError


def read(
    script: Annotated[Path, typer.Argument(help="A Python script that draws a chart.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="The whole reading, with each element's source position.")
    ] = False,
) -> None:
    """Print what a script's chart shows, a property to a line."""
    if script.suffix.lower() == ".ipynb":
        raise VisAuditError(f"{script} isn't a script. Only `check` takes a notebook.")
    import msgspec

    from visaudit.sandbox import read_chart

    chart = read_chart(script)
    if as_json:
        print(json.dumps(msgspec.to_builtins(chart), indent=2))
        return
    properties = chart.properties() | ({"unread": chart.unread} if chart.unread else {})
    width = max(map(len, properties), default=0)
    for name, value in properties.items():
        print(f"{name:{width}}  {json.dumps(value, ensure_ascii=False)}")
