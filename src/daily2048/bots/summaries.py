"""Converting the bots' results to game summaries and back to games."""

from datetime import date

from daily2048.bots import BotGame, load_or_play_bot_games
from daily2048.engine import CLASSIC, Puzzle
from daily2048.errors import InputError
from daily2048.game.game import Game
from daily2048.game.header import Header, Mode
from daily2048.game.summary import GameSummary


def summarize_bot_games(day: date, games: list[BotGame]) -> list[GameSummary]:
    """Return a summary of each of `games`, for ranking with stored games. They are not stored."""
    return [
        GameSummary(
            id=f"{game.name} {day}",
            daily=True,
            size=str(CLASSIC),
            seed=day.isoformat(),
            started="",
            name=game.name,
            marks="",
            score=game.score,
            highest_tile=game.highest_tile,
            move_count=len(game.moves),
            won=game.highest_tile >= CLASSIC.winning_tile,
            over=True,
            bot=True,
            cells=game.cells,
        )
        for game in games
    ]


def replay_bot_game(summary: GameSummary) -> Game:
    """Return the game that a bot's `summary` describes. Raises InputError for an unknown bot."""
    for bot_game in load_or_play_bot_games(date.fromisoformat(summary.seed)):
        if bot_game.name == summary.name:
            game = Game(Header(Mode.DAILY, Puzzle(summary.seed), name=bot_game.name))
            game.apply_events_until_illegal(bot_game.moves)
            return game
    raise InputError(f"there is no house player called {summary.name}")
