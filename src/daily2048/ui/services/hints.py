"""Requesting the analysis of one board from the worker process."""

from daily2048.engine import Board, Direction, format_board
from daily2048.review.hints import Hint
from daily2048.ui.services.host import ServiceApp


async def request_hint(app: ServiceApp, board: Board, played: Direction | None = None) -> Hint:
    """Return the hint for `board`. Raises Daily2048Error if the worker fails.

    If `played` is a mistake, its grade is confirmed by a deeper search, as in a review.
    """
    replies = app.worker_process.run_job("hint", board=format_board(board), played=played)
    (reply,) = [reply async for reply in replies]
    return Hint.from_json(reply)
