"""The bots' move selection. Each receives only the board, so it cannot see future spawns."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from daily2048.bots.search import evaluate_smoothness, evaluate_space_and_order, find_best_move
from daily2048.engine import Board, Direction

_PREFERENCE_ORDER = (Direction.DOWN, Direction.LEFT, Direction.RIGHT, Direction.UP)


class Bot(NamedTuple):
    name: str
    description: str
    choose_move: Callable[[Board], Direction]


def _choose_random_move(board: Board) -> Direction:
    # No board occurs twice in a game, so its hash is a random number that every Python agrees on.
    random_number = int.from_bytes(sha256(str(board.cells).encode()).digest()[:4])
    legal_moves = board.legal_moves
    return legal_moves[random_number % len(legal_moves)]


def _choose_corner_move(board: Board) -> Direction:
    return next(filter(board.can_slide, _PREFERENCE_ORDER))


def _choose_greedy_move(board: Board) -> Direction:
    def compute_two_move_score(direction: Direction) -> int:
        afterstate, points = board.slide(direction)
        return points + max(afterstate.slide(second)[1] for second in _PREFERENCE_ORDER)

    return max(filter(board.can_slide, _PREFERENCE_ORDER), key=compute_two_move_score)


BOTS = (
    Bot("Random bot", "moves at random", _choose_random_move),
    Bot("Corner bot", "moves down or left whenever it can", _choose_corner_move),
    Bot("Greedy bot", "takes the most points that two moves offer", _choose_greedy_move),
    Bot(
        "Smooth bot",
        "looks ahead, and keeps like tiles side by side",
        partial(find_best_move, evaluate_line=evaluate_smoothness),
    ),
    Bot(
        "Planner bot",
        "looks ahead, and keeps its big tiles in order",
        partial(find_best_move, evaluate_line=evaluate_space_and_order),
    ),
)
"""Weakest first."""
