"""Full tablebases on disk: a ZIP archive with one member a layer. A probe reads only one layer."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import numpy as np

from daily2048.ai.archives import READ_ERRORS, open_atomic_output
from daily2048.ai.kernels.bitboard import build_grid, pack_exponents
from daily2048.ai.kernels.lines import get_exponents
from daily2048.ai.tablebase.probe import (
    ENTRY_DTYPE,
    EntryArray,
    ProbeResult,
    build_tablebases_from_layers,
    probe_afterstate,
)
from daily2048.ai.tablebase.specs import TablebaseSpec
from daily2048.engine import Board, Direction


@contextmanager
def open_layer_writer(path: Path) -> Iterator[Callable[[int, EntryArray], None]]:
    """Write a full tablebase to `path` atomically. Yields a `write(tile_sum, entries)`."""
    with open_atomic_output(path) as file, zipfile.ZipFile(file, "w") as archive:
        yield lambda tile_sum, entries: archive.writestr(str(tile_sum), entries.tobytes())
        _open_archive.cache_clear()  # Windows cannot replace an open file.


def probe_moves(path: Path, spec: TablebaseSpec, board: Board) -> dict[Direction, ProbeResult]:
    """Probe the full tablebase at `path` for the afterstate of each legal move on `board`.

    Returns an empty dictionary if the layer is missing or damaged.
    """
    free_sum = sum(sorted(board.cells)[: len(board.cells) - len(spec.walls)])
    try:
        stat = path.stat()
        content = _open_archive(path, stat.st_mtime_ns, stat.st_size).read(str(free_sum))
        tablebases = build_tablebases_from_layers(
            spec, {free_sum: np.frombuffer(content, ENTRY_DTYPE)}
        )
    except READ_ERRORS:
        return {}
    grid = build_grid(board.size)
    results = {}
    for move in board.legal_moves:
        afterstate = pack_exponents(get_exponents(board.slide(move)[0]), board.size)
        results[move] = probe_afterstate(tablebases, grid, afterstate)
    return results


@lru_cache(maxsize=1)
def _open_archive(path: Path, mtime_ns: int, byte_count: int) -> zipfile.ZipFile:
    """Keep the archive open until it changes: its directory costs more to read than a layer."""
    return zipfile.ZipFile(path)
