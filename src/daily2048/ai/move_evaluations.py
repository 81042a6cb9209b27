"""The result type that both searches return."""

from typing import NamedTuple

from daily2048.engine import Direction


class MoveEvaluations(NamedTuple):
    """Each dictionary has one item for each legal move, in the engine's direction order."""

    values: dict[Direction, float]
    """Non-negative, and higher is better. These alone rank the moves."""
    utilities: dict[Direction, float]
    """The remaining payoff on a ratio scale, where 0 is certain death."""
    chances: dict[Direction, float]
    """The probability of surviving `horizon` more moves."""
    horizon: int
    is_exact: bool = False
    is_heuristic: bool = False

    @property
    def best_move(self) -> Direction | None:
        return max(self.values, key=self.values.__getitem__, default=None)
