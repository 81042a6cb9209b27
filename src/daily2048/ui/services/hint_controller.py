"""Hints and autoplay for the game being played."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, Protocol

from textual.worker import Worker

from daily2048.engine import Board, Direction, Size
from daily2048.errors import Daily2048Error
from daily2048.extras import AI_MISSING_MESSAGE, has_ai
from daily2048.game.events import ASSISTED
from daily2048.game.header import AssistFlag
from daily2048.review.hints import Hint
from daily2048.session.session import Session
from daily2048.text import format_sentence
from daily2048.ui.input.playback_speed import PlaybackSpeed
from daily2048.ui.rendering.hints import build_hint_message, build_hint_overlay
from daily2048.ui.rendering.overlay import NO_OVERLAY, BoardOverlay
from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.services.hints import request_hint
from daily2048.ui.services.host import ServiceHost
from daily2048.ui.services.spinner import Spinner


class HintHost(ServiceHost, Protocol):
    def show_notice(self, text: str, tone: str = ..., /) -> None: ...


class HintController:
    """`play_move` plays one autoplay move, and returns False if it was not played."""

    def __init__(self, host: HintHost, play_move: Callable[[Direction], bool]) -> None:
        self.is_autoplaying = False
        self.is_loading_ai = False
        self.speed = PlaybackSpeed()
        self._host = host
        self._play_move = play_move
        self._hint_by_board: dict[Board, Hint] = {}
        self._spinner = Spinner(host)
        self._request_task: Worker[Any] | None = None

    @property
    def message(self) -> StyledLine | None:
        if self._spinner.is_visible:
            return self._spinner.status_line
        if self.is_autoplaying:
            return StyledLine(f"The AI is playing, {self.speed}. Any other key stops it.", "accent")
        hint = self._hint_by_board.get(self._board)
        return hint and build_hint_message(self._board, hint)

    @property
    def overlay(self) -> BoardOverlay:
        hint = self._hint_by_board.get(self._board)
        return build_hint_overlay(hint) if hint and not self.is_autoplaying else NO_OVERLAY

    def preload_ai(self) -> None:
        """Make the worker load the AI now, so that the first hint does not wait for it."""
        if has_ai():
            self.is_loading_ai = True
            self._host.run_worker(partial(self._load_ai, self._board.size))

    def request_hint_or_autoplay(self, autoplay: bool) -> None:
        """Request one hint, or with `autoplay` play the best move until cancelled."""
        if not has_ai():
            self._host.show_notice(format_sentence(AI_MISSING_MESSAGE))
            return
        self.cancel_hint_or_autoplay()
        self.is_autoplaying = autoplay
        self._spinner.start()
        self._request_task = self._host.run_worker(self._fetch_hint_or_run_autoplay)

    def cancel_hint_or_autoplay(self) -> None:
        """Stop autoplay, and discard any pending reply."""
        if self._request_task:
            self._request_task.cancel()
        self._reset_request_state_and_refresh()

    @property
    def _session(self) -> Session:
        return self._host.app.games.current

    @property
    def _board(self) -> Board:
        return self._session.game.position.board

    async def _load_ai(self, size: Size) -> None:
        with suppress(Daily2048Error):  # The next hint request reports the same error.
            async for _ in self._host.app.worker_process.run_job("prepare", size=str(size)):
                pass
        self.is_loading_ai = False
        self._host.refresh_view()

    async def _fetch_hint_or_run_autoplay(self) -> None:
        try:
            while True:
                next_move_time = monotonic() + self.speed.seconds_per_move
                board = self._board
                self._spinner.start()
                hint = await request_hint(self._host.app, board)
                self._spinner.stop()
                if not (
                    hint.best_directions
                    and board == self._board
                    and self._flag_game_as_ai_assisted()
                ):
                    break
                if not self.is_autoplaying:
                    self._hint_by_board = {board: hint}
                    break
                if not self._play_move(hint.best_directions[0]) or self._session.game.position.over:
                    break
                await asyncio.sleep(next_move_time - monotonic())
        except Daily2048Error as error:
            self._host.show_notice(format_sentence(str(error)), "bad")
        self._reset_request_state_and_refresh()

    def _flag_game_as_ai_assisted(self) -> bool:
        """Flag the game as assisted by the AI. Return False if the session rejects the event."""
        return (
            AssistFlag.AI in self._session.game.assist_flags
            or self._session.apply_and_save_event(ASSISTED)
        )

    def _reset_request_state_and_refresh(self) -> None:
        self._request_task = None
        self.is_autoplaying = False
        self._spinner.stop()
        self._host.refresh_view()
