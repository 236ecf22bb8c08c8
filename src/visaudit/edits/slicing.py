"""Follow a call's arguments back to all that may feed them."""

import ast
import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from visaudit.edits.source import Source
from visaudit.edits.syntax import called, keyword, names_in, root

_MUTATORS = frozenset(
    {"append", "extend", "insert", "update", "pop", "remove", "sort", "reverse", "setdefault"}
    | {"add", "clear", "fill", "put"}
)
_RESTYLERS = (
    "set_color", "set_face", "set_edge", "set_marker", "set_label", "set_height", "set_width",
    "set_ydata", "set_prop_cycle", "update_traces", "for_each_trace", "set_cmap", "setp",
)  # fmt: skip
_FAR = 6
"""The distance added for a link that is seldom the right one."""

Scope = ast.AST
Link = tuple[int, ast.AST, bool]
"""A distance, a node, and whether all that is inside the node feeds too."""


class Slicer:
    """It follows names within their scopes but not the order of execution, so it finds too much
    rather than too little, and ranks what it finds."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._writes: dict[str, list[tuple[ast.AST, Sequence[ast.AST]]]] = defaultdict(list)
        for node in source.nodes:
            for name, sources in self._written(node):
                self._writes[name].append((node, sources))

    def _written(self, node: ast.AST) -> Iterator[tuple[str, Sequence[ast.AST]]]:
        """The names that a node binds or alters, each with the expressions that go into it."""
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    yield from _bound(target, value)
            case ast.AugAssign() | ast.AnnAssign() | ast.NamedExpr() if node.value:
                yield from _bound(node.target, node.value)
            case ast.For(target, iterable):
                yield from ((name, [iterable]) for name in names_in(target))
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                for loop in node.generators:
                    yield from ((name, [loop.iter]) for name in names_in(loop.target))
            case ast.With(parts):
                yield from ((root(part.optional_vars), [part.context_expr]) for part in parts)
            case ast.Delete(targets):
                yield from ((root(target), [target]) for target in targets)
            case ast.FunctionDef(name):
                results = (n for n in ast.walk(node) if isinstance(n, ast.Return | ast.Yield))
                yield name, [result.value for result in results if result.value]
            case ast.arg(name):
                yield name, self._passed(node)
            case ast.Expr(ast.Call() as call) if _alters(call):
                yield root(call.args[0] if called(call) == "setp" else call), [call]

    def _passed(self, parameter: ast.arg) -> list[ast.AST]:
        signature = self._source.parents[parameter]
        assert isinstance(signature, ast.arguments)
        name = getattr(self._source.parents[signature], "name", None)
        order = [p for p in (*signature.posonlyargs, *signature.args) if p.arg != "self"]
        defaults = dict(zip(reversed(order), reversed(signature.defaults), strict=False))
        found: list[ast.AST] = [defaults[parameter]] if parameter in defaults else []
        for call in self._source.all_calls:
            if called(call) != name:
                continue
            if given := keyword(call, parameter.arg):
                found.append(given.value)
            elif parameter in order and not any(isinstance(a, ast.Starred) for a in call.args):
                found += call.args[order.index(parameter) :][:1]
            else:
                found += [*call.args, *call.keywords]
        return found

    def _scope(self, node: ast.AST) -> Scope:
        outer = self._source.ancestors(node)
        return next(n for n in outer if isinstance(n, ast.FunctionDef | ast.Lambda | ast.Module))

    def _links(self, name: str, use: ast.AST) -> Iterator[Link]:
        source = self._source
        around = set(source.ancestors(use))
        writes = [w for w in self._writes.get(name, []) if self._scope(w[0]) in around]
        for write, sources in reversed(writes):
            if hasattr(write, "generators") and write not in around:
                continue
            late = source.start(write) > source.start(use)
            finished = isinstance(write, ast.For) and write not in around
            distance = _FAR if late or finished else 1
            yield distance, write, False
            yield from ((distance, node, True) for node in sources)
            for outer in source.ancestors(write):
                if isinstance(outer, ast.If):
                    yield distance + 1, outer.test, True

    def _afterwards(self, node: ast.AST) -> Iterator[Link]:
        """What restyles a call's result later on."""
        statement = self._source.statement(node)
        made = names_in(statement.targets[0]) if isinstance(statement, ast.Assign) else set()
        if isinstance(statement, ast.Expr):
            made = {root(statement.value)}
        for loop in self._source.nodes:
            if isinstance(loop, ast.For) and made & names_in(loop.iter):
                made |= names_in(loop.target)
        for name in sorted(made):
            for write, sources in self._writes.get(name, []):
                if not isinstance(write, ast.For) and write is not statement:
                    yield from ((2, part, True) for part in sources)

    def feeding(self, starts: Iterable[ast.AST], *, afterwards: bool) -> list[ast.AST]:
        order = count()
        links: list[Link] = []
        for start in starts:
            links += [(0, start, True), *(self._afterwards(start) if afterwards else ())]
        queue = sorted((distance, next(order), node, whole) for distance, node, whole in links)
        found: dict[ast.AST, None] = {}
        opened: set[ast.AST] = set()
        while queue:
            distance, _, node, whole = heapq.heappop(queue)
            found[node] = None
            for part in _unopened(node, opened) if whole else ():
                found[part] = None
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load):
                    for step, linked, entire in self._links(part.id, part):
                        heapq.heappush(queue, (distance + step, next(order), linked, entire))
        return [node for node in found if hasattr(node, "lineno")]


def _unopened(node: ast.AST, opened: set[ast.AST]) -> Iterator[ast.AST]:
    stack = [node]
    while stack:
        if (part := stack.pop()) not in opened:
            opened.add(part)
            yield part
            stack += reversed(list(ast.iter_child_nodes(part)))


def _alters(call: ast.Call) -> bool:
    name = called(call)
    if name == "setp":
        return bool(call.args)
    restyles = name.startswith(_RESTYLERS) or (
        name == "set" and keyword(call, "facecolor", "color")
    )
    return name in _MUTATORS or bool(restyles or keyword(call, "inplace"))


def _bound(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, Sequence[ast.AST]]]:
    if isinstance(target, ast.Tuple | ast.List):
        paired = isinstance(value, ast.Tuple | ast.List) and len(value.elts) == len(target.elts)
        for index, part in enumerate(target.elts):
            yield from _bound(part, value.elts[index] if paired else value)  # type: ignore[attr-defined]
    else:
        yield root(target), [value] if isinstance(target, ast.Name) else [value, target]
