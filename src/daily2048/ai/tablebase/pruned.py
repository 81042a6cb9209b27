"""Pruned tablebases: the afterstates that good play is most likely to visit, small enough to ship.

The file holds the layers' lengths, and eight byte planes: four of the differences between
consecutive keys, and four of the rounded values. That layout compresses well.
"""

from functools import cache
from pathlib import Path

import numpy as np

from daily2048.ai.archives import DATA_DIRECTORY, read_arrays, write_arrays
from daily2048.ai.kernels.jit import ByteArray
from daily2048.ai.progress import ProgressCallback, split_progress
from daily2048.ai.tablebase.full import open_layer_writer
from daily2048.ai.tablebase.probe import (
    ENTRY_DTYPE,
    LAYER_COUNT,
    EntryArray,
    Tablebases,
    build_tablebases,
    build_tablebases_from_layers,
)
from daily2048.ai.tablebase.solver import Solver
from daily2048.ai.tablebase.specs import TablebaseSpec, get_specs
from daily2048.engine import Size

_FLOAT32_MANTISSA_BITS = 23


def get_pruned_tablebase_path(directory: Path, spec: TablebaseSpec) -> Path:
    return directory / f"book-{spec.name}.npz"


def get_full_tablebase_path(directory: Path, spec: TablebaseSpec) -> Path:
    return directory / f"table-{spec.name}.zip"


def generate_full_and_pruned_tablebases(
    spec: TablebaseSpec, output_directory: Path, on_progress: ProgressCallback
) -> None:
    """Solve `spec`, and write its full and then its pruned tablebase to `output_directory`."""
    on_enumerated, on_valued, on_reached = split_progress(on_progress, 3, 5, 1)
    solver = Solver(spec)
    solver.enumerate_and_store_afterstates(on_enumerated)
    values = {}
    with open_layer_writer(get_full_tablebase_path(output_directory, spec)) as write_layer:
        for tile_sum, values[tile_sum] in solver.iter_layer_values_backward(on_valued):
            write_layer(tile_sum, solver.build_entries(tile_sum, values[tile_sum]))
    reach_by_sum = dict(solver.iter_layer_reach_probabilities(values, on_reached))
    positive_reach = np.concatenate([reach[reach > 0] for reach in reach_by_sum.values()])
    excess_count = len(positive_reach) - spec.pruned_entry_count
    min_reach = np.partition(positive_reach, excess_count)[excess_count] if excess_count > 0 else 0
    layers = {}
    for tile_sum, reach in reach_by_sum.items():
        is_kept = (reach >= min_reach) & solver.compute_unfinished_mask(tile_sum)
        layers[tile_sum] = solver.build_entries(tile_sum, values[tile_sum], is_kept)
    _write_pruned_tablebase(output_directory, spec, build_tablebases_from_layers(spec, layers))


def _write_pruned_tablebase(directory: Path, spec: TablebaseSpec, tablebase: Tablebases) -> None:
    shift = _FLOAT32_MANTISSA_BITS - spec.mantissa_bits
    key_deltas = np.diff(tablebase.entries["key"], prepend=np.uint32(0))
    values = tablebase.entries["value"].view("<u4") + (1 << shift - 1) >> shift << shift
    planes = np.stack([key_deltas, values], axis=1).astype("<u4").view(np.uint8).T.copy()
    lengths = np.diff(tablebase.layer_starts[0])
    write_arrays(get_pruned_tablebase_path(directory, spec), lengths=lengths, planes=planes)


@cache
def load_tablebases(size: Size, directory: Path = DATA_DIRECTORY) -> Tablebases:
    """Load all pruned tablebases of the normalized `size`. Raises `Daily2048Error` on failure."""
    specs = get_specs(size)
    paths = [get_pruned_tablebase_path(directory, spec) for spec in specs]
    lengths = np.zeros((max(len(specs), 1), LAYER_COUNT), np.int64)
    for index, path in enumerate(paths):
        lengths[index] = read_arrays(path, "lengths")[0]
    entries = np.empty(lengths.sum(), ENTRY_DTYPE)
    for index, path in enumerate(paths):
        start = lengths[:index].sum()
        _decode_planes(
            read_arrays(path, "planes")[0], entries[start : start + lengths[index].sum()]
        )
    return build_tablebases(specs, entries, lengths)


def _decode_planes(planes: ByteArray, entries: EntryArray) -> None:
    entry_bytes = entries.view(np.uint8).reshape(-1, ENTRY_DTYPE.itemsize)
    for index, plane in enumerate(planes):
        entry_bytes[:, index] = plane
    entries["key"] = entries["key"].cumsum(dtype=np.uint32)
