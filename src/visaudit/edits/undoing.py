"""Take a step out of a script."""

import ast

from visaudit.edits.program import Change, Program
from visaudit.edits.source import Edit


def without_statement(program: Program, statement: ast.stmt) -> Change:
    """Delete a statement, and an `if` or a loop that held nothing else."""
    while isinstance(outer := program.parents[statement], ast.If | ast.For):
        if outer.body != [statement] or outer.orelse:
            break
        statement = outer
    return program.deleting(statement)


def without_method(program: Program, call: ast.expr, owner: ast.expr) -> Change:
    """Take a method call or a subscript off an expression, and a bare `x = x` with it."""
    outer = program.parents[call]
    is_idle = isinstance(outer, ast.Assign) and program.text(outer.targets[0]) == program.text(
        owner
    )
    if is_idle or isinstance(outer, ast.Expr):
        return without_statement(program, program.statement(call))
    start = program.end(owner)
    while program.code[start:].lstrip().startswith(")"):
        start = program.code.index(")", start) + 1
    return [Edit(start, program.end(call))]
