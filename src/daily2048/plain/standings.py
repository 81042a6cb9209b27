"""Lines that compare a daily with the player's history, friends and the bots."""

import sys
from collections.abc import Iterator
from datetime import date
from threading import Thread

from daily2048.bots.results import BotGame, load_cached_bot_games, load_or_play_bot_games
from daily2048.bots.summaries import summarize_bot_games
from daily2048.config.settings import load_settings_and_errors
from daily2048.game import clock
from daily2048.game.summary import GameSummary
from daily2048.repository.history import History
from daily2048.session.controller import GameController
from daily2048.stats.aggregates import compute_daily_stats
from daily2048.stats.daily_result import compute_personal_rank, format_last_result
from daily2048.stats.rankings import build_day_leaderboard
from daily2048.stats.trend import format_week_comparison


def load_summaries() -> list[GameSummary]:
    """Return a summary of every readable stored game."""
    history = History()
    list(history.iter_refreshed_summaries_and_errors())
    return list(history.summaries.values())


class Standings:
    """Feeds the controller's targets for one game, and words the results of a daily."""

    def __init__(self, controller: GameController) -> None:
        self._controller = controller
        self._session = controller.session
        shows_targets = load_settings_and_errors()[0].score_to_beat
        self._target_day = clock.parse_daily_seed_date(self._session.id) if shows_targets else None
        self._summaries: list[GameSummary] | None = None
        self._has_bot_targets = False
        day = self._target_day
        if day and sys.stdin.isatty() and not load_cached_bot_games(day):
            Thread(target=load_or_play_bot_games, args=[day], daemon=True).start()

    def load_missing_target_scores(self) -> None:
        """Load the targets that are not loaded yet. This never waits for the bots to play."""
        if self._target_day and not self._has_bot_targets:
            bot_games = load_cached_bot_games(self._target_day)
            if bot_games or self._summaries is None:
                self._recompute_scores_to_beat(self._target_day, bot_games or [])

    def invalidate_history(self) -> None:
        """Make the next refresh read the history again, as after an import."""
        self._summaries, self._has_bot_targets = None, False

    def describe_last_daily_if_unstarted(self) -> Iterator[str]:
        """Yield the previous daily's result, if this one has no moves yet."""
        is_new = not self._session.game.position.move_count
        if is_new and (line := format_last_result(load_summaries(), clock.today())):
            yield line

    def reload_and_describe_score_to_beat(self) -> Iterator[str]:
        """Yield the next score to beat. This waits for the bots' games."""
        if not self._target_day:
            return
        self.invalidate_history()
        self._recompute_scores_to_beat(self._target_day, load_or_play_bot_games(self._target_day))
        targets, score = self._controller.targets, self._session.game.position.score
        if target := targets.get_next_target(score):
            yield f"Next to beat: {target.name}, {target.score:,}."
        elif targets.is_ahead_of_all_opponents(score):
            yield "You lead the day."

    def describe_rank_streak_and_leaderboard(self) -> Iterator[str]:
        """Yield an ended daily's personal rank, streak, weekly trend and leaderboard."""
        session, today = self._session, clock.today()
        # The game in memory may be ahead of its file.
        summaries = [summary for summary in load_summaries() if summary.id != session.id]
        summaries.append(GameSummary.from_game(session.id, session.game))
        yield f"{compute_personal_rank(summaries, session.id, session.game.position.score).text}."
        yield f"{compute_daily_stats(summaries, today).streak_text}."
        if comparison := format_week_comparison(summaries, today):
            yield f"{comparison.removesuffix('.')}."
        yield "The day's scores:"
        day = date.fromisoformat(session.id)
        summaries += summarize_bot_games(day, load_or_play_bot_games(day))
        for rank, summary in build_day_leaderboard(summaries, session.id):
            yield f"{f'{rank}. ' if rank else ''}{summary.player_label}, {summary.score:,}."

    def _recompute_scores_to_beat(self, day: date, bot_games: list[BotGame]) -> None:
        if self._summaries is None:
            self._summaries = load_summaries()
        self._controller.targets.recompute_targets(
            self._summaries + summarize_bot_games(day, bot_games)
        )
        self._has_bot_targets = bool(bot_games)
