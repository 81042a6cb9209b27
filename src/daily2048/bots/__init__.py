"""The bots, shown as "house players": five simple strategies that play every daily."""

from daily2048.bots.results import BotGame, load_cached_bot_games, load_or_play_bot_games
from daily2048.bots.strategies import BOTS, Bot

__all__ = ["BOTS", "Bot", "BotGame", "load_cached_bot_games", "load_or_play_bot_games"]
