"""What is audited: a script, a notebook or a live figure."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from visaudit import sandbox
from visaudit.sandbox import Depth, Outcome, Script, ScriptError


@dataclass(frozen=True)
class Subject:
    name: str
    script: Script | None = None
    """None for a live figure."""
    cells: Sequence[tuple[int, int]] = ()
    """For a notebook, the cell that each line of the script came from, and its line there."""

    @property
    def code(self) -> str:
        return self.script.code if self.script else ""

    def with_code(self, code: str) -> "Subject":
        assert self.script
        return Subject(self.name, replace(self.script, code=code), self.cells)

    def locate(self, line: int) -> tuple[int | None, int]:
        """A line's cell, if it is in one, and its number as the author sees it."""
        return self.cells[line - 1] if 0 < line <= len(self.cells) else (None, line)

    def place(self, line: int | None) -> str:
        if not line:
            return self.name
        cell, number = self.locate(line)
        return f"{self.name}:{number}" if cell is None else f"{self.name}:cell {cell}:{number}"

    def run(self, depth: Depth = Depth.READ) -> Outcome:
        """Raises the script's own error, with its line."""
        assert self.script
        outcome = sandbox.run_once(self.script, depth)
        if error := outcome.error:
            raise ScriptError(f"{self.place(error.line)}: {error}", error.line)
        if not outcome.charts:
            raise ScriptError(f"{self.name}: it draws no chart")
        return outcome
