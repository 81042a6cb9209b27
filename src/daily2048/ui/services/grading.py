"""Grading one game in the worker process, and publishing the results as they arrive."""

import asyncio
from collections.abc import Sequence
from heapq import nlargest
from time import monotonic

from daily2048.errors import Daily2048Error
from daily2048.extras import AI_MISSING_MESSAGE, has_ai
from daily2048.game.game import Game
from daily2048.review.game_review import GameReview
from daily2048.review.graded_move import GradedMove
from daily2048.review.grades import MISTAKE_GRADES, Grade
from daily2048.review.risk import RiskSeries
from daily2048.review.summary import ReviewSummary, summarize_review
from daily2048.review.verdict import Verdict
from daily2048.session.spoiler_policy import ensure_review_spoils_no_daily
from daily2048.text import format_sentence
from daily2048.training.review_results import store_review_and_count_new_drills
from daily2048.ui.background import run_in_thread
from daily2048.ui.services.host import ServiceHost
from daily2048.ui.services.spinner import Spinner, format_spinner_text
from daily2048.worker.client import WorkerClient, WorkerDiedError

_MARKED_INACCURACY_COUNT = 8


class GameGrading:
    """The review of `game`. `game_id` is None for a game that is not stored.

    Raises Daily2048Error if the game may not be reviewed, has no moves, or the AI is missing.
    """

    def __init__(self, game_id: str | None, game: Game) -> None:
        ensure_review_spoils_no_daily(game)
        if not game.position.move_count:
            raise Daily2048Error("this game has no moves to review")
        if not has_ai():
            raise Daily2048Error(AI_MISSING_MESSAGE)
        self._game_id, self._game, self._moves = game_id, game, game.moves
        self._review = GameReview(game.puzzle, self._moves, game.position.over)
        self._start_time = monotonic()
        self.summary: ReviewSummary = summarize_review([], game.position.over)
        self.verdict: Verdict | None = None
        """Set once the end of the game is graded. It may change until `is_complete`."""
        self.risk_series: RiskSeries | None = None
        self.error_indexes: list[int] = []
        """Every mistake and blunder, then the costliest inaccuracies; each costliest first."""
        self.is_complete = False
        self.new_drill_count: int | None = None
        """Set once the review has been recorded."""
        self.error_message = ""

    @property
    def graded_moves(self) -> Sequence[GradedMove | None]:
        """One item per move: None if it has not been graded yet."""
        return self._review.graded_moves

    @property
    def complete_moves(self) -> list[GradedMove]:
        """The graded moves. Requires `is_complete`."""
        return self._review.moves_graded_so_far

    @property
    def graded_fraction(self) -> float:
        return self._review.graded_count / len(self._moves)

    @property
    def progress_text(self) -> str:
        """The error message, or else the progress of the grading."""
        if self.error_message:
            return self.error_message
        if not self._review.graded_count:
            return format_spinner_text(monotonic() - self._start_time)
        return f"Grading {self._review.graded_count:,} of {len(self._moves):,}…"

    async def grade_moves_and_record_review(self, host: ServiceHost) -> None:
        """Grade the remaining moves, refreshing `host` meanwhile, and record the review.

        After a cancellation, another call resumes. An error is stored in `error_message`.
        """
        self.error_message = ""
        spinner = Spinner(host)
        spinner.start()
        try:
            if not self._review.graded_count:
                await run_in_thread(self._review.try_load_cached_grades)
            while not self._review.is_complete:
                await self._run_review_job(host.app.worker_process)
            await self._update_results_from_review()
            host.refresh_view()
            # An undo in a practice game can change its moves during the grading.
            if self.new_drill_count is None and self._game.moves == self._moves:
                self.new_drill_count = await asyncio.to_thread(
                    store_review_and_count_new_drills,
                    self._game_id,
                    self._game,
                    self.complete_moves,
                )
        except Daily2048Error as error:
            self.error_message = format_sentence(str(error))
        finally:
            spinner.stop()
        host.refresh_view()

    async def _run_review_job(self, worker: WorkerClient) -> None:
        review = self._review
        initial_count = review.graded_count
        try:
            async for batch in worker.run_job("review", **review.job_arguments):
                review.add_graded_batch(batch)
                await self._update_results_from_review()
        except WorkerDiedError:
            # The caller restarts a worker that made progress before it died.
            if review.graded_count == initial_count:
                raise

    async def _update_results_from_review(self) -> None:
        """Update the public attributes, in a thread because the cost is linear in the moves."""
        review = self._review
        if await run_in_thread(lambda: review.risk_series) is not self.risk_series:
            self.summary, self.verdict, self.risk_series, self.error_indexes = await run_in_thread(
                lambda: (
                    review.summary,
                    review.verdict,
                    review.risk_series,
                    self._rank_mistake_and_inaccuracy_indexes(),
                )
            )
        self.is_complete = review.is_complete

    def _rank_mistake_and_inaccuracy_indexes(self) -> list[int]:
        mistakes: dict[int, float] = {}
        inaccuracies: dict[int, float] = {}
        for index, move in enumerate(self.graded_moves):
            if move and move.grade in MISTAKE_GRADES:
                mistakes[index] = move.outlook_loss
            elif move and move.grade is Grade.INACCURACY:
                inaccuracies[index] = move.outlook_loss
        return [
            *sorted(mistakes, key=mistakes.__getitem__, reverse=True),
            *nlargest(_MARKED_INACCURACY_COUNT, inaccuracies, key=inaccuracies.__getitem__),
        ]
