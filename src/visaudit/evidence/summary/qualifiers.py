"""Words that turn a measure into another: "forecast sales" aren't sales."""

from visaudit.evidence.summary.words import among, stems

# Each, with the words by which evidence may say the same.
_SENSES = {
    "forecast projected predicted expected planned target": "model estimate future will outlook",
    "cumulative accumulated": "running total far date cumulated cum adds sum",
    "change": "difference gain loss net growth delta minus shift diff anomaly relative",
    "maximum peak": "max highest high most largest top",
    "minimum": "min lowest low least smallest",
}
_QUALIFIERS = {
    word: stems(f"{words} {others}") for words, others in _SENSES.items() for word in stems(words)
}


def unsupported(word: str, known: frozenset[str]) -> bool:
    """Whether a stem is such a word, and the known stems have nothing of its sense."""
    return word in _QUALIFIERS and not any(among(other, known) for other in _QUALIFIERS[word])
