"""Spaced repetition of the player's own errors, as find-the-move puzzles.

Time is measured in answers over all drills, so scheduling needs no clock. Every function raises
Daily2048Error if drills.txt cannot be read or updated.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from daily2048.engine import Board, Direction
from daily2048.review.grades import ERROR_GRADES
from daily2048.review.hints import Hint
from daily2048.review.reasons import find_habit
from daily2048.storage.cache import Cache
from daily2048.training.drill_store import DRILL_STORE, Drill

__all__ = [
    "Drill",
    "DrillCounts",
    "count_drills",
    "count_unanswered_drills_of_game",
    "load_active_drills",
    "record_answer_and_check_correct",
    "select_next_drill",
    "store_drills_and_count_added",
    "update_or_retire_stored_drill",
]

_BASE_INTERVAL = 3
"""The number of answers after which a missed drill is due again."""
_INTERVAL_FACTOR = 3
_MAX_INTERVAL_EXPONENT = 5

_COUNTS_CACHE = Cache("drill-counts-1", max_entries=4)
_ALL_HABITS = ""


class DrillCounts(NamedTuple):
    total: int = 0
    new: int = 0
    """Never answered."""
    due: int = 0
    """Answered before, and its interval has elapsed."""
    learned: int = 0
    """The latest answer was correct."""

    @property
    def ready_count(self) -> int:
        return self.new + self.due


def load_active_drills() -> list[Drill]:
    """Return the drills that are not retired, oldest first."""
    return [drill for drill in DRILL_STORE.load().records.values() if not drill.is_retired]


def store_drills_and_count_added(drills: Iterable[Drill]) -> int:
    """Store `drills`, and return how many had a new board. Known boards keep their progress."""
    by_key = {drill.key: drill for drill in drills}
    if not by_key:
        return 0
    with DRILL_STORE.edit() as records:
        previous_count = len(records)
        for key, drill in by_key.items():
            stored = records.get(key, drill)
            records[key] = stored._replace(
                habit=drill.habit or stored.habit, game_id=stored.game_id or drill.game_id
            )
    return len(records) - previous_count


def update_or_retire_stored_drill(drill: Drill, hint: Hint) -> Drill | None:
    """Update the answers and the habit of `drill` from `hint`, a new analysis of its board.

    If `drill.played` is no longer an error, retire the drill and return None.
    """
    changes: dict[str, Any] = {"is_retired": True}
    if hint.get_evaluation(drill.played).grade in ERROR_GRADES:
        changes = {
            "best": hint.best_directions[0],
            "accepted": hint.accepted_directions,
            "habit": find_habit(drill.board, drill.played, hint) or drill.habit,
        }
    regraded = drill._replace(**changes)
    if regraded != drill:
        with DRILL_STORE.edit() as records:
            if stored := records.get(drill.key):
                records[drill.key] = stored._replace(**changes)
    return None if regraded.is_retired else regraded


def select_next_drill(
    excluded_board: Board | None = None, habit: str | None = None
) -> Drill | None:
    """Return the drill to ask next, or None if there is none. `habit` restricts it to a habit id.

    Due drills come first, lowest streak first; then new drills, newest game first; then the one
    that is due soonest. The drill answered last comes after all others.
    """
    drills = load_active_drills()
    answer_number = _get_last_answer_number(drills)

    def get_priority(drill: Drill) -> tuple[bool, int, int]:
        if not drill.last_asked:
            return False, 1, 0
        remaining = _get_remaining_interval(drill, answer_number)
        was_asked_last = drill.last_asked == answer_number
        return (was_asked_last, 2, remaining) if remaining else (was_asked_last, 0, drill.streak)

    candidates = (
        drill
        for drill in reversed(drills)
        if drill.board != excluded_board and habit in (None, drill.habit)
    )
    return min(candidates, key=get_priority, default=None)


def record_answer_and_check_correct(drill: Drill, direction: Direction) -> bool:
    """Store the answer `direction` to `drill`, and return True if it is correct."""
    is_correct = direction in drill.accepted
    with DRILL_STORE.edit() as records:
        if stored := records.get(drill.key):
            records[drill.key] = stored._replace(
                streak=stored.streak + 1 if is_correct else 0,
                misses=stored.misses + (not is_correct),
                last_asked=_get_last_answer_number(records.values()) + 1,
            )
    return is_correct


def count_drills(habit: str | None = None) -> DrillCounts:
    """Count the drills of the habit id `habit`, or all drills."""
    return DrillCounts(**_load_counts_by_habit_and_game()["habits"].get(habit or _ALL_HABITS, {}))


def count_unanswered_drills_of_game(game_id: str) -> int:
    """Count the drills from the game `game_id` that have never been answered."""
    return int(_load_counts_by_habit_and_game()["games"].get(game_id, 0))


def _load_counts_by_habit_and_game() -> Any:
    """Return the counts by habit and by game. They are cached, because parsing boards is slow."""
    signature = DRILL_STORE.get_signature()
    if cached := _COUNTS_CACHE.get_json(signature):
        return cached
    drills = load_active_drills()
    answer_number = _get_last_answer_number(drills)
    by_habit: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for drill in drills:
        is_due = bool(drill.last_asked) and not _get_remaining_interval(drill, answer_number)
        for habit in {_ALL_HABITS, drill.habit or _ALL_HABITS}:
            habit_counts = by_habit[habit]
            habit_counts["total"] += 1
            habit_counts["new"] += not drill.last_asked
            habit_counts["due"] += is_due
            habit_counts["learned"] += drill.streak > 0
    by_game = Counter(drill.game_id for drill in drills if drill.game_id and not drill.last_asked)
    counts = {"habits": by_habit, "games": by_game}
    if drills:
        _COUNTS_CACHE.put_json(signature, counts)
    return counts


def _get_last_answer_number(drills: Iterable[Drill]) -> int:
    return max((drill.last_asked for drill in drills if not drill.is_retired), default=0)


def _get_remaining_interval(drill: Drill, last_answer_number: int) -> int:
    """Return how many other answers must be given before `drill` is due. 0 if it is due."""
    interval: int = _BASE_INTERVAL * _INTERVAL_FACTOR ** min(drill.streak, _MAX_INTERVAL_EXPONENT)
    return max(0, drill.last_asked + interval - last_answer_number - 1)
