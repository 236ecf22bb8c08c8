"""Where a script first gave a text or limits that Altair or plotnine then copy about."""

from visaudit.chart import Origin, Text
from visaudit.readers import trail


def remember(value: object, steps: trail.Steps | None = None) -> None:
    """Note where the script stands, unless it gave this value before. `steps` overrule both."""
    notes, key = trail.current(), str(value)
    if steps or not notes.recall(remember, key):
        notes.note(remember, key, steps or notes.here())


def origin_of(value: object) -> Origin:
    return trail.current().origin(remember, str(value))


def read_text(words: str | None, otherwise: Origin = ()) -> Text:
    """`otherwise` answers for a text that the library made up, such as a column's name."""
    return Text(words, origin_of(words) or otherwise) if words and words.strip() else Text()
