"""Where a script first gave a text or limits that Altair or plotnine then copy about."""

from visaudit.chart import Origin, Text
from visaudit.readers import trail


def remember(value: object) -> None:
    notes, key = trail.current(), str(value)
    if not notes.recall(remember, key):
        notes.mark(remember, key)


def origin_of(value: object) -> Origin:
    return trail.current().origin(remember, str(value))


def read_text(words: str | None, otherwise: Origin = ()) -> Text:
    """`otherwise` answers for a text that the library made up, such as a column's name."""
    return Text(words, origin_of(words) or otherwise) if words and words.strip() else Text()
