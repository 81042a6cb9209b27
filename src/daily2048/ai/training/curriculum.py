"""Samples the episodes' start states. Most go to the few stages in which games are lost."""

from typing import NamedTuple

import numpy as np

from daily2048.ai.kernels.bitboard import get_tile_sums_and_scores
from daily2048.ai.kernels.jit import FloatArray, IntArray
from daily2048.ai.ntuple.config import NetworkConfig
from daily2048.ai.ntuple.evaluation import EvaluationContext
from daily2048.ai.training.episodes import Batch, estimate_risks
from daily2048.ai.training.start_states import Formation, generate_start_states
from daily2048.engine import CLASSIC

_POOL_SIZE = 512
_BASELINE_SAMPLE_SIZE = 64
_BASELINE_QUANTILE = 0.12
_BASELINE_UPDATE_RATE = 0.2
_MAIN_POOL, _IRREGULAR_POOL, _NOISY_POOL = range(len(Formation), len(Formation) + 3)
"""A start's source is a `Formation`, or one of these pools of earlier episodes' final boards."""

# For 4x4, by the number of big tiles: the weight of those stages, and of each source within them.
_STAGE_WEIGHTS = np.array([2.5, 4, 6, 12, 26, 33, 15, 1.5])
_SOURCE_WEIGHTS = np.array(
    [
        # rectangle, snake, corner, scattered, main pool, irregular pool, noisy pool
        [10, 5, 5, 10, 20, 0, 50],
        [5, 5, 5, 15, 25, 10, 35],
        [5, 5, 10, 15, 30, 10, 25],
        [12, 8, 10, 12, 38, 10, 10],
        [22, 12, 8, 7, 40, 8, 3],
        [24, 22, 7, 5, 35, 7, 0],
        [22, 38, 5, 3, 27, 5, 0],
        [35, 10, 5, 0, 50, 0, 0],
    ]
)
_SMALL_BOARD_SOURCE_WEIGHTS = np.array([8, 8, 4, 5, 55, 5, 15])
_LATE_STAGE_WEIGHT = 0.15
"""The factor for the second half of the stages, which few games reach."""
_SKIPPED_EIGHTHS = (0, 0, 0, 0, 1, 2, 3, 4, 5)
"""Some episodes start late in their stage, so that its ending is learned early."""
_BASE_EPSILON, _EXPLORING_FRACTION = 0.004, 0.4
"""Outside the noisy pool: the exploration rate, and the fraction of episodes that use it."""
_NOISY_EPSILONS = (0.03, 0.1, 0.3, 1.0)


class SampledBatch(NamedTuple):
    batch: Batch
    stages: IntArray
    sources: IntArray


