from report.conftest import picture_cache  # noqa: F401
from runs.conftest import visaudit  # noqa: F401
