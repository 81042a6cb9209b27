"""Generates all the shipped data from scratch. An interrupted run resumes."""

from collections.abc import Callable
from pathlib import Path

from daily2048.ai.kernels.bitboard import normalize_size
from daily2048.ai.ntuple.config import NETWORK_CONFIGS
from daily2048.ai.progress import ProgressCallback
from daily2048.ai.tablebase.pruned import (
    generate_full_and_pruned_tablebases,
    get_pruned_tablebase_path,
)
from daily2048.ai.tablebase.specs import get_specs
from daily2048.ai.training.trainer import train_and_save_network
from daily2048.engine import Size
from daily2048.errors import InputError

type StepCallback = Callable[[float, str], None]
"""Receives the completed fraction of a step, and the step's name."""


def generate_tablebases_and_networks(
    output_directory: Path,
    only_size: Size | None,
    episode_count: int | None,
    job_count: int,
    on_progress: StepCallback,
) -> None:
    """Write each size's missing tablebases and then its network to `output_directory`.

    `only_size` selects one size, and `episode_count` overrides the length of training, which uses
    `job_count` threads. Raises `InputError` if `only_size` has no network, and `Daily2048Error` if
    a file cannot be read or written.
    """
    if only_size and normalize_size(only_size) not in NETWORK_CONFIGS:
        sizes = ", ".join(map(str, NETWORK_CONFIGS))
        raise InputError(f"{only_size} has no network: use one of {sizes}")
    for size in [normalize_size(only_size)] if only_size else NETWORK_CONFIGS:
        for spec in get_specs(size):
            if not get_pruned_tablebase_path(output_directory, spec).exists():
                on_step = _bind_step_name(on_progress, f"tablebase {spec.name}")
                generate_full_and_pruned_tablebases(spec, output_directory, on_step)
        config = NETWORK_CONFIGS[size]
        config = config._replace(episode_count=episode_count or config.episode_count)
        on_step = _bind_step_name(on_progress, f"network {size}")
        train_and_save_network(config, output_directory, job_count, on_step)


def _bind_step_name(on_progress: StepCallback, step_name: str) -> ProgressCallback:
    return lambda fraction: on_progress(fraction, step_name)
