"""Two Model Context Protocol servers, both on standard input and output."""

from visaudit.integrations.extras import require

require("mcp")
