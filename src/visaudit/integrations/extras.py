"""The libraries that only some users install."""

from importlib.util import find_spec

from visaudit.errors import VisAuditError

_MODULES = {"dask": "distributed", "gym": "gymnasium", "inspect": "inspect_ai", "mcp": "mcp"}


class MissingExtra(VisAuditError, ImportError):
    pass


def require(extra: str) -> None:
    # By path, as the published package of that name isn't ours.
    if find_spec(module := _MODULES[extra]) is None:
        raise MissingExtra(
            f'This needs {module}. In your clone of VisAudit, run: pip install ".[{extra}]"'
        )
