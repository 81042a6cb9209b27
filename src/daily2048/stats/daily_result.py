"""A daily's result in relation to the player's other dailies."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from daily2048.game import clock
from daily2048.game.summary import GameSummary
from daily2048.stats.aggregates import compute_daily_stats, list_played_own_dailies_oldest_first
from daily2048.text import format_count


class PersonalRank(NamedTuple):
    rank: int
    """The rank among the player's own dailies, from 1. Equal scores share a rank."""
    daily_count: int
    best_other_score: int
    is_new_best: bool
    """False for the first daily."""

    @property
    def text(self) -> str:
        if self.is_new_best:
            return f"A new best, up from {self.best_other_score:,}"
        if self.daily_count == 1:
            return "Your first daily"
        return f"{_format_ordinal(self.rank)} best of your {self.daily_count:,} dailies"


def compute_personal_rank(summaries: Iterable[GameSummary], day: str, score: int) -> PersonalRank:
    """Rank `score`, made on the ISO date `day`, among the player's dailies of other dates."""
    others = [
        daily.score
        for daily in list_played_own_dailies_oldest_first(summaries)
        if daily.seed != day
    ]
    best_score = max(others, default=0)
    rank = 1 + sum(other > score for other in others)
    return PersonalRank(rank, len(others) + 1, best_score, bool(others) and score > best_score)


def format_last_result(summaries: Iterable[GameSummary], today: date) -> str:
    """Return one line on the previous daily and the streak.

    Returns "" if there is no previous daily, or if the daily of `today` has been started.
    """
    dailies = [
        daily
        for daily in list_played_own_dailies_oldest_first(summaries)
        if daily.seed <= today.isoformat()
    ]
    if not dailies or (day := date.fromisoformat(dailies[-1].seed)) == today:
        return ""
    last, streak = dailies[-1], compute_daily_stats(dailies, day).current_streak
    result = "a damaged game" if last.damaged else f"{last.score:,}, tile {last.highest_tile}"
    if (today - day).days == 1:
        return f"Yesterday: {result}. Streak: {format_count(streak, 'day')}."
    streak_note = f" Your {streak:,}-day streak has ended." if streak > 1 else ""
    return f"{clock.format_date(day)}: {result}.{streak_note}"


def _format_ordinal(number: int) -> str:
    is_teen = number % 100 in (11, 12, 13)
    suffix = "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{suffix}"
