"""The numbers by which a violin is known."""

import numpy as np


def violin_summary(samples: list[float]) -> tuple[float, dict[str, list[float]]]:
    """Its median and its other numbers. The mean is there because every sample shapes a violin."""
    low, q1, median, q3, high = np.percentile(samples, [0, 25, 50, 75, 100]).tolist()
    mean = float(np.mean(samples))
    return median, {"low": [low], "q1": [q1], "q3": [q3], "high": [high], "mean": [mean]}
