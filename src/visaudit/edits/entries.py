"""The entries of a script's lists and dicts that belong to one series."""

import ast
from collections.abc import Iterator
from itertools import islice

from visaudit.chart import Chart, Series
from visaudit.chart.text import plain
from visaudit.edits.colors import color_literals
from visaudit.edits.numbers import data_nodes, spelled_out
from visaudit.edits.program import Program
from visaudit.edits.syntax import called, items, string
from visaudit.edits.texts import spellings

_OF_COLUMNS = ("id_vars", "path", "hover_data")


def _holders(program: Program, node: ast.AST) -> Iterator[tuple[ast.expr, ast.AST]]:
    """Each entry that a node is or is in, innermost first, with the list or dict that holds it."""
    for outer in program.ancestors(node):
        if isinstance(outer, ast.stmt | ast.BinOp):
            return
        entries = items(outer)
        if isinstance(outer, ast.Dict) and node in outer.keys:
            node = entries[outer.keys.index(node)]
        node = node.value if isinstance(node, ast.keyword) else node
        if isinstance(node, ast.expr) and node in entries:
            yield node, outer
        node = outer


class Entries:
    """`named` hold the series' name, `values` and `colors` its own, and `parallel` stand at the
    same place in other lists of the same length."""

    def __init__(self, program: Program, chart: Chart, series: Series, aliases: list[str]) -> None:
        self._program = program
        self._fed = data_nodes(program, series.origin)
        self._others = {plain(n) for _, s in chart.all_series() for n in (s.name, s.code_name) if n}
        self._others -= set(map(plain, aliases))
        self._categories = {at for at in series.at if isinstance(at, str)} - self._others
        self._places: dict[int, list[int]] = {}
        self._touched: set[ast.AST] = set()
        spelled = [node for name in aliases for node in spellings(program, program.nodes, name)]
        self.named = [entry for node in spelled for entry in self._naming(node)]
        self.values, self.colors = self._values(series), self._colors(series)
        self.parallel = list(self._parallel(series, chart))

    def _naming(self, node: ast.AST) -> Iterator[ast.expr]:
        for entry, holder in _holders(self._program, node):
            words = {string(part) or getattr(part, "arg", "") for part in ast.walk(holder)}
            if {plain(word) for word in words if word} & self._others or self._lists_words(holder):
                places = self._places.setdefault(len(items(holder)), [])
                places.append(items(holder).index(entry))
                self._touched.add(holder)
                yield entry
                return

    def _lists_words(self, holder: ast.AST) -> bool:
        """Whether it is a plain list of strings, rather than a row in a list of rows."""
        words = items(holder)
        flat = not isinstance(holder, ast.Dict | ast.Call) and not any(
            _holders(self._program, holder)
        )
        return flat and len(words) > 1 and all(map(string, words))

    def _values(self, series: Series) -> list[ast.expr]:
        literals = spelled_out(self._program, series)
        if not literals or any(
            entry in self.named for entry, _ in _holders(self._program, literals[0])
        ):
            return []
        holders = list(_holders(self._program, literals[0]))
        if len(literals) == 1 or items(holders[0][1]) != literals:
            self._touched |= {self._program.parents[literal] for literal in literals}
            return literals
        if len(holders) > 1:
            self._touched.add(holders[1][1])
            return [holders[1][0]]
        name = getattr(
            getattr(self._program.statement(literals[0]), "targets", [None])[0], "id", ""
        )
        uses = [n for n in self._fed if isinstance(n, ast.Name) and n.id == name]
        return [use for use in uses if self._listed(use)]

    def _listed(self, node: ast.expr) -> bool:
        holder = self._program.parents[node]
        self._touched.add(holder)
        return node in items(holder) or called(holder) in ("stackplot", "zip")

    def _colors(self, series: Series) -> list[ast.expr]:
        for literal in color_literals(self._program, self._fed, series.color):
            for entry, holder in islice(_holders(self._program, literal), 1):
                if holder not in self._touched and self._lists_words(holder):
                    self._touched.add(holder)
                    return [entry]
        return []

    def _parallel(self, series: Series, chart: Chart) -> Iterator[ast.expr]:
        peers = [other for _, other in chart.all_series() if other.origin == series.origin]
        places = self._places or {len(peers): [[p is series for p in peers].index(True)]}
        for node in self._fed:
            stack = isinstance(node, ast.Call) and called(node) == "stackplot"
            entries = node.args[1:] if isinstance(node, ast.Call) and stack else items(node)
            if node not in self._touched and (stack or self._runs_across(node, series)):
                yield from (entries[place] for place in set(places.get(len(entries), [])))

    def _runs_across(self, node: ast.AST, series: Series) -> bool:
        """Whether a list may hold one entry for each series."""
        if not isinstance(node, ast.List | ast.Tuple) or isinstance(node.ctx, ast.Store):
            return False
        parent = self._program.parents[node]
        keyword = getattr(parent, "arg", "")
        heads_rows = keyword == "columns" and any(len(at) > 1 for at in self._places.values())
        if isinstance(parent, ast.Subscript | ast.List | ast.Tuple) or keyword in _OF_COLUMNS:
            return False
        in_entry = isinstance(parent, ast.Dict) and parent in self._touched
        categories = {string(entry) for entry in node.elts} & self._categories
        return not (heads_rows or in_entry or categories)
