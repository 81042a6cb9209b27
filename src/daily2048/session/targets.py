"""The scores to beat in a daily: bots, friends, and the player's own median and best."""

from collections.abc import Iterable
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from daily2048.game.game import OTHER_COMPUTER_NAME
from daily2048.game.summary import GameSummary

RECENT_GAME_COUNT = 10
MIN_GAMES_FOR_MEDIAN = 3
MIN_TARGET_FRACTION = 0.5
"""Targets below this fraction of the recent median are too easy to be offered."""


class TargetKind(Enum):
    BOT = auto()
    FRIEND = auto()
    MEDIAN = auto()
    BEST = auto()


class Target(NamedTuple):
    name: str
    score: int
    kind: TargetKind


class TargetTracker:
    """The targets of the daily for `day` (YYYY-MM-DD). With `day` None there are never any."""

    def __init__(self, day: str | None) -> None:
        self._day = day
        self._targets: list[Target] = []
        self._min_offered_score = 0.0

    def recompute_targets(self, summaries: Iterable[GameSummary]) -> None:
        """Recompute the targets from the history and the day's bot results, in linear time."""
        if self._day is None:
            return
        dailies = [summary for summary in summaries if summary.daily and summary.move_count]
        own_dailies = sorted(
            (game for game in dailies if game.is_own_daily and game.seed != self._day),
            key=attrgetter("seed"),
        )
        targets = _build_opponent_targets(game for game in dailies if game.seed == self._day)
        recent_scores = [game.score for game in own_dailies if not game.damaged]
        recent_scores = sorted(recent_scores[-RECENT_GAME_COUNT:])
        # The lower median is a score that the player really made.
        median_score = recent_scores[(len(recent_scores) - 1) // 2] if recent_scores else 0
        best_score = max((game.score for game in own_dailies), default=0)
        if len(recent_scores) >= MIN_GAMES_FOR_MEDIAN and 0 < median_score < best_score:
            targets.append(Target("your usual", median_score, TargetKind.MEDIAN))
        if best_score:
            targets.append(Target("your best", best_score, TargetKind.BEST))
        self._targets = sorted(targets, key=attrgetter("score"))
        self._min_offered_score = MIN_TARGET_FRACTION * median_score

    def get_next_target(self, score: int) -> Target | None:
        """Return the lowest target near or above the player's level that `score` has not passed."""
        min_score = max(score, self._min_offered_score)
        return next((target for target in self._targets if target.score >= min_score), None)

    def get_passed_targets(self, previous_score: int, score: int) -> list[Target]:
        """Return the targets passed between the two scores, highest first.

        A friend is always included; a bot only if it was strong enough to be offered.
        """
        return [
            target
            for target in reversed(self._targets)
            if previous_score <= target.score < score
            and (target.kind is TargetKind.FRIEND or target.score >= self._min_offered_score)
        ]

    def is_ahead_of_all_opponents(self, score: int) -> bool:
        """Return whether the day has bots or friends, and `score` is above all of them."""
        opponent_kinds = (TargetKind.BOT, TargetKind.FRIEND)
        scores = [target.score for target in self._targets if target.kind in opponent_kinds]
        return bool(scores) and score > max(scores)


def _build_opponent_targets(summaries: Iterable[GameSummary]) -> list[Target]:
    """Return one target for each bot and friend: their best score among `summaries`."""
    targets = {
        (summary.bot, summary.name.casefold()): Target(
            summary.name, summary.score, TargetKind.BOT if summary.bot else TargetKind.FRIEND
        )
        for summary in sorted(summaries, key=attrgetter("score"))
        if summary.name not in ("", OTHER_COMPUTER_NAME)
    }
    return list(targets.values())
