"""Expectimax over the n-tuple network and the tablebases, with iterative deepening.

1. Evaluate the root's afterstates. The node budget is largest when the best one's risk is 50%.
2. Search each candidate move one spawn deeper. A chance node averages over all spawns. A max node
   expands only the replies whose static value is close to the best, and a 4 costs two plies.
3. Prune the root moves that are clearly worse than the best, by a margin that narrows with depth.
4. Repeat from step 2 until one candidate remains or the budget is spent.

Each node returns `(value, chance)`. Max nodes select by `value`. `chance` is the calibrated
survival probability along the same moves; selecting by it would favour leaving the tablebases.
"""

import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from daily2048.ai.kernels.bitboard import (
    count_cells,
    find_empty_cells,
    generate_afterstates,
    get_tile_sum_and_score,
)
from daily2048.ai.kernels.jit import FloatArray, IntArray, inlined_kernel, inner_kernel, kernel
from daily2048.ai.ntuple.config import Calibration
from daily2048.ai.ntuple.evaluation import (
    compute_value_bounds_and_fill_features,
    convert_loss_odds_to_value,
    get_stage,
    get_upper_and_lower_value_bounds,
)
from daily2048.ai.ntuple.features import FEATURE_COUNT, FeatureArray
from daily2048.ai.ntuple.weights import Model, compute_log_odds
from daily2048.ai.tablebase.probe import ValueKind, probe_afterstate
from daily2048.engine import FOUR_PROBABILITY

ILLEGAL = -1.0

_MAX_DEPTH = 24
_MIN_RISK = 1e-5
_MAX_REPLY_ODDS_RATIO = 2.2
"""A reply is expanded only if its odds of loss are at most this multiple of the best reply's."""
_ROOT_LOG_ODDS_MARGIN = 1.2
"""The same limit for root moves at depth 0, as a difference of log-odds."""
_PRUNED_ODDS_FACTOR = 2.0
"""An afterstate that is pruned from the current tablebase is one that good play avoids."""
_TWO_STAGE_GOAL_TILE, _SECOND_STAGE_SUCCESS = 1024, 0.137
"""The tablebase that spans two stages, and its success probability from the start of the second."""
_FIRST_GOAL_TILE = 128
"""Nearly all of this tablebase's risk follows its goal, so near it the value is no lower bound."""
_NEAR_GOAL_SUM, _MIN_SPARSE_CELLS = 32, 5
"""This near the goal, or with this many empty cells, moving a wall may beat the tablebase."""

_ENTRY_DTYPE = np.dtype(
    [
        ("afterstate", np.int64),
        ("static_value", np.float64),
        ("value", np.float64),
        ("chance", np.float32),
        ("depth", np.int16),
        ("is_lower_bound", np.int16),
    ]
)
_MIN_TABLE_SIZE, _MAX_TABLE_SIZE = 256, 1 << 18


class SearchParameters(NamedTuple):
    node_budget: int
    full_width_fraction: float
    """The fraction of the budget during which no root move is pruned."""
    calibration: Calibration
    horizon_value: float
    """The value of a good board at the horizon, which corresponds to a chance of 1."""


class _Search(NamedTuple):
    model: Model
    transposition_table: NDArray[Any]
    """Cleared for each search, so that no result depends on an earlier one."""
    features: FeatureArray
    node_count: IntArray
    parameters: SearchParameters
    root_goal_tile: int
    """The goal tile of the tablebase that contains a root afterstate, or 0."""


class _Buffers(threading.local):
    def __init__(self) -> None:
        self.transposition_table = np.empty(_MAX_TABLE_SIZE, _ENTRY_DTYPE)
        self.features = np.zeros(FEATURE_COUNT, np.uint32)
        self.node_count = np.empty(1, np.int64)
        self.results = np.empty((3, 4))


_buffers = _Buffers()


def search_move_values_and_chances(
    model: Model, board: int, parameters: SearchParameters
) -> tuple[list[float], list[float]]:
    """Return the value and the survival chance of each move on the bitboard `board`.

    Both lists are in the order of `generate_afterstates`. An illegal move's value is `ILLEGAL`.
    """
    table, results = _buffers.transposition_table, _buffers.results
    _run_root_search_into_results(
        model, table, _buffers.features, _buffers.node_count, parameters, board, results
    )
    values, chances, _ = results.tolist()
    return values, chances


