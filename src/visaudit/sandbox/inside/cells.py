"""A worker's side: run cells in one namespace, as a notebook does."""

import ast
import importlib
import os
import warnings
from pathlib import Path

from visaudit.sandbox import wire
from visaudit.sandbox.inside import program, sitecustomize
from visaudit.sandbox.inside.confinement import Confinement
from visaudit.sandbox.output import shorten

_SITECUSTOMIZE = Path(sitecustomize.__file__).read_bytes()
_MAX_WARNINGS = 20


class Session:
    def __init__(self, job: wire.OpenWorker, scratch: Path, confinement: Confinement) -> None:
        workspace, site = Path(os.fsdecode(job.workspace)), scratch / "site"
        site.mkdir()
        (site / "sitecustomize.py").write_bytes(_SITECUSTOMIZE)
        search = [str(site), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search))
        os.environ["VISAUDIT_MAILBOX"] = str(scratch)
        confinement.enter(job.limits, [scratch, workspace])
        sitecustomize.install()
        self._limits = job.limits
        # So that `exec(open("chart.py").read())` finds the files beside it.
        self._namespace = program.become_main(workspace / "chart.py", workspace)
        self._warnings: list[str] = []
        self._count = 0
        warnings.showwarning = self._warn  # type: ignore[assignment]

    def execute(self, source: bytes) -> wire.Reply:
        self._count += 1
        self._warnings = []
        filename, failure = f"<cell {self._count}>", None
        importlib.invalidate_caches()
        with warnings.catch_warnings():  # Leaving this makes Python forget what it has shown.
            pass
        try:
            self._run(source.decode().removeprefix("\ufeff"), filename)
        except BaseException as error:
            if not program.is_success(error):
                failure = program.describe(error, filename, self._limits)
        program.flush()
        return wire.Reply(warnings=self._warnings, error=failure)

    def _run(self, code: str, filename: str) -> None:
        program.remember(filename, code)
        tree = compile(code, filename, "exec", ast.PyCF_ONLY_AST)
        assert isinstance(tree, ast.Module)
        echoes = tree.body and isinstance(tree.body[-1], ast.Expr) and code.rstrip()[-1] != ";"
        last = ast.Interactive([tree.body.pop()] if echoes else [])
        exec(compile(tree, filename, "exec"), self._namespace)
        exec(compile(last, filename, "single"), self._namespace)

    def _warn(self, message: object, category: type, filename: str, line: int, *_: object) -> None:
        text = shorten(f"{Path(filename).name}:{line}: {category.__name__}: {message}", 1000)
        if text not in self._warnings and len(self._warnings) < _MAX_WARNINGS:
            self._warnings.append(text)
