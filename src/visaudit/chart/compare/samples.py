"""Compare boxes and violins by the numbers behind them."""

import numpy as np

from visaudit.chart.model import Kind, Series


def samples_differ(a: Series, b: Series, slack: float, summaries_differ: bool) -> bool:
    def close(x: list[float], y: list[float]) -> bool:
        return len(x) == len(y) and np.allclose(x, y, rtol=0, atol=slack)

    def reach(box: Series) -> list[float]:
        shown = [*box.outliers, *box.extras.get("low", []), *box.extras.get("high", [])]
        return [min(shown), max(shown)] if shown else []

    if a.samples and close(a.samples, b.samples):
        if not a.kind is b.kind is Kind.BOX:
            return False
        # Libraries differ in how they work out quartiles, and so in where whiskers end.
        if not all(close(a.extras.get(k, []), b.extras.get(k, [])) for k in ("q1", "q3")):
            return not close(reach(a), reach(b)) or (bool(a.outliers) and not b.outliers)
    if a.kind is not b.kind:
        return summaries_differ or bool(a.samples and b.samples)
    return summaries_differ or not close(a.outliers, b.outliers)
