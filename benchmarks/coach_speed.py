"""Measures the coach's CPU time a move, and how often its tip changes.

Run: python benchmarks/coach_speed.py
"""

import random
import time
from itertools import islice, pairwise

from simulated_players import (
    add_random_moves,
    choose_corner_move,
    print_header,
    print_row,
    simulate_game,
)

from daily2048.coach import Coach
from daily2048.engine import Board, Size, parse_size, slide_line

SIZES = ("3x3", "4x4", "6x6", "8x8", "3x3x3", "4x4x4")
BOARDS_PER_SIZE = 3000


def make_worst_case_board(size: Size, rng: random.Random) -> Board:
    """Return a board with one empty cell and no equal adjacent tiles."""
    cells = [
        2 ** (2 * rng.randint(1, 5) - sum(size.get_coordinates(cell)) % 2)
        for cell in range(size.cell_count)
    ]
    cells[rng.randrange(size.cell_count)] = 0
    return Board(size, tuple(cells))


def measure_games(size: Size) -> tuple[float, float, float]:
    """Return the mean milliseconds a move, new tips per 100 moves, and the fraction with no tip."""
    ideas, seconds, seed = [], 0.0, 0
    while len(ideas) < BOARDS_PER_SIZE:
        turns = simulate_game(add_random_moves(choose_corner_move, 0.03), size, seed)
        boards = [turn.before.board for turn in islice(turns, BOARDS_PER_SIZE)]
        coach, start_time = Coach(principles_only=False), time.process_time()
        tips = [coach.update_state_and_select_tip(board) for board in boards]
        seconds += time.process_time() - start_time
        ideas += [tip and tip.idea for tip in tips]
        seed += 1
    change_count = sum(after not in (None, before) for before, after in pairwise(ideas))
    move_count = len(ideas)
    return (
        1000 * seconds / move_count,
        100 * change_count / move_count,
        ideas.count(None) / move_count,
    )


def measure_worst_case(size: Size) -> float:
    """Return the milliseconds for the slowest of 200 worst-case boards.

    A move on a full board changes few lines, and the engine caches lines. Each board is therefore
    timed directly after the same board with its empty cell filled, with nothing else cached.
    """
    rng = random.Random(0)

    def measure_board(board: Board) -> float:
        slide_line.cache_clear()
        Coach(principles_only=False).update_state_and_select_tip(
            board.with_tile(board.cells.index(0), 2)
        )
        start_time = time.process_time()
        Coach(principles_only=False).update_state_and_select_tip(board)
        return time.process_time() - start_time

    boards = [make_worst_case_board(size, rng) for _ in range(200)]
    return 1000 * max(min(measure_board(board) for _ in range(3)) for board in boards)


def main() -> None:
    print_header("size", "mean ms", "worst ms", "new tips per 100 moves", "silent")
    for size in map(parse_size, SIZES):
        mean_ms, change_rate, silent_fraction = measure_games(size)
        times = f"{mean_ms:.3f}", f"{measure_worst_case(size):.3f}"
        print_row(size, *times, f"{change_rate:.1f}", f"{silent_fraction:.0%}")


if __name__ == "__main__":
    main()
