"""Solves a `TablebaseSpec` exactly, by retrograde analysis over layers of equal tile sum.

1. `enumerate_and_store_afterstates` goes forward, and lists every reachable afterstate of each
   layer.
2. `iter_layer_values_backward` goes backward. An afterstate's value is the expectation, over the
   spawns, of the best afterstate in the next two layers.
3. `iter_layer_reach_probabilities` goes forward again, and finds the probability that nearly
   optimal play visits each afterstate. Pruning keeps the most probable ones.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from daily2048.ai.kernels.bitboard import (
    build_grid,
    canonicalize_board,
    get_tile_sum_and_score,
    get_tile_sums_and_scores,
    pack_exponents,
)
from daily2048.ai.kernels.jit import FloatArray, IntArray
from daily2048.ai.progress import ProgressCallback, iter_with_progress
from daily2048.ai.tablebase import layers
from daily2048.ai.tablebase.probe import ENTRY_DTYPE, EntryArray, compute_keys
from daily2048.ai.tablebase.specs import TablebaseSpec
from daily2048.engine import FOUR_PROBABILITY

_SPAWN_PROBABILITIES = {1: 1 - FOUR_PROBABILITY, 2: FOUR_PROBABILITY}
"""By exponent."""
_NO_BOARDS = np.zeros(0, np.int64)
_MAX_SUM_PAST_GOAL = 128
_MIN_REACH = 1e-10
_ENTRY_SUMS = range(16, 64, 2)
"""The sums of free tiles with which a game typically enters a formation."""


class Solver:
    def __init__(self, spec: TablebaseSpec, target_tiles: tuple[int, ...] = ()) -> None:
        """Prepare to solve `spec`, and to find the best probability of each of `target_tiles`."""
        self._spec = spec
        self._parameters = _build_parameters(spec, target_tiles)
        limit = spec.goal_tile + _MAX_SUM_PAST_GOAL if spec.walls else 4 << spec.size.cell_count
        self._tile_sums = range(2, limit, 2)
        self._afterstates: dict[int, IntArray] = defaultdict(lambda: _NO_BOARDS)
        self._start_boards = {} if spec.walls else _compute_start_probabilities_by_sum(spec)
        self.start_values = np.zeros(1 + len(target_tiles))
        """Once solved: a new game's expected score, then each target's probability."""

    def enumerate_and_store_afterstates(self, on_progress: ProgressCallback) -> None:
        grid, walls = self._parameters.grid, self._parameters.walls
        self._afterstates[0] = np.array([walls] if walls else [], np.int64)
        for tile_sum in iter_with_progress(self._tile_sums, on_progress):
            layer = self._list_successors(tile_sum, with_move=True)
            if tile_sum <= 4 and not walls:
                # The spawns on the boards with one tile are the start positions.
                shifts = (shift for shift in range(0, 64, 4) if grid.cell_mask >> shift & 1)
                seeds = [canonicalize_board(grid, tile_sum // 2 << shift) for shift in shifts]
                layer = np.union1d(layer, seeds)
            self._afterstates[tile_sum] = layer

    def count_positions(self, on_progress: ProgressCallback) -> int:
        """Count the symmetry classes of reachable positions, including terminal ones."""
        tile_sums = iter_with_progress(self._tile_sums, on_progress)
        return sum(len(self._list_successors(tile_sum, with_move=False)) for tile_sum in tile_sums)

    def iter_layer_values_backward(
        self, on_progress: ProgressCallback
    ) -> Iterator[tuple[int, FloatArray]]:
        """Yield each layer's tile sum and its afterstates' values, last layer first."""
        buffer = np.zeros_like(self.start_values)
        empty_table, _ = _build_layer_table_and_slot_indices(_NO_BOARDS, np.zeros((0, len(buffer))))
        tables: dict[int, layers.LayerTable] = defaultdict(lambda: empty_table)
        for tile_sum in iter_with_progress(self._tile_sums[::-1], on_progress):
            boards = self._afterstates[tile_sum]
            values = np.zeros((len(boards), len(buffer)))
            for exponent in _SPAWN_PROBABILITIES:
                table = tables[tile_sum + 2**exponent]
                layers.add_expected_values_over_spawns(
                    self._parameters, boards, exponent, table, buffer, values
                )
            tables[tile_sum] = _build_layer_table_and_slot_indices(boards, values)[0]
            tables.pop(tile_sum + 4)
            for board, probability in self._start_boards.get(tile_sum, {}).items():
                layers.fill_best_values_over_moves(
                    self._parameters, board, tables[tile_sum], buffer
                )
                buffer[0] -= get_tile_sum_and_score(board)[1]
                self.start_values += probability * buffer
            yield tile_sum, values[:, 0].copy()

    def iter_layer_reach_probabilities(
        self, values: dict[int, FloatArray], on_progress: ProgressCallback
    ) -> Iterator[tuple[int, FloatArray]]:
        """Yield each layer's tile sum and the probability of visiting each of its afterstates."""
        visited: dict[int, tuple[IntArray, FloatArray]] = defaultdict(
            lambda: (_NO_BOARDS, np.zeros(0))
        )
        for tile_sum in iter_with_progress(self._tile_sums, on_progress):
            boards = self._afterstates[tile_sum]
            initial_reach = self._compute_initial_reach(tile_sum, values[tile_sum])
            table, slots = _build_layer_table_and_slot_indices(
                boards, np.stack([values[tile_sum], initial_reach], 1)
            )
            for exponent in _SPAWN_PROBABILITIES:
                source = visited[tile_sum - 2**exponent]
                layers.propagate_reach_probabilities(self._parameters, *source, exponent, table)
            reach = table.values[slots, 1]
            visited[tile_sum] = boards[reach > _MIN_REACH], reach[reach > _MIN_REACH]
            visited.pop(tile_sum - 4)
            yield tile_sum, reach.astype(np.float32)

    def build_entries(
        self, tile_sum: int, values: FloatArray, selection: Any = slice(None)
    ) -> EntryArray:
        """Return the `selection` of a layer in stored form: risks, or else further scores."""
        boards, values = self._afterstates[tile_sum][selection], values[selection]
        entries = np.empty(len(boards), ENTRY_DTYPE)
        entries["key"] = compute_keys(self._spec, boards)
        stored = 1 - values if self._spec.walls else values - get_tile_sums_and_scores(boards)[1]
        entries["value"] = np.maximum(stored, 0)
        return entries[np.argsort(entries["key"])]

    def compute_unfinished_mask(self, tile_sum: int) -> NDArray[np.bool]:
        """Return which afterstates of a layer do not have the goal tile yet."""
        is_unfinished = np.empty(len(self._afterstates[tile_sum]), np.bool)
        layers.mark_afterstates_without_goal_tile(
            self._parameters, self._afterstates[tile_sum], is_unfinished
        )
        return is_unfinished

    def _compute_initial_reach(self, tile_sum: int, values: FloatArray) -> FloatArray:
        """Return the probability that play enters the tablebase at each afterstate of a layer."""
        if tile_sum <= 4:
            return np.full(len(values), 0.5 / max(len(values), 1))
        if not self._spec.walls or tile_sum not in _ENTRY_SUMS or not values.any():
            return np.zeros(len(values))
        weights = (values / values.max()) ** 1000
        reach: FloatArray = weights / weights.sum() / len(_ENTRY_SUMS) / 10
        return reach

    def _list_successors(self, tile_sum: int, with_move: bool) -> IntArray:
        sources = {
            exponent: self._afterstates[tile_sum - 2**exponent] for exponent in _SPAWN_PROBABILITIES
        }
        slot_count = 2 << max(map(len, sources.values())).bit_length() + (not with_move)
        while True:
            slots = np.zeros(max(slot_count, 1024), np.int64)
            if all(
                layers.try_insert_successors(self._parameters, boards, exponent, with_move, slots)
                for exponent, boards in sources.items()
            ):
                successors: IntArray = np.sort(slots[slots != 0])
                return successors
            slot_count *= 2


