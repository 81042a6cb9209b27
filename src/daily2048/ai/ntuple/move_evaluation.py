"""Converts a board to a bitboard for the n-tuple search, and its results to `MoveEvaluations`."""

from collections.abc import Sequence

from daily2048.ai.kernels.bitboard import (
    get_afterstate_direction_order,
    get_cell_shifts,
    get_tile_sum_and_score,
    normalize_size,
    pack_exponents,
)
from daily2048.ai.kernels.lines import MAX_NIBBLE, get_exponents
from daily2048.ai.levels import ONE_PLY, Level
from daily2048.ai.move_evaluations import MoveEvaluations
from daily2048.ai.ntuple.config import IRREGULAR_SIX_CALIBRATION, MIN_BIG_TILE, NETWORK_CONFIGS
from daily2048.ai.ntuple.search import ILLEGAL, SearchParameters, search_move_values_and_chances
from daily2048.ai.ntuple.weights import load_model
from daily2048.ai.tablebase.probe import probe_afterstate
from daily2048.ai.tablebase.solutions import is_solved
from daily2048.ai.tablebase.specs import CORNER_FORMATION
from daily2048.engine import CLASSIC, FOUR_PROBABILITY, Board, Direction, Size, Spawn

_MEAN_SPAWN = 2 + 2 * FOUR_PROBABILITY
_LOW_RISK_BUDGET_DIVISOR = 3
_MIN_STAGE_END_BIG_TILES, _MIN_STAGE_END_SUM = 5, 480
_MIN_RISK = 1e-5


def encode_bitboard_if_supported(board: Board) -> int | None:
    """Return the bitboard of `board`, or None if the size has no network or the tiles do not fit.

    No tile may exceed 32768, now or after one merge. The tiles above the highest missing exponent
    are therefore halved, which keeps their order and equalities, and so the legal moves.
    """
    if normalize_size(board.size) not in NETWORK_CONFIGS:
        return None
    exponents = get_exponents(board)
    while (highest := max(exponents)) > MAX_NIBBLE or exponents.count(MAX_NIBBLE) > 1:
        gap = max(set(range(1, highest)).difference(exponents), default=0)
        if not gap:
            return None
        exponents = [exponent - (exponent > gap) for exponent in exponents]
    return pack_exponents(exponents, board.size)


def is_past_training_range(size: Size, bitboard: int) -> bool:
    """Return whether the horizon of `bitboard` lies in the last trained stage or after it."""
    config = NETWORK_CONFIGS[normalize_size(size)]
    return get_tile_sum_and_score(bitboard)[0] // config.stage_length >= config.stage_count - 1


def evaluate_moves(
    board: Board, bitboard: int, level: Level, exact_scores: dict[Direction, float] | None
) -> MoveEvaluations:
    """Evaluate the legal moves on `board`. If `exact_scores` is given, it replaces the search."""
    size = board.size
    config = NETWORK_CONFIGS[normalize_size(size)]
    tile_sum, score = get_tile_sum_and_score(bitboard)
    parameters = _build_parameters(board, bitboard, level)
    max_further_score = parameters.horizon_value - score
    # The horizon is the end of the stage in which the next multiple of `stage_length` is merged.
    remaining_sum = config.stage_length - tile_sum % config.stage_length + config.stage_offset
    horizon = round(remaining_sum / _MEAN_SPAWN)

    if exact_scores is not None:
        chances = {}
        for move, further_score in exact_scores.items():
            points = board.slide(move)[1]
            chances[move] = _compress_monotonically_below_one(
                (further_score - points) / max(max_further_score - points, 1)
            )
        return MoveEvaluations(exact_scores, exact_scores, chances, horizon, is_exact=True)

    final_scores, raw_chances = search_move_values_and_chances(
        load_model(config.size), bitboard, parameters
    )
    move_order = get_afterstate_direction_order(size)
    values, utilities, chances = {}, {}, {}
    for move in size.directions:
        index = move_order.index(move)
        if final_scores[index] != ILLEGAL:
            utilities[move] = max(final_scores[index] - score, 0.0)
            fraction = _compress_monotonically_below_one(utilities[move] / max_further_score)
            values[move] = fraction / (1 - fraction) if size == CLASSIC else fraction
            chances[move] = _compress_monotonically_below_one(raw_chances[index])
    return MoveEvaluations(values, utilities, chances, horizon)


def estimate_spawn_chances(afterstate: Board, spawns: Sequence[Spawn]) -> list[float] | None:
    """Return the best one-ply survival chance after each of `spawns` on `afterstate`.

    Returns None unless the n-tuple search supplies the chances for this board.
    """
    size, bitboard = afterstate.size, encode_bitboard_if_supported(afterstate)
    if bitboard is None or is_solved(size) or is_past_training_range(size, bitboard):
        return None
    model, shifts = load_model(normalize_size(size)), get_cell_shifts(size)
    parameters = _build_parameters(afterstate, bitboard, ONE_PLY)
    boards = (bitboard | tile // 2 << shifts[cell] for cell, tile in spawns)
    return [
        _compress_monotonically_below_one(
            max(search_move_values_and_chances(model, board, parameters)[1])
        )
        for board in boards
    ]


def _build_parameters(board: Board, bitboard: int, level: Level) -> SearchParameters:
    config = NETWORK_CONFIGS[normalize_size(board.size)]
    context = load_model(config.size).context
    horizon_stage = get_tile_sum_and_score(bitboard)[0] // config.stage_length
    small_tiles = [tile for tile in board.cells if tile < MIN_BIG_TILE]
    present_count = len(board.cells) - len(small_tiles)
    big_tile_count = max(horizon_stage.bit_count(), present_count)

    node_budget, full_width_fraction = level.node_budget, level.full_width_fraction
    if board.size != CLASSIC:
        node_budget, full_width_fraction = node_budget // _LOW_RISK_BUDGET_DIVISOR, 1.0
    elif big_tile_count < level.min_critical_big_tiles:
        node_budget //= _LOW_RISK_BUDGET_DIVISOR
    elif present_count >= _MIN_STAGE_END_BIG_TILES and sum(small_tiles) >= _MIN_STAGE_END_SUM:
        # The only winning move here often shifts a big tile, and has a poor static value.
        node_budget, full_width_fraction = level.stage_end_node_budget, 1.0

    calibration = config.calibrations[min(big_tile_count, len(config.calibrations) - 1)]
    has_six_big_tiles = horizon_stage.bit_count() == present_count == len(CORNER_FORMATION)
    if board.size == CLASSIC and has_six_big_tiles:
        is_in_formation = probe_afterstate(context.tablebases, context.grid, bitboard).goal_tile > 0
        calibration = calibration if is_in_formation else IRREGULAR_SIX_CALIBRATION
    horizon_value = context.stage_end_values.item(horizon_stage)
    return SearchParameters(node_budget, full_width_fraction, calibration, horizon_value)


def _compress_monotonically_below_one(fraction: float) -> float:
    """Map fractions near or above 1 into the range just below 1, keeping their order."""
    risk = min(1 - fraction, 1.0)
    return 1 - (risk if risk > _MIN_RISK else _MIN_RISK / (2 - risk / _MIN_RISK))
