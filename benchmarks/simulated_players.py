"""Simulated players of known strength, for validating the review and timing the coach."""

import random
from collections.abc import Callable, Iterator

from daily2048.engine import Board, Direction, Puzzle, Size, Turn
lazy from daily2048.ai import analyse

type Policy = Callable[[Board, random.Random], Direction]


def choose_random_move(board: Board, rng: random.Random) -> Direction:
    return rng.choice(board.legal_moves)


def choose_corner_move(board: Board, rng: random.Random) -> Direction:
    """Choose left or down at random; right if neither is legal; otherwise up."""
    legal_moves = board.legal_moves
    preferred = [move for move in legal_moves if move in (Direction.LEFT, Direction.DOWN)]
    return rng.choice(preferred) if preferred else legal_moves[0]


def choose_greedy_move(board: Board, rng: random.Random) -> Direction:
    """Choose the move that scores the most points at once."""
    return max(board.legal_moves, key=lambda move: (board.slide(move)[1], rng.random()))


def make_ai_policy(level: str) -> Policy:
    return lambda board, rng: analyse(board, level).best or choose_random_move(board, rng)


def add_random_moves(policy: Policy, fraction: float) -> Policy:
    """Return a policy that follows `policy`, except for a `fraction` of random moves."""
    return lambda board, rng: (choose_random_move if rng.random() < fraction else policy)(
        board, rng
    )


def simulate_game(
    policy: Policy, size: Size, seed: int, board: Board | None = None
) -> Iterator[Turn]:
    """Yield the turns of a whole game by `policy`, from `board` or from the usual start."""
    rng = random.Random(seed)
    position = Puzzle(f"check {seed}", size, board).start_position
    while not position.over:
        direction = policy(position.board, rng)
        if after := position.push(direction):
            yield Turn(position, direction, after)
            position = after


def print_row(*cells: object) -> None:
    """Print one row of a Markdown table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))
