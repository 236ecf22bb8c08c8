"""The three tracks as Inspect tasks, as in `inspect eval visaudit/track_c --model ...`."""

from visaudit.integrations.extras import require

require("inspect")
