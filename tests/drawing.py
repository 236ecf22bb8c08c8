"""Read short scripts, given the usual imports and a few numbers."""

from functools import cache
from textwrap import dedent

from visaudit.sandbox import Depth, Script, run

IMPORTS = {
    "plt": "import matplotlib.pyplot as plt",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "sns": "import seaborn as sns",
    "go": "import plotly.graph_objects as go",
    "px": "import plotly.express as px",
    "squarify": "import squarify",
}
NUMBERS = 'K = ["p", "q", "r", "s", "t"]; A = [3, 5, 4, 8, 6]; B = [9, 7, 12, 10, 14]'


def script(code):
    """The code starts on line 2."""
    imports = [line for name, line in IMPORTS.items() if f"{name}." in code]
    return "; ".join([*imports, NUMBERS]) + "\n" + dedent(code).strip() + "\n"


@cache
def outcome(code, depth=Depth.READ):
    return run(Script(script(code), trusted=True), depth)


def read(code, depth=Depth.READ):
    result = outcome(code, depth)
    assert result.error is None, result.error.traceback
    return result.chart


def series(code):
    return [one for _, one in read(code).all_series()]
