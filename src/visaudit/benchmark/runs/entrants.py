"""Make a run's agent or model ready to play on this machine, or refuse at once."""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from visaudit.benchmark.agents import Entrant, find_agent
from visaudit.benchmark.agents.journal import Budget, Journal
from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.runs.options import Options
from visaudit.benchmark.runs.settings import Settings
from visaudit.errors import VisAuditError
from visaudit.sandbox import require_browser, require_confinement

Enter = Callable[[Callable[[str], Journal], Budget], Entrant]
"""Takes what only a model needs: each episode's journal, by its id, and the budget."""


def prepare(
    settings: Settings,
    instances: Sequence[Instance],
    options: Options,
    stop: threading.Event,
    stack: ExitStack,
) -> Enter:
    if settings.model is None:
        if options.max_cost is not None:
            raise VisAuditError(
                "--max-cost needs --model: VisAudit can't see what an agent spends."
            )
        entrant = find_agent(settings.name, instances, settings.rules.condition)
        if not entrant.offline:
            check_machine(instances, options.unconfined)
        return lambda journal, budget: entrant

    check_machine(instances, options.unconfined)
    # Imported here, as the providers' libraries take seconds to load.
    from visaudit.benchmark.agents.model import ModelAgent
    from visaudit.models.client import Model

    model = Model(
        settings.model, key_variable=options.key_variable, retries=options.retries, stop=stop
    )
    if options.max_cost is not None and not model.priced:
        raise VisAuditError(
            f"--max-cost needs the prices of {settings.name}: give --prices IN,OUT."
        )
    stack.enter_context(model)
    return lambda journal, budget: Entrant(ModelAgent(model, journal, budget))


def check_machine(instances: Sequence[Instance], unconfined: bool) -> None:
    """That it can confine an agent's code, and draw these instances' pictures."""
    if not unconfined:
        require_confinement()
    if any(instance.source.library == "plotly" for instance in instances):
        try:
            require_browser()
        except VisAuditError as error:
            way_out = "Or leave plotly's charts out, with --library matplotlib,seaborn,pandas."
            raise VisAuditError(f"{error} {way_out}") from None
