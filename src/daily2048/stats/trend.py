"""How the player's recent dailies compare with earlier ones."""

from collections.abc import Iterable
from datetime import date, timedelta
from statistics import median

from daily2048.game.summary import GameSummary

_WEEK_LENGTH = 7
_BASELINE_GAME_COUNT = 28
_MIN_GAME_COUNT = 3
_MIN_VISIBLE_CHANGE = 0.05


def format_week_comparison(summaries: Iterable[GameSummary], today: date) -> str:
    """Compare the median score of the last 7 days with that of up to 28 dailies before them.

    Returns "" until each group has 3 games. Today's daily counts once it has ended.
    """
    week_start = (today - timedelta(days=_WEEK_LENGTH - 1)).isoformat()
    today_text = today.isoformat()
    scores = sorted(
        (summary.seed, summary.score)
        for summary in summaries
        if summary.is_own_daily and summary.move_count and not summary.damaged
        if summary.seed < today_text or (summary.seed == today_text and summary.ended)
    )
    recent = [score for day, score in scores if day >= week_start]
    earlier = [score for day, score in scores if day < week_start][-_BASELINE_GAME_COUNT:]
    if min(len(recent), len(earlier)) < _MIN_GAME_COUNT or not median(earlier):
        return ""
    change = median(recent) / median(earlier) - 1
    if abs(change) < _MIN_VISIBLE_CHANGE:
        comparison = "level with"
    else:
        comparison = f"{abs(change):,.0%} {'above' if change > 0 else 'below'}"
    return f"This week: about {median(recent):,.0f}, {comparison} earlier weeks."
