"""The data of the review's chart: the risk after each move, on a logarithmic scale."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from daily2048.review.graded_move import GradedMove

_MIN_RISK = 3e-5
"""The risk at level 0. A beginner's boards mostly have risks from 6e-5 to 1e-3."""
_MIN_TIGHT_RISK = 0.002
_MIN_DANGEROUS_RISK = 0.05


class RiskSeries(NamedTuple):
    levels: list[float | None]
    """For each move, its `compute_risk_level`, or None if it is not graded yet."""

    def resample_to_column_maxima(self, column_count: int) -> list[float | None]:
        """Return `column_count` levels, each the maximum over the graded moves that it covers."""
        columns = []
        for column in range(column_count):
            start = column * len(self.levels) // column_count
            stop = max(start + 1, (column + 1) * len(self.levels) // column_count)
            graded = [level for level in self.levels[start:stop] if level is not None]
            columns.append(max(graded, default=None))
        return columns


def build_risk_series(moves: Sequence[GradedMove | None]) -> RiskSeries:
    """Build the chart's data from a game's `moves`, of which the ungraded ones are None."""
    return RiskSeries([compute_risk_level(1 - move.chance) if move else None for move in moves])


def compute_risk_level(risk: float) -> float:
    """Map the probability of a loss logarithmically to a level from 0 (safe) to 1 (lost)."""
    return 1 - math.log(max(risk, _MIN_RISK)) / math.log(_MIN_RISK)


def describe_risk(level: float) -> Literal["safe", "tight", "dangerous"]:
    """Return the players' word for a risk `level`."""
    if level >= compute_risk_level(_MIN_DANGEROUS_RISK):
        return "dangerous"
    return "tight" if level >= compute_risk_level(_MIN_TIGHT_RISK) else "safe"
