"""Converts the loss of a move to a grade. The order of the moves comes from the AI alone."""

import math
from enum import StrEnum
from typing import NamedTuple

GRADER_VERSION = 5
"""Part of every cache key. Increment it whenever grades or habits can change."""


class Grade(StrEnum):
    """Ordered from best to worst, except for `FORCED`. The values are public JSON."""

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    FORCED = "forced"

    @property
    def label(self) -> str:
        """The name that is shown to players."""
        return "only move" if self is Grade.FORCED else self.value


MISTAKE_GRADES = frozenset({Grade.MISTAKE, Grade.BLUNDER})
ERROR_GRADES = MISTAKE_GRADES | {Grade.INACCURACY}

get_severity = list(Grade).index

_MIN_BLUNDER_COST = 0.1
_MIN_BLUNDER_CHANCE_DROP = 0.05
_MIN_MISTAKE_COST = 0.03
_MIN_INACCURACY_COST = 0.01
_MIN_VISIBLE_LOG_ODDS_LOSS = 0.08
_MIN_HIDDEN_LOG_ODDS_LOSS = 0.14
_MIN_FRACTION_OF_WORST_LOSS = 1 / 3
_OUTLOOK_EXPONENT = 0.3
_LOG_ODDS_EPSILON = 1e-9


class MoveLoss(NamedTuple):
    """How a move compares with the best move on the same board."""

    cost: float
    """The fraction of the best move's expected further score that this move loses."""
    chance: float
    """The survival probability after this move."""
    is_visibly_worse: bool
    """Whether the afterstate is worse than the best move's by a feature that a player can see."""


def grade_move_loss(loss: MoveLoss, best_chance: float, worst_chance: float) -> Grade:
    """Return the grade of a move that is not the best.

    `best_chance` and `worst_chance` are the highest and lowest survival probabilities of the
    board's legal moves.
    """
    cost, chance, is_visibly_worse = loss
    if cost >= _MIN_MISTAKE_COST:
        # A cost beyond the horizon can be a mistake, but a blunder must also lower `chance`.
        has_dropped = chance <= (1 - _MIN_BLUNDER_CHANCE_DROP) * best_chance
        return Grade.BLUNDER if cost >= _MIN_BLUNDER_COST and has_dropped else Grade.MISTAKE
    # The AI survives almost any sparse board, so `cost` is near 0 there although the move matters
    # to a person. Inaccuracies are therefore also detected in log-odds.
    best_log_odds = _compute_log_odds(best_chance)
    worst_loss = best_log_odds - _compute_log_odds(worst_chance)
    hidden_threshold = max(_MIN_HIDDEN_LOG_ODDS_LOSS, _MIN_FRACTION_OF_WORST_LOSS * worst_loss)
    threshold = _MIN_VISIBLE_LOG_ODDS_LOSS if is_visibly_worse else hidden_threshold
    is_inaccurate = best_log_odds - _compute_log_odds(chance) >= threshold
    return Grade.INACCURACY if is_inaccurate or cost >= _MIN_INACCURACY_COST else Grade.GOOD


def compute_outlook(chance: float) -> float:
    """Map a survival probability to 0..1, expanding small risks: 0.9 gives 0.5, 0.99 gives 0.75."""
    scaled_risk: float = (1 - chance) ** _OUTLOOK_EXPONENT
    return 1 - scaled_risk


def _compute_log_odds(chance: float) -> float:
    """Return the natural log-odds of the probability `chance`, finite at 0 and 1."""
    return math.log((chance + _LOG_ODDS_EPSILON) / (1 - chance + _LOG_ODDS_EPSILON))
