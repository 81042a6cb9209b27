"""The bots' scores and processor time per daily: `bots.py [DAY_COUNT]`."""

import sys
import time
from datetime import date, timedelta
from statistics import median

from daily2048.bots import BOTS
from daily2048.bots.results import play_bot_game
from daily2048.engine import CLASSIC, Puzzle

day_count = int(sys.argv[1]) if sys.argv[1:] else 40
days = [date(2027, 1, 1) + timedelta(days=offset) for offset in range(day_count)]
for bot in BOTS:
    games, seconds = [], []
    for day in days:
        start_time = time.process_time()
        games.append(play_bot_game(bot, Puzzle(day.isoformat())))
        seconds.append(time.process_time() - start_time)
    scores = [game.score for game in games]
    win_count = sum(game.highest_tile >= CLASSIC.winning_tile for game in games)
    print(
        f"{bot.name}: median {median(scores):,.0f} ({min(scores):,} to {max(scores):,}), "
        f"{win_count} wins in {day_count}, {median(seconds):.2f} s (at most {max(seconds):.2f})"
    )
