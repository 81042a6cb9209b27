"""The AI's entry points: evaluate each legal move on a board.

A board goes to the first evaluator that supports it:

1. the full tablebase, if the player has solved the size;
2. the n-tuple search, for 2D boards up to 4x4;
3. the heuristic search, for every other size.
"""

from typing import NamedTuple

from daily2048.ai.heuristic import search as heuristic
from daily2048.ai.levels import ONE_PLY, Level, parse_level
from daily2048.ai.move_evaluations import MoveEvaluations
from daily2048.ai.ntuple import move_evaluation as ntuple
from daily2048.ai.tablebase.solutions import probe_exact_scores
from daily2048.engine import CLASSIC, Board, Direction, Size, Spawn


class Analysis(NamedTuple):
    best: Direction | None
    """None if the board has no legal move."""
    moves: dict[Direction, float]
    """A non-negative value for each legal move. Higher is better."""
    exact: bool
    """The size is solved, and each value is the expected further score under optimal play."""


class Advice(NamedTuple):
    """An `Analysis` with metrics for players. Each metric is monotonic in `moves`."""

    best: Direction | None
    moves: dict[Direction, float]
    exact: bool
    chances: dict[Direction, float]
    """Best move first: the probability that the AI survives `horizon` moves after this one."""
    horizon: int
    losses: dict[Direction, float]
    """Best move first: the fraction of the best move's utility that is lost. 1 is certain death."""
    rough: bool
    """The size has no network, so `losses` counts only deaths within `horizon` moves."""


def analyse(board: Board, level: str = "normal") -> Analysis:
    """Evaluate the position `board`: return a value for every legal move, and the best move.

    The result does not depend on earlier calls.
    `level` is "fast", "normal" or "strong"; any other value raises `InputError`. A missing or
    damaged data file raises `Daily2048Error`.
    """
    evaluations = _evaluate_moves(board, parse_level(level))
    return Analysis(evaluations.best_move, evaluations.values, evaluations.is_exact)


def advise(board: Board, level: str = "normal", thorough: bool = False) -> Advice:
    """Return the result of `analyse(board, level)` with each move's survival chance and loss.

    `thorough` raises the node budget and disables root pruning, so that inferior moves are searched
    as deeply as the best one. Raises the same errors as `analyse`.
    """
    budgets = parse_level(level)
    evaluations = _evaluate_moves(board, budgets.make_thorough_level() if thorough else budgets)
    values, utilities, best = evaluations.values, evaluations.utilities, evaluations.best_move
    best_utility = utilities[best] if best else 0.0
    chances, losses = {}, {}
    chance, loss = 1.0, 0.0
    for move in sorted(values, key=values.__getitem__, reverse=True):
        chances[move] = chance = min(chance, evaluations.chances[move])
        losses[move] = loss = max(loss, 1 - utilities[move] / best_utility if best_utility else 0)
    return Advice(
        best,
        values,
        evaluations.is_exact,
        chances,
        evaluations.horizon,
        losses,
        evaluations.is_heuristic,
    )


def estimate_survival_chance(board: Board) -> float:
    """Return the highest survival chance of any move on `board`, from a one-ply search."""
    return max(_evaluate_moves(board, ONE_PLY).chances.values(), default=0.0)


def estimate_spawn_chances(afterstate: Board) -> dict[Spawn, float]:
    """Return the survival chance after each possible spawn on `afterstate`, from a one-ply search.

    The chances share one horizon, so they can be compared with each other.
    """
    spawns = [Spawn(cell, tile) for cell in afterstate.empty_cells for tile in (2, 4)]
    chances = ntuple.estimate_spawn_chances(afterstate, spawns)
    if chances is None:
        chances = [estimate_survival_chance(afterstate.with_tile(*spawn)) for spawn in spawns]
    return dict(zip(spawns, chances, strict=True))


def prepare(size: Size = CLASSIC, level: str = "normal") -> None:
    """Load the data and compile the kernels for `size`, so that the next `analyse` is fast."""
    analyse(Board.create_empty(size).with_tile(0, 2).with_tile(1, 2), level)


def _evaluate_moves(board: Board, level: Level) -> MoveEvaluations:
    bitboard = ntuple.encode_bitboard_if_supported(board)
    if bitboard is None:
        return heuristic.evaluate_moves(board, level.heuristic_budget)
    evaluations = ntuple.evaluate_moves(board, bitboard, level, probe_exact_scores(board))
    if ntuple.is_past_training_range(board.size, bitboard):
        short_range = heuristic.evaluate_moves(board, level.heuristic_budget)
        return evaluations._replace(chances=short_range.chances, horizon=short_range.horizon)
    return evaluations
