"""The worker's jobs. Each is a generator of JSON results, and imports only what it needs.

A job can be cancelled or suspended at each yield. Yielding None sends no result.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from datetime import date

from daily2048.engine import Direction, Puzzle, format_board, parse_board, parse_moves, parse_size
lazy from daily2048 import ai
lazy from daily2048.bots import load_or_play_bot_games
lazy from daily2048.repository.history import History
lazy from daily2048.review.grader import compute_hint, grade_ranges
lazy from daily2048.training.endgame_generator import generate_endgame_in_steps
lazy from daily2048.training.habit_grading import grade_recent_games

_BATCH_SECONDS = 0.15


def run_hint_job(board: str, played: str | None = None) -> Iterator[object]:
    """Yield the serialized hint for `board`."""
    yield compute_hint(parse_board(board), Direction(played) if played else None).to_json()


def run_ai_preload_job(size: str) -> Iterator[object]:
    """Load the AI for `size` ahead of the first hint."""
    yield None
    ai.prepare(parse_size(size))


def run_review_job(
    puzzle: dict[str, str], moves: str, ranges: Iterable[tuple[int, int]]
) -> Iterator[object]:
    """Grade the half-open `ranges` of `moves`, in batches for `GameReview.add_graded_batch`."""
    parsed_puzzle = Puzzle.from_json(puzzle)
    directions = parse_moves(moves, parsed_puzzle.size)
    # Each range ends a batch, so that the verdict does not wait for the next range.
    for index_range in ranges:
        graded = grade_ranges(parsed_puzzle, directions, [index_range])
        yield from _batch_items_by_interval((index, move.to_json()) for index, move in graded)


def run_recent_games_grading_job() -> Iterator[object]:
    """Grade the player's ungraded recent games on one thread, yielding (graded, total) moves."""
    history = History()
    for _ in history.iter_refreshed_summaries_and_errors():
        yield None
    progress = grade_recent_games(history.summaries.values(), max_thread_count=1)
    for batch in _batch_items_by_interval(progress):
        yield batch and batch[-1]


def run_bots_job(day: str) -> Iterator[object]:
    """Yield the bots' games on the daily of the ISO date `day`."""
    yield load_or_play_bot_games(date.fromisoformat(day))


def run_endgame_generation_job(goal: int, corner: int, seed: str) -> Iterator[object]:
    """Yield the board of a new endgame, with the AI's outcome on it."""
    for endgame in generate_endgame_in_steps(goal, corner, seed):
        yield endgame and (format_board(endgame.board), endgame.ai_outcome)


def run_reindex_job() -> Iterator[object]:
    """Rebuild the history's index, yielding batches of summaries and error messages."""
    yield from _batch_items_by_interval(History().iter_refreshed_summaries_and_errors())


def _batch_items_by_interval[Item](items: Iterable[Item]) -> Iterator[list[Item] | None]:
    """Yield once for each item: the pending items every `_BATCH_SECONDS`, and otherwise None."""
    batch: list[Item] = []
    deadline = time.monotonic() + _BATCH_SECONDS
    for item in items:
        batch.append(item)
        if time.monotonic() >= deadline:
            yield batch
            batch, deadline = [], time.monotonic() + _BATCH_SECONDS
        else:
            yield None
    if batch:
        yield batch


JOBS: dict[str, Callable[..., Iterator[object]]] = {
    "hint": run_hint_job,
    "prepare": run_ai_preload_job,
    "review": run_review_job,
    "insights": run_recent_games_grading_job,
    "rivals": run_bots_job,
    "endgame": run_endgame_generation_job,
    "reindex": run_reindex_job,
}
BACKGROUND_JOBS = frozenset({"insights"})
