"""Synthetic start states for training: big tiles in each formation, with random disorder."""

from enum import IntEnum

import numpy as np

from daily2048.ai.kernels.jit import FloatArray, IntArray
from daily2048.ai.ntuple.config import NetworkConfig
from daily2048.engine import CLASSIC


class Formation(IntEnum):
    RECTANGLE = 0
    """The 2x3 corner formation of the tablebases, and its precursors."""
    SNAKE = 1
    CORNER = 2
    """Any shape that grows from a corner, such as a square, an L or a T."""
    SCATTERED = 3


# Cell orders, largest tile first, as hex digits. Cells that a smaller board lacks are skipped.
_RECTANGLE_ORDERS = """
    01452673ab98 01245673ab98 014526a7b398 04152673ab98 04512673ab98 012456a7b398 01542673ab98
    01426573ab98 01265489ab37 01452673ab98 01425673ab98 01456237ab98 014526873ab9
"""
_SNAKE_ORDERS = "0123765489ab 0123765489ab 0123765489ab 0123456789ab 0489512367ab"
_RANK_NOISE_BY_FORMATION = (0.2, 0.2, 0.6, 4)
_ROWS, _COLUMNS = np.divmod(np.arange(16), 4)
_SMALL_TILE_PROBABILITY = 5 / 16


def _parse_cell_ranks(orders: str) -> FloatArray:
    """Return one row for each of `orders`, with the rank of each cell."""
    return np.array(
        [[(order + "cdef").index(f"{cell:x}") for cell in range(16)] for order in orders.split()]
    )


def generate_start_states(
    config: NetworkConfig, tile_sums: IntArray, formations: IntArray, rng: np.random.Generator
) -> IntArray:
    """Return a bitboard for each pair of `tile_sums` and `formations`.

    It has the sum's binary decomposition in that formation, and a few extra small tiles.
    """
    board_count, size = len(tile_sums), config.size
    slopes = rng.uniform(0.3, 3, (2, board_count, 1))
    corner_ranks = rectangle_ranks = slopes[0] * _ROWS + slopes[1] * _COLUMNS
    if size == CLASSIC:
        rectangle_ranks = rng.choice(_parse_cell_ranks(_RECTANGLE_ORDERS), board_count)
    snake_ranks = rng.choice(_parse_cell_ranks(_SNAKE_ORDERS), board_count)
    ranks = np.choose(
        formations[:, None], [rectangle_ranks, snake_ranks, corner_ranks, corner_ranks]
    )
    noise_scales = np.choose(formations, _RANK_NOISE_BY_FORMATION) * rng.exponential(1, board_count)
    ranks = ranks + noise_scales[:, None] * rng.normal(size=(board_count, 16))
    is_outside = (size.rows <= _ROWS) | (size.columns <= _COLUMNS)
    cells = np.argsort(np.where(is_outside, np.inf, ranks), axis=1)[:, : size.cell_count]

    bit_indices = np.arange(16, 0, -1)
    # A 65536 does not fit in a nibble, so it becomes two 32768s.
    digits = np.minimum(bit_indices, 15) * (tile_sums[:, None] >> bit_indices & 1)
    exponents = -np.sort(-np.hstack([digits, digits[:, :1]]), axis=1)[:, : size.cell_count]
    small_exponents = rng.choice([1, 1, 1, 2, 2, 3], exponents.shape)
    has_small_tile = rng.random(exponents.shape) < _SMALL_TILE_PROBABILITY
    exponents = np.where((exponents == 0) & has_small_tile, small_exponents, exponents)
    boards: IntArray = np.bitwise_or.reduce(exponents << 4 * cells, axis=1)
    return boards
