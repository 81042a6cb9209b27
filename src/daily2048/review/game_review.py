"""Collects the grades of one game as they arrive, and derives everything shown from them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, takewhile
from typing import Any

from daily2048.engine import Direction, Puzzle
from daily2048.review.cache import load_cached_graded_moves
from daily2048.review.graded_move import GradedMove
from daily2048.review.risk import RiskSeries, build_risk_series
from daily2048.review.summary import ReviewSummary, summarize_review
from daily2048.review.verdict import VERDICT_MOVE_COUNT, Verdict, find_verdict

_REFRESH_GROWTH_FACTOR = 1.05
"""Derived values cost O(n), so they are recomputed only when the graded count grows this much."""


class GameReview:
    """The review of `moves` on `puzzle`. `is_lost` means that they end on a terminal board.

    The last `VERDICT_MOVE_COUNT` moves are graded first, so that a long game has a verdict early.
    """

    def __init__(self, puzzle: Puzzle, moves: Sequence[Direction], is_lost: bool) -> None:
        self.puzzle = puzzle
        self.moves = list(moves)
        self.is_lost = is_lost
        self.graded_moves: list[GradedMove | None] = [None] * len(moves)
        self.graded_count = 0
        self._ending_index = max(0, len(moves) - VERDICT_MOVE_COUNT)
        self._refreshed_count = 0

    @property
    def is_complete(self) -> bool:
        return self.graded_count == len(self.moves)

    @property
    def moves_graded_so_far(self) -> list[GradedMove]:
        """The moves graded so far, without gaps: all of them once `is_complete`."""
        return list(filter(None, self.graded_moves))

    @property
    def job_arguments(self) -> dict[str, Any]:
        """The arguments of the worker's "review" job that grades the remaining moves."""
        ranges = self.list_ungraded_ranges()
        return {"puzzle": self.puzzle.to_json(), "moves": "".join(self.moves), "ranges": ranges}

    def try_load_cached_grades(self) -> bool:
        """Take all grades from the cache, and return whether it had them."""
        cached = load_cached_graded_moves(self.puzzle, self.moves)
        if cached is not None:
            self.graded_moves, self.graded_count = list(cached), len(cached)
            self._invalidate_derived_values()
        return cached is not None

    def add_graded_batch(self, batch: Sequence[tuple[int, Any]]) -> None:
        """Add one result of the "review" job: pairs of a move index and a serialized grade."""
        for index, fields in batch:
            self.add_graded_move(index, GradedMove.from_json(fields))

    @cached_property
    def summary(self) -> ReviewSummary:
        """The summary of the moves graded so far."""
        indexes = [index for index, move in enumerate(self.graded_moves) if move]
        is_lost = self.is_lost and all(self.graded_moves[-1:])
        summary = summarize_review(self.moves_graded_so_far, is_lost)
        return summary._replace(turning_points=[indexes[i] for i in summary.turning_points])

    @cached_property
    def verdict(self) -> Verdict | None:
        """None until the ending is graded. It is then final for a lost game."""
        suffix = list(filter(None, takewhile(bool, reversed(self.graded_moves))))[::-1]
        first_index = len(self.moves) - len(suffix)
        if first_index > self._ending_index:
            return None
        return find_verdict(suffix, self.is_lost, first_index)

    @cached_property
    def risk_series(self) -> RiskSeries:
        return build_risk_series(self.graded_moves)

    def to_report(self) -> dict[str, object]:
        """Return the output of `review --json`. The review must be complete."""
        summary, verdict = self.summary, self.verdict
        assert verdict is not None, "to_report requires a complete review"
        return {
            "accuracy": summary.accuracy,
            "luck": summary.luck,
            "luck_text": summary.luck_text,
            "counts": summary.counts,
            "turning_points": summary.turning_points,
            "rough": summary.rough,
            "verdict": verdict.text,
            "deciding_move": verdict.move_index,
            "cause": verdict.cause.to_report() if verdict.cause else None,
            "moves": [move.to_report() for move in self.moves_graded_so_far],
        }

    def add_graded_move(self, index: int, move: GradedMove) -> None:
        """Store the grade of the move at `index`."""
        self.graded_count += self.graded_moves[index] is None
        self.graded_moves[index] = move
        has_grown = self.graded_count >= _REFRESH_GROWTH_FACTOR * self._refreshed_count
        if has_grown or self.is_complete or index == len(self.moves) - 1:
            self._invalidate_derived_values()

    def list_ungraded_ranges(self) -> list[tuple[int, int]]:
        """Return the half-open index ranges that lack grades, in grading order."""
        ranges = []
        for indexes in (range(self._ending_index, len(self.moves)), range(self._ending_index)):
            for is_missing, run in groupby(indexes, lambda index: not self.graded_moves[index]):
                if is_missing:
                    missing = list(run)
                    ranges.append((missing[0], missing[-1] + 1))
        return ranges

    def _invalidate_derived_values(self) -> None:
        self._refreshed_count = self.graded_count
        for name in ("summary", "verdict", "risk_series"):
            vars(self).pop(name, None)
