"""A 2D board of up to 4x4 in a signed 64-bit integer: a 4-bit exponent a cell, 16 bits a row.

The top left cell is the least significant nibble. A smaller board occupies that corner, with its
longer side horizontal. A *cell mask* has the lowest bit of each selected nibble set.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from daily2048.ai.kernels.jit import IntArray, inner_kernel, kernel
from daily2048.ai.kernels.lines import RowTable, build_row_table
from daily2048.engine import Direction, Size

ALL_CELLS = 0x1111111111111111

BYTE_EXPONENTS = np.arange(256)[:, None] >> np.array([0, 4]) & 15
"""The two exponents in each byte. A table indexed by byte reads a board in eight steps."""
BYTE_TILES = 1 << BYTE_EXPONENTS & ~1
_BYTE_SCORES = np.maximum(BYTE_EXPONENTS - 1, 0) << BYTE_EXPONENTS
_BYTE_TOTALS = (BYTE_TILES + (_BYTE_SCORES << 32)).sum(axis=1)


class Grid(NamedTuple):
    """The geometry of a size, in a form that kernels can read."""

    row_slides: RowTable
    column_slides: RowTable
    cell_mask: int
    unused_column_count: int
    unused_row_count: int


@cache
def normalize_size(size: Size) -> Size:
    """Return `size` or its transpose, whichever is wider. The two share all stored data."""
    return Size(min(size.rows, size.columns), max(size.rows, size.columns), size.layers)


@cache
def get_afterstate_direction_order(size: Size) -> tuple[Direction, ...]:
    """Return the direction that each result of `generate_afterstates` has on a board of `size`."""
    horizontal, vertical = size.directions[:2], size.directions[2:]
    return horizontal + vertical if size == normalize_size(size) else vertical + horizontal


@cache
def build_grid(size: Size) -> Grid:
    rows, columns, _ = normalize_size(size)
    cell_mask = pack_exponents([1] * size.cell_count, size)
    return Grid(build_row_table(columns), build_row_table(rows), cell_mask, 4 - columns, 4 - rows)


def pack_exponents(exponents: Sequence[int], size: Size) -> int:
    """Return the bitboard of `exponents`, which are in reading order and at most 15."""
    board = sum(map(int.__lshift__, exponents, get_cell_shifts(size), strict=True))
    return board - (board >> 63 << 64)


@cache
def get_cell_shifts(size: Size) -> list[int]:
    """Return the bit offset of each cell of `size`, in reading order."""
    row_stride, column_stride = (16, 4) if size == normalize_size(size) else (4, 16)
    return [
        row * row_stride + column * column_stride
        for row in range(size.rows)
        for column in range(size.columns)
    ]


def get_tile_sums_and_scores(boards: IntArray) -> tuple[IntArray, IntArray]:
    """Return `get_tile_sum_and_score` for an array of bitboards."""
    totals = _BYTE_TOTALS[boards[:, None].view(np.uint8)].sum(axis=1)
    return totals & 0xFFFFFFFF, totals >> 32


@kernel
def get_tile_sum_and_score(board: int) -> tuple[int, int]:
    """Return the tile sum of `board`, and the score for building its tiles from 2s."""
    totals = 0
    for shift in range(0, 64, 8):
        totals += _BYTE_TOTALS[board >> shift & 255]
    return totals & 0xFFFFFFFF, totals >> 32


@inner_kernel
def multiply_wrapping(first: int, second: int) -> int:
    """Return the product's low 64 bits. LLVM assumes that a signed product never overflows."""
    return int(np.int64(np.uint64(first) * np.uint64(second)))


@inner_kernel
def expand_to_nibbles(cell_mask: int) -> int:
    """Set all four bits of each cell in `cell_mask`."""
    return multiply_wrapping(cell_mask, 15)


@inner_kernel
def transpose_board(board: int) -> int:
    # Two delta swaps (Hacker's Delight, 7-3): within each 2x2 quadrant, then of the quadrants.
    delta = (board ^ board >> 12) & 0x0000F0F00000F0F0
    board ^= delta ^ delta << 12
    delta = (board ^ board >> 24) & 0x00000000FF00FF00
    return board ^ delta ^ delta << 24


@inner_kernel
def reverse_columns(grid: Grid, board: int) -> int:
    board = (board & 0x0F0F0F0F0F0F0F0F) << 4 | board >> 4 & 0x0F0F0F0F0F0F0F0F
    board = (board & 0x00FF00FF00FF00FF) << 8 | board >> 8 & 0x00FF00FF00FF00FF
    return board >> 4 * grid.unused_column_count & expand_to_nibbles(grid.cell_mask)


@inner_kernel
def reverse_rows(grid: Grid, board: int) -> int:
    board = (board & 0x0000FFFF0000FFFF) << 16 | board >> 16 & 0x0000FFFF0000FFFF
    board = board << 32 | board >> 32 & 0xFFFFFFFF
    return board >> 16 * grid.unused_row_count & expand_to_nibbles(grid.cell_mask)


@inner_kernel
def is_square(grid: Grid) -> bool:
    return grid.unused_row_count == grid.unused_column_count


@inner_kernel
def generate_reflections(grid: Grid, board: int) -> tuple[int, int, int, int]:
    """Return `board` unchanged, and with its columns, its rows and both reversed."""
    mirrored = reverse_columns(grid, board)
    return board, mirrored, reverse_rows(grid, board), reverse_rows(grid, mirrored)


@kernel
def canonicalize_board(grid: Grid, board: int) -> int:
    """Return the smallest bitboard in the symmetry class of `board`."""
    smallest = board
    for _ in range(1 + is_square(grid)):
        smallest = min(smallest, min(generate_reflections(grid, board)))
        board = transpose_board(board)
    return smallest


@inner_kernel
def generate_afterstates(grid: Grid, board: int) -> tuple[int, int, int, int]:
    """Return the afterstates of left, right, up and down. An illegal move returns `board`."""
    columns = transpose_board(board)
    left = right = up = down = np.int64(0)
    for shift in range(0, 64, 16):
        row = np.int64(grid.row_slides[board >> shift & 0xFFFF])
        column = np.int64(grid.column_slides[columns >> shift & 0xFFFF])
        left |= (row & 0xFFFF) << shift
        right |= row >> 16 << shift
        up |= (column & 0xFFFF) << shift
        down |= column >> 16 << shift
    return int(left), int(right), transpose_board(int(up)), transpose_board(int(down))


@inner_kernel
def find_empty_cells(board: int, cell_mask: int) -> int:
    """Return the mask of the cells in `cell_mask` whose nibble in `board` is 0."""
    board |= board >> 2
    return ~(board | board >> 1) & cell_mask


@inner_kernel
def count_cells(cell_mask: int) -> int:
    """Return the popcount of a mask of at most 15 cells. The product's top nibble sums them."""
    return multiply_wrapping(cell_mask, ALL_CELLS) >> 60 & 15
