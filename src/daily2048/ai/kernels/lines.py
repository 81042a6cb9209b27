"""The engine's slide, for kernels. Tiles are exponents here: 3 is an 8, and 0 is an empty cell."""

from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from daily2048.ai.kernels.jit import ByteArray, IntArray, inner_kernel, kernel
from daily2048.engine import Board, Size, get_slide_targets

MAX_LINE_LENGTH = 8
MAX_NIBBLE = 15

type RowTable = NDArray[np.uint32]


def get_exponents(board: Board) -> list[int]:
    """Return the exponent of each cell of `board`, in reading order."""
    return [(tile >> 1).bit_length() for tile in board.cells]


def _compute_merge_mask(repeat_mask: int) -> int:
    """Ask the engine which tiles of a line merge.

    Bit i of `repeat_mask` is set if tiles i and i + 1 are equal, and of the result if they merge.
    """
    steps = (~repeat_mask >> index & 1 for index in range(MAX_LINE_LENGTH - 1))
    line = tuple(2 << exponent for exponent in accumulate(steps, initial=0))
    targets = [target for _, target in get_slide_targets(line)]
    return sum((targets[i] == targets[i + 1]) << i for i in range(MAX_LINE_LENGTH - 1))


_MERGE_MASKS = np.array([_compute_merge_mask(mask) for mask in range(1 << MAX_LINE_LENGTH - 1)])


@inner_kernel
def slide_cells(cells: ByteArray, line: IntArray) -> None:
    """Slide the `cells` whose indices are in `line` toward `line[0]`, in place."""
    tile_count = repeat_mask = 0
    for cell in line:
        tile = cells[cell]
        if tile:
            if tile_count and tile == cells[line[tile_count - 1]]:
                repeat_mask |= 1 << tile_count - 1
            cells[cell] = 0
            cells[line[tile_count]] = tile
            tile_count += 1
    merge_mask = int(_MERGE_MASKS[repeat_mask])
    if merge_mask:
        target = 0
        for index in range(1, tile_count):
            tile = cells[line[index]]
            cells[line[index]] = 0
            is_merged = merge_mask >> index - 1 & 1
            target += 1 - is_merged
            cells[line[target]] = tile + is_merged


@cache
def build_line_table(size: Size) -> tuple[IntArray, IntArray]:
    """Return, for each direction, its lines' cell indices concatenated, and its line length."""
    lines = [np.array(size.get_lines(direction)) for direction in size.directions]
    return np.array([line.ravel() for line in lines]), np.array([line.shape[1] for line in lines])


@inner_kernel
def write_afterstate_and_check_legal(
    board: ByteArray, afterstate: ByteArray, lines: IntArray, line_length: int
) -> bool:
    """Write the result of the move along `lines` to `afterstate`. Return whether it is legal."""
    for cell in range(len(board)):
        afterstate[cell] = board[cell]
    for start in range(0, len(lines), line_length):
        slide_cells(afterstate, lines[start : start + line_length])
    has_changed = False
    for cell in range(len(board)):
        has_changed |= afterstate[cell] != board[cell]
    return has_changed


@cache
def build_row_table(length: int) -> RowTable:
    """Map each row of `length` nibbles to its left slide (bits 0-15) and right slide (16-31)."""
    table = np.zeros(16**length, np.uint32)
    line = np.arange(length)
    _fill_row_table(table, 0, np.zeros(length, np.uint8), line)
    _fill_row_table(table, 16, np.zeros(length, np.uint8), line[::-1].copy())
    return table


@kernel
def _fill_row_table(table: RowTable, shift: int, cells: ByteArray, line: IntArray) -> None:
    for row in range(len(table)):
        for cell in range(len(cells)):
            tile = row >> 4 * cell & 15
            # Merging two `MAX_NIBBLE` tiles would overflow, so each gets a distinct value.
            cells[cell] = tile if tile < MAX_NIBBLE else tile + 1 + cell
        slide_cells(cells, line)
        for cell in range(len(cells)):
            table[row] |= min(cells[cell], MAX_NIBBLE) << 4 * cell + shift
