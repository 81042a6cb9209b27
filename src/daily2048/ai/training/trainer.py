"""Trains one network: batches of episodes on several threads, with periodic checkpoints."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from daily2048.ai.archives import open_atomic_output, read_arrays
from daily2048.ai.kernels.jit import FloatArray
from daily2048.ai.ntuple.config import NetworkConfig
from daily2048.ai.ntuple.evaluation import build_evaluation_context
from daily2048.ai.ntuple.weights import quantize_and_save_network
from daily2048.ai.progress import ProgressCallback
from daily2048.ai.tablebase.pruned import load_tablebases
from daily2048.ai.training.curriculum import Curriculum
from daily2048.ai.training.episodes import Batch, Learner, create_weights, train_on_batch

_BATCH_SIZE = 4_000
_CHUNKS_PER_JOB = 4
_WARMUP_FRACTION = 0.37
_CHECKPOINT_INTERVAL_SECONDS = 300


def train_and_save_network(
    config: NetworkConfig, directory: Path, job_count: int, on_progress: ProgressCallback
) -> None:
    """Train up to `config.episode_count` episodes on `job_count` threads, and save the network.

    `directory` must contain the size's pruned tablebases. Training resumes from the checkpoint
    there, if any. Raises `Daily2048Error` if a file cannot be read or written.
    """
    checkpoint_path = directory / f"checkpoint-{config.size}.npz"
    weights, curriculum, played_count = _load_checkpoint_or_initial_state(config, checkpoint_path)
    tablebases = load_tablebases(config.size, directory)
    rng = np.random.default_rng(played_count)

    def save_checkpoint() -> None:
        pools, risks = curriculum
        with open_atomic_output(checkpoint_path) as file:
            np.savez(file, played=played_count, weights=weights, pools=pools, usual_risks=risks)

    checkpoint_time = time.monotonic()
    try:
        # Threads update the weights without locks (Hogwild). Collisions are rare and harmless.
        with ThreadPoolExecutor(job_count) as pool:
            while (remaining_count := config.episode_count - played_count) > 0:
                context = build_evaluation_context(config, tablebases, curriculum.baseline_risks)
                learner = _build_learner_with_warmup_schedule(
                    weights, played_count / config.episode_count
                )
                sample = curriculum.sample_batch(config, min(_BATCH_SIZE, remaining_count), rng)
                chunks = _split_batch(sample.batch, _CHUNKS_PER_JOB * job_count)
                seeds = rng.integers(1, 2**63, len(chunks)).tolist()
                list(pool.map(partial(train_on_batch, context, learner), chunks, seeds))
                curriculum.add_survivors_to_next_stage_pools(sample, rng)
                curriculum.update_baseline_risks(context, weights, rng)
                played_count += len(sample.stages)
                on_progress(played_count / config.episode_count)
                if time.monotonic() - checkpoint_time > _CHECKPOINT_INTERVAL_SECONDS:
                    save_checkpoint()
                    checkpoint_time = time.monotonic()
    finally:
        save_checkpoint()
    quantize_and_save_network(directory, config.size, weights, curriculum.baseline_risks)


def _build_learner_with_warmup_schedule(weights: FloatArray, completed_fraction: float) -> Learner:
    """Start with a short horizon, with which an untrained network learns many times faster."""
    warmup = max(1 - completed_fraction / _WARMUP_FRACTION, 0) ** 2
    return Learner(weights, discount=0.9988 - 0.009 * warmup, td_lambda=0.5 + 0.2 * warmup)


def _split_batch(batch: Batch, chunk_count: int) -> list[Batch]:
    return list(map(Batch, *(np.array_split(column, chunk_count) for column in batch), strict=True))


def _load_checkpoint_or_initial_state(
    config: NetworkConfig, path: Path
) -> tuple[FloatArray, Curriculum, int]:
    """Return the weights, the curriculum and the episode count, or initial ones without `path`."""
    if not path.exists():
        return create_weights(config), Curriculum.create(config, np.random.default_rng(0)), 0
    weights, played_count, pools, risks = read_arrays(
        path, "weights", "played", "pools", "usual_risks"
    )
    return weights, Curriculum(pools, risks), int(played_count)
