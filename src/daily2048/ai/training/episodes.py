"""Self-play and TD(lambda) learning on afterstates. An episode is one stage of a game.

1. Play greedily by the network and the tablebases, and record each chosen afterstate.
2. At death or at the end of the stage, go backward through the record. Move each afterstate's risk
   toward its lambda-return, with a logistic gradient and AdaGrad step sizes.
3. With probability epsilon, play a random move instead. The record is then cut at the greedy move's
   value, so that the earlier afterstates do not learn the cost of exploration.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from daily2048.ai.kernels.bitboard import (
    Grid,
    count_cells,
    find_empty_cells,
    generate_afterstates,
    get_tile_sum_and_score,
)
from daily2048.ai.kernels.jit import FloatArray, IntArray, inner_kernel, kernel, prefetch
from daily2048.ai.ntuple.config import NetworkConfig
from daily2048.ai.ntuple.evaluation import (
    EvaluationContext,
    compute_value_bounds_and_fill_features,
    get_stage,
    get_upper_and_lower_value_bounds,
)
from daily2048.ai.ntuple.features import BIAS, FEATURE_COUNT, FeatureArray
from daily2048.engine import FOUR_PROBABILITY

_MAX_EPISODE_LENGTH = 512
_LEARNING_RATE = 0.035
_UPPER_BOUND, _LOWER_BOUND, _VALUE, _IS_IN_TABLEBASE, _HAS_REACHED_GOAL = range(5)
"""The columns of `_Trajectory.step_values`."""

type _RngState = NDArray[np.uint64]


class Learner(NamedTuple):
    weights: FloatArray
    """One row a weight: its value, and 1 plus its sum of squared gradients."""
    discount: float
    """The factor on a loss for each move of delay."""
    td_lambda: float


class Batch(NamedTuple):
    """Each array has one element an episode."""

    boards: IntArray
    """The start board. Training replaces it with the final board, or with 0 after a death."""
    epsilons: FloatArray
    final_values: FloatArray


class _Trajectory(NamedTuple):
    """One row for each afterstate of the episode. The last four rows hold the candidate moves."""

    features: FeatureArray
    step_values: FloatArray


def create_weights(config: NetworkConfig) -> FloatArray:
    """Return the weights of an untrained network, in the layout of `Learner.weights`."""
    return np.tile(np.array([0, 1], np.float32), (1 << config.hash_bits, 1))


def train_on_batch(context: EvaluationContext, learner: Learner, batch: Batch, seed: int) -> None:
    """Play the episodes of `batch`, updating it and `learner.weights`. `seed` must not be 0."""
    _play_episodes(context, learner, batch, np.array([seed], np.uint64), _create_trajectory())


def estimate_risks(context: EvaluationContext, weights: FloatArray, boards: IntArray) -> FloatArray:
    """Return the risk of each of `boards` after its greedy move."""
    risks = np.empty(len(boards))
    _fill_risks(context, weights, boards, _create_trajectory(), risks)
    return risks


def _create_trajectory() -> _Trajectory:
    row_count = _MAX_EPISODE_LENGTH + 4
    return _Trajectory(np.zeros((row_count, FEATURE_COUNT), np.uint32), np.zeros((row_count, 5)))


@inner_kernel
def _next_random(state: _RngState) -> float:
    """Return a number in [0, 1), by xorshift*."""
    state[0] ^= state[0] >> np.uint64(12)
    state[0] ^= state[0] << np.uint64(25)
    state[0] ^= state[0] >> np.uint64(27)
    return float(state[0] * np.uint64(0x2545F4914F6CDD1D) >> np.uint64(11)) / 2**53


@inner_kernel
def _spawn_tile(grid: Grid, afterstate: int, rng_state: _RngState) -> int:
    cells = find_empty_cells(afterstate, grid.cell_mask)
    for _ in range(int(_next_random(rng_state) * count_cells(cells))):
        cells &= cells - 1
    return afterstate | (cells & -cells) * (2 if _next_random(rng_state) < FOUR_PROBABILITY else 1)


@inner_kernel
def _compute_risk(weights: FloatArray, features: FeatureArray) -> float:
    log_odds = np.float32(BIAS)
    for index in range(FEATURE_COUNT):
        log_odds += weights[features[index], 0]
    return float(1 / (1 + np.exp(-log_odds)))


@inner_kernel
def _fill_candidates_and_select_best_move(
    context: EvaluationContext, weights: FloatArray, board: int, trajectory: _Trajectory
) -> tuple[int, float]:
    """Fill the candidate rows of `trajectory`. Return the best move (-1 if none) and its value."""
    features = trajectory.features[_MAX_EPISODE_LENGTH:]
    rows = trajectory.step_values[_MAX_EPISODE_LENGTH:]
    afterstates = generate_afterstates(context.grid, board)
    for move in range(4):
        if afterstates[move] != board:
            bounds = compute_value_bounds_and_fill_features(
                context, afterstates[move], features[move]
            )
            for index in range(FEATURE_COUNT):
                prefetch(weights, 2 * np.int64(features[move, index]))
            rows[move, _UPPER_BOUND] = bounds.upper_bound
            rows[move, _LOWER_BOUND] = bounds.lower_bound
            rows[move, _IS_IN_TABLEBASE] = bounds.is_in_tablebase
            rows[move, _HAS_REACHED_GOAL] = not bounds.is_in_tablebase and bounds.sum_to_goal <= 0
    best_move, best_value = -1, float(get_tile_sum_and_score(board)[1])
    for move in range(4):
        if afterstates[move] != board:
            upper_bound, lower_bound = rows[move, _UPPER_BOUND], rows[move, _LOWER_BOUND]
            risk = _compute_risk(weights, features[move])
            rows[move, _VALUE] = value = upper_bound - risk * (upper_bound - lower_bound)
            if best_move < 0 or value > best_value:
                best_move, best_value = move, value
    return best_move, best_value


@inner_kernel
def _train_afterstate_and_get_lambda_return(
    learner: Learner, features: FeatureArray, target_risk: float
) -> float:
    """Move the risk of `features` toward the discounted `target_risk`. Return the lambda-return."""
    weights, discount, td_lambda = learner
    target_risk = discount * min(max(target_risk, 0.0), 1.0)
    risk = _compute_risk(weights, features)
    # The error is tiny in stages where death is rare, so it is normalized by its variance.
    gradient = np.float32((target_risk - risk) / (risk * (1 - risk) + 0.003) ** 0.6)
    step = np.float32(_LEARNING_RATE) * gradient
    for index in range(FEATURE_COUNT):
        feature = features[index]
        squared_gradient_sum = weights[feature, 1] + gradient * gradient
        weights[feature, 1] = squared_gradient_sum
        weights[feature, 0] += step / np.sqrt(squared_gradient_sum)
    return td_lambda * target_risk + (1 - td_lambda) * _compute_risk(weights, features)


@inner_kernel
def _update_weights(
    learner: Learner, trajectory: _Trajectory, step_count: int, target_value: float
) -> None:
    features, rows = trajectory
    for step in range(step_count - 1, -1, -1):
        if not rows[step, _IS_IN_TABLEBASE]:
            upper_bound = rows[step, _UPPER_BOUND]
            value_range = upper_bound - rows[step, _LOWER_BOUND]
            target_risk = (upper_bound - target_value) / value_range
            return_risk = _train_afterstate_and_get_lambda_return(
                learner, features[step], target_risk
            )
            target_value = upper_bound - value_range * return_risk
            continue
        # A tablebase has the exact risk up to its goal. The network learns only the risk after it,
        # from the step that reaches the goal.
        if step + 1 < step_count and rows[step + 1, _HAS_REACHED_GOAL]:
            upper_bound = rows[step + 1, _UPPER_BOUND]
            target_risk = (upper_bound - target_value) / (upper_bound - rows[step, _LOWER_BOUND])
            _train_afterstate_and_get_lambda_return(learner, features[step], target_risk)
        target_value = rows[step, _VALUE]


@kernel
def _play_episodes(
    context: EvaluationContext,
    learner: Learner,
    batch: Batch,
    rng_state: _RngState,
    trajectory: _Trajectory,
) -> None:
    features, step_values = trajectory
    for episode in range(len(batch.boards)):
        board = batch.boards[episode]
        stage = get_stage(context.layout, get_tile_sum_and_score(board)[0])
        step_count = 0
        while True:
            move, value = _fill_candidates_and_select_best_move(
                context, learner.weights, board, trajectory
            )
            if move < 0 or get_stage(context.layout, get_tile_sum_and_score(board)[0]) > stage:
                break
            afterstates = generate_afterstates(context.grid, board)
            if _next_random(rng_state) < batch.epsilons[episode]:
                random_move = int(4 * _next_random(rng_state))
                if random_move != move and afterstates[random_move] != board:
                    _update_weights(learner, trajectory, step_count, value)
                    move, step_count = random_move, 0
            for index in range(FEATURE_COUNT):
                features[step_count, index] = features[_MAX_EPISODE_LENGTH + move, index]
            for index in range(step_values.shape[1]):
                step_values[step_count, index] = step_values[_MAX_EPISODE_LENGTH + move, index]
            step_count += 1
            board = _spawn_tile(context.grid, afterstates[move], rng_state)
        _update_weights(learner, trajectory, step_count, value)
        batch.boards[episode] = board if move >= 0 else 0
        batch.final_values[episode] = value


@kernel
def _fill_risks(
    context: EvaluationContext,
    weights: FloatArray,
    boards: IntArray,
    trajectory: _Trajectory,
    risks: FloatArray,
) -> None:
    for index in range(len(boards)):
        value = _fill_candidates_and_select_best_move(context, weights, boards[index], trajectory)[
            1
        ]
        upper_bound, score = get_upper_and_lower_value_bounds(context, boards[index])
        risks[index] = (upper_bound - value) / (upper_bound - score)
