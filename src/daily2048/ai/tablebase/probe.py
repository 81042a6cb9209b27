"""Looks up an afterstate in a pruned or a full tablebase.

A tablebase is split into layers by the sum of the free tiles, which are those that are not walls.
A layer is an array of (key, value) entries, sorted by key and probed by binary search. The key has
one base-11 digit for the exponent in each free cell but the last, which the layer's sum implies.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from daily2048.ai.kernels.bitboard import (
    ALL_CELLS,
    BYTE_EXPONENTS,
    BYTE_TILES,
    Grid,
    build_grid,
    canonicalize_board,
    count_cells,
    expand_to_nibbles,
    generate_reflections,
    get_tile_sum_and_score,
    is_square,
    transpose_board,
)
from daily2048.ai.kernels.jit import IntArray, inner_kernel, kernel, prefetch
from daily2048.ai.tablebase.specs import TablebaseSpec

ENTRY_DTYPE = np.dtype([("key", "<u4"), ("value", "<f4")])
type EntryArray = NDArray[Any]

LAYER_COUNT = 1024
"""A layer's index is half the sum of its free tiles."""
_KEY_BASE = 11
"""Free tiles are at most 1024. Nine digits fit in 32 bits."""
_NOT_FOUND = -1.0


class ValueKind(IntEnum):
    UNKNOWN = 0
    POINTS = 1
    """The expected further score under optimal play."""
    RISK = 2
    """The probability that optimal play fails to make the goal tile without moving a wall."""


class ProbeResult(NamedTuple):
    kind: ValueKind
    value: float
    walls: int
    """A bitboard of the walls alone, oriented to the top left. 0 if they match no formation."""
    goal_tile: int
    """0 if the walls match no formation. It is set even if `kind` is UNKNOWN."""


class Tablebases(NamedTuple):
    """All the tablebases of one size, in a form that kernels can read."""

    entries: EntryArray
    layer_starts: IntArray
    """By spec and layer index: the index of the layer's first entry."""
    key_table: IntArray
    """By byte index and byte: its term of the key (bits 0-31) and of the free tiles' sum."""
    wall_mask: int
    first_goal_exponent: int
    """A smallest wall of this exponent selects the first spec, and each larger one the next."""


def build_tablebases(
    specs: Sequence[TablebaseSpec], entries: EntryArray, layer_lengths: IntArray
) -> Tablebases:
    """Index `entries`. `layer_lengths` has the entry count of each layer of each of `specs`."""
    ends = np.cumsum(layer_lengths).reshape(-1, LAYER_COUNT)
    starts = np.hstack([ends - np.reshape(layer_lengths, ends.shape), ends[:, -1:]])
    if not specs:  # Every board then maps to a layer that is out of range.
        return Tablebases(entries, starts, np.full((8, 256), 2 * LAYER_COUNT << 32), 0, 0)
    first = specs[0]
    wall_mask = sum(1 << 4 * cell for cell in first.walls)
    goal_exponent = (first.goal_tile >> 1).bit_length()
    return Tablebases(entries, starts, _build_key_table(first), wall_mask, goal_exponent)


