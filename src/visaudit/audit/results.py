"""What `check` and `fix` give back."""

import difflib
from dataclasses import dataclass, field

from visaudit.audit.finding import Doubt, Finding, Verified
from visaudit.audit.subject import Subject


@dataclass(frozen=True)
class Audit:
    subject: Subject = field(repr=False)
    findings: list[Finding]
    verified: list[Verified]
    unchecked: list[Doubt]
    figures: int = 1
    summary_name: str = ""
    conclusive: bool = True
    """Whether anything at all could be compared with the evidence."""

    @property
    def passed(self) -> bool:
        return self.conclusive and not self.findings

    def __str__(self) -> str:
        from visaudit.audit.formats import as_text

        return as_text(self)


@dataclass(frozen=True)
class Repair:
    original: str = field(repr=False)
    code: str = field(repr=False)
    repaired: list[Finding]
    """Each as it was found, in the order of their repair."""
    audit: Audit
    """Of `code`. Its findings are those that remain."""

    @property
    def changed(self) -> bool:
        return self.code != self.original

    @property
    def diff(self) -> str:
        name = self.audit.subject.name
        before, after = (_lines(code) for code in (self.original, self.code))
        return "".join(
            line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
            for line in difflib.unified_diff(before, after, name, name)
        )


def _lines(code: str) -> list[str]:
    *whole, last = code.split("\n")
    return [f"{line}\n" for line in whole] + [last] * bool(last)
