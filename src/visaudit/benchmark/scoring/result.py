"""A submission's scores, and the reasons for them."""

from typing import Literal

from msgspec import Struct

from visaudit.chart import Category


class Problem(Struct, frozen=True):
    property: str
    expected: str
    got: str
    kind: Literal["unrecovered", "damaged", "added"]

    def __str__(self) -> str:
        if self.kind == "added":
            return f"added: {self.property}: {self.got}"
        return f"{self.kind}: {self.property}: expected {self.expected}, got {self.got or 'none'}"


class Score(Struct, frozen=True):
    executable: bool
    recovered: bool | None
    """Whether every property that the flaws changed is repaired. None for a correct chart."""
    recovery: float | None
    exact: bool | None
    """Whether they all equal the reference's, with no allowance but that for axis limits."""
    preserved: bool
    """Whether every other property is kept, and nothing is added."""
    preservation: float
    flaws: dict[Category, bool] = {}
    error: str = ""
    """Why it isn't executable."""
    problems: list[Problem] = []

    def explain(self) -> str:
        if not self.executable:
            return f"not executable: {self.error}"

        def verdict(name: str, holds: bool | None, share: float | None) -> str:
            if holds is None:
                return f"{name}: nothing to repair"
            return f"{name}: {'yes' if holds else 'no'}" + (
                "" if share is None else f" ({share:.0%})"
            )

        lines = [verdict("recovered", self.recovered, self.recovery)]
        lines += [verdict("exact", self.exact, None)] * (self.exact is not None)
        lines += [verdict("preserved", self.preserved, self.preservation)]
        return "\n".join([*lines, *(f"  {problem}" for problem in self.problems)])
