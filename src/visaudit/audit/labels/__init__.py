"""Weigh a chart's axis labels against its summary's phrases and its table's headers."""
