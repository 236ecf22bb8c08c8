"""One self-contained page that shows a repair: before, after, the findings and the diff."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from visaudit.audit.finding import Finding
from visaudit.audit.results import Repair
from visaudit.audit.subject import Subject
from visaudit.errors import VisAuditError
from visaudit.sandbox import Depth

_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>VisAudit repairs</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 75rem; margin: 2rem auto; padding: 0 1rem }
.pair { display: flex; flex-wrap: wrap; gap: 1rem }
figure { flex: 1 1 22rem; margin: 0 } figcaption { font-weight: 600 }
img { width: 100%; border: 1px solid #ccc }
pre { background: #f6f8fa; padding: 1rem; overflow-x: auto }
ins, del { text-decoration: none } ins { background: #d1f5d9 } del { background: #ffdcdc }
</style>
"""


def page(repairs: Sequence[Repair]) -> str:
    return _HEAD + "".join(map(_section, repairs)) + "</html>\n"


def _section(repair: Repair) -> str:
    after = repair.audit.subject
    pictures = [
        _picture(after.with_code(repair.original), "Before" if repair.changed else "Unchanged")
    ]
    pictures += [_picture(after, "After")] if repair.changed else []
    tags = {"+": "ins", "-": "del"}
    diff = "".join(
        f"<{tag}>{escape(line)}</{tag}>" if (tag := tags.get(line[0])) else escape(line)
        for line in repair.diff.splitlines(keepends=True)[2:]
    )
    return (
        f"<h1>{escape(after.name)}</h1>\n<div class=pair>{''.join(pictures)}</div>\n"
        + _findings("Repaired", repair.repaired)
        + _findings("Remaining", repair.audit.findings)
        + (f"<h2>The change</h2>\n<pre>{diff}</pre>\n" if diff else "")
    )


def _picture(subject: Subject, caption: str) -> str:
    try:
        image = b64encode(subject.run(Depth.IMAGE).image or b"").decode()
        body = f'<img alt="{caption}" src="data:image/png;base64,{image}">'
    except VisAuditError as error:
        body = f"<p>No picture: {escape(str(error))}</p>"
    return f"<figure><figcaption>{caption}</figcaption>{body}</figure>"


def _findings(heading: str, findings: Sequence[Finding]) -> str:
    items = "".join(f"<li><code>{f.category}</code> {escape(f.message)}</li>\n" for f in findings)
    return f"<h2>{heading}</h2>\n<ul>\n{items}</ul>\n" if items else ""
