"""Audit a chart against its table and summary, and repair its script. No model is involved."""
