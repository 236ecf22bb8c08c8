"""A person judges a random sample on a local page, as a check on the gate and the panel."""

from visaudit.benchmark.dataset.review.agreement import Agreement, agreement
from visaudit.benchmark.dataset.review.answers import Answer, Review
from visaudit.benchmark.dataset.review.server import ReviewServer

__all__ = ["Agreement", "Answer", "Review", "ReviewServer", "agreement"]
