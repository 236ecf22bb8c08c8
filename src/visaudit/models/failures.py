"""The ways in which a request can fail, by what the caller should do about it."""

import os
import re

from visaudit.errors import VisAuditError

_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_SHORTEST_SECRET = 8


class ModelUnusable(VisAuditError):
    """No request will work until the user mends a key, a name, an address or an account."""


class ProviderFailure(VisAuditError):
    """This request failed, after any retries. Others may work."""


class ContextOverflow(ProviderFailure):
    """The conversation has outgrown the model's context window."""


class Interrupted(BaseException):
    """The caller asked for work to stop. Like Ctrl-C, it passes through `except Exception`."""


def redact(text: str, key: str = "") -> str:
    """Blank out this key and the environment's secrets, which errors sometimes echo."""
    secrets = [value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    for secret in sorted([key, *secrets], key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, "[secret]")
    return text
