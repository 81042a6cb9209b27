"""Whole-game metrics over graded moves: accuracy, luck, turning points and habits."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from daily2048.review.graded_move import GradedMove
from daily2048.review.grades import ERROR_GRADES, MISTAKE_GRADES, Grade
from daily2048.review.habits import Habit

MAX_TURNING_POINTS = 5
_MIN_TURNING_POINT_DISTANCE = 5
_MOVES_TO_HALVE_WEIGHT = 100
_DECLINE_CHANCE_FRACTION = 0.95
_LUCK_EXCLUSION_MOVE_COUNT = 10
_DRILLED_HABIT_COUNT = 3

_ACCURACY_POINTS = {
    Grade.BEST: 100,
    Grade.GOOD: 85,
    Grade.INACCURACY: -50,
    Grade.MISTAKE: -100,
    Grade.BLUNDER: -300,
}
"""Errors score below 0, because two thirds of random moves are graded best or good."""

_LUCK_LABELS = (
    (90, "Very lucky tiles"),
    (70, "Lucky tiles"),
    (31, "Ordinary luck"),
    (11, "Unlucky tiles"),
    (0, "Very unlucky tiles"),
)


class ReviewSummary(NamedTuple):
    accuracy: float | None
    """From 0 to 100, or None if every move was forced."""
    luck: int
    """A percentile from 0 to 100; 50 is the expected value."""
    luck_text: str
    counts: dict[Grade, int]
    turning_points: list[int]
    """The indexes of the most important mistakes and blunders, in ascending order."""
    rough: bool
    """Whether any hint is approximate."""


class HabitTotal(NamedTuple):
    habit: Habit
    cost: float
    """The sum of the moves' `added_log_risk`."""
    move_indexes: list[int]
    """The moves that are attributed to the habit, costliest first."""


def summarize_review(moves: Sequence[GradedMove], is_lost: bool) -> ReviewSummary:
    """Summarize the graded `moves` of a game. `is_lost` means that they end on a terminal board."""
    counts = Counter(move.grade for move in moves)
    choice_count = len(moves) - counts[Grade.FORCED]
    total_points = sum(points * counts[grade] for grade, points in _ACCURACY_POINTS.items())
    luck = _compute_luck_percentile(moves)
    return ReviewSummary(
        accuracy=round(max(total_points, 0) / choice_count, 1) if choice_count else None,
        luck=luck,
        luck_text=next(label for min_luck, label in _LUCK_LABELS if luck >= min_luck),
        counts={grade: counts[grade] for grade in Grade},
        turning_points=sorted(rank_top_mistake_indexes(moves, is_lost)),
        rough=any(move.hint.is_approximate for move in moves),
    )


def rank_top_mistake_indexes(moves: Sequence[GradedMove], is_lost: bool) -> list[int]:
    """Return the indexes of up to `MAX_TURNING_POINTS` mistakes, most important first.

    A mistake is weighted by the chance that it lost, and a run of adjacent mistakes counts once.
    If `is_lost`, those in the final decline come first, and the weight of an earlier one decays
    with the number of moves survived after it.
    """
    decline_index = find_decline_start_index(moves) if is_lost else len(moves)

    def get_priority(index: int) -> tuple[bool, float]:
        chance_drop = moves[index].best_chance - moves[index].chance
        survived_count = max(0, decline_index - index) if is_lost else 0
        return index >= decline_index, chance_drop / (1 + survived_count / _MOVES_TO_HALVE_WEIGHT)

    mistakes = (index for index, move in enumerate(moves) if move.grade in MISTAKE_GRADES)
    selected: list[int] = []
    for index in sorted(mistakes, key=get_priority, reverse=True):
        if len(selected) == MAX_TURNING_POINTS:
            break
        if all(abs(index - other) >= _MIN_TURNING_POINT_DISTANCE for other in selected):
            selected.append(index)
    return selected


def find_decline_start_index(moves: Sequence[GradedMove]) -> int:
    """Return the last index of a lost game at which the best chance was near its final peak.

    Only moves whose horizon reaches the end of the game are considered.
    """
    indexes = [i for i, move in enumerate(moves) if len(moves) - i <= move.hint.horizon + 1]
    peak = max((moves[index].best_chance for index in indexes), default=0)
    min_chance = _DECLINE_CHANCE_FRACTION * peak
    return max((index for index in indexes if moves[index].best_chance >= min_chance), default=0)


def rank_habits(graded_moves: Sequence[GradedMove]) -> list[HabitTotal]:
    """Return a total for each habit that occurs in `graded_moves`, costliest first."""
    losses_by_habit: dict[Habit, dict[int, float]] = defaultdict(dict)
    for index, move in enumerate(graded_moves):
        if move.habit:
            losses_by_habit[move.habit][index] = move.added_log_risk
    totals = [
        HabitTotal(habit, sum(losses.values()), sorted(losses, key=lambda index: -losses[index]))
        for habit, losses in losses_by_habit.items()
    ]
    return sorted(totals, key=lambda total: -total.cost)


def select_drill_move_indexes(graded_moves: Sequence[GradedMove], is_lost: bool) -> list[int]:
    """Return the sorted indexes of the turning points and of each top habit's costliest move."""
    habit_totals = rank_habits(graded_moves)[:_DRILLED_HABIT_COUNT]
    habit_indexes = {total.move_indexes[0] for total in habit_totals}
    return sorted(habit_indexes.union(rank_top_mistake_indexes(graded_moves, is_lost)))


def _compute_luck_percentile(moves: Sequence[GradedMove]) -> int:
    """Return the total luck as a percentile of the normal distribution of the same variance.

    The spawn after an error, and those shortly after a mistake, are excluded: the player chose
    that risk.
    """
    included: list[GradedMove] = []
    next_included_index = 0
    for index, move in enumerate(moves):
        if move.grade in MISTAKE_GRADES:
            next_included_index = index + _LUCK_EXCLUSION_MOVE_COUNT
        if index >= next_included_index and move.grade not in ERROR_GRADES:
            included.append(move)
    deviation = math.hypot(*(move.luck_spread for move in included))
    z_score = sum(move.luck for move in included) / deviation if deviation else 0.0
    return round(50 * (1 + math.erf(z_score / math.sqrt(2))))