@inlined_kernel
def _get_or_evaluate_table_entry(search: _Search, afterstate: int) -> Any:
    """Return the transposition table's entry for `afterstate`, evaluating it on a miss."""
    table = search.transposition_table
    hashed = np.uint64(afterstate ^ afterstate >> 31) * np.uint64(0x2545F4914F6CDD1D)
    entry = table[hashed >> np.uint64(40) & np.uint64(len(table) - 1)]
    if entry.afterstate != afterstate:
        _evaluate_into_table_entry(search, afterstate, entry)
    return entry


@inlined_kernel
def _get_static_value_or_illegal(search: _Search, board: int, afterstate: int) -> float:
    return (
        ILLEGAL
        if afterstate == board
        else float(_get_or_evaluate_table_entry(search, afterstate).static_value)
    )


@inner_kernel
def _evaluate_into_table_entry(search: _Search, afterstate: int, entry: Any) -> None:
    search.node_count[0] += 1
    context = search.model.context
    bounds = compute_value_bounds_and_fill_features(context, afterstate, search.features)
    is_exact = bounds.upper_bound == bounds.lower_bound
    odds = np.exp(np.float32(0) if is_exact else compute_log_odds(search.model, search.features))
    has_root_goal = 0 < bounds.goal_tile == search.root_goal_tile
    if has_root_goal and not bounds.is_in_tablebase and bounds.sum_to_goal > 0:
        odds *= _PRUNED_ODDS_FACTOR
    entry.afterstate = afterstate
    entry.static_value = entry.value = convert_loss_odds_to_value(bounds, odds)

    # The chance compares the points still to come with a good board's. Both are counted from this
    # afterstate's own score, so that a merge on the way to it does not change the ratio.
    factor, exponent = search.parameters.calibration
    tile_sum, score = get_tile_sum_and_score(afterstate)
    further_score = convert_loss_odds_to_value(bounds, factor * odds**exponent) - score
    entry.chance = min(further_score / max(search.parameters.horizon_value - score, 1.0), 1.0)
    if bounds.is_in_tablebase and bounds.goal_tile == _TWO_STAGE_GOAL_TILE:
        goal_stage = get_stage(context.layout, tile_sum + bounds.sum_to_goal)
        if search.parameters.horizon_value == context.stage_end_values[goal_stage - 1]:
            # The tablebase looks one stage past the horizon, so that stage is divided out.
            success = (bounds.upper_bound - score) / (context.stage_end_values[goal_stage] - score)
            entry.chance = min(success / _SECOND_STAGE_SUCCESS, 1.0)

    # A tablebase value is final, unless a line that moves a wall may be better.
    empty_count = count_cells(find_empty_cells(afterstate, context.grid.cell_mask))
    is_near_goal = bounds.sum_to_goal <= _NEAR_GOAL_SUM
    may_improve = is_near_goal or (empty_count >= _MIN_SPARSE_CELLS and bounds.goal_tile > 0)
    is_unreliable = is_near_goal and bounds.goal_tile == _FIRST_GOAL_TILE
    entry.is_lower_bound = bounds.is_in_tablebase and not is_unreliable
    entry.depth = _MAX_DEPTH * (bounds.is_in_tablebase and not may_improve)


@inner_kernel
def _get_pruning_threshold(
    best_value: float, upper_bound: float, lower_bound: float, odds_ratio: float
) -> float:
    """Return the value at which the odds of loss are `odds_ratio` times those at `best_value`."""
    risk = min(max((upper_bound - best_value) / (upper_bound - lower_bound), _MIN_RISK), 1.0)
    max_risk = odds_ratio * risk / (1 - risk + odds_ratio * risk)
    return max(best_value - (max_risk - risk) * (upper_bound - lower_bound), 0.0)


