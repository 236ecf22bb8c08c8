"""Run a source's script, or a flawed version of it."""

from dataclasses import dataclass

from visaudit.benchmark.dataset.building.records import Rejected, Stage
from visaudit.benchmark.dataset.instance import TABLE
from visaudit.benchmark.formats import checksum
from visaudit.chart import Chart
from visaudit.chart.compare import compare
from visaudit.sandbox import Depth, Script, run


@dataclass(frozen=True)
class Drawing:
    chart: Chart
    picture: str
    """The checksum of its image, if one was made."""
    reads_table: bool


@dataclass(frozen=True)
class Easel:
    """Each method raises `Rejected`, at `stage`, unless it gets a chart with nothing unread."""

    table: str
    stage: Stage
    pictures: bool
    unconfined: bool

    def read(self, code: str) -> Chart:
        return self._run(code, Depth.READ).chart

    def draw(self, code: str, reading: Chart) -> Drawing:
        """Several times dearer than reading. It also proves that the first reading repeats."""
        drawing = self._run(code, Depth.IMAGE if self.pictures else Depth.DRAW)
        if changes := compare(reading, drawing.chart).differences:
            raise Rejected(self.stage, "it reads differently each time", changes[0].where)
        return drawing

    def _run(self, code: str, depth: Depth) -> Drawing:
        script = Script(code, files={TABLE: self.table.encode()}, trusted=self.unconfined)
        outcome = run(script, depth)
        if outcome.error:
            raise Rejected(self.stage, "the script fails", outcome.error)
        if outcome.chart is None:
            raise Rejected(self.stage, "the script draws no chart")
        if outcome.chart.unread:
            raise Rejected(self.stage, "a mark can't be read", ", ".join(outcome.chart.unread))
        picture = checksum(outcome.image) if outcome.image else ""
        return Drawing(outcome.chart, picture, TABLE in outcome.files_read)
