"""How often two judges agree, and how much of that is beyond chance."""

from collections.abc import Sequence

import msgspec


class Agreement(msgspec.Struct, frozen=True):
    judged: int
    agreed: float | None
    kappa: float | None
    """Cohen's. None where either judge gave only one verdict, since it then measures nothing."""

    def __str__(self) -> str:
        if self.agreed is None:
            return "nothing to compare"
        kappa = "undefined" if self.kappa is None else f"{self.kappa:.2f}"
        return f"{self.agreed:.1%} of {self.judged}, kappa {kappa}"


def agreement(verdicts: Sequence[tuple[bool, bool]]) -> Agreement:
    if not (count := len(verdicts)):
        return Agreement(0, None, None)
    agreed = sum(a == b for a, b in verdicts) / count
    first, second = (sum(own) / count for own in zip(*verdicts, strict=True))
    if {first, second} & {0, 1}:
        return Agreement(count, agreed, None)
    chance = first * second + (1 - first) * (1 - second)
    return Agreement(count, agreed, (agreed - chance) / (1 - chance))
