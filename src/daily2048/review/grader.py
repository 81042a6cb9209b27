"""Grades moves and games. This is the only module of the review that needs the AI extra."""

import math
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

from daily2048.ai import Advice, advise
from daily2048.ai.analysis import estimate_spawn_chances
from daily2048.coach import board_features as features
from daily2048.engine import CLASSIC, Board, Direction, Puzzle, Turn
from daily2048.review.game_review import GameReview
from daily2048.review.graded_move import GradedMove
from daily2048.review.grades import (
    MISTAKE_GRADES,
    Grade,
    MoveLoss,
    compute_outlook,
    get_severity,
    grade_move_loss,
)
from daily2048.review.hints import Hint, MoveEvaluation
from daily2048.review.reasons import find_habit

type _Grades = dict[Direction, Grade]
type _Afterstates = dict[Direction, Board]

_TIE_TOLERANCE = 1e-7
"""Values within this relative distance differ only by rounding."""
_MIN_CHANCE_FOR_FULL_COST = 0.01
"""If the best chance is below this, costs are scaled down in proportion to it."""
_UNVALIDATED_DIMENSIONS = {3, 4}
"""3x4 has a network, but no exact values to validate its grades against."""
_SCREENING_LEVEL = "fast"
_MIN_SCREENING_TILE = 1024
_MAX_SCREENING_SIXTH_TILE = 128
"""If the sixth-highest tile exceeds this, the fast search misses real mistakes."""
_MAX_SCREENING_COST = 0.004
_MIN_CLEAR_MISTAKE_COST = 0.05
_MAX_EMPTY_CELLS_FOR_LUCK = 3
_DECIMAL_PLACES = 8
_MAX_THREAD_COUNT = 4
_MAX_PENDING_MOVES = 16


def compute_hint(board: Board, played: Direction | None = None) -> Hint:
    """Evaluate and grade every legal move on `board`.

    If `played` is graded a mistake or a blunder, a second search must confirm it. Unless a fast one
    does so clearly, each move gets the milder of its grade and that of a thorough search.
    """
    advice = advise(board)
    best = advice.best
    if best is None:
        return Hint((), advice.horizon)
    afterstates = features.get_afterstates(board)
    grades = _grade_moves(advice, best, afterstates)
    if {board.size.rows, board.size.columns} == _UNVALIDATED_DIMENSIONS and not advice.rough:
        grades = _select_milder_grade_per_move(grades, _get_max_provable_grades(afterstates, best))
        advice = advice._replace(rough=True)
    elif (
        played
        and grades[played] in MISTAKE_GRADES
        and _needs_thorough_search(board, played, advice)
    ):
        thorough_advice = advise(board, thorough=True)
        grades = _select_milder_grade_per_move(
            grades, _grade_moves(thorough_advice, best, afterstates)
        )
    return _build_hint(advice, grades, advice.moves[best])


def compute_hint_trying_fast_search_first(board: Board, played: Direction) -> Hint:
    """Return `compute_hint(board, played)`, unless a fast search already shows `played` is best."""
    return _compute_fast_hint_if_played_near_best(board, played) or compute_hint(board, played)


def grade_remaining_moves_with_progress(
    review: GameReview, max_thread_count: int | None = None
) -> Iterator[int]:
    """Grade the moves that `review` lacks, yielding its `graded_count` after each."""
    ranges = review.list_ungraded_ranges()
    for index, move in grade_ranges(review.puzzle, review.moves, ranges, max_thread_count):
        review.add_graded_move(index, move)
        yield review.graded_count


def grade_ranges(
    puzzle: Puzzle,
    moves: Sequence[Direction],
    ranges: Iterable[tuple[int, int]],
    max_thread_count: int | None = None,
) -> Iterator[tuple[int, GradedMove]]:
    """Yield the index and the grade of each of `moves` in the half-open index `ranges`."""
    for start_index, stop_index in ranges:
        graded = grade_game(puzzle, moves[:stop_index], start_index, max_thread_count)
        yield from enumerate(graded, start_index)


def grade_game(
    puzzle: Puzzle,
    moves: Sequence[Direction],
    start_index: int = 0,
    max_thread_count: int | None = None,
) -> Iterator[GradedMove]:
    """Yield the grade of each of `moves` from `start_index` on. Each is independent of the others.

    Raises IllegalMoveError for a move that changes nothing.
    """
    turns = islice(puzzle.iter_turns(moves), start_index, None)
    thread_count = min(os.process_cpu_count() or 1, max_thread_count or _MAX_THREAD_COUNT)
    # The first move is graded on this thread in any case, so that the AI is loaded only once.
    yield from map(grade_turn, islice(turns, 1 if thread_count > 1 else None))
    # The search releases the GIL. The queue is bounded because the consumer may stop early.
    with ThreadPoolExecutor(thread_count) as executor:
        pending: deque[Future[GradedMove]] = deque()
        for turn in turns:
            pending.append(executor.submit(grade_turn, turn))
            if len(pending) > _MAX_PENDING_MOVES:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def grade_turn(turn: Turn) -> GradedMove:
    """Grade the move of `turn` from its board alone. The spawn affects only `luck`."""
    board, played = turn.before.board, turn.direction
    hint = compute_hint_trying_fast_search_first(board, played)
    return GradedMove.from_hint(
        played,
        hint,
        *_compute_spawn_luck_and_spread(turn),
        find_habit(board, played, hint),
        turn.after.board.highest_tile,
        features.is_highest_tile_in_corner(turn.after.board),
    )


