"""Short Altair and plotnine scripts, on a wide and a long table."""

from functools import cache
from importlib.util import find_spec

import pytest

from visaudit.sandbox import Depth, Script, run

TABLES = """\
import numpy as np, pandas as pd, squarify
K = list("pqrst"); DAYS = pd.date_range("2020-01-01", periods=5, freq="MS")
W = pd.DataFrame({"k": K, "d": DAYS, "n": range(5), "a": [3, 5, 4, 8, 6], "b": [9, 7, 12, 10, 14]})
L = W.melt(["k", "d", "n"], var_name="g", value_name="v")
RADAR = L.assign(x=L.v * np.sin(L.n * 0.4 * np.pi), y=L.v * np.cos(L.n * 0.4 * np.pi))
TILES = pd.DataFrame(squarify.squarify(squarify.normalize_sizes(W.a, 10, 10), 0, 0, 10, 10))
TILES = TILES.assign(k=K, x2=TILES.x + TILES.dx, y2=TILES.y + TILES.dy)
"""
IMPORTS = {"altair": "import altair as alt", "plotnine": "from plotnine import *"}
NEEDS = {"altair": ("altair", "vl_convert"), "plotnine": ("plotnine",)}


@cache
def _outcome(code, depth):
    return run(Script(code, trusted=True), depth)


class Grammar:
    def __init__(self, name):
        if not all(map(find_spec, NEEDS[name])):
            pytest.skip(f"needs the {name} extra")
        self.head = f"{TABLES}{IMPORTS[name]}\n"
        self.first_line = self.head.count("\n") + 1

    def outcome(self, code, depth=Depth.READ):
        return _outcome(self.head + code, depth)

    def read(self, code):
        outcome = self.outcome(code)
        assert outcome.error is None, outcome.error.traceback
        return outcome.chart


@pytest.fixture
def altair():
    return Grammar("altair")


@pytest.fixture
def plotnine():
    return Grammar("plotnine")
