"""The floor and the ceiling of every score."""

from collections.abc import Callable, Sequence

from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.episode import SCRIPT, TABLE, Condition, Session


def noop(session: Session) -> None:
    session.step("finish")


def oracle(instances: Sequence[Instance], condition: Condition) -> Callable[[Session], None]:
    """An agent that holds the key, and writes each flawed chart's reference."""
    flawed = {instance.id: instance.source for instance in instances if instance.flaws}

    def agent(session: Session) -> None:
        if source := flawed.get(session.id):
            code = source.code
            if not condition.table and TABLE in code:  # It is scored without the table.
                table = source.table.encode()
                code = f"import pathlib\npathlib.Path({TABLE!r}).write_bytes({table!r})\n{code}"
            session.step("write_file", path=SCRIPT, content=code)
        session.step("finish")

    return agent
