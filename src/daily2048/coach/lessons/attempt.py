"""The state of one attempt at a lesson, and the feedback on each move."""

from enum import Enum, auto

from daily2048.coach.ideas import format_direction
from daily2048.coach.lessons.lesson import Lesson, Violation, generate_turns
from daily2048.engine import Direction, Turn


class AttemptState(Enum):
    PLAYING = auto()
    PASSED = auto()
    FAILED = auto()


class Attempt:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.position = lesson.start
        self.state = AttemptState.PLAYING
        self.feedback = ""
        self.highlighted_cells: tuple[int, ...] = ()
        self._moves = ""
        self._blocked_directions: set[Direction] = set()

    @property
    def moves_left(self) -> int:
        return self.lesson.move_limit - self.position.move_count

    def play_move(self, direction: Direction) -> Turn | None:
        """Play `direction`, and update `state`, `feedback` and `highlighted_cells`.

        Return None if the move is blocked or the attempt has ended.
        """
        directions = self.position.board.size.directions
        if self.state is not AttemptState.PLAYING or direction not in directions:
            return None
        after = self.position.push(direction)
        if after is None:
            self._blocked_directions.add(direction)
            self.feedback = f"Nothing can slide {format_direction(direction)}, so that was free."
            if len(self._blocked_directions) == self.lesson.required_blocked_moves:
                self.feedback += " You have found them all: now slide the loose 8 across."
            return None
        turn = Turn(self.position, direction, after)
        self.position = after
        self._moves += direction
        if violation := self._find_violation(turn):
            self.state = AttemptState.FAILED
            self.feedback, self.highlighted_cells = violation
            return turn
        if self.lesson.is_reached(after):
            self.state = AttemptState.PASSED
        self.feedback, self.highlighted_cells = (
            self._format_valid_move_feedback(),
            tuple(turn.merges),
        )
        return turn

    def _find_violation(self, turn: Turn) -> Violation | None:
        if len(self._blocked_directions) < self.lesson.required_blocked_moves:
            return Violation("That one slid tiles, so it counts. First try the moves that cannot.")
        if violation := self.lesson.find_violation(turn):
            return violation
        if self.lesson.can_be_passed_from(turn.after):
            return None
        if not turn.before.move_count:
            return Violation(self.lesson.failure_hint)
        direction = format_direction(next(self.lesson.generate_viable_turns(turn.before)).direction)
        return Violation(f"That put the goal out of reach. The move to make was {direction}.")

    def _format_valid_move_feedback(self) -> str:
        if self.state is AttemptState.PASSED:
            return self.lesson.cues[-1]
        if self.lesson.solution.startswith(self._moves):
            return self.lesson.cues[len(self._moves) - 1]
        remaining = "One move" if self.moves_left == 1 else f"{self.moves_left} moves"
        return f"Good, that works too. {self._format_next_step()} {remaining} to go."

    def _format_next_step(self) -> str:
        """Name a merge if every move that makes it is viable, and otherwise a viable direction."""
        viable_turns = list(self.lesson.generate_viable_turns(self.position))
        merged_tile = _get_highest_merged_tile(viable_turns[0])
        if merged_tile and all(
            turn in viable_turns
            for turn in generate_turns(self.position)
            if _get_highest_merged_tile(turn) == merged_tile
        ):
            return f"Now merge the {merged_tile // 2}s."
        return f"Now move {format_direction(viable_turns[0].direction)}."


def _get_highest_merged_tile(turn: Turn) -> int:
    return max((turn.after.board.cells[cell] for cell in turn.merges), default=0)
