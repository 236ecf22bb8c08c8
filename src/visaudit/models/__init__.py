"""The one client for model providers: retries, usage and cost.

Importing this package is cheap. The providers' libraries load with `visaudit.models.client`.
"""

from visaudit.models.failures import (
    ContextOverflow,
    Interrupted,
    ModelUnusable,
    ProviderFailure,
    redact,
)
from visaudit.models.records import Call, ModelSpec, Prices, Reply, Tool, Usage

__all__ = [
    "Call",
    "ContextOverflow",
    "Interrupted",
    "ModelSpec",
    "ModelUnusable",
    "Prices",
    "ProviderFailure",
    "Reply",
    "Tool",
    "Usage",
    "redact",
]
