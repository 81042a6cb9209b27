"""Progress callbacks for long computations."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, pairwise

type ProgressCallback = Callable[[float], None]
"""Receives the completed fraction of the work, from 0 to 1."""


def split_progress(on_progress: ProgressCallback, *weights: float) -> list[ProgressCallback]:
    """Return a callback for each of several steps, whose durations are in the ratio `weights`."""
    edges = [total / sum(weights) for total in accumulate(weights, initial=0)]
    return [partial(_report_in_range, on_progress, *bounds) for bounds in pairwise(edges)]


def iter_with_progress(items: range, on_progress: ProgressCallback) -> Iterator[int]:
    """Yield `items`, and call `on_progress` after each has been processed."""
    for done_count, item in enumerate(items, 1):
        yield item
        on_progress(done_count / len(items))


def _report_in_range(
    on_progress: ProgressCallback, start: float, end: float, fraction: float
) -> None:
    on_progress(start + fraction * (end - start))
