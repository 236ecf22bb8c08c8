"""A figure's nested settings, with its template's filling the gaps."""

import base64
from typing import Any

import numpy as np


class Spec:
    def __init__(self, *layers: Any) -> None:
        self._layers = [layer for layer in layers if isinstance(layer, dict)]

    def get(self, path: str, default: Any = None) -> Any:
        """The value at a dotted path, from the first layer that sets it."""
        for layer in self._layers:
            value: Any = layer
            for key in path.split("."):
                value = value.get(key) if isinstance(value, dict) else None
            if value is not None:
                return _decoded(value)
        return default

    def part(self, key: str, template_key: str = "") -> "Spec":
        own, *templates = self._layers or [{}]
        return Spec(own.get(key, {}), *(layer.get(template_key or key) for layer in templates))

    def with_(self, **settings: Any) -> "Spec":
        return Spec(self._layers[0] | settings, *self._layers[1:])

    def keys(self) -> list[str]:
        return list(self._layers[0]) if self._layers else []

    def array(self, path: str) -> list[Any] | None:
        value = self.get(path)
        if not is_array(value):
            return None
        if isinstance(value, np.ndarray) and value.dtype.kind == "M":
            value = value.astype("datetime64[us]")
        return list(value.tolist() if isinstance(value, np.ndarray) else value)

    def each(self, path: str, count: int, default: Any = None) -> list[Any]:
        """A setting for each of `count` marks, whether it was given once or for each."""
        values = self.array(path)
        if values is None:
            return [self.get(path, default)] * count
        return (values + [default] * count)[:count]


def is_array(value: Any) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


def is_given(value: Any) -> bool:
    return value is not None and not (isinstance(value, float) and value != value)


def _decoded(value: Any) -> Any:
    if not (isinstance(value, dict) and "bdata" in value):
        return value
    flat = np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"])
    return flat.reshape([int(n) for n in str(value.get("shape", flat.size)).split(",")])


def number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError):
        return float("nan")