@inner_kernel
def _search_chance_node(search: _Search, afterstate: int, depth: int) -> tuple[float, float]:
    """Return the value and the survival chance of `afterstate`, searching `depth` spawns."""
    entry = _get_or_evaluate_table_entry(search, afterstate)
    if entry.depth >= depth:
        return float(entry.value), float(entry.chance)
    guaranteed = entry.value * entry.is_lower_bound, float(entry.chance)
    context = search.model.context
    cells = empty_mask = find_empty_cells(afterstate, context.grid.cell_mask)
    value = chance = 0.0
    while cells:
        cell = cells & -cells
        cells ^= cell
        search.node_count[0] += 1
        for exponent in range(1, 3):
            board = afterstate | cell * exponent
            replies = generate_afterstates(context.grid, board)
            static_values = (
                _get_static_value_or_illegal(search, board, replies[0]),
                _get_static_value_or_illegal(search, board, replies[1]),
                _get_static_value_or_illegal(search, board, replies[2]),
                _get_static_value_or_illegal(search, board, replies[3]),
            )
            threshold, best = max(static_values), (0.0, 0.0)
            if threshold == ILLEGAL or depth > exponent:
                upper_bound, score = get_upper_and_lower_value_bounds(context, board)
                threshold = _get_pruning_threshold(
                    threshold, upper_bound, score, _MAX_REPLY_ODDS_RATIO
                )
                best = score, 0.0
            for reply in range(4):
                if static_values[reply] >= threshold:
                    child = _get_or_evaluate_table_entry(search, replies[reply])
                    result = float(child.value), float(child.chance)
                    if child.depth < depth - exponent:  # Most replies are leaves: avoid the call.
                        result = _search_chance_node(search, replies[reply], depth - exponent)
                    best = result if result[0] > best[0] else best
            tile_probability = FOUR_PROBABILITY if exponent == 2 else 1 - FOUR_PROBABILITY
            probability = tile_probability / count_cells(empty_mask)
            value += probability * best[0]
            chance += probability * best[1]
    if guaranteed[0] > value:
        value, chance = guaranteed
    if entry.afterstate == afterstate:
        entry.value, entry.chance, entry.depth = value, chance, depth
    return value, chance


@kernel
def _run_root_search_into_results(
    model: Model,
    table: NDArray[Any],
    features: FeatureArray,
    node_count: IntArray,
    parameters: SearchParameters,
    board: int,
    results: FloatArray,
) -> None:
    values, chances, is_candidate = results[0], results[1], results[2]
    afterstates = generate_afterstates(model.context.grid, board)
    goal_tile = 0
    for afterstate in afterstates:
        probed = probe_afterstate(model.context.tablebases, model.context.grid, afterstate)
        if afterstate != board and probed.kind != ValueKind.UNKNOWN:
            goal_tile = probed.goal_tile

    # Step 1. The table's size depends on the budget, so this step uses a table of one entry.
    search = _Search(model, table[:1], features, node_count, parameters, goal_tile)
    table[0].afterstate = node_count[0] = 0
    best_value = ILLEGAL
    for move in range(4):
        values[move] = _get_static_value_or_illegal(search, board, afterstates[move])
        chances[move] = 0
        is_candidate[move] = afterstates[move] != board
        best_value = max(best_value, values[move])
    upper_bound, score = get_upper_and_lower_value_bounds(model.context, board)
    risk = min(max((upper_bound - best_value) / (upper_bound - score), _MIN_RISK), 0.9)
    budget = parameters.node_budget * np.sqrt(4 * risk * (1 - risk))
    table_size = _MIN_TABLE_SIZE
    while table_size < min(3 * budget, len(table)):
        table_size *= 2
    for index in range(table_size):
        table[index].afterstate = 0
    search = _Search(model, table[:table_size], features, node_count, parameters, goal_tile)

    for depth in range(_MAX_DEPTH):
        # Step 2.
        previous_best, previous_node_count = best_value, node_count[0]
        best_value = ILLEGAL
        for move in range(4):
            if is_candidate[move]:
                values[move], chances[move] = _search_chance_node(search, afterstates[move], depth)
                best_value = max(best_value, values[move])

        # Step 3. A pruned move keeps its ratio to the best move's further score.
        may_prune = node_count[0] >= parameters.full_width_fraction * budget
        odds_ratio = np.exp(_ROOT_LOG_ODDS_MARGIN / np.sqrt(depth + 1))
        threshold = may_prune * _get_pruning_threshold(best_value, upper_bound, score, odds_ratio)
        candidate_count = 0
        for move in range(4):
            if is_candidate[move]:
                is_candidate[move] = values[move] >= threshold
                candidate_count += values[move] >= threshold
            elif afterstates[move] != board and previous_best > score:
                ratio = (values[move] - score) / (previous_best - score)
                values[move] = score + ratio * (best_value - score)

        # Step 4.
        is_decided = may_prune and candidate_count < 2
        if depth and (
            is_decided or node_count[0] >= budget or node_count[0] == previous_node_count
        ):
            break
