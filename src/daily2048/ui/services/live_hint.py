"""A hint that follows a changing board, for the analysis board."""

import asyncio
from contextlib import suppress
from functools import partial

from daily2048.engine import Board, Direction
from daily2048.errors import Daily2048Error
from daily2048.extras import AI_MISSING_MESSAGE, has_ai
from daily2048.review.grades import MISTAKE_GRADES
from daily2048.review.hints import Hint
from daily2048.study.access import OPEN_DAILY_MESSAGE
from daily2048.text import format_sentence
from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.services.hints import request_hint
from daily2048.ui.services.host import ServiceHost
from daily2048.ui.services.spinner import Spinner

_DEBOUNCE_SECONDS = 0.15


class LiveHint:
    """Keeps one request in flight at most, so that a held key queues no stale requests.

    No hint is requested for `blocked_board`, the current board of an open daily.
    """

    def __init__(self, host: ServiceHost, blocked_board: Board | None) -> None:
        self.is_current = False
        """Whether `hint` is for the latest position."""
        self._host, self._blocked_board = host, blocked_board
        self._has_ai = has_ai()
        self._request: tuple[Board, Direction | None] | None = None
        self._hint: Hint | None = None
        self._hint_board: Board | None = None
        self._error_message = ""
        self._spinner = Spinner(host)

    @property
    def hint(self) -> Hint | None:
        """The latest hint. A stale one is kept until the spinner shows, to avoid flicker."""
        return None if self.status_line else self._hint

    @property
    def hint_board(self) -> Board | None:
        """The board that `hint` was computed for."""
        return self._hint_board

    @property
    def status_line(self) -> StyledLine | None:
        """The error or spinner to show in place of a hint."""
        if self._error_message:
            return StyledLine(format_sentence(self._error_message), "warning")
        return self._spinner.status_line if self._spinner.is_visible else None

    def request_hint_if_position_changed(self, board: Board, played: Direction | None) -> None:
        """Request the hint for `board`, in which `played` gets the grade that a review gives it."""
        if (board, played) == self._request:
            return
        self._request, self.is_current = (board, played), False
        self._error_message = OPEN_DAILY_MESSAGE if board == self._blocked_board else ""
        if not self._has_ai:
            self._error_message = AI_MISSING_MESSAGE.replace("this needs", "chances need")
        if not self._spinner.is_running:
            self._spinner.start()
            self._host.run_worker(self._fetch_hints_until_up_to_date)

    async def _fetch_hints_until_up_to_date(self) -> None:
        try:
            while (request := self._request) and not (self.is_current or self._error_message):
                self._spinner.start()
                board, played = request
                hint = await request_hint(self._host.app, board)
                self._hint, self._hint_board = hint, board
                self.is_current = request == self._request
                if (
                    self.is_current
                    and played
                    and hint.get_evaluation(played).grade in MISTAKE_GRADES
                ):
                    self._host.run_worker(
                        partial(self._regrade_move_with_deeper_search, board, played)
                    )
        except Daily2048Error as error:
            self._error_message = str(error)
        self._spinner.stop()
        self._host.refresh_view()

    async def _regrade_move_with_deeper_search(self, board: Board, played: Direction) -> None:
        """Replace the hint after the deeper search, which is slow and changes only grades."""
        await asyncio.sleep(_DEBOUNCE_SECONDS)
        if (board, played) != self._request:
            return
        with suppress(Daily2048Error):
            hint = await request_hint(self._host.app, board, played)
            if (board, played) == self._request:
                self._hint, self._hint_board = hint, board
                self._host.refresh_view()
