"""The n-tuple network's features: hashed patterns whose weights sum to the log-odds of loss.

A stage's difficulty depends on the number and the cells of the big tiles, not on their values. Most
features therefore encode big tiles as identical walls, and the others encode them by rank.
"""

import numpy as np
from numpy.typing import NDArray

from daily2048.ai.kernels.bitboard import (
    ALL_CELLS,
    BYTE_EXPONENTS,
    BYTE_TILES,
    Grid,
    count_cells,
    expand_to_nibbles,
    find_empty_cells,
    is_square,
    reverse_columns,
    reverse_rows,
    transpose_board,
)
from daily2048.ai.kernels.jit import inner_kernel
from daily2048.ai.ntuple.config import MIN_BIG_TILE, TUPLE_GROUP_SIZES, TupleLayout

type FeatureArray = NDArray[np.uint32]

_GROUP_STARTS = np.cumsum([0, *TUPLE_GROUP_SIZES])
_TUPLE_COUNT = sum(TUPLE_GROUP_SIZES)
FEATURE_COUNT = _TUPLE_COUNT + 6
BIAS = -2.0
"""The log-odds of loss when every weight is 0."""

_HASH_MULTIPLIERS = np.array(
    [pow(0x9E3779B97F4A7C15, power, 1 << 64) for power in range(1, FEATURE_COUNT + 1)], np.uint64
)
_SALT_MULTIPLIER = 0x2545F4914F6CDD1D

