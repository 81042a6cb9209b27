"""The habit counts of single games, and their cache. Reading them replays no game."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from daily2048 import __version__
from daily2048.engine import CLASSIC, Board, Direction, format_board, parse_board
from daily2048.game.game import OTHER_COMPUTER_NAME, Game
from daily2048.game.summary import GameSummary
from daily2048.repository.history import list_played_games_newest_first
from daily2048.review.explanations import explain_error
from daily2048.review.graded_move import GradedMove
from daily2048.review.grades import GRADER_VERSION
from daily2048.review.habits import Habit
from daily2048.review.summary import rank_habits
from daily2048.session.spoiler_policy import has_no_scored_attempt_left
from daily2048.storage.cache import Cache
from daily2048.storage.paths import get_data_directory

MAX_GAME_COUNT = 10
MAX_EXAMPLE_COUNT = 3
MIN_GAME_MOVE_COUNT = 20

_CACHE = Cache("habit-stats", max_entries=1000)
_cached_stats: dict[str, GameHabitStats] = {}
"""This process's results by cache key, in case the cache is not writable."""


class HabitExample(NamedTuple):
    game_id: str
    move_index: int
    board: Board
    played: Direction
    best: Direction
    text: str

    def to_json(self) -> list[object]:
        board = format_board(self.board)
        return [self.game_id, self.move_index, board, self.played, self.best, self.text]

    @classmethod
    def from_json(cls, fields: Any) -> HabitExample:
        game_id, index, board, played, best, text = fields
        return cls(game_id, index, parse_board(board), Direction(played), Direction(best), text)


class HabitCount(NamedTuple):
    """The occurrences of one habit in one game."""

    occurrence_count: int
    cost: float
    """The sum of the moves' `added_log_risk`."""
    examples: tuple[HabitExample, ...]
    """The costliest moves, costliest first."""


class GameHabitStats(NamedTuple):
    """The habits of one game. A game that does not count has a `move_count` of 0."""

    move_count: int
    habits: dict[Habit, HabitCount]

    def to_json(self) -> list[object]:
        habits = {
            habit: [count, cost, [example.to_json() for example in examples]]
            for habit, (count, cost, examples) in self.habits.items()
        }
        return [self.move_count, habits]

    @classmethod
    def from_json(cls, fields: Any) -> GameHabitStats:
        move_count, serialized_habits = fields
        habits = {
            Habit(habit): HabitCount(count, cost, tuple(map(HabitExample.from_json, examples)))
            for habit, (count, cost, examples) in serialized_habits.items()
        }
        return cls(move_count, habits)


def compute_habit_stats(
    game_id: str, game: Game, graded_moves: Sequence[GradedMove]
) -> GameHabitStats:
    """Count the habits in `graded_moves`, which are the first moves of `game`."""

    def build_example(index: int) -> HabitExample:
        board, move = game.get_position(index).board, graded_moves[index]
        text = explain_error(board, move.played, move.hint)
        return HabitExample(game_id, index, board, move.played, move.best_direction, text)

    habits = {}
    for habit, cost, indexes in rank_habits(graded_moves):
        examples = tuple(map(build_example, indexes[:MAX_EXAMPLE_COUNT]))
        habits[habit] = HabitCount(len(indexes), cost, examples)
    return GameHabitStats(len(graded_moves), habits)


def cache_habit_stats(summary: GameSummary, game_stats: GameHabitStats) -> None:
    """Cache `game_stats` for the game of `summary`, until that game changes."""
    key = _compute_cache_key(summary)
    _cached_stats[key] = game_stats
    _CACHE.put_json(key, game_stats.to_json())


def load_recent_stats_and_ungraded_games(
    summaries: Iterable[GameSummary],
) -> tuple[list[GameHabitStats], list[GameSummary]]:
    """Split the last `MAX_GAME_COUNT` games that count into habit counts and ungraded games.

    `summaries` is the whole history. Both results are ordered from the newest game to the oldest.
    """
    stats_per_game: list[GameHabitStats] = []
    ungraded: list[GameSummary] = []
    for summary in filter(_is_eligible_for_habits, list_played_games_newest_first(summaries)):
        key = _compute_cache_key(summary)
        cached = _CACHE.get_json(key)
        game_stats = GameHabitStats.from_json(cached) if cached else _cached_stats.get(key)
        if game_stats is None:
            ungraded.append(summary)
        elif game_stats.move_count:
            stats_per_game.append(game_stats)
        if len(stats_per_game) + len(ungraded) == MAX_GAME_COUNT:
            break
    return stats_per_game, ungraded


def _is_eligible_for_habits(summary: GameSummary) -> bool:
    """Return whether `summary` is of the player's own 4x4 game, and not of an open daily."""
    is_own = summary.name in ("", OTHER_COMPUTER_NAME) and not (summary.program or summary.bot)
    if not is_own or summary.size != str(CLASSIC) or summary.move_count < MIN_GAME_MOVE_COUNT:
        return False
    return (summary.is_own_daily and summary.ended) or has_no_scored_attempt_left(summary.seed)


def _compute_cache_key(summary: GameSummary) -> str:
    game_key = summary.id, summary.started, summary.move_count, summary.score, summary.marks
    return json.dumps([__version__, GRADER_VERSION, str(get_data_directory()), *game_key])
