"""A two-move expectimax search of a 2D board.

It uses only integers, so that floating-point rounding cannot change a move between platforms.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from daily2048.engine import Board, Direction, slide_line
from daily2048.engine.line import Line

type Grid = tuple[Line, ...]
"""A board's rows or its columns. The evaluation is invariant under transposition."""
type LineEvaluator = Callable[[Line], int]

_SPAWN_WEIGHTS = ((2, 9), (4, 1))
_TERMINAL_VALUE = -(10**8)

_EMPTY_CELL_WEIGHT = 270
_PAIR_WEIGHT = 1400
_MONOTONICITY_WEIGHT = 47
_TILE_SUM_WEIGHT = 35


def find_best_move(board: Board, evaluate_line: LineEvaluator) -> Direction:
    """Return the move with the highest expected value. Ties go to the first legal move.

    1. For each legal move, enumerate every spawn on its afterstate.
    2. Value each spawn by the best afterstate that a second move can reach: the sum of
       `evaluate_line` over its rows and columns.
    3. Average those values, weighted by spawn probability.
    """

    def evaluate_grid(grid: Grid) -> int:
        return sum(map(evaluate_line, grid)) + sum(map(evaluate_line, zip(*grid, strict=True)))

    def compute_expected_value(direction: Direction) -> int:
        rows = board.slide(direction)[0].layers[0]
        total = total_weight = 0
        for grid, weight in _generate_spawns(tuple(map(tuple, rows))):
            values = map(evaluate_grid, _generate_afterstates(grid))
            total += weight * max(values, default=_TERMINAL_VALUE)
            total_weight += weight
        return total // total_weight

    return max(board.legal_moves, key=compute_expected_value)


@cache
def evaluate_smoothness(line: Line) -> int:
    """Return minus the sum of the differences between adjacent cells of `line`."""
    return -sum(abs(first - second) for first, second in pairwise(line))


@cache
def evaluate_space_and_order(line: Line) -> int:
    """Reward empty cells and mergeable pairs in `line`; penalize non-monotonicity and large tiles.

    The terms are those of Robert Xiao's 2048-ai, in integers.
    """
    exponents = [value.bit_length() - 1 if value else 0 for value in line]
    differences = [first**4 - second**4 for first, second in pairwise(exponents)]
    decrease = sum(difference for difference in differences if difference > 0)
    increase = decrease - sum(differences)
    pair_count = sum(first == second for first, second in pairwise(filter(None, line)))
    return (
        _EMPTY_CELL_WEIGHT * line.count(0)
        + _PAIR_WEIGHT * pair_count
        - _MONOTONICITY_WEIGHT * min(decrease, increase)
        - _TILE_SUM_WEIGHT * sum(exponent**3 for exponent in exponents)
    )


def _generate_spawns(grid: Grid) -> Iterator[tuple[Grid, int]]:
    for index, line in enumerate(grid):
        for spawned_line, weight in _list_line_spawns(line):
            yield (*grid[:index], spawned_line, *grid[index + 1 :]), weight


def _generate_afterstates(grid: Grid) -> Iterator[Grid]:
    for lines in (grid, tuple(zip(*grid, strict=True))):
        for afterstate in zip(*map(_slide_both_ways, lines), strict=True):
            if afterstate != lines:
                yield afterstate


@cache
def _list_line_spawns(line: Line) -> list[tuple[Line, int]]:
    return [
        ((*line[:index], value, *line[index + 1 :]), weight)
        for index, tile in enumerate(line)
        if not tile
        for value, weight in _SPAWN_WEIGHTS
    ]


@cache
def _slide_both_ways(line: Line) -> tuple[Line, Line]:
    return slide_line(line)[0], slide_line(line[::-1])[0][::-1]
