"""The player's habits across their recent games: rank, rate, trend and examples."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from daily2048.game.summary import GameSummary
from daily2048.review.graded_move import GradedMove
from daily2048.review.habits import Habit
from daily2048.review.summary import rank_habits
from daily2048.text import format_count
from daily2048.training.habit_stats import (
    MAX_EXAMPLE_COUNT,
    GameHabitStats,
    HabitExample,
    load_recent_stats_and_ungraded_games,
)

type Trend = Literal["better", "worse", "same"]

_MAX_HABIT_COUNT = 3
_MIN_OCCURRENCE_COUNT = 3
_MIN_COST_PER_MOVE = 0.001
_MIN_GAME_COUNT_FOR_TREND = 4
_MIN_TREND_Z_SCORE = 2.0
_MIN_TREND_RATIO = 1.5

_TREND_TEXTS = {"better": "getting better", "worse": "getting worse", "same": "no change lately"}


@dataclass(frozen=True)
class HabitInsight:
    habit: Habit
    count: int
    per_100_moves: float
    trend: Trend | None
    """None if there are too few games to compare."""
    examples: tuple[HabitExample, ...]

    @property
    def rate_text(self) -> str:
        """The rate and the trend, such as "3.1 times per 100 moves, getting better"."""
        rate = f"{self.per_100_moves:.1f}" if self.per_100_moves >= 0.1 else "under 0.1"
        trend = f", {_TREND_TEXTS[self.trend]}" if self.trend else ""
        return f"{rate} times per 100 moves{trend}"

    def to_report(self) -> dict[str, object]:
        """Return the habit's entry in `insights --json`."""
        return {
            "id": self.habit,
            "title": self.habit.label,
            "count": self.count,
            "per_100_moves": self.per_100_moves,
            "trend": self.trend,
            "examples": [{"game": item.game_id, "move": item.move_index} for item in self.examples],
        }


class Insights(NamedTuple):
    game_count: int
    """The number of graded games that `habits` is based on."""
    habits: tuple[HabitInsight, ...]
    """At most three, costliest first."""
    ungraded_game_ids: tuple[str, ...] = ()
    """The recent games that `grade_recent_games` has yet to grade."""

    @property
    def no_habits_message(self) -> str:
        """The sentence to show if `habits` is empty."""
        if self.ungraded_game_ids:
            return "Your last games have not been graded yet."
        if not self.game_count:
            return "Play a 4x4 game without hints, and your habits will show here."
        return f"No habit stands out in {self._format_last_games_phrase()}."

    def to_report(self) -> dict[str, object]:
        """Return the output of `insights --json`."""
        return {"game_count": self.game_count, "habits": [item.to_report() for item in self.habits]}

    def format_lines(self) -> list[str]:
        """Return the insights as lines of plain text."""
        if not self.habits:
            return [self.no_habits_message]
        lines = [f"Your habits in {self._format_last_games_phrase()}, the costliest first:"]
        for rank, insight in enumerate(self.habits, start=1):
            example = insight.examples[0]
            lines += [
                "",
                f"{rank}. {insight.habit.label}: {insight.rate_text}.",
                f"   {insight.habit.advice}",
                f"   For example, move {example.move_index + 1:,} of game {example.game_id}:",
                f"   {example.text}",
            ]
        return lines

    def _format_last_games_phrase(self) -> str:
        return "your last game" if self.game_count == 1 else f"your last {self.game_count} games"


def load_insights(summaries: Iterable[GameSummary]) -> Insights:
    """Return the insights from those recent games of the history `summaries` that are graded."""
    stats_per_game, ungraded = load_recent_stats_and_ungraded_games(summaries)
    ungraded_ids = tuple(summary.id for summary in ungraded)
    return compute_insights(stats_per_game)._replace(ungraded_game_ids=ungraded_ids)