class Curriculum(NamedTuple):
    pools: IntArray
    """By pool and stage: final boards of episodes in the previous stage."""
    baseline_risks: FloatArray
    """By stage: the risk from a good start. Only the excess counts toward the previous stage."""

    @classmethod
    def create(cls, config: NetworkConfig, rng: np.random.Generator) -> Curriculum:
        """Return a curriculum whose pools hold synthetic boards."""
        tile_sums = _get_stage_start_tile_sums(
            config, np.arange(config.stage_count).repeat(_POOL_SIZE)
        )
        pools = [
            generate_start_states(config, tile_sums, np.full_like(tile_sums, formation), rng)
            for formation in (Formation.RECTANGLE, Formation.CORNER, Formation.SCATTERED)
        ]
        shape = len(pools), config.stage_count, _POOL_SIZE
        return cls(np.reshape(pools, shape), np.zeros(config.stage_count))

    def sample_batch(
        self, config: NetworkConfig, episode_count: int, rng: np.random.Generator
    ) -> SampledBatch:
        weights = _compute_sampling_weights(config)
        choices = rng.choice(weights.size, episode_count, p=weights.ravel() / weights.sum())
        stages, sources = np.divmod(choices, weights.shape[1])
        is_synthetic = sources < _MAIN_POOL
        skipped_sums = config.stage_length // 8 * rng.choice(_SKIPPED_EIGHTHS, episode_count)
        tile_sums = _get_stage_start_tile_sums(config, stages) + skipped_sums
        synthetic = generate_start_states(config, tile_sums, sources * is_synthetic, rng)
        pool_indices = np.maximum(sources - _MAIN_POOL, 0)
        pooled = self.pools[pool_indices, stages, rng.integers(_POOL_SIZE, size=episode_count)]
        boards = np.where(is_synthetic, synthetic, pooled)

        base_epsilons = _BASE_EPSILON * (rng.random(episode_count) < _EXPLORING_FRACTION)
        noisy_epsilons = rng.choice(_NOISY_EPSILONS, episode_count)
        epsilons = np.where(sources == _NOISY_POOL, noisy_epsilons, base_epsilons)
        # On the smallest boards, a synthetic start's small tiles can move it into the next stage.
        stages = (get_tile_sums_and_scores(boards)[0] - config.stage_offset) // config.stage_length
        stages = np.clip(stages, 0, config.stage_count - 1)
        return SampledBatch(Batch(boards, epsilons, np.zeros(episode_count)), stages, sources)

    def update_baseline_risks(
        self, context: EvaluationContext, weights: FloatArray, rng: np.random.Generator
    ) -> None:
        """Move each baseline toward a low quantile of the risks in that stage's main pool."""
        boards = rng.choice(self.pools[0], _BASELINE_SAMPLE_SIZE, axis=1)
        risks = estimate_risks(context, weights, boards.ravel()).reshape(boards.shape)
        targets = np.quantile(risks, _BASELINE_QUANTILE, axis=1)
        self.baseline_risks[:] += _BASELINE_UPDATE_RATE * (targets - self.baseline_risks)

    def add_survivors_to_next_stage_pools(
        self, sample: SampledBatch, rng: np.random.Generator
    ) -> None:
        """Put the final board of each surviving episode into a pool of the next stage."""
        batch, stages, sources = sample
        is_main = np.isin(sources, (Formation.RECTANGLE, _MAIN_POOL))
        pool_indices = np.select([is_main, sources == _NOISY_POOL], [0, 2], 1)
        survivors = np.flatnonzero((batch.boards != 0) & (stages + 1 < len(self.baseline_risks)))
        survivors = survivors[np.lexsort((stages[survivors], pool_indices[survivors]))]
        # A search ends a stage better than greedy play, so the main pool takes the better of two.
        others = np.roll(survivors, 1)
        is_comparable = is_main[survivors] & is_main[others] & (stages[others] == stages[survivors])
        is_other_better = batch.final_values[others] > batch.final_values[survivors]
        kept = np.where(is_comparable & is_other_better, others, survivors)
        slots = rng.integers(_POOL_SIZE, size=len(kept))
        self.pools[pool_indices[kept], stages[kept] + 1, slots] = batch.boards[kept]


def _get_stage_start_tile_sums(config: NetworkConfig, stages: IntArray) -> IntArray:
    return np.where(stages > 0, stages * config.stage_length + config.stage_offset, 2)


def _compute_sampling_weights(config: NetworkConfig) -> FloatArray:
    """Return the relative probability of each stage (row) and source (column)."""
    stages = np.arange(config.stage_count)
    big_tile_counts = np.bitwise_count(stages)
    reach = np.where(stages >= config.stage_count // 2, _LATE_STAGE_WEIGHT, 1)
    if config.size != CLASSIC:
        return np.outer((1 + big_tile_counts) ** 2 * reach, _SMALL_BOARD_SOURCE_WEIGHTS)
    stage_weights = reach * (_STAGE_WEIGHTS / np.bincount(big_tile_counts, reach))[big_tile_counts]
    weights: FloatArray = stage_weights[:, None] * _SOURCE_WEIGHTS[big_tile_counts]
    return weights
