"""Each size's network: its tuples, its stages, and the calibration of its output."""

from typing import NamedTuple

import numpy as np

from daily2048.ai.kernels.bitboard import BYTE_EXPONENTS, BYTE_TILES
from daily2048.ai.kernels.jit import IntArray
from daily2048.engine import CLASSIC, Size

MIN_BIG_TILE = 512
TUPLE_GROUP_SIZES = (8, 9, 9, 4)
"""The number of tuples in each group. `features.extract_features` describes the groups."""

# One line a group. Cells are hex digits in reading order, with the big tiles at the top left.
_FOUR_ROW_TUPLES = """
    012456 123567 45689a 5679ab 89acde 9abdef 2367ab 569ade
    014589 12569a 4589cd 67abef 4567ab 89abef 89abcd 456789ab 67abcdef
    5679ab 89acde 9abdef 2367ab 45689a 3679abef 4589abcd 89abcdef 67abef
    0123 012456 01234567 014589
"""
_THREE_ROW_TUPLES = """
    012456 123567 45689a 5679ab 014589 12569a 2367ab 4567ab
    01234567 456789ab 123567 5679ab 45689a 1235679ab 12569a 236789ab 01245689a
    5679ab 2367ab 123567 12569a 45689a 23679ab 1235679ab 456789ab 012356
    0123 012456 014589 01245689
"""


class Calibration(NamedTuple):
    """Maps the network's odds of loss to the search's: `factor * odds ** exponent`.

    The network estimates greedy play. A search removes much of a small risk, but little of a large
    one. The values are fitted to rollouts, and affect only the reported survival chances.
    """

    factor: float
    exponent: float = 1.0


class NetworkConfig(NamedTuple):
    size: Size
    tuples: str
    hash_bits: int
    stage_length: int
    """The tile sum that one stage spans. A power of two."""
    stage_offset: int
    """A stage starts this far past a multiple of `stage_length`, after the big merges."""
    stage_count: int
    """The number of stages that are trained."""
    episode_count: int
    """The default length of training."""
    calibrations: tuple[Calibration, ...] = (Calibration(0.55),)
    """By the number of big tiles. The last also applies to any higher number."""


_3X4_CALIBRATIONS = (
    Calibration(0.25),
    Calibration(0.25),
    Calibration(0.5, 1.3),
    Calibration(1.0, 1.5),
)
_4X4_CALIBRATIONS = (
    Calibration(0.32),
    Calibration(0.25),
    *[Calibration(0.125, 1.08)] * 3,
    Calibration(0.27, 1.15),
    Calibration(0.68, 1.2),
)
IRREGULAR_SIX_CALIBRATION = Calibration(1.05, 1.35)
"""For six big tiles on 4x4 outside the corner formation, where a search recovers much less."""

NETWORK_CONFIGS = {
    config.size: config
    for config in (
        NetworkConfig(Size(2, 2), _THREE_ROW_TUPLES, 12, 16, 8, 3, 20_000),
        NetworkConfig(Size(2, 3), _THREE_ROW_TUPLES, 16, 32, 16, 5, 100_000),
        NetworkConfig(Size(2, 4), _THREE_ROW_TUPLES, 21, 64, 32, 9, 500_000),
        NetworkConfig(Size(3, 3), _THREE_ROW_TUPLES, 22, 128, 32, 9, 1_000_000),
        NetworkConfig(Size(3, 4), _THREE_ROW_TUPLES, 25, 512, 96, 15, 500_000, _3X4_CALIBRATIONS),
        NetworkConfig(CLASSIC, _FOUR_ROW_TUPLES, 27, 512, 160, 129, 9_400_000, _4X4_CALIBRATIONS),
    )
}


class TupleLayout(NamedTuple):
    """A `NetworkConfig`, in a form that kernels can read."""

    hashed_masks: IntArray
    """For each tuple: the nibbles of all its cells but the last."""
    last_cell_shifts: IntArray
    hash_bits: int
    moment_table: IntArray
    """By byte index and byte: its tiles' horizontal (bits 0-31) and vertical moments of mass."""
    stage_bits: int
    stage_offset: int


def build_tuple_layout(config: NetworkConfig) -> TupleLayout:
    tuples = [sorted(int(cell, 16) for cell in cells) for cells in config.tuples.split()]
    rows, columns = np.divmod(np.arange(16).reshape(8, 2), 4)
    offsets = 2 * columns - (config.size.columns - 1) + (2 * rows - (config.size.rows - 1) << 32)
    # Big tiles have similar masses, so their shape decides the orientation, not their order.
    masses = np.where(BYTE_TILES < MIN_BIG_TILE, BYTE_TILES, 256 * BYTE_EXPONENTS - 256)
    return TupleLayout(
        np.array([sum(15 << 4 * cell for cell in cells[:-1]) for cells in tuples]),
        np.array([4 * cells[-1] for cells in tuples]),
        config.hash_bits,
        offsets @ masses.T,
        config.stage_length.bit_length() - 1,
        config.stage_offset,
    )