# A big-tile set has seven bits, one for each value from 512 to 32768.
_BIG_SETS = np.arange(128)
_BYTE_BIG_SETS = np.bitwise_or.reduce(BYTE_TILES // MIN_BIG_TILE, axis=1)
_BYTE_SMALL_SUMS = np.where(BYTE_TILES < MIN_BIG_TILE, BYTE_TILES, 0).sum(axis=1)
_BYTE_SUMMARIES = _BYTE_BIG_SETS + (_BYTE_SMALL_SUMS << 8)
_SET_SIZES = np.bitwise_count(_BIG_SETS).astype(np.int64)
_CASCADE_LENGTHS = np.bitwise_count(_BIG_SETS & ~(_BIG_SETS + 1)).astype(np.int64)
"""By big-tile set: how many of its tiles merge in sequence once the next 512 is made."""


def _build_encoding_table(big_tile_codes: NDArray[np.int64]) -> NDArray[np.uint8]:
    """Return, by big-tile set and byte, the byte with its big tiles replaced by their codes."""
    codes = np.where(BYTE_TILES < MIN_BIG_TILE, BYTE_EXPONENTS, big_tile_codes)
    table: NDArray[np.uint8] = (codes @ np.array([1, 16])).astype(np.uint8)
    return table


_SET_SUMS = _BIG_SETS[:, None, None] * MIN_BIG_TILE
_RANK_ENCODING = _build_encoding_table(
    15 - np.bitwise_count(_SET_SUMS >> BYTE_EXPONENTS + 1).astype(np.int64)
)
"""The largest big tile is 15, the next 14, and so on."""
_WALL_ENCODING = _build_encoding_table(
    np.where(_SET_SUMS & BYTE_TILES - 1, 15, np.minimum(BYTE_EXPONENTS, 10))
)
"""Every big tile is 15 except the smallest, which is 9 if it is a 512 and otherwise 10."""


@inner_kernel
def _orient_board(grid: Grid, layout: TupleLayout, board: int) -> int:
    """Return the symmetry of `board` whose centre of mass is nearest to the top, then the left."""
    bias = 1 << 31  # Keeps a negative horizontal moment from borrowing from the vertical one.
    moments = bias
    for byte_index in range(8):
        moments += layout.moment_table[byte_index, board >> 8 * byte_index & 255]
    horizontal, vertical = (moments & 0xFFFFFFFF) - bias, moments >> 32
    if horizontal > 0:
        board = reverse_columns(grid, board)
    if vertical > 0:
        board = reverse_rows(grid, board)
    return transpose_board(board) if is_square(grid) and abs(horizontal) > abs(vertical) else board


@inner_kernel
def _derive_salt(salt: int, value: int) -> int:
    return int(np.int64((np.uint64(salt) + np.uint64(value)) * np.uint64(_SALT_MULTIPLIER)))


@inner_kernel
def _hash_pattern(layout: TupleLayout, pattern: int, salt: int, feature_index: int) -> int:
    hashed = np.uint64(pattern ^ pattern >> 29 ^ salt) * _HASH_MULTIPLIERS[feature_index]
    return int(np.int64(hashed >> np.uint64(64 - layout.hash_bits)))


@inner_kernel
def extract_features(
    grid: Grid, layout: TupleLayout, board: int, namespace: int, features: FeatureArray
) -> None:
    """Write the weight indices of `board` to `features`. Each `namespace` has its own weights."""
    # 1. Orient the board, and encode its big tiles by rank and as walls.
    board = _orient_board(grid, layout, board)
    big_set = small_sum = by_rank = as_walls = 0
    for shift in range(0, 64, 8):
        summary = _BYTE_SUMMARIES[board >> shift & 255]
        big_set |= summary & 127
        small_sum += summary >> 8
    for shift in range(0, 64, 8):
        by_rank |= int(np.int64(_RANK_ENCODING[big_set, board >> shift & 255])) << shift
        as_walls |= int(np.int64(_WALL_ENCODING[big_set, board >> shift & 255])) << shift
    large_mask = board >> 3 & ALL_CELLS  # 256 or more.
    big_mask = large_mask & (board | board >> 1 | board >> 2)

    # 2. Derive a salt for each tuple group. Its weights are shared by all boards; by boards with as
    # many big tiles; by those with the same formation and quarter of the stage; or by those with
    # the same pending merges.
    quarter = small_sum + (1 << layout.stage_bits) - layout.stage_offset >> layout.stage_bits - 2
    is_stage_ending = small_sum < layout.stage_offset
    global_salt = _derive_salt(namespace, 1)
    stage_salt = _derive_salt(global_salt, 2 * count_cells(big_mask) + is_stage_ending)
    formation_salt = _derive_salt(_derive_salt(stage_salt, quarter) ^ big_mask, 0)
    cascade = 32 * _SET_SIZES[big_set] + 4 * _CASCADE_LENGTHS[big_set] + (big_set & 3)
    cascade_salt = _derive_salt(stage_salt, cascade)

    # 3. Hash the tuples. The last cell is not hashed, so that similar boards share cache lines.
    groups = (
        (as_walls, global_salt),
        (as_walls, stage_salt),
        (as_walls, formation_salt),
        (by_rank, cascade_salt),
    )
    for group in range(len(groups)):
        encoded, salt = groups[group]
        for index in range(_GROUP_STARTS[group], _GROUP_STARTS[group + 1]):
            base = _hash_pattern(layout, encoded & layout.hashed_masks[index], salt, index)
            features[index] = base ^ encoded >> layout.last_cell_shifts[index] & 15

    # 4. Hash whole-board patterns. Empty cells and equal neighbours determine the forced moves.
    empty_mask = find_empty_cells(board, grid.cell_mask)
    tile_mask = grid.cell_mask & ~empty_mask
    row_pairs = find_empty_cells(board ^ board >> 4, tile_mask & 0x0111011101110111)
    column_pairs = find_empty_cells(board ^ board >> 16, tile_mask & 0x0000111111111111)
    empty_count = min(count_cells(empty_mask), 7)
    pair_counts = 4 * min(count_cells(row_pairs), 3) + min(count_cells(column_pairs), 3)
    patterns = (
        (empty_mask | (row_pairs != 0) << 1 | (column_pairs != 0) << 2 | big_mask << 3, stage_salt),
        (empty_mask | row_pairs << 1 | column_pairs << 2, stage_salt),
        (empty_count * 16 + pair_counts, formation_salt),
        (small_sum * 16 + empty_count * 2 + (big_set & 1), stage_salt),
        (by_rank & expand_to_nibbles(large_mask), cascade_salt),
        (quarter, cascade_salt),
    )
    for index in range(len(patterns)):
        pattern, salt = patterns[index]
        features[_TUPLE_COUNT + index] = _hash_pattern(layout, pattern, salt, _TUPLE_COUNT + index)
