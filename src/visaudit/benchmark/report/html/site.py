"""Write the pages first and draw the pictures after, so that the report is of use at once."""

import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import jinja2

from visaudit.benchmark.dataset import Dataset, Instance
from visaudit.benchmark.formats import write_whole
from visaudit.benchmark.report.html.episode import EpisodePage
from visaudit.benchmark.report.html.front import Front
from visaudit.benchmark.report.html.pictures import Gallery
from visaudit.benchmark.report.report import Report
from visaudit.errors import VisAuditError

Progress = Callable[[str, int, int], None]

_TEMPLATES = Path(__file__).with_name("templates")
_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_TEMPLATES),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_OURS = b'<meta name="generator" content="VisAudit">'
_MARKER = ".visaudit"


@dataclass(frozen=True)
class Site:
    page: Path
    problems: list[str]
    """Why some pictures or diffs are missing."""


def write_html(
    report: Report,
    path: str | Path,
    datasets: Sequence[Dataset] = (),
    *,
    pictures: bool = True,
    progress: Progress = lambda task, done, total: None,
) -> Site:
    """`path` is the page, or a folder for its index.html. The rest goes in NAME_files beside it."""
    page = Path(path)
    if page.suffix.lower() not in (".html", ".htm"):
        page /= "index.html"
    files = _claim(page)
    front = Front(report, quote(files.name))
    write_whole(page, _render("front.html", front))

    gallery = Gallery(files / "pictures")
    known, problems = _instances(report, datasets)
    done, total = 0, sum(len(summary.run.records) for _, summary in front.runs)
    for number, (arm, summary) in enumerate(front.runs):
        run = summary.run
        instances = known[run.header.provenance.dataset]
        (folder := files / "episodes" / str(number)).mkdir(parents=True)
        for id, record in run.records.items():
            if not re.fullmatch(r"[\w-]+", id):
                raise VisAuditError(f"{run.folder} is damaged: {id!r} is no instance's id.")
            progress("Writing episodes", done, total)
            episode = EpisodePage(arm, run, record, instances.get(id), gallery)
            (folder / f"{id}.html").write_bytes(_render("episode.html", episode))
            done += 1
    return Site(page, problems + gallery.finish(pictures, progress))


def _instances(
    report: Report, given: Sequence[Dataset]
) -> tuple[dict[str, dict[str, Instance]], list[str]]:
    """Those of each data set, by its checksum, and why a set has none."""
    found: dict[str, dict[str, Instance]] = {}
    problems: dict[str, str] = {}
    for run in (summary.run for summary in report.summaries):
        if not found.setdefault(checksum := run.header.provenance.dataset, {}):
            try:
                found[checksum] = {each.id: each for each in run.dataset(*given).instances}
            except VisAuditError as error:
                problems.setdefault(checksum, f"No charts or diffs, as {error}")
    return found, [problem for checksum, problem in problems.items() if not found[checksum]]


def _claim(page: Path) -> Path:
    """An earlier report is replaced whole, lest its episodes be shared with this one."""
    files = page.with_name(f"{page.stem}_files")
    foreign = [page] * (page.exists() and _OURS not in page.read_bytes())
    foreign += [files] * (
        files.exists() and not (files / _MARKER).exists() and any(files.iterdir())
    )
    if foreign:
        raise VisAuditError(f"{foreign[0]} is not a VisAudit report's. Choose another --html.")
    files.mkdir(parents=True, exist_ok=True)
    (files / _MARKER).touch()
    for folder in (files / "episodes", files / "pictures"):
        if folder.exists():
            shutil.rmtree(folder)
    shutil.copyfile(_TEMPLATES / "style.css", files / "style.css")
    return files


def _render(template: str, page: object) -> bytes:
    return _PAGES.get_template(template).render(page=page).encode(errors="replace")
