"""The paper's way to inject a flaw: ask a model."""

from typing import TYPE_CHECKING

import msgspec

from visaudit.benchmark.dataset.building.asking import ask, misquotes
from visaudit.benchmark.dataset.building.records import Rejected, Stage
from visaudit.benchmark.flaws import Flaw, Subject

if TYPE_CHECKING:
    from visaudit.models.client import Model

PROMPT = """\
You are building a test of chart review. Edit the script below so that its chart has one new flaw.

The flaw ({category}): {description}

{rules}

For every flaw:
- It must change the picture, look like an honest mistake, and be repairable from the evidence.
- The table and the summary stay as they are. They must state what the flawed chart contradicts, \
with no competing, conditional, negated or former claim.
- Change only the code that the flaw needs. The script may hold other flaws already: keep them.
- Add no comment, name or formatting that gives the edit away.
- Decline if the flaw doesn't fit, wouldn't show, or would break the script.

<summary>
{summary}
</summary>

<table file="data.csv">
{table}
</table>

<script>
{code}
</script>

Reply with one JSON object, either
{{"code": "the whole edited script", "evidence": "the words or cells that it contradicts, copied \
exactly from the summary or the table"}}
or
{{"declined": "why"}}"""


class _Edit(msgspec.Struct):
    code: str | None = None
    evidence: str | None = None
    declined: str | bool | None = None


def generate(model: "Model", flaw: Flaw, subject: Subject) -> str:
    """The script with the flaw, if the model is to be believed. The gate doesn't believe it."""
    prompt = PROMPT.format(
        category=flaw.category,
        description=flaw.category.description,
        rules=(flaw.prompt or "").strip(),
        summary=subject.summary.strip(),
        table=subject.table.strip(),
        code=subject.code.strip(),
    )

    def fault(edit: _Edit) -> str | None:
        if edit.code:
            return misquotes(edit.evidence or "", subject.summary, subject.table)
        return None if edit.declined else "it gave neither code nor a reason to decline"

    edit = ask(model, prompt, _Edit, fault)
    if edit is None:
        raise Rejected(Stage.INJECTION, "the generator gave no usable reply", "", flaw.category)
    if not edit.code:
        raise Rejected(Stage.INJECTION, "the generator declined", edit.declined, flaw.category)
    return edit.code
