"""The fork server and its children. No client imports this."""
