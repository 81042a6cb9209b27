"""Grades the stored games that the insights lack. This needs the AI extra."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from daily2048.errors import Daily2048Error
from daily2048.game.header import AssistFlag
from daily2048.game.summary import GameSummary
from daily2048.repository.stored_games import load_log
from daily2048.review.game_review import GameReview
from daily2048.training.habit_stats import (
    MIN_GAME_MOVE_COUNT,
    GameHabitStats,
    cache_habit_stats,
    compute_habit_stats,
    load_recent_stats_and_ungraded_games,
)
from daily2048.training.review_results import store_review_and_count_new_drills
lazy from daily2048.review.grader import grade_remaining_moves_with_progress


class GradingProgress(NamedTuple):
    graded_move_count: int
    total_move_count: int


def grade_recent_games(
    summaries: Iterable[GameSummary], max_thread_count: int | None = None
) -> Iterator[GradingProgress]:
    """Grade the ungraded recent games of the history `summaries`, yielding after each move.

    Each game's accuracy and drills are recorded as well. The total can grow, because an older game
    replaces one that turns out not to count.
    """
    summaries = list(summaries)
    visited_ids: set[str] = set()  # Ends the loop even if a game is unreadable.
    done_count = 0
    while True:
        _, ungraded = load_recent_stats_and_ungraded_games(summaries)
        pending = [summary for summary in ungraded if summary.id not in visited_ids]
        if not pending:
            return
        total_count = done_count + sum(summary.move_count for summary in pending)
        for summary in pending:
            visited_ids.add(summary.id)
            for graded_count in _grade_stored_game_and_save_results(summary, max_thread_count):
                yield GradingProgress(min(done_count + graded_count, total_count), total_count)
            done_count += summary.move_count
            yield GradingProgress(done_count, total_count)


def _grade_stored_game_and_save_results(
    summary: GameSummary, max_thread_count: int | None
) -> Iterator[int]:
    """Grade the unassisted moves of a game and save its habit counts, yielding the graded count."""
    try:
        game = load_log(summary.id).game
    except Daily2048Error, OSError:
        return  # The history reports unreadable games.
    move_count = game.unassisted_move_count
    # "Play from here" sets this flag in the header: the first moves are a copy of another game's.
    if move_count < MIN_GAME_MOVE_COUNT or AssistFlag.UNDO in game.header.assist_flags:
        cache_habit_stats(summary, GameHabitStats(0, {}))
        return
    is_whole_game = move_count == game.position.move_count
    review = GameReview(game.puzzle, game.moves[:move_count], is_whole_game and game.position.over)
    if not review.try_load_cached_grades():
        yield from grade_remaining_moves_with_progress(review, max_thread_count)
    if is_whole_game:
        with suppress(Daily2048Error):  # The habits are valid even if the drills cannot be saved.
            store_review_and_count_new_drills(summary.id, game, review.moves_graded_so_far)
    cache_habit_stats(summary, compute_habit_stats(summary.id, game, review.moves_graded_so_far))
