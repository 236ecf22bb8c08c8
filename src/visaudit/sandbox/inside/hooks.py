"""A hook on `open`. It goes in early, since many modules keep their own reference."""

import io
import sys
from collections.abc import Callable
from typing import Any

real_open = io.open


class _Open:
    """An object, not a function, so that it doesn't become a method when a class holds it."""

    __name__ = __qualname__ = "open"

    def __init__(self) -> None:
        self.redirect: Callable[[Any, str], Any] | None = None
        """Given a file and a mode, what to open instead."""

    def __call__(self, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if self.redirect and not isinstance(file, int) and not kwargs.get("opener"):
            file = self.redirect(file, mode)
        return real_open(file, mode, *args, **kwargs)


hooked_open = _Open()


def install() -> None:
    for module in list(sys.modules.values()):
        for name, value in list(vars(module).items()):
            if value is real_open and module.__name__ not in (__name__, "_io"):
                setattr(module, name, hooked_open)
