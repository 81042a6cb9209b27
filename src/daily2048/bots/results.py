"""Playing and caching the bots' games of a daily."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from daily2048.bots.strategies import BOTS, Bot
from daily2048.engine import Puzzle
from daily2048.storage.cache import Cache

# Increment the namespace's version with any change to a strategy.
_CACHE = Cache("bot-games-2")


class BotGame(NamedTuple):
    name: str
    score: int
    highest_tile: int
    moves: str
    """They reveal the daily's spawns, so show them only after it has closed."""
    cells: Sequence[int] = ()
    """The tiles of the final board."""


def load_or_play_bot_games(day: date) -> list[BotGame]:
    """Return each bot's game of the daily of `day`, in the order of `BOTS`.

    A day that is not cached takes seconds, so the interface calls this in the worker process.
    """
    if games := load_cached_bot_games(day):
        return games
    games = [play_bot_game(bot, Puzzle(day.isoformat())) for bot in BOTS]
    _CACHE.put_json(day.isoformat(), games)
    return games


def load_cached_bot_games(day: date) -> list[BotGame] | None:
    """Return the games of `day`, or None if they are not cached. No game is played."""
    rows = _CACHE.get_json(day.isoformat())
    return None if rows is None else [BotGame(*row) for row in rows]


def play_bot_game(bot: Bot, puzzle: Puzzle) -> BotGame:
    """Let `bot` play `puzzle` until no move is legal."""
    position, moves = puzzle.start_position, []
    while not position.over:
        direction = bot.choose_move(position.board)
        after = position.push(direction)
        assert after is not None, f"{bot.name} chose the illegal move {direction}"
        position = after
        moves.append(direction)
    board = position.board
    return BotGame(bot.name, position.score, board.highest_tile, "".join(moves), list(board.cells))
