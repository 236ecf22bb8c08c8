"""What an episode's page shows."""

import difflib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest

import msgspec

from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.episode import SCRIPT, TABLE, Call, Observation, Turn
from visaudit.benchmark.report.arms import Arm
from visaudit.benchmark.report.html.outcome import Outcome
from visaudit.benchmark.report.html.pictures import Gallery
from visaudit.benchmark.runs import Record, Run, Transcript
from visaudit.sandbox import Script

MAX_CHARACTERS, MAX_DIFF_LINES = 50_000, 1000
_LINE_KINDS = {"+": "added", "-": "removed", "@": "place"}


class EpisodePage:
    def __init__(
        self, arm: Arm, run: Run, record: Record, instance: Instance | None, gallery: Gallery
    ) -> None:
        self.arm, self.run, self.record = arm, run, record
        self.instance, self.gallery = instance, gallery
        self.outcome = Outcome.of(record)
        self.score = record.verdict.score if record.verdict else None
        self.submission = run.submission(record.id)
        self.transcript: Transcript | None = None
        with suppress(FileNotFoundError, msgspec.DecodeError):  # The page says that it has none.
            self.transcript = run.transcript(record.id)

    def pictures(self) -> list[tuple[str, str | None]]:
        """Initial, submitted and reference, each with its file."""
        if not (instance := self.instance):
            return []
        table = {TABLE: instance.source.table.encode()}
        initial, reference = (
            self.gallery.order(Script(code, table, trusted=True))
            for code in (instance.code, instance.source.code)
        )
        if self.transcript and self.transcript.image:
            self.gallery.keep(self.transcript.image, initial)
        submitted = None
        if self.score and self.score.executable:
            code = instance.code if self.submission is None else self.submission
            given = self.arm.rules.files(instance)
            given.pop(SCRIPT, None)
            known = {instance.code: initial, instance.source.code: reference}
            submitted = known.get(code) or self.gallery.order(Script(code, given))
        return [("Initial", initial), ("Submitted", submitted), ("Reference", reference)]

    def diff(self, code: str) -> list[tuple[str, str]]:
        """From the initial script to this one: each line's kind and text."""
        initial = self.instance.code if self.instance else ""
        old, new = (self.clipped(text).splitlines() for text in (initial, code))
        lines = list(difflib.unified_diff(old, new, n=2, lineterm=""))[2:]
        if len(lines) > MAX_DIFF_LINES:
            lines[MAX_DIFF_LINES:] = [f"@@ and {len(lines) - MAX_DIFF_LINES:,} more lines @@"]
        return [(_LINE_KINDS.get(line[:1], "same"), line) for line in lines]

    @staticmethod
    def steps(turn: Turn) -> Iterator[tuple[Call | None, Observation | None]]:
        return zip_longest(turn.calls, turn.observations)

    @staticmethod
    def arguments(call: Call) -> list[tuple[str, str]]:
        try:
            named = json.loads(call.arguments).items()
            return [(name, v if isinstance(v, str) else json.dumps(v)) for name, v in named]
        except (ValueError, AttributeError, RecursionError):
            return [("malformed arguments", call.arguments)]

    @staticmethod
    def colors(text: str) -> list[str]:
        return re.findall(r"#[0-9a-f]{6}\b", text)[:5]

    @staticmethod
    def clipped(text: str) -> str:
        if (more := len(text) - MAX_CHARACTERS) > 0:
            return f"{text[:MAX_CHARACTERS]}\n[{more:,} more characters are in the run's folder]"
        return text
