"""95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, stdev

_Z_SCORE = NormalDist().inv_cdf(0.975)


def compute_mean_margin_of_error(samples: Sequence[float]) -> float:
    """Return the half-width of the interval for the mean of two or more `samples`."""
    return _Z_SCORE * stdev(samples) / sqrt(len(samples))


def compute_wilson_interval(success_count: int, trial_count: int) -> tuple[float, float]:
    """Return the bounds of Wilson's score interval for a proportion, each from 0 to 1."""
    centre = success_count + _Z_SCORE**2 / 2
    failure_count = trial_count - success_count
    margin = _Z_SCORE * sqrt(success_count * failure_count / trial_count + _Z_SCORE**2 / 4)
    denominator = trial_count + _Z_SCORE**2
    return max(centre - margin, 0) / denominator, (centre + margin) / denominator