def compute_insights(stats_per_game: Sequence[GameHabitStats]) -> Insights:
    """Rank the habits of `stats_per_game`, which are ordered from the newest game to the oldest."""
    move_count = _count_moves(stats_per_game)
    ranked = []
    for habit in Habit:
        counts = [
            game_stats.habits[habit] for game_stats in stats_per_game if habit in game_stats.habits
        ]
        count = _count_occurrences(habit, stats_per_game)
        cost = sum(game_count.cost for game_count in counts)
        if count < _MIN_OCCURRENCE_COUNT or cost < _MIN_COST_PER_MOVE * move_count:
            continue
        # Each game's costliest example comes before any game's second.
        examples = [
            example
            for rank in range(MAX_EXAMPLE_COUNT)
            for game_count in counts
            for example in game_count.examples[rank : rank + 1]
        ]
        rate, trend = round(100 * count / move_count, 2), _compute_trend(habit, stats_per_game)
        insight = HabitInsight(habit, count, rate, trend, tuple(examples[:MAX_EXAMPLE_COUNT]))
        ranked.append((cost, insight))
    ranked.sort(key=lambda item: -item[0])
    return Insights(len(stats_per_game), tuple(insight for _, insight in ranked[:_MAX_HABIT_COUNT]))


def describe_top_habit_and_new_drills(
    graded_moves: Sequence[GradedMove], new_drill_count: int, listed_habits: Collection[Habit] = ()
) -> str:
    """Return the result's line on the costliest habit of one game and its new drills, or "".

    If there are `listed_habits`, the ones that Learn shows, the habit is one of those.
    """
    sentences = []
    totals = [t for t in rank_habits(graded_moves) if not listed_habits or t.habit in listed_habits]
    for habit, _, indexes in totals[:1]:
        frequency = "once" if len(indexes) == 1 else f"{len(indexes):,} times"
        sentences.append(f"Habit to change: {habit.label.lower()} ({frequency}).")
    if new_drill_count:
        sentences.append(f"{format_count(new_drill_count, 'new drill')}.")
    return " ".join(sentences)


def _count_occurrences(habit: Habit, stats_per_game: Sequence[GameHabitStats]) -> int:
    return sum(
        game_stats.habits[habit].occurrence_count
        for game_stats in stats_per_game
        if habit in game_stats.habits
    )


def _compute_trend(habit: Habit, stats_per_game: Sequence[GameHabitStats]) -> Trend | None:
    """Compare the rate in the newer half of `stats_per_game` with that in the older half.

    A trend needs a sizeable ratio of the rates, and a significant difference under a quasi-Poisson
    model. Errors come in runs, so the counts vary more between games than a Poisson count does.
    """
    if len(stats_per_game) < _MIN_GAME_COUNT_FOR_TREND:
        return None
    halves = stats_per_game[: len(stats_per_game) // 2], stats_per_game[len(stats_per_game) // 2 :]
    newer_rate, older_rate = rates = [_compute_rate(habit, half) for half in halves]
    if max(rates) < _MIN_TREND_RATIO * min(rates):
        return "same"
    chi_square = sum(
        game_stats.move_count * (_compute_rate(habit, [game_stats]) - rate) ** 2 / rate
        for half, rate in zip(halves, rates, strict=True)
        for game_stats in half
        if rate
    )
    dispersion = max(1, chi_square / (len(stats_per_game) - len(halves)))
    variance = sum(_compute_rate(habit, stats_per_game) / _count_moves(half) for half in halves)
    if abs(newer_rate - older_rate) < _MIN_TREND_Z_SCORE * math.sqrt(dispersion * variance):
        return "same"
    return "better" if newer_rate < older_rate else "worse"


def _compute_rate(habit: Habit, stats_per_game: Sequence[GameHabitStats]) -> float:
    """Return the occurrences of `habit` per move."""
    return _count_occurrences(habit, stats_per_game) / _count_moves(stats_per_game)


def _count_moves(stats_per_game: Sequence[GameHabitStats]) -> int:
    return sum(game_stats.move_count for game_stats in stats_per_game)
