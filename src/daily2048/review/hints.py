"""The AI's evaluation of one board, in the form that hints, reviews and drills share."""

from typing import Any, NamedTuple

from daily2048.engine import Direction
from daily2048.review.grades import ERROR_GRADES, Grade


class MoveEvaluation(NamedTuple):
    direction: Direction
    chance: float
    """The probability that the AI, playing on after this move, survives to the hint's horizon."""
    grade: Grade


class Hint(NamedTuple):
    evaluations: tuple[MoveEvaluation, ...]
    """The legal moves, best first. Chances never increase and grades never improve along it."""
    horizon: int
    """The number of moves that the chances refer to."""
    is_exact: bool = False
    """Whether the evaluations come from a solved board size."""
    is_approximate: bool = False
    """Whether the size has no reference values, so that only a certain loss is a mistake."""

    @property
    def best_directions(self) -> tuple[Direction, ...]:
        """The best move, or several if they tie. Empty on a terminal board."""
        best_grades = (Grade.BEST, Grade.FORCED)
        return tuple(move.direction for move in self.evaluations if move.grade in best_grades)

    @property
    def accepted_directions(self) -> tuple[Direction, ...]:
        """The moves that are graded good or better, best first."""
        return tuple(move.direction for move in self.evaluations if move.grade not in ERROR_GRADES)

    def get_evaluation(self, direction: Direction) -> MoveEvaluation:
        """Return the evaluation of `direction`. Raises KeyError if that move is illegal."""
        for evaluation in self.evaluations:
            if evaluation.direction == direction:
                return evaluation
        raise KeyError(direction)

    def to_json(self) -> list[object]:
        """Serialize compactly, for the worker and the cache."""
        rows = [list(evaluation) for evaluation in self.evaluations]
        return [rows, self.horizon, self.is_exact, self.is_approximate]

    @classmethod
    def from_json(cls, fields: Any) -> Hint:
        """Invert `to_json`. Raises ValueError, TypeError or OverflowError for invalid `fields`."""
        rows, horizon, is_exact, is_approximate = fields
        evaluations = tuple(
            MoveEvaluation(Direction(direction), float(chance), Grade(grade))
            for direction, chance, grade in rows
        )
        hint = cls(evaluations, int(horizon), bool(is_exact), bool(is_approximate))
        if not all(0 <= evaluation.chance <= 1 for evaluation in evaluations):
            raise ValueError("invalid hint: a chance is outside 0..1")
        if evaluations and not hint.best_directions:
            raise ValueError("invalid hint: no move is graded best")
        return hint


def format_chance(chance: float) -> str:
    """Format a probability as a whole percentage. Only 0 and 1 are shown as 0% and 100%."""
    if 0.99 < chance < 1:
        return ">99%"
    return "<1%" if 0 < chance < 0.01 else f"{chance:.0%}"