def _compute_fast_hint_if_played_near_best(board: Board, played: Direction) -> Hint | None:
    """Return a hint from a fast search if that shows `played` to be close to the best move.

    That hint grades `played` as tied for best. None means that the full search is needed, so every
    error comes from the same analysis as `compute_hint`. Other sizes and early boards are not
    screened, because their full search is cheap.
    """
    if board.size != CLASSIC or board.highest_tile < _MIN_SCREENING_TILE:
        return None
    if sorted(board.cells)[-6] > _MAX_SCREENING_SIXTH_TILE:
        return None
    advice = advise(board, _SCREENING_LEVEL)
    best = advice.best
    if best is None or advice.rough or advice.losses[played] > _MAX_SCREENING_COST:
        return None
    grades = _grade_moves(advice, best, features.get_afterstates(board))
    if grades[played] is not Grade.GOOD:
        return None
    return _build_hint(advice, grades, advice.moves[played])


def _needs_thorough_search(board: Board, played: Direction, advice: Advice) -> bool:
    """Return whether the mistake `played` is marginal in `advice` or in a fast search."""
    if advice.exact or advice.rough:
        return False
    fast_loss = advise(board, _SCREENING_LEVEL).losses[played]
    return min(advice.losses[played], fast_loss) < _MIN_CLEAR_MISTAKE_COST


def _build_hint(advice: Advice, grades: _Grades, min_best_value: float) -> Hint:
    """Grade moves with a value from `min_best_value` as best, and make the grades monotonic."""
    evaluations: list[MoveEvaluation] = []
    grade = Grade.BLUNDER
    for direction, chance in reversed(advice.chances.items()):
        grade = min(grade, grades[direction], key=get_severity)
        if advice.moves[direction] >= min_best_value * (1 - _TIE_TOLERANCE):
            grade = Grade.BEST if len(grades) > 1 else Grade.FORCED
        evaluations.insert(0, MoveEvaluation(direction, round(chance, _DECIMAL_PLACES), grade))
    return Hint(tuple(evaluations), advice.horizon, advice.exact, advice.rough)


def _grade_moves(advice: Advice, best: Direction, afterstates: _Afterstates) -> _Grades:
    """Grade each move relative to `best`, which a thorough `advice` need not rank first."""
    chances, best_fraction = advice.chances, 1 - advice.losses[best]
    weight = min(1, chances[best] / _MIN_CHANCE_FOR_FULL_COST)
    grades = {}
    for direction, loss in advice.losses.items():
        cost = weight * (1 - (1 - loss) / best_fraction) if best_fraction else 0
        is_worse = direction != best and _is_visibly_worse(
            afterstates[direction], afterstates[best]
        )
        move_loss = MoveLoss(cost, chances[direction], is_worse)
        grades[direction] = grade_move_loss(move_loss, chances[best], min(chances.values()))
    return grades


def _is_visibly_worse(afterstate: Board, best_afterstate: Board) -> bool:
    if features.count_empty_cells(afterstate) < features.count_empty_cells(best_afterstate):
        return True
    is_in_corner = features.is_highest_tile_in_corner
    return not is_in_corner(afterstate) and is_in_corner(best_afterstate)


def _get_max_provable_grades(afterstates: _Afterstates, best: Direction) -> _Grades:
    """Limit each grade to an inaccuracy, unless the next spawn is likelier to end the game."""
    risks = {
        direction: features.compute_game_over_probability(afterstate)
        for direction, afterstate in afterstates.items()
    }
    return {
        direction: Grade.BLUNDER if risk > risks[best] else Grade.INACCURACY
        for direction, risk in risks.items()
    }


def _select_milder_grade_per_move(grades: _Grades, other_grades: _Grades) -> _Grades:
    return {
        direction: min(grade, other_grades[direction], key=get_severity)
        for direction, grade in grades.items()
    }


def _compute_spawn_luck_and_spread(turn: Turn) -> tuple[float, float]:
    """Return the actual spawn's outlook minus the mean over spawns, and the standard deviation."""
    if features.count_empty_cells(turn.after.board) >= _MAX_EMPTY_CELLS_FOR_LUCK:
        return 0, 0
    afterstate, _ = turn.before.board.slide(turn.direction)
    chances = estimate_spawn_chances(afterstate)
    outlooks = {spawn: compute_outlook(chance) for spawn, chance in chances.items()}
    empty_count = features.count_empty_cells(afterstate)
    weighted = [
        (features.SPAWN_PROBABILITIES[spawn.value] / empty_count, outlook)
        for spawn, outlook in outlooks.items()
    ]
    mean = sum(probability * outlook for probability, outlook in weighted)
    variance = sum(probability * (outlook - mean) ** 2 for probability, outlook in weighted)
    return outlooks[turn.spawn] - mean, math.sqrt(variance)
