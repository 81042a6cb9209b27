"""Evaluates an afterstate on one scale for the network and the tablebases: the final score.

The network estimates a risk for the current stage only. A risk of 0 maps to the value of a good
board at the end of the stage, and a risk of 1 to the score already on the board. The risk is thus
the probability of dying in this stage, plus any excess risk that the board passes to later stages.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from daily2048.ai.kernels.bitboard import Grid, build_grid, get_tile_sum_and_score
from daily2048.ai.kernels.jit import FloatArray, inlined_kernel, inner_kernel
from daily2048.ai.ntuple.config import NetworkConfig, TupleLayout, build_tuple_layout
from daily2048.ai.ntuple.features import FeatureArray, extract_features
from daily2048.ai.tablebase.probe import Tablebases, ValueKind, probe_afterstate

_NO_GOAL = 1 << 20
_BOARD_NAMESPACE, _WALLS_NAMESPACE = 0, 2


class EvaluationContext(NamedTuple):
    """Everything that evaluation needs for one size, except the network's weights."""

    grid: Grid
    layout: TupleLayout
    tablebases: Tablebases
    stage_end_values: FloatArray
    """By stage: the value of a good board at its end."""


class ValueBounds(NamedTuple):
    """An afterstate's value at a network risk of 0 and of 1, and the result of its probe."""

    upper_bound: float
    lower_bound: float
    is_in_tablebase: bool
    goal_tile: int
    """The goal tile of the formation's tablebase, or 0 outside such a formation."""
    sum_to_goal: int
    """The tile sum still needed for `goal_tile`. Very large outside such a formation."""


def build_evaluation_context(
    config: NetworkConfig, tablebases: Tablebases, baseline_risks: FloatArray
) -> EvaluationContext:
    """`baseline_risks` has the risk of each trained stage from a good start."""
    end_values = _compute_stage_end_scores(config).copy()
    for stage in range(config.stage_count - 2, -1, -1):
        score, next_value = end_values[stage], end_values[stage + 1]
        end_values[stage] = next_value - min(baseline_risks[stage + 1], 0.99) * (next_value - score)
    layout = build_tuple_layout(config)
    return EvaluationContext(build_grid(config.size), layout, tablebases, end_values)


@cache
def _compute_stage_end_scores(config: NetworkConfig) -> FloatArray:
    """Return the score of the fully merged board that ends each stage that a bitboard can hold."""
    stages = np.arange(config.size.cell_count * 32768 // config.stage_length + 1)
    end_sums = (stages + 1) * config.stage_length + config.stage_offset + 4
    exponents = np.arange(2, 21)
    scores: FloatArray = (end_sums[:, None] >> exponents & 1) @ ((exponents - 1.0) * 2**exponents)
    return scores


@inner_kernel
def get_stage(layout: TupleLayout, tile_sum: int) -> int:
    return max(tile_sum - layout.stage_offset, 0) >> layout.stage_bits


@inner_kernel
def get_upper_and_lower_value_bounds(context: EvaluationContext, board: int) -> tuple[float, float]:
    """Return the value of `board` at a risk of 0 and of 1, without probing the tablebases."""
    tile_sum, score = get_tile_sum_and_score(board)
    return context.stage_end_values[get_stage(context.layout, tile_sum)], float(score)


@inlined_kernel
def compute_value_bounds_and_fill_features(
    context: EvaluationContext, afterstate: int, features: FeatureArray
) -> ValueBounds:
    """Probe `afterstate`, and write the network's input to `features` unless the value is exact."""
    grid, layout, tablebases, stage_end_values = context
    tile_sum, score = get_tile_sum_and_score(afterstate)
    kind, value, walls, goal_tile = probe_afterstate(tablebases, grid, afterstate)
    if kind == ValueKind.POINTS:
        return ValueBounds(score + value, score + value, True, 0, _NO_GOAL)
    sum_to_goal = get_tile_sum_and_score(walls)[0] + goal_tile - tile_sum if walls else _NO_GOAL
    # A tablebase gives the risk up to its goal. The network then estimates, from the order of the
    # walls alone, the risk of the merges that follow.
    is_found = kind == ValueKind.RISK
    board, namespace = (walls, _WALLS_NAMESPACE) if is_found else (afterstate, _BOARD_NAMESPACE)
    extract_features(grid, layout, board, namespace, features)
    end_value = stage_end_values[get_stage(layout, tile_sum + sum_to_goal * is_found)]
    upper_bound = end_value - value * is_found * (end_value - score)
    return ValueBounds(upper_bound, float(score), is_found, goal_tile, sum_to_goal)


@inner_kernel
def convert_loss_odds_to_value(bounds: ValueBounds, odds_of_loss: float) -> float:
    """Return the expected final score between `bounds` for the network's `odds_of_loss`."""
    risk = odds_of_loss / (1 + odds_of_loss)
    return bounds.upper_bound - risk * (bounds.upper_bound - bounds.lower_bound)
