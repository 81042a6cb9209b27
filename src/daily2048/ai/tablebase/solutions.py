"""Solutions of small boards, which the player generates. They are stored in the cache directory."""

import os
from pathlib import Path
from typing import NamedTuple

from daily2048.ai.kernels.bitboard import normalize_size
from daily2048.ai.progress import ProgressCallback, split_progress
from daily2048.ai.tablebase.full import open_layer_writer, probe_moves
from daily2048.ai.tablebase.probe import ValueKind
from daily2048.ai.tablebase.solver import Solver
from daily2048.ai.tablebase.specs import SPECS
from daily2048.engine import Board, Direction, Size
from daily2048.errors import InputError
from daily2048.storage.paths import get_cache_directory

_SPECS_BY_SIZE = {spec.size: spec for spec in SPECS if not spec.walls}


class Solution(NamedTuple):
    size: Size
    states: int
    """The symmetry classes of reachable positions, including terminal ones."""
    expected_score: float
    tile_chances: dict[int, float]
    """The probability of each tile, under the policy that is optimal for that tile."""


def get_solution_path(size: Size) -> Path:
    return get_cache_directory() / "solutions" / f"{normalize_size(size)}.zip"


def is_solved(size: Size) -> bool:
    """Return whether `solve` has stored a solution for `size` or its transpose."""
    return normalize_size(size) in _SPECS_BY_SIZE and os.path.isfile(get_solution_path(size))  # noqa: PTH113


def solve(size: Size, progress: ProgressCallback = lambda fraction: None) -> Solution:
    """Solve `size`, and store its full tablebase in the cache directory for `analyse` to use.

    `progress` receives the completed fraction, from 0 to 1. Raises `InputError` if `size` is too
    large, and `Daily2048Error` if the file cannot be written.
    """
    if normalize_size(size) not in _SPECS_BY_SIZE:
        sizes = ", ".join(map(str, _SPECS_BY_SIZE))
        raise InputError(f"{size} is too big to solve: use {sizes} or a transpose of one")
    target_tiles = (size.winning_tile // 2, size.winning_tile, size.winning_tile * 2)
    on_enumerated, on_counted, on_valued = split_progress(progress, 2, 1, 5)
    with open_layer_writer(get_solution_path(size)) as write_layer:
        solver = Solver(_SPECS_BY_SIZE[normalize_size(size)], target_tiles)
        solver.enumerate_and_store_afterstates(on_enumerated)
        state_count = solver.count_positions(on_counted)
        for tile_sum, values in solver.iter_layer_values_backward(on_valued):
            write_layer(tile_sum, solver.build_entries(tile_sum, values))
    score, *chances = solver.start_values.tolist()
    return Solution(size, state_count, score, dict(zip(target_tiles, chances, strict=True)))


def probe_exact_scores(board: Board) -> dict[Direction, float] | None:
    """Return the expected further score of each legal move on `board` under optimal play.

    Returns None if the size is unsolved, the file is damaged, or no game can reach `board`.
    """
    if not is_solved(board.size):
        return None
    spec = _SPECS_BY_SIZE[normalize_size(board.size)]
    results = probe_moves(get_solution_path(board.size), spec, board)
    if {result.kind for result in results.values()} != {ValueKind.POINTS}:
        return None
    return {move: board.slide(move)[1] + result.value for move, result in results.items()}
