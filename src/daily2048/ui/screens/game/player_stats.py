"""The metrics that the game screen derives from the player's history."""

from datetime import date

from daily2048.game import clock
from daily2048.game.summary import GameSummary
from daily2048.session.controller import GameController
from daily2048.stats.aggregates import compute_daily_stats, find_best_practice_time_per_tile
from daily2048.stats.daily_result import format_last_result
from daily2048.stats.rankings import find_personal_best_score
from daily2048.storage.paths import get_games_directory
from daily2048.ui.base_app import BaseApp


class PlayerStats:
    """Cached metrics for the current game of `controller`."""

    def __init__(self, controller: GameController) -> None:
        self._controller = controller
        self._cache_key: object = None
        self._is_loaded = False
        self.best_score = 0
        self._streak_before_play = self._streak_after_play = 0
        self._last_result_text = ""
        self.best_times_ms: dict[int, int] = {}
        """Maps a tile to the player's best time to reach it on this board size."""
        # An estimate for the first frame, which is painted before the history is loaded.
        self.has_other_games = get_games_directory().exists()
        """Whether the player has played any game but the current one."""

    @property
    def is_known(self) -> bool:
        """Whether the metrics are final: the history is loaded, or there is none to load."""
        return self._is_loaded or not self.has_other_games

    @property
    def streak(self) -> int:
        has_moves = self._controller.game.position.move_count > 0
        return self._streak_after_play if has_moves else self._streak_before_play

    @property
    def last_result_text(self) -> str:
        """The previous daily's result, until the first move of the current one."""
        return "" if self._controller.game.position.move_count else self._last_result_text

    def recompute_metrics_and_targets_if_stale(self, app: BaseApp) -> None:
        """Recompute the metrics and the controller's targets if their inputs have changed.

        A recomputation reads every game summary, so it must not happen on a move.
        """
        history, session, today = app.history, self._controller.session, clock.today()
        game = session.game
        cache_key = (history.revision, today, app.settings.score_to_beat)
        if cache_key == self._cache_key:
            return
        self._cache_key = cache_key
        summaries = history.summaries
        others = [summary for summary in summaries if summary.id != session.id]
        current = GameSummary.from_game(session.id, game)
        category = current.category
        self.best_score = find_personal_best_score(others, category)
        if history.revision:
            self._is_loaded = True
            self.has_other_games = any(other.was_played and not other.name for other in others)
        if not game.is_daily:
            self.best_times_ms = find_best_practice_time_per_tile(others, category)
            return
        self._streak_before_play = compute_daily_stats(summaries, today).current_streak
        played = [*others, current._replace(move_count=1)]
        self._streak_after_play = compute_daily_stats(played, today).current_streak
        self._last_result_text = format_last_result(summaries, today)
        # The history loads after the first frame, so the bots do not delay the launch either.
        if app.settings.score_to_beat and history.revision:
            bot_summaries = app.get_bot_summaries_or_start_loading(date.fromisoformat(session.id))
            self._controller.targets.recompute_targets([*summaries, *bot_summaries])
        else:
            self._controller.targets.recompute_targets([])
