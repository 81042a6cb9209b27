"""Storing the results of a completed review: its grades, its accuracy and its drills."""

from collections.abc import Sequence

from daily2048.game.game import Game
from daily2048.game.header import AssistFlag
from daily2048.review.cache import cache_graded_moves_if_complete
from daily2048.review.graded_move import GradedMove
from daily2048.review.grades import GRADER_VERSION
from daily2048.review.summary import select_drill_move_indexes, summarize_review
from daily2048.training.accuracies import GameAccuracy, save_accuracy
from daily2048.training.drills import (
    Drill,
    count_unanswered_drills_of_game,
    store_drills_and_count_added,
)


def store_review_and_count_new_drills(
    game_id: str | None, game: Game, graded: Sequence[GradedMove]
) -> int:
    """Store the review `graded` of `game`, and return the number of its unanswered drills.

    Only the player's own stored games give drills, and only unassisted ones give an accuracy.
    `game_id` is None for a game that is not stored. Raises Daily2048Error if saving fails.
    """
    cache_graded_moves_if_complete(game.puzzle, game.moves, graded)
    if game_id is None or game.header.name:
        return 0
    summary = summarize_review(graded, game.position.over)
    if summary.accuracy is not None and not game.assist_flags & {AssistFlag.AI, AssistFlag.UNDO}:
        save_accuracy(GameAccuracy(game_id, summary.accuracy, GRADER_VERSION, len(graded)))
    drill_indexes = select_drill_move_indexes(graded, game.position.over)
    store_drills_and_count_added(
        _create_drill(game_id, game, index, graded[index]) for index in drill_indexes
    )
    return count_unanswered_drills_of_game(game_id)


def _create_drill(game_id: str, game: Game, move_index: int, move: GradedMove) -> Drill:
    board, accepted = game.get_position(move_index).board, move.hint.accepted_directions
    return Drill(
        board, move.played, move.best_direction, accepted, habit=move.habit, game_id=game_id
    )
