"""The summaries of all games for the screens: loaded in the background, with open games on top."""

import asyncio
from collections.abc import Callable, Iterable
from datetime import date

from daily2048.errors import Daily2048Error, format_error
from daily2048.game.game import Game
from daily2048.game.summary import GameSummary
from daily2048.repository.history import History
from daily2048.repository.stored_games import load_log
from daily2048.session.open_games import OpenGames
from daily2048.ui.background import run_in_thread
lazy from daily2048.ui.services.bot_results import fetch_bot_summaries
lazy from daily2048.worker.client import WorkerClient

# A thread shares the interpreter lock with the key path, so more bytes are replayed by a worker.
_MAX_BYTES_IN_THREAD = 4000


class HistoryModel:
    def __init__(self, games: OpenGames, on_change: Callable[[], None]) -> None:
        """`on_change` is called whenever the summaries or the progress have changed."""
        self.revision = 0
        """Incremented whenever the summaries have changed."""
        self.progress: tuple[int, int] | None = None
        """(games read, games to read) while the index is being rebuilt."""
        self.load_errors: list[str] = []
        self.bot_summaries: dict[date, list[GameSummary] | None] = {}
        """The bots' results for each requested day, or None while they are being computed."""
        self._games = games
        self._on_change = on_change
        self._summaries_by_id: dict[str, GameSummary] = {}
        self._reload_lock = asyncio.Lock()

    @property
    def summaries(self) -> list[GameSummary]:
        self.update_open_game_summaries()
        return list(self._summaries_by_id.values())

    def list_bot_summaries(self, days: Iterable[date] | None = None) -> list[GameSummary]:
        """Return the bots' loaded results for `days`, or for every day."""
        days = self.bot_summaries if days is None else days
        return [summary for day in days for summary in self.bot_summaries.get(day) or ()]

    def get_or_load_game(self, game_id: str) -> Game:
        """Return the open game `game_id`, which may be ahead of its file, or else load it."""
        for session in self._games.sessions:
            if session.id == game_id:
                return session.game
        return load_log(game_id).game

    def update_open_game_summaries(self) -> None:
        """Replace the summaries of the open games with their current state."""
        for session in self._games.sessions:
            self.add_summary(GameSummary.from_game(session.id, session.game))

    def add_summary(self, summary: GameSummary) -> None:
        self._summaries_by_id[summary.id] = summary

    def remove_summary(self, game_id: str) -> None:
        self._summaries_by_id.pop(game_id, None)
        self._notify_summaries_changed()

    async def load_bot_summaries(self, day: date) -> None:
        """Fill `bot_summaries[day]`, from the cache or by playing the bots' games."""
        self.bot_summaries[day] = await fetch_bot_summaries(day)
        self._notify_summaries_changed()

    async def reload_summaries(self) -> None:
        """Read the index and replay the logs that changed. Errors go to `load_errors`."""
        async with self._reload_lock:
            try:
                await self._load_index_and_replay_stale_logs()
            except (Daily2048Error, OSError) as error:
                self.load_errors = [format_error(error)]
            self.progress = None
            self._notify_summaries_changed()

    async def _load_index_and_replay_stale_logs(self) -> None:
        history = await run_in_thread(History)
        open_ids = {session.id for session in self._games.sessions}
        history.stale_ids = [game_id for game_id in history.stale_ids if game_id not in open_ids]
        # A stale summary stays listed until its log has been replayed.
        previous = self._summaries_by_id
        stale = {game_id: previous[game_id] for game_id in history.stale_ids if game_id in previous}
        self._summaries_by_id, self.load_errors = stale | history.summaries, []
        if history.stale_byte_count <= _MAX_BYTES_IN_THREAD:
            self._store_summaries_and_errors(
                await run_in_thread(lambda: list(history.iter_refreshed_summaries_and_errors()))
            )
            return
        worker, done_count = WorkerClient(), 0
        try:
            self._report_progress(done_count, len(history.stale_ids))
            async for batch in worker.run_job("reindex"):
                self._store_summaries_and_errors(
                    r if isinstance(r, str) else GameSummary(*r) for r in batch
                )
                done_count += len(batch)
                self._report_progress(done_count, len(history.stale_ids))
        finally:
            await worker.stop()

    def _store_summaries_and_errors(self, results: Iterable[GameSummary | str]) -> None:
        """Store each summary and each error message in `results`."""
        for result in results:
            if isinstance(result, str):
                self.load_errors.append(result)
            else:
                self.add_summary(result)

    def _report_progress(self, done_count: int, total_count: int) -> None:
        self.progress = (min(done_count, total_count), total_count)
        self._on_change()

    def _notify_summaries_changed(self) -> None:
        self.revision += 1
        self._on_change()
