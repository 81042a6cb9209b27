"""The lesson record, and the search for the moves that can still pass a lesson."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from daily2048.coach.ideas import TipTopic
from daily2048.engine import Position, Turn, parse_board


class Violation(NamedTuple):
    """Why a move fails a lesson, and the cells to highlight on the resulting board."""

    reason: str
    cells: tuple[int, ...] = ()


type GoalPredicate = Callable[[Position], bool]
type MoveRule = Callable[[Turn], Violation | None]


class Lesson(NamedTuple):
    slug: str
    """The lesson's id in lessons.txt, so it must never change."""
    title: str
    idea: TipTopic | None
    """None for a lesson on the rules of the game."""
    intro: str
    goal: str
    board: str
    is_reached: GoalPredicate
    solution: str
    """One move sequence that passes. So does any other that is no longer and obeys `rules`."""
    cues: tuple[str, ...]
    """The feedback after each move of `solution`. The last is shown on any pass."""
    failure_hint: str
    """The feedback when the first move makes the goal unreachable."""
    rules: tuple[MoveRule, ...] = ()
    required_blocked_moves: int = 0
    """The number of distinct illegal moves that must be tried before a legal one."""
    seed: str = ""
    """The spawn seed. The default is `slug`."""

    @property
    def move_limit(self) -> int:
        return len(self.solution)

    @property
    def start(self) -> Position:
        return Position(self.seed or self.slug, parse_board(self.board))

    def find_violation(self, turn: Turn) -> Violation | None:
        """Return the violation of the first of `rules` that `turn` breaks."""
        return next(filter(None, (rule(turn) for rule in self.rules)), None)

    def can_be_passed_from(self, position: Position) -> bool:
        return self.is_reached(position) or any(self.generate_viable_turns(position))

    def generate_viable_turns(self, position: Position) -> Iterator[Turn]:
        """Yield the turns from `position` that obey `rules` and keep the goal reachable.

        This is a depth-first search, bounded by `move_limit`.
        """
        if position.move_count >= self.move_limit:
            return
        for turn in generate_turns(position):
            if not self.find_violation(turn) and self.can_be_passed_from(turn.after):
                yield turn


class Course(NamedTuple):
    title: str
    lessons: tuple[Lesson, ...]


def generate_turns(position: Position) -> Iterator[Turn]:
    """Yield a turn for each legal move from `position`."""
    for direction in position.board.size.directions:
        if after := position.push(direction):
            yield Turn(position, direction, after)
