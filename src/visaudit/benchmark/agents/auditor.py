"""The auditor as an agent. It knows only what the episode's tools give it."""

from contextlib import suppress

from visaudit.benchmark.episode import SCRIPT, SUMMARY, TABLE, Session
from visaudit.benchmark.episode.tools import MAX_TEXT
from visaudit.sandbox import Script, ScriptError


def auditor(session: Session) -> None:
    listing = session.step("list_files").text
    texts = {
        name: session.step("read_file", path=name).text
        for name in (SCRIPT, TABLE, SUMMARY)
        if any(line.startswith(f"{name} (") for line in listing.splitlines())
    }
    whole = {name: text for name, text in texts.items() if len(text.encode()) <= MAX_TEXT}
    if SCRIPT in whole:  # It can't read a picture, so without the code it has nothing to audit.
        with suppress(ScriptError):
            if (code := _repaired(whole)) != whole[SCRIPT]:
                session.step("write_file", path=SCRIPT, content=code)
    session.step("finish")


def _repaired(texts: dict[str, str]) -> str:
    from visaudit.audit.case import Evidence
    from visaudit.audit.examination import Examination
    from visaudit.audit.loop import repair
    from visaudit.audit.subject import Subject
    from visaudit.evidence.table import TableError, parse_table

    tables = {}
    with suppress(KeyError, TableError):
        tables[TABLE] = parse_table(texts[TABLE])
    files = {name: text.encode() for name, text in texts.items() if name != SCRIPT}
    subject = Subject(SCRIPT, Script(texts[SCRIPT], files, trusted=True))
    evidence = Evidence(tables, texts.get(SUMMARY, ""), SUMMARY)
    return repair(Examination(subject, subject.run().charts, evidence)).code
