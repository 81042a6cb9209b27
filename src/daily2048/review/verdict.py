"""The verdict of a game: the cause of the loss, and then the move that ended it."""

import math
from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from daily2048.coach.ideas import format_direction, format_tile
from daily2048.review.graded_move import GradedMove
from daily2048.review.grades import ERROR_GRADES, MISTAKE_GRADES, Grade
from daily2048.review.habits import Habit
from daily2048.review.summary import find_decline_start_index, rank_habits, rank_top_mistake_indexes

LUCK: Final = "luck"

VERDICT_MOVE_COUNT = 500
"""The verdict of a lost game depends only on this many final moves."""

_MAX_KEPT_FRACTION = 0.5
"""Mistakes are blamed for the loss if they kept at most this fraction of the chance."""
_MIN_SAVING_CHANCE = 0.8
_MIN_CORNER_TILE = 64
_MIN_MOVES_IN_CORNER = 10
_MIN_MOVES_OUT_OF_CORNER = 20
_MIN_OUT_OF_CORNER_FRACTION = 0.6
_RECENT_MOVE_COUNT = 20
_MIN_RECENT_OUTLOOK_LOSS = 0.1
_MIN_HABIT_COUNT = 3
_MIN_HABIT_COST_PER_MOVE = 0.008


class Cause(NamedTuple):
    habit: Habit | Literal["luck"]
    move_index: int | None
    """None for a standing habit."""
    text: str

    def to_report(self) -> dict[str, object]:
        """Return the `cause` object of `review --json`."""
        return {"habit": self.habit, "move": self.move_index, "text": self.text}


class Verdict(NamedTuple):
    move_index: int | None
    """The move that decided a lost game, or the costliest mistake of any other."""
    text: str
    """The sentence of the cause, followed by that of the end."""
    cause: Cause | None = None

    @property
    def mentioned_move_indexes(self) -> tuple[int, ...]:
        """The indexes of the moves that `text` names, in ascending order."""
        indexes = {self.move_index, self.cause.move_index if self.cause else None}
        return tuple(sorted(index for index in indexes if index is not None))


class _FinalEvent(NamedTuple):
    move_index: int
    text: str
    is_unlucky: bool


def find_verdict(moves: Sequence[GradedMove], is_lost: bool, first_index: int = 0) -> Verdict:
    """Return the verdict of a game whose graded moves from `first_index` to the end are `moves`.

    `is_lost` means that the game ended on a terminal board; only then can it have a cause.
    """
    if not is_lost or not moves:
        return _build_non_loss_verdict(moves, first_index)
    skipped_count = max(0, len(moves) - VERDICT_MOVE_COUNT)
    return _LostGame(moves[skipped_count:], first_index + skipped_count).build_verdict()


def _build_non_loss_verdict(moves: Sequence[GradedMove], first_index: int) -> Verdict:
    scope = f" in the last {len(moves):,} moves" if first_index else ""
    if mistakes := rank_top_mistake_indexes(moves, is_lost=False):
        index, (played, best) = (
            first_index + mistakes[0],
            _format_played_and_best_directions(moves[mistakes[0]]),
        )
        text = f"Your costliest mistake{scope} was move {index + 1:,}: {played}, not {best}."
        return Verdict(index, text)
    count = sum(move.grade is Grade.INACCURACY for move in moves)
    if not count:
        return Verdict(None, f"No mistakes{scope or ' in this game'}.")
    inaccuracies = "one inaccuracy" if count == 1 else f"{count:,} inaccuracies"
    return Verdict(None, f"No mistakes{scope}, but {inaccuracies}.")


def _format_played_and_best_directions(move: GradedMove) -> tuple[str, str]:
    """Return the names of the played direction and of the best one."""
    return format_direction(move.played), format_direction(move.best_direction)


def _has_error(moves: Sequence[GradedMove]) -> bool:
    return any(move.grade in ERROR_GRADES for move in moves)


def _get_retained_chance_fraction(move: GradedMove) -> float:
    return move.chance / move.best_chance if move.best_chance else 1.0


