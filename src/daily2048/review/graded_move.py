"""The review's result for one move."""

import math
from typing import Any, NamedTuple

from daily2048.engine import Direction
from daily2048.review.grades import Grade, compute_outlook
from daily2048.review.habits import Habit
from daily2048.review.hints import Hint

_DECIMAL_PLACES = 6
_RISK_EPSILON = 1e-6


class GradedMove(NamedTuple):
    played: Direction
    grade: Grade
    chance: float
    """The survival probability after the played move, before its spawn."""
    hint: Hint
    luck: float
    """The outlook after the actual spawn, minus the mean over all possible spawns."""
    luck_spread: float
    """The standard deviation of `luck` over all possible spawns."""
    habit: Habit | None
    """The habit that the move is attributed to. Only an error has one."""
    highest_tile: int
    """The highest tile after the move."""
    is_in_corner: bool
    """Whether a tile of that value is in a corner after the move."""

    @classmethod
    def from_hint(
        cls,
        played: Direction,
        hint: Hint,
        luck: float = 0,
        luck_spread: float = 0,
        habit: Habit | None = None,
        highest_tile: int = 0,
        is_in_corner: bool = True,
    ) -> GradedMove:
        """Take the grade and the chance of `played` from `hint`. Raises KeyError if it has none."""
        _, chance, grade = hint.get_evaluation(played)
        rounded = round(luck, _DECIMAL_PLACES), round(luck_spread, _DECIMAL_PLACES)
        return cls(played, grade, chance, hint, *rounded, habit, highest_tile, is_in_corner)

    @property
    def best_direction(self) -> Direction:
        return self.played if self.grade is Grade.BEST else self.hint.evaluations[0].direction

    @property
    def best_chance(self) -> float:
        return self.hint.evaluations[0].chance

    @property
    def outlook(self) -> float:
        """`chance` on the scale of `compute_outlook`."""
        return compute_outlook(self.chance)

    @property
    def outlook_loss(self) -> float:
        """The best move's outlook minus this move's."""
        return compute_outlook(self.best_chance) - self.outlook

    @property
    def added_log_risk(self) -> float:
        """The natural logarithm of the factor by which the move multiplied the best move's risk."""
        return math.log((1 - self.chance + _RISK_EPSILON) / (1 - self.best_chance + _RISK_EPSILON))

    def to_report(self) -> dict[str, object]:
        """Return the move's entry in `review --json`."""
        evaluations = self.hint.evaluations
        stake = compute_outlook(self.best_chance) - compute_outlook(evaluations[-1].chance)
        return {
            "played": self.played,
            "best": self.best_direction,
            "grade": self.grade,
            "outlook": round(self.outlook, _DECIMAL_PLACES),
            "loss": round(self.outlook_loss, _DECIMAL_PLACES),
            "stake": round(stake, _DECIMAL_PLACES),
            "luck": self.luck,
            "luck_spread": self.luck_spread,
            "accepted": "".join(self.hint.accepted_directions),
            "chances": {evaluation.direction: evaluation.chance for evaluation in evaluations},
            "horizon": self.hint.horizon,
            "habit": self.habit,
        }

    def to_json(self) -> list[object]:
        """Serialize compactly, for the worker and the cache."""
        features = self.habit, self.highest_tile, self.is_in_corner
        return [self.played, self.hint.to_json(), self.luck, self.luck_spread, *features]

    @classmethod
    def from_json(cls, fields: Any) -> GradedMove:
        """Invert `to_json`. Raises ValueError for invalid `fields`."""
        try:
            played, hint, luck, luck_spread, habit, highest_tile, is_in_corner = fields
            features = Habit(habit) if habit else None, int(highest_tile), bool(is_in_corner)
            direction = Direction(played)
            move = cls.from_hint(direction, Hint.from_json(hint), luck, luck_spread, *features)
        except (KeyError, TypeError, OverflowError) as error:
            raise ValueError(f"invalid graded move: {error}") from error
        if not (-1 <= move.luck <= 1 and 0 <= move.luck_spread <= 1):
            raise ValueError("invalid graded move: luck or luck_spread is out of range")
        return move
