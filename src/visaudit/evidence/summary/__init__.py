"""Read what a summary claims about a chart."""

from visaudit.evidence.summary.claims import Claims, claims
from visaudit.evidence.summary.colors import ColorClaim
from visaudit.evidence.summary.prose import Quote
from visaudit.evidence.summary.reading import read_summary

__all__ = ["Claims", "ColorClaim", "Quote", "claims", "read_summary"]
