"""Fetching the bots' results without blocking the UI."""

from contextlib import suppress
from datetime import date

from daily2048.bots import BotGame, load_cached_bot_games
from daily2048.bots.summaries import summarize_bot_games
from daily2048.errors import Daily2048Error
from daily2048.game.summary import GameSummary
lazy from daily2048.worker.client import WorkerClient


async def fetch_bot_summaries(day: date) -> list[GameSummary]:
    """Return the bots' results for `day`, or an empty list if the worker fails."""
    games = load_cached_bot_games(day) or await _play_bot_games(day)
    return summarize_bot_games(day, games)


async def _play_bot_games(day: date) -> list[BotGame]:
    """Play in a separate worker process, whose memory is released when it exits."""
    worker, games = WorkerClient(), []
    try:
        with suppress(Daily2048Error):  # The daily is playable without the bots.
            async for results in worker.run_job("rivals", day=day.isoformat()):
                games += [BotGame(*fields) for fields in results]
    finally:
        await worker.stop()
    return games
