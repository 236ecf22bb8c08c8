"""What a chart should show: its table and its summary."""
