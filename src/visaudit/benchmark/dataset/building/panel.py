"""Models vote on whether the table and the summary expose each flaw."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from visaudit.benchmark.dataset.building.asking import ask, misquotes
from visaudit.benchmark.dataset.candidates import Component, Vote
from visaudit.benchmark.dataset.instance import Source

if TYPE_CHECKING:
    from visaudit.models.client import Model

PROMPT = """\
A correct chart was given a flaw. Its summary and its table are untouched and true. Judge whether \
they expose the flaw to a reader who has only them and the flawed chart. Ignore whether the flaw \
is obvious in the picture.

The flaw ({category}): {description}
What changed:
{changes}

<summary>
{summary}
</summary>

<table>
{table}
</table>

The flaw is detectable in one of two ways:
- explicit: the evidence names or gives the changed element, as when the summary quotes the title.
- semantic: the flawed element can't be squared with what the evidence means, as with an axis \
labelled "Rainfall" on a chart of prices.
It is not detectable if the evidence is so general that it fits the flawed chart too. A missing \
legend is detectable only if the evidence identifies the individual series.

Reply with one JSON object:
{{"detectable": true or false, "kind": "explicit", "semantic" or "none", "quote": "the fragment \
that exposes the flaw, copied exactly from the summary or the table"}}"""


class _Judgment(msgspec.Struct):
    detectable: bool
    kind: str | None = None
    quote: str | None = None


def judge(judges: "Sequence[Model]", component: Component, source: Source) -> Component:
    """The flaw with each judge's vote."""
    prompt = PROMPT.format(
        category=component.category,
        description=component.category.description,
        changes="\n".join(f"- {change}" for change in component.changes),
        summary=source.summary.strip(),
        table=source.table.strip(),
    )

    def fault(judgment: _Judgment) -> str | None:
        if not judgment.detectable:
            return None
        if (judgment.kind or "").lower() not in ("explicit", "semantic"):
            return 'its kind must be "explicit" or "semantic"'
        return misquotes(judgment.quote or "", source.summary, source.table)

    def vote(model: "Model") -> Vote:
        said = ask(model, prompt, _Judgment, fault)
        if said and said.detectable:
            return Vote(model.spec.name, True, (said.kind or "").lower(), said.quote or "")
        return Vote(model.spec.name, said.detectable if said else None)

    return replace(component, votes=tuple(map(vote, judges)))