def build_tablebases_from_layers(
    spec: TablebaseSpec, layers: Mapping[int, EntryArray]
) -> Tablebases:
    """Index some of the layers of `spec`. The keys of `layers` are the free tiles' sums."""
    layer_lengths = np.zeros(LAYER_COUNT, np.int64)
    layer_lengths[np.array(list(layers)) // 2] = list(map(len, layers.values()))
    entries = np.concatenate([layers[tile_sum] for tile_sum in sorted(layers)])
    return build_tablebases([spec], entries, layer_lengths)


def compute_keys(spec: TablebaseSpec, boards: IntArray) -> NDArray[np.uint32]:
    keys = np.zeros(len(boards), np.int64)
    for byte_index, terms in enumerate(_build_key_table(spec)):
        keys += terms[boards >> 8 * byte_index & 255]
    return keys.astype(np.uint32)


@cache
def _build_key_table(spec: TablebaseSpec) -> IntArray:
    cell_mask = build_grid(spec.size).cell_mask
    free_cells = [
        cell for cell in range(16) if cell_mask >> 4 * cell & 1 and cell not in spec.walls
    ]
    digit_weights, is_free = np.zeros((2, 16), np.int64)
    digit_weights[free_cells[-2::-1]] = _KEY_BASE ** np.arange(len(free_cells) - 1)
    is_free[free_cells] = 1
    digits = np.where(BYTE_EXPONENTS < _KEY_BASE, BYTE_EXPONENTS, 0)
    key_terms = digit_weights.reshape(8, 2) @ digits.T
    table: IntArray = key_terms + (is_free.reshape(8, 2) @ BYTE_TILES.T << 32)
    return table


@kernel
def probe_afterstate(tablebases: Tablebases, grid: Grid, afterstate: int) -> ProbeResult:
    """Look up the bitboard `afterstate`, which may have any orientation."""
    if not tablebases.wall_mask:
        points = _find_value(tablebases, 0, canonicalize_board(grid, afterstate))
        return ProbeResult(ValueKind.POINTS if points >= 0 else ValueKind.UNKNOWN, points, 0, 0)

    # The walls must be distinct, so that they cannot merge, and no smaller than the first goal.
    afterstate = _orient_to_walls(grid, tablebases.wall_mask, afterstate)
    walls = afterstate & expand_to_nibbles(tablebases.wall_mask)
    exponent_set, min_exponent = 0, 15
    for shift in range(0, 64, 4):
        if tablebases.wall_mask >> shift & 1:
            exponent = walls >> shift & 15
            if exponent < tablebases.first_goal_exponent or exponent_set >> exponent & 1:
                return ProbeResult(ValueKind.UNKNOWN, _NOT_FOUND, 0, 0)
            exponent_set |= 1 << exponent
            min_exponent = min(min_exponent, exponent)
    spec_index = min(
        min_exponent - tablebases.first_goal_exponent, len(tablebases.layer_starts) - 1
    )
    risk = _find_value(tablebases, spec_index, afterstate)
    goal_tile = 1 << tablebases.first_goal_exponent + spec_index
    return ProbeResult(ValueKind.RISK if risk >= 0 else ValueKind.UNKNOWN, risk, walls, goal_tile)


@inner_kernel
def _orient_to_walls(grid: Grid, wall_mask: int, board: int) -> int:
    """Return the symmetry of `board` with the highest tile sum in `wall_mask`.

    Only a symmetry with at least a 128 in every such cell counts. Returns `board` if none has.
    """
    best, best_sum = board, 0
    if count_cells(_find_mask_of_tiles_at_least_128(board)) >= count_cells(wall_mask):
        for _ in range(1 + is_square(grid)):
            for image in generate_reflections(grid, board):
                if _find_mask_of_tiles_at_least_128(image) & wall_mask == wall_mask:
                    wall_sum = get_tile_sum_and_score(image & expand_to_nibbles(wall_mask))[0]
                    if wall_sum > best_sum:
                        best, best_sum = image, wall_sum
            board = transpose_board(board)
    return best


@inner_kernel
def _find_mask_of_tiles_at_least_128(board: int) -> int:
    """Return the mask of the cells whose exponent is 7 or more."""
    return (board >> 3 | board & board >> 1 & board >> 2) & ALL_CELLS


@inner_kernel
def _find_value(tablebases: Tablebases, spec_index: int, board: int) -> float:
    terms = 0
    for byte_index in range(8):
        terms += tablebases.key_table[byte_index, board >> 8 * byte_index & 255]
    key, layer = terms & 0xFFFFFFFF, terms >> 33
    if layer >= LAYER_COUNT:
        return _NOT_FOUND
    low = tablebases.layer_starts[spec_index, layer]
    length = tablebases.layer_starts[spec_index, layer + 1] - low
    if not length:
        return _NOT_FOUND
    while length > 1:
        half = length >> 1
        # The search is branchless, so both possible next midpoints are loaded in advance.
        prefetch(tablebases.entries, low + (half >> 1))
        prefetch(tablebases.entries, low + half + (half >> 1))
        low += half * (tablebases.entries[np.uint64(low + half)].key <= key)
        length -= half
    entry = tablebases.entries[low]
    return float(entry.value) if entry.key == key else _NOT_FOUND
