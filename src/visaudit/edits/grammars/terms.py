"""The terms that a plotnine plot is the sum of."""

import ast
import re

from visaudit.chart import Origin
from visaudit.edits.grammars.common import calls_behind
from visaudit.edits.program import Change, Program
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called


def terms(program: Program, origin: Origin, pattern: str) -> list[ast.Call]:
    """The calls whose names match, those nearest the origin first."""
    return [call for call in calls_behind(program, origin) if re.fullmatch(pattern, called(call))]


def naming(program: Program, name: str) -> tuple[str, Change]:
    """How to write one of plotnine's names, and the edit that imports it if need be."""
    imports = program.imports
    if known := imports.get(f"plotnine.{name}"):
        return known, []
    if "plotnine" in imports:
        return f"{imports['plotnine']}.{name}", []
    for node in program.nodes:
        if (
            isinstance(node, ast.ImportFrom)
            and node.module == "plotnine"
            and "plotnine.*" not in imports
        ):
            end = program.end(node.names[-1])
            return name, [Edit(end, end, f", {name}")]
    return name, []


def renaming_term(program: Program, call: ast.Call, name: str) -> Change:
    text, importing = naming(program, name)
    return [program.replacing(call.func, text), *importing]


def replacing_term(program: Program, call: ast.Call, name: str, arguments: str) -> Change:
    text, importing = naming(program, name)
    return [program.replacing(call, f"{text}({arguments})"), *importing]


def adding(program: Program, origin: Origin, name: str, arguments: str) -> Change:
    text, importing = naming(program, name)
    return appending_term(program, origin, f"{text}({arguments})") + importing


def appending_term(program: Program, origin: Origin, term: str) -> Change:
    """Add a term at the end of the sum that holds the origin's layer."""
    whole: ast.AST | None = next(iter(program.calls(origin)), None)
    while (
        whole
        and isinstance(outer := program.parents[whole], ast.BinOp)
        and isinstance(outer.op, ast.Add)
    ):
        whole = outer
    if whole is None:
        return []
    statement = program.parents[whole]
    if isinstance(statement, ast.AugAssign):
        plot = program.text(statement.target)
        block = program.block(statement)
        last = [s for s in block if isinstance(s, ast.AugAssign) and program.text(s.target) == plot]
        return [program.inserting_after(last[-1], f"{plot} += {term}")]
    return following(program, whole.right if isinstance(whole, ast.BinOp) else whole, term)


def following(program: Program, last: ast.AST, term: str) -> Change:
    """Add a term after another, on a line of its own if that one is."""
    start, end = program.start(last), program.end(last)
    lead = program.code[program.line_start(start) : start]
    if isinstance(statement := program.parents[last], ast.AugAssign):
        return [program.inserting_after(last, f"{program.text(statement.target)} += {term}")]
    own_line = lead.strip() == "+" and "\\\n" not in program.text(program.statement(last))
    return [Edit(end, end, (program.newline + lead if own_line else " + ") + term)]


def removing_term(program: Program, call: ast.Call) -> Change:
    parent = program.parents[call]
    if isinstance(parent, ast.BinOp) and parent.right is call:
        between = program.code[program.end(parent.left) : program.start(call)]
        return [] if ")" in between else [Edit(program.end(parent.left), program.end(call))]
    return program.deleting(parent if isinstance(parent, ast.AugAssign) else call)


def without(program: Program, call: ast.Call, *doomed: ast.keyword) -> Change:
    """Remove keywords, and the term too if it would do nothing without them."""
    idle = called(call) in ("theme", "guides", "lims", "coord_cartesian") or called(call).endswith(
        "_continuous"
    )
    emptied = idle and not call.args and len(doomed) == len(call.keywords)
    return (emptied and removing_term(program, call)) or program.deleting(*doomed)
