"""Expectimax for a board of any size, in 2D or 3D, with a hand-written evaluation function.

1. Deepen an expectimax search until the budget is spent. A leaf's value falls from 1 toward 0 as
   its penalty grows, and is 0.5 at the root's penalty.
2. Deepen a second, exact search for the probability of surviving n more moves. The last n that
   fits in the budget is the horizon.
3. Rank each move by the product of the two results.
"""

from typing import NamedTuple

import numpy as np

from daily2048.ai.kernels.jit import ByteArray, FloatArray, IntArray, inner_kernel, kernel
from daily2048.ai.kernels.lines import (
    build_line_table,
    get_exponents,
    write_afterstate_and_check_legal,
)
from daily2048.ai.move_evaluations import MoveEvaluations
from daily2048.engine import FOUR_PROBABILITY, Board

_MAX_DEPTH = 12
_MAX_SAMPLED_CELLS = 4
"""A chance node with more empty cells than this expands an evenly spaced sample of them."""
_ILLEGAL = -1.0
_MAX_HORIZON = 10
_MIN_SURVIVAL_BUDGET = 80
"""Enough nodes for a horizon of one move on any board."""
_CERTAIN = 1 - 1e-9

_TILE_WEIGHTS = np.arange(256.0) ** 3
_TILE_PENALTY = 30.0
_WEIGHT_PENALTY = 4.0
_NON_MONOTONIC_PENALTY = 10.0


class _Search(NamedTuple):
    lines: IntArray
    line_lengths: IntArray
    remaining_budget: FloatArray
    """One element, which the search decrements."""


def evaluate_moves(board: Board, budget: int) -> MoveEvaluations:
    """Evaluate each legal move on `board` from 0 (death) to 1. `budget` counts visited cells."""
    search = _Search(*build_line_table(board.size), np.array([float(budget)]))
    stack = np.zeros((_MAX_DEPTH + 1, board.size.cell_count), np.uint8)
    stack[0] = get_exponents(board)
    results = np.zeros((3, len(search.lines)))
    _run_iterative_deepening(search, stack, results[0])
    search.remaining_budget[0] = _MIN_SURVIVAL_BUDGET + budget / board.size.cell_count
    horizon = _fill_survival_chances_and_get_horizon(search, stack, results[1], results[2])
    values, chances = {}, {}
    for move, value, chance in zip(board.size.directions, *results[:2].tolist(), strict=True):
        if value != _ILLEGAL:
            values[move], chances[move] = value * chance, chance
    return MoveEvaluations(values, chances, chances, horizon, is_heuristic=True)


@inner_kernel
def _evaluate_board_penalty(cells: ByteArray, lines: IntArray, line_lengths: IntArray) -> float:
    """Penalize unmerged tiles, differences between neighbours, and non-monotonic lines."""
    penalty = 1.0
    for tile in cells:
        if tile:
            penalty += _TILE_PENALTY + _WEIGHT_PENALTY * _TILE_WEIGHTS[tile]
    for direction in range(0, len(lines), 2):
        for start in range(0, len(cells), line_lengths[direction]):
            increase = decrease = 0.0
            for index in range(start + 1, start + line_lengths[direction]):
                step = _TILE_WEIGHTS[cells[lines[direction, index]]]
                step -= _TILE_WEIGHTS[cells[lines[direction, index - 1]]]
                increase += max(step, 0.0)
                decrease += max(-step, 0.0)
            penalty += increase + decrease + _NON_MONOTONIC_PENALTY * min(increase, decrease)
    return penalty


@inner_kernel
def _count_empty_cells(cells: ByteArray) -> int:
    empty_count = 0
    for tile in cells:
        empty_count += tile == 0
    return empty_count


@inner_kernel
def _compute_expectimax_move_value(
    search: _Search, stack: ByteArray, direction: int, depth: int, root_penalty: float
) -> float:
    """Return the value of the move `direction` on `stack[0]`, searching `depth` spawns."""
    lines, line_lengths, remaining_budget = search
    cells = stack[1]
    remaining_budget[0] -= len(cells)
    if not write_afterstate_and_check_legal(
        stack[0], cells, lines[direction], line_lengths[direction]
    ):
        return _ILLEGAL
    if depth == 0:
        return root_penalty / (root_penalty + _evaluate_board_penalty(cells, lines, line_lengths))
    empty_count = _count_empty_cells(cells)
    sample_count = min(empty_count, _MAX_SAMPLED_CELLS)
    total = 0.0
    accumulator = empty_count // 2  # Spaces the sample evenly, as in Bresenham's algorithm.
    for cell in range(len(cells)):
        accumulator += sample_count * (cells[cell] == 0)
        if accumulator < empty_count:
            continue
        accumulator -= empty_count
        for tile, probability in ((1, 1 - FOUR_PROBABILITY), (2, FOUR_PROBABILITY)):
            cells[cell] = tile
            child_depth = max(depth - tile, 0)  # A 4 is unlikely, so it costs two plies.
            best = 0.0
            for reply in range(len(lines)):
                best = max(
                    best,
                    _compute_expectimax_move_value(
                        search, stack[1:], reply, child_depth, root_penalty
                    ),
                )
            total += probability * best
        cells[cell] = 0
    return total / sample_count


@kernel
def _run_iterative_deepening(search: _Search, stack: ByteArray, values: FloatArray) -> None:
    root_penalty = _evaluate_board_penalty(stack[0], search.lines, search.line_lengths)
    for depth in range(_MAX_DEPTH):
        for direction in range(len(values)):
            values[direction] = _compute_expectimax_move_value(
                search, stack, direction, depth, root_penalty
            )
        if search.remaining_budget[0] <= 0:
            break


@inner_kernel
def _search_survival(search: _Search, stack: ByteArray, direction: int, move_count: int) -> float:
    """Return the best probability of `move_count` more moves after `direction` on `stack[0]`.

    The result is invalid if the remaining budget is negative afterwards.
    """
    lines, line_lengths, remaining_budget = search
    cells = stack[1]
    remaining_budget[0] -= 1
    if remaining_budget[0] < 0:
        return 0.0
    if not write_afterstate_and_check_legal(
        stack[0], cells, lines[direction], line_lengths[direction]
    ):
        return 0.0
    empty_count = _count_empty_cells(cells)
    if empty_count > move_count:
        return 1.0
    total = 0.0
    for cell in range(len(cells)):
        if cells[cell]:
            continue
        for tile, probability in ((1, 1 - FOUR_PROBABILITY), (2, FOUR_PROBABILITY)):
            cells[cell] = tile
            best = 0.0
            for reply in range(len(lines)):
                if best < _CERTAIN:
                    best = max(best, _search_survival(search, stack[1:], reply, move_count - 1))
            total += probability * best
        cells[cell] = 0
    return total / empty_count


@kernel
def _fill_survival_chances_and_get_horizon(
    search: _Search, stack: ByteArray, chances: FloatArray, pending_chances: FloatArray
) -> int:
    """Fill `chances` for the longest horizon that fits in the budget, and return that horizon."""
    for move_count in range(1, _MAX_HORIZON + 1):
        for direction in range(len(chances)):
            pending_chances[direction] = _search_survival(search, stack, direction, move_count)
        if search.remaining_budget[0] < 0:
            return move_count - 1
        for direction in range(len(chances)):
            chances[direction] = pending_chances[direction]
    return _MAX_HORIZON
