"""The tablebases that the solver generates: whole games on small boards, and 4x4 formations."""

from typing import NamedTuple

from daily2048.engine import CLASSIC, Size


class TablebaseSpec(NamedTuple):
    name: str
    size: Size
    pruned_entry_count: int
    """How many of the most probable afterstates the pruned tablebase keeps."""
    walls: tuple[int, ...] = ()
    """For a formation: the cells of the big tiles, which may neither move nor merge."""
    goal_tile: int = 0
    """For a formation: the tile to make in a cell adjacent to the last of `walls`."""
    mantissa_bits: int = 11
    """The precision of a pruned value. A high risk needs more bits to separate similar moves."""


CORNER_FORMATION = (0, 1, 2, 4, 5, 6)
"""Six big tiles in a 2x3 rectangle at the top left."""

SPECS = (
    TablebaseSpec("2x2", Size(2, 2), 1_000),
    TablebaseSpec("2x3", Size(2, 3), 100_000),
    TablebaseSpec("2x4", Size(2, 4), 250_000),
    TablebaseSpec("3x3", Size(3, 3), 700_000),
    TablebaseSpec("block-128", CLASSIC, 300_000, CORNER_FORMATION, 128, mantissa_bits=8),
    TablebaseSpec("block-256", CLASSIC, 1_000_000, CORNER_FORMATION, 256, mantissa_bits=8),
    TablebaseSpec("block-512", CLASSIC, 2_000_000, CORNER_FORMATION, 512),
    TablebaseSpec("block-1024", CLASSIC, 2_200_000, CORNER_FORMATION, 1024, mantissa_bits=15),
)
"""The formations of one size must have the same walls, and consecutive goal tiles."""


def get_specs(size: Size) -> list[TablebaseSpec]:
    """Return the specs for `size`, which must be normalized."""
    return [spec for spec in SPECS if spec.size == size]
