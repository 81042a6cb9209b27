"""Factories for hints, graded moves and drills, for tests that do not need the AI."""

from daily2048.engine import Direction, parse_board
from daily2048.review.graded_move import GradedMove
from daily2048.review.grades import Grade
from daily2048.review.hints import Hint, MoveEvaluation
from daily2048.training import drills

RISKY_BOARD = parse_board("2,4,8,4/8,16,2,16/16,4,0,32/256,128,64,16")
"""Right is safe. Left and up end the game, and down does 90% of the time."""


def make_hint(text, horizon=100, **flags):
    """Parse a hint from `text` such as "R 0.9 best, L 0.2 blunder"."""
    evaluations = tuple(
        MoveEvaluation(Direction(direction), float(chance), Grade(grade))
        for direction, chance, grade in (row.split() for row in text.split(","))
    )
    return Hint(evaluations, horizon, **flags)


def make_graded_move(grade="best", chance=0.99, best_chance=0.99, horizon=100, **fields):
    """Return a move left. Right is the best move, unless `grade` is best or forced."""
    text = f"L {chance} {grade}"
    if grade not in ("best", "forced"):
        text = f"R {best_chance} best, {text}"
    return GradedMove.from_hint(Direction.LEFT, make_hint(text, horizon), **fields)


def store_sample_drill():
    drill = drills.Drill(RISKY_BOARD, Direction.LEFT, Direction.RIGHT, (Direction.RIGHT,))
    drills.store_drills_and_count_added([drill])