def _build_layer_table_and_slot_indices(
    boards: IntArray, values: FloatArray
) -> tuple[layers.LayerTable, IntArray]:
    """Return a hash table of `boards` and `values`, and the slot index of each board."""
    slot_count = 1 << (3 * len(boards) // 2 + 1).bit_length()
    table = layers.LayerTable(
        np.zeros(slot_count, np.int64), np.zeros((slot_count, values.shape[1]))
    )
    slots = np.empty(len(boards), np.int64)
    layers.insert_boards_and_fill_slot_indices(table.boards, boards, slots)
    table.values[slots] = values
    return table, slots


def _build_parameters(
    spec: TablebaseSpec, target_tiles: tuple[int, ...]
) -> layers.GeneratorParameters:
    size, cells = spec.size, range(spec.size.cell_count)
    wall_exponents = dict(zip(spec.walls, range(15, 0, -1), strict=False))
    goal_cells = {
        line[index + 1]
        for direction in size.directions
        for line in size.get_lines(direction)
        for index in range(len(line) - 1)
        if (line[index],) == spec.walls[-1:]
    }
    return layers.GeneratorParameters(
        build_grid(size),
        wall_nibbles=pack_exponents([15 * (cell in spec.walls) for cell in cells], size),
        walls=pack_exponents([wall_exponents.get(cell, 0) for cell in cells], size),
        goal_pattern=pack_exponents([(spec.goal_tile >> 1).bit_length() for _ in cells], size),
        goal_cell_mask=pack_exponents([int(cell in goal_cells) for cell in cells], size),
        target_tiles=np.array(target_tiles, np.int64),
    )


def _compute_start_probabilities_by_sum(spec: TablebaseSpec) -> dict[int, dict[int, float]]:
    """Return, by tile sum, the probability of each start position of a game."""
    start_boards: dict[int, dict[int, float]] = defaultdict(dict)
    cells = range(spec.size.cell_count)
    cell_pairs = list(permutations(cells, 2))
    for cell_pair, (first, second) in product(cell_pairs, product(_SPAWN_PROBABILITIES, repeat=2)):
        exponents = Counter(dict(zip(cell_pair, (first, second), strict=True)))
        board = pack_exponents([exponents[cell] for cell in cells], spec.size)
        probability = _SPAWN_PROBABILITIES[first] * _SPAWN_PROBABILITIES[second] / len(cell_pairs)
        layer = start_boards[2**first + 2**second]
        layer[board] = layer.get(board, 0) + probability
    return start_boards
