"""The spawn rule: where each new tile appears. Stored games depend on it, so it never changes."""

from collections.abc import Iterable
from hashlib import sha256
from struct import Struct
from typing import NamedTuple

from daily2048.engine.board import Cells
from daily2048.engine.geometry import Direction

FOUR_PROBABILITY = 0.1
STARTING_TILE_COUNT = 2

_unpack_two_uint64 = Struct(">QQ").unpack_from


class Spawn(NamedTuple):
    cell: int
    value: int


class SpawnSequence(NamedTuple):
    """The moves of a game that had no seed, and the spawn that followed each."""

    moves: str
    spawns: bytes
    """One byte a spawn: twice the cell index, plus 1 for a 4. A board has at most 64 cells."""

    @classmethod
    def from_moves(cls, moves: Iterable[tuple[Direction, Spawn]]) -> SpawnSequence:
        directions, spawns = [], bytearray()
        for direction, (cell, value) in moves:
            directions.append(direction)
            spawns.append(2 * cell + (value == 4))
        return cls("".join(directions), bytes(spawns))

    def get_spawn(self, index: int, direction: Direction) -> tuple[int, int] | None:
        """Return the cell and value after move `index`, or None if that was not `direction`."""
        if not self.moves.startswith(direction, index):
            return None
        code = self.spawns[index]
        return code >> 1, 4 if code & 1 else 2


def compute_spawn(cells: Cells, seed: str, spawn_index: int) -> tuple[int, int]:
    """Return the cell and value of spawn `spawn_index` (from 0) of `seed` on the board `cells`."""
    # One hash for each spawn needs no generator state, and any language can reproduce it.
    cell_draw, value_draw = _unpack_two_uint64(sha256(f"{seed}:{spawn_index}".encode()).digest())
    # Searching for each next empty cell is faster than listing them all.
    cell = cells.index(0)
    for _ in range(cell_draw % cells.count(0)):
        cell = cells.index(0, cell + 1)
    return cell, 2 if value_draw % 10 else 4
