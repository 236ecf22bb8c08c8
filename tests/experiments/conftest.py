from runs.conftest import figures, run, visaudit  # noqa: F401
