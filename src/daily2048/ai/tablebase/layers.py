"""The solver's kernels. Each processes one layer: the afterstates with one sum of free tiles.

A move keeps the sum and a spawn adds 2 or 4, so a layer leads only to the next two.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from daily2048.ai.kernels.bitboard import (
    BYTE_TILES,
    Grid,
    canonicalize_board,
    count_cells,
    find_empty_cells,
    generate_afterstates,
    get_tile_sum_and_score,
)
from daily2048.ai.kernels.jit import FloatArray, IntArray, inner_kernel, kernel
from daily2048.engine import FOUR_PROBABILITY

_SMALL_TILE_SUMS = np.where(BYTE_TILES <= 32, BYTE_TILES, 0).sum(axis=1)
_MAX_SMALL_TILE_SUM = 120
"""A formation is lost once its tiles of 32 or less exceed this sum. 80 costs 14 points of 83%."""
_MAX_DEVIATION_PROBABILITY = 0.02
"""How often the forward pass takes a nearly optimal move, so that pruning keeps those too."""


class GeneratorParameters(NamedTuple):
    """A `TablebaseSpec`, in a form that kernels can read."""

    grid: Grid
    wall_nibbles: int
    """All four bits of each wall's cell."""
    walls: int
    """A bitboard of the walls alone. Their exponents are distinct, and above any free tile's."""
    goal_pattern: int
    """A bitboard with the goal tile in every cell."""
    goal_cell_mask: int
    target_tiles: IntArray
    """The tiles whose probabilities are computed in addition to the score."""


class LayerTable(NamedTuple):
    """A hash table from bitboard to a row of values, with linear probing. 0 marks a free slot."""

    boards: IntArray
    values: FloatArray


@inner_kernel
def _find_matching_or_free_slot(slots: IntArray, board: int) -> int:
    """Return the index of `board` in `slots`, or of the free slot where it belongs."""
    hashed = np.uint64(board ^ board >> 29) * np.uint64(0x2545F4914F6CDD1D)
    slot = int(np.int64(hashed >> np.uint64(36))) & len(slots) - 1
    while slots[slot] != board and slots[slot] != 0:
        slot = slot + 1 & len(slots) - 1
    return slot


@inner_kernel
def _insert_board_if_new_and_nonzero(slots: IntArray, board: int) -> bool:
    """Insert `board` into `slots` unless it is 0. Return whether it was new."""
    if not board:
        return False
    slot = _find_matching_or_free_slot(slots, board)
    is_new: bool = slots[slot] == 0
    slots[slot] = board
    return is_new


@kernel
def insert_boards_and_fill_slot_indices(
    slots: IntArray, boards: IntArray, slot_indices: IntArray
) -> None:
    """Insert `boards` into `slots`, and write the index of each one to `slot_indices`."""
    for index in range(len(boards)):
        slot_indices[index] = _find_matching_or_free_slot(slots, boards[index])
        slots[slot_indices[index]] = boards[index]


@inner_kernel
def _has_goal_tile(parameters: GeneratorParameters, afterstate: int) -> bool:
    return find_empty_cells(afterstate ^ parameters.goal_pattern, parameters.goal_cell_mask) != 0


@inner_kernel
def _find_spawn_mask_unless_goal_reached(parameters: GeneratorParameters, afterstate: int) -> int:
    """Return the mask of the empty cells, or 0 if `afterstate` has reached the goal."""
    if _has_goal_tile(parameters, afterstate):
        return 0
    return find_empty_cells(afterstate, parameters.grid.cell_mask)


@kernel
def mark_afterstates_without_goal_tile(
    parameters: GeneratorParameters, layer: IntArray, is_unfinished: NDArray[np.bool]
) -> None:
    for index in range(len(layer)):
        is_unfinished[index] = not _has_goal_tile(parameters, layer[index])


@inner_kernel
def _normalize_afterstate_or_zero_if_illegal(
    parameters: GeneratorParameters, board: int, afterstate: int
) -> int:
    """Return `afterstate` in its stored form, or 0 if the move from `board` is not allowed."""
    if afterstate == board or afterstate & parameters.wall_nibbles != parameters.walls:
        return 0
    if not parameters.walls:
        return canonicalize_board(parameters.grid, afterstate)
    small_tile_sum = 0
    for shift in range(0, 64, 8):
        small_tile_sum += _SMALL_TILE_SUMS[afterstate >> shift & 255]
    return afterstate if small_tile_sum <= _MAX_SMALL_TILE_SUM else 0