class _LostGame:
    """The final `moves` of a lost game. Indexes are relative to `first_index` until returned."""

    def __init__(self, moves: Sequence[GradedMove], first_index: int) -> None:
        self._moves = moves
        self._first_index = first_index
        self._decline_index = find_decline_start_index(moves)
        self._scope = f"in your last {len(moves):,} moves" if first_index else "in this game"

    def build_verdict(self) -> Verdict:
        """Find the end, and then the first cause that applies, from the most specific."""
        end = self._find_deciding_mistake_or_spawn()
        end_index = self._first_index + end.move_index
        cause = (
            self._find_permanent_corner_exit_cause(end)
            or self._find_mostly_out_of_corner_cause()
            or self._find_late_unrecovered_error_cause(end)
            or self._find_recurring_habit()
        )
        if not cause and end.is_unlucky:
            return Verdict(end_index, end.text, Cause(LUCK, end_index, end.text))
        if not cause and (habit := self._moves[end.move_index].habit):
            cause = Cause(habit, end_index, f"You {habit.past_tense}.")
        return Verdict(end_index, f"{cause.text} {end.text}" if cause else end.text, cause)

    def _format_move_number(self, index: int) -> str:
        return f"move {self._first_index + index + 1:,}"

    def _find_deciding_mistake_or_spawn(self) -> _FinalEvent:
        """Blame the mistakes of the final decline if they lost most of the chance, else a spawn."""
        moves = self._moves
        decline = range(self._decline_index, len(moves))
        mistakes = [index for index in decline if moves[index].grade in MISTAKE_GRADES]
        kept_fraction = math.prod(_get_retained_chance_fraction(moves[index]) for index in mistakes)
        if kept_fraction > _MAX_KEPT_FRACTION:
            return self._build_unlucky_spawn_event(max(decline, key=self._compute_spawn_loss))
        index = max(mistakes, key=lambda index: moves[index].best_chance - moves[index].chance)
        move, (played, best) = moves[index], _format_played_and_best_directions(moves[index])
        name = self._format_move_number(index)
        if _get_retained_chance_fraction(move) > _MAX_KEPT_FRACTION:
            text = f"In the end {len(mistakes)} mistakes added up; the worst was {name}."
        elif move.best_chance >= _MIN_SAVING_CHANCE:
            text = f"At {name}, {played} lost a game that {best} would have saved."
        else:
            text = f"At {name}, {played} gave up the chance that {best} still had."
        return _FinalEvent(index, text, is_unlucky=False)

    def _compute_spawn_loss(self, index: int) -> float:
        """Return how far the spawn after move `index` lowered the chance."""
        move = self._moves[index]
        if index + 1 == len(self._moves):
            return move.chance
        following = self._moves[index + 1]
        # Chances over a longer horizon are lower whichever tile spawned.
        is_comparable = following.hint.horizon <= move.hint.horizon
        return move.chance - following.best_chance if is_comparable else 0.0

    def _build_unlucky_spawn_event(self, index: int) -> _FinalEvent:
        move, (played, best) = (
            self._moves[index],
            _format_played_and_best_directions(self._moves[index]),
        )
        name = self._format_move_number(index)
        if move.grade in MISTAKE_GRADES:
            text = f"At {name}, {played} was riskier than {best}, and you were unlucky."
        else:
            text = f"At {name}, the new tile was bad luck, and no mistake of yours."
        return _FinalEvent(index, text, is_unlucky=True)

    def _find_permanent_corner_exit_cause(self, end: _FinalEvent) -> Cause | None:
        """Find the move after which a highest tile that had been in a corner never was again."""
        moves = self._moves
        index = 1 + max((i for i, move in enumerate(moves) if move.is_in_corner), default=-1)
        if not _MIN_MOVES_IN_CORNER <= index < end.move_index:
            return None
        before, move = moves[index - _MIN_MOVES_IN_CORNER : index], moves[index]
        if move.highest_tile < _MIN_CORNER_TILE or not all(
            earlier.is_in_corner for earlier in before
        ):
            return None
        if move.habit is not Habit.CORNER and len(moves) - index < _MIN_MOVES_OUT_OF_CORNER:
            return None
        if not _has_error(moves[index:]):
            return None
        event = "was forced out of" if move.grade is Grade.FORCED else "left"
        outcome = "came back"
        if move.highest_tile > before[-1].highest_tile:
            event, outcome = "was made outside", "got there"
        has_grown = moves[-1].highest_tile > move.highest_tile
        tile = "biggest tile" if has_grown else format_tile(move.highest_tile)
        name = self._format_move_number(index)
        text = f"Your {tile} {event} the corner at {name} and never {outcome}."
        return Cause(Habit.CORNER, self._first_index + index, text)

    def _find_mostly_out_of_corner_cause(self) -> Cause | None:
        """Detect a big highest tile that was usually outside the corners, also at the end."""
        moves = [move for move in self._moves if move.highest_tile >= _MIN_CORNER_TILE]
        outside_count = sum(not move.is_in_corner for move in moves)
        min_count = max(_MIN_MOVES_OUT_OF_CORNER, _MIN_OUT_OF_CORNER_FRACTION * len(moves))
        recent = moves[-_RECENT_MOVE_COUNT:]
        if outside_count < min_count or all(move.is_in_corner for move in recent):
            return None
        if not _has_error(recent):
            return None
        amount = "all" if outside_count == len(moves) else f"{outside_count:,}"
        text = f"Your biggest tile had no corner for {amount} of your last {len(moves):,} moves."
        return Cause(Habit.CORNER, None, text)

    def _find_late_unrecovered_error_cause(self, end: _FinalEvent) -> Cause | None:
        """Find a costly error with a habit, shortly before the end, that was not recovered from."""
        moves = self._moves
        candidates = [
            (moves[index].outlook_loss, index, habit)
            for index in range(max(0, end.move_index - _RECENT_MOVE_COUNT), end.move_index)
            if (habit := moves[index].habit)
            and moves[index].outlook_loss >= _MIN_RECENT_OUTLOOK_LOSS
            and max(move.best_chance for move in moves[index + 1 :]) < moves[index].best_chance
        ]
        if not candidates:
            return None
        _, index, habit = max(candidates)
        name = self._format_move_number(index)
        text = f"Trouble began at {name}, when you {habit.past_tense}."
        return Cause(habit, self._first_index + index, text)

    def _find_recurring_habit(self) -> Cause | None:
        """Find the costliest habit among those that recur, unless it added little risk."""
        min_cost = _MIN_HABIT_COST_PER_MOVE * len(self._moves)
        for habit, cost, indexes in rank_habits(self._moves):
            if len(indexes) >= _MIN_HABIT_COUNT and cost >= min_cost:
                text = f"You {habit.past_tense} {len(indexes)} times {self._scope}."
                return Cause(habit, None, text)
        return None