@kernel
def try_insert_successors(
    parameters: GeneratorParameters,
    layer: IntArray,
    exponent: int,
    with_move: bool,
    slots: IntArray,
) -> bool:
    """Insert into `slots` the boards that follow `layer` after a spawn of `exponent`.

    With `with_move`, insert their afterstates instead. Return False if `slots` is too small.
    """
    capacity = len(slots) // 3
    for afterstate in layer:
        cells = _find_spawn_mask_unless_goal_reached(parameters, afterstate)
        while cells:
            board = afterstate | (cells & -cells) * exponent
            cells &= cells - 1
            if with_move:
                for result in generate_afterstates(parameters.grid, board):
                    capacity -= _insert_board_if_new_and_nonzero(
                        slots, _normalize_afterstate_or_zero_if_illegal(parameters, board, result)
                    )
            else:
                capacity -= _insert_board_if_new_and_nonzero(
                    slots, canonicalize_board(parameters.grid, board)
                )
        if capacity < 0:
            return False
    return True


@kernel
def fill_best_values_over_moves(
    parameters: GeneratorParameters, board: int, table: LayerTable, best_values: FloatArray
) -> None:
    """Write to `best_values` the maximum of each column of `table` over the moves on `board`.

    Column 0 is a formation's success probability, or else the score in the final tiles. Each
    further column is the probability of a target tile.
    """
    best_values[0] = 0 if parameters.walls else get_tile_sum_and_score(board)[1]
    for target in range(len(parameters.target_tiles)):
        best_values[1 + target] = _get_highest_tile(board) >= parameters.target_tiles[target]
    for afterstate in generate_afterstates(parameters.grid, board):
        normalized = _normalize_afterstate_or_zero_if_illegal(parameters, board, afterstate)
        if normalized:
            slot = _find_matching_or_free_slot(table.boards, normalized)
            for column in range(len(best_values)):
                best_values[column] = max(best_values[column], table.values[slot, column])


@inner_kernel
def _get_highest_tile(board: int) -> int:
    max_exponent = 0
    for shift in range(0, 64, 4):
        max_exponent = max(max_exponent, board >> shift & 15)
    return 1 << max_exponent


@kernel
def add_expected_values_over_spawns(
    parameters: GeneratorParameters,
    layer: IntArray,
    exponent: int,
    successors: LayerTable,
    buffer: FloatArray,
    values: FloatArray,
) -> None:
    """Add to each afterstate's row of `values` the expectation over spawns of `exponent`."""
    tile_probability = FOUR_PROBABILITY if exponent == 2 else 1 - FOUR_PROBABILITY
    for index in range(len(layer)):
        if _has_goal_tile(parameters, layer[index]):
            values[index, 0] = 1
            continue
        cells = find_empty_cells(layer[index], parameters.grid.cell_mask)
        probability = tile_probability / count_cells(cells)
        if exponent == 2 and not parameters.walls:
            values[index, 0] -= 4 * tile_probability  # A spawned 4 scores no points.
        while cells:
            fill_best_values_over_moves(
                parameters, layer[index] | (cells & -cells) * exponent, successors, buffer
            )
            cells &= cells - 1
            for column in range(len(buffer)):
                values[index, column] += probability * buffer[column]


@kernel
def propagate_reach_probabilities(
    parameters: GeneratorParameters,
    layer: IntArray,
    reach: FloatArray,
    exponent: int,
    successors: LayerTable,
) -> None:
    """Propagate the probabilities `reach` of `layer` through a spawn of `exponent` and a move.

    Reads values from column 0 of `successors`, and adds the probabilities to its column 1.
    """
    tile_probability = FOUR_PROBABILITY if exponent == 2 else 1 - FOUR_PROBABILITY
    boards, columns = successors
    for index in range(len(layer)):
        cells = _find_spawn_mask_unless_goal_reached(parameters, layer[index])
        probability = reach[index] * tile_probability / max(count_cells(cells), 1)
        while cells:
            board = layer[index] | (cells & -cells) * exponent
            cells &= cells - 1
            afterstates = generate_afterstates(parameters.grid, board)
            best_slot, best_value = -1, 0.0
            for afterstate in afterstates:
                slot = _find_matching_or_free_slot(
                    boards, _normalize_afterstate_or_zero_if_illegal(parameters, board, afterstate)
                )
                if boards[slot] and columns[slot, 0] > best_value:
                    best_slot, best_value = slot, columns[slot, 0]
            remainder = probability
            for afterstate in afterstates:
                slot = _find_matching_or_free_slot(
                    boards, _normalize_afterstate_or_zero_if_illegal(parameters, board, afterstate)
                )
                if best_slot >= 0 and boards[slot] and slot != best_slot:
                    closeness = (columns[slot, 0] / best_value) ** 200
                    deviation = probability * _MAX_DEVIATION_PROBABILITY * closeness
                    columns[slot, 1] += deviation
                    remainder -= deviation
            if best_slot >= 0:
                columns[best_slot, 1] += remainder
