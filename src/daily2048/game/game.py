"""A game in memory. Playing and loading both go through `Game.apply`."""

from bisect import bisect_left
from collections import deque
from operator import attrgetter

from daily2048.engine import Direction, Position, Puzzle, Turn
from daily2048.game.events import ASSISTED, FINISH, REDO, TIMED_EVENT_PATTERN, UNDO, strip_times
from daily2048.game.header import AssistFlag, Header, Mode
from daily2048.game.timing import Timing

OTHER_COMPUTER_NAME = "Other computer"
"""The name on the player's own second attempt at a date. A date has one scored attempt."""

_CHECKPOINT_INTERVAL = 64


class Game:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.assist_flags = set(header.assist_flags)
        if header.mode is Mode.PRACTICE and not header.puzzle.is_seeded:
            self.assist_flags.add(AssistFlag.SET_UP)
        self.position = header.puzzle.start_position
        self.finished = False
        """Whether the player ended this daily while it still had legal moves."""
        self.timing = Timing(allows_untimed_moves=header.mode is Mode.IMPORTED)
        self._directions = {str(direction): direction for direction in header.size.directions}
        # The moves played, followed by those that redo would play.
        self._moves: list[Direction] = []
        # Only every `_CHECKPOINT_INTERVAL`th position is stored. The others are replayed on demand.
        self._checkpoints = [self.position]
        self._previous_positions: deque[Position] = deque(maxlen=2 * _CHECKPOINT_INTERVAL)
        self._had_won_before_undo = False
        self._first_assisted_index = 0 if AssistFlag.AI in header.assist_flags else None

    @property
    def puzzle(self) -> Puzzle:
        return self.header.puzzle

    @property
    def moves(self) -> list[Direction]:
        """The moves that lead to the current position, without those that were undone."""
        return self._moves[: self.position.move_count]

    @property
    def is_daily(self) -> bool:
        return self.header.mode is Mode.DAILY

    @property
    def is_own_daily(self) -> bool:
        """Whether this is the player's own attempt, not a friend's or one parsed from an export."""
        return self.is_daily and not self.header.name and bool(self.header.started)

    @property
    def is_friend_game(self) -> bool:
        return self.header.name not in ("", OTHER_COMPUTER_NAME)

    @property
    def is_bare_position(self) -> bool:
        """Whether this is a set-up board with no moves."""
        return self.puzzle.board is not None and not self._moves

    @property
    def ended(self) -> bool:
        return self.finished or self.position.over

    @property
    def move_times_ms(self) -> list[int | None]:
        """For each move, the milliseconds since the previous event, or None if unknown."""
        return self.timing.get_move_times(self.position.move_count)

    @property
    def won(self) -> bool:
        """Whether the board has the winning tile, and did not start with it."""
        return self.position.won and not self._checkpoints[0].won

    @property
    def has_ever_won(self) -> bool:
        """Whether the board has had the winning tile, even in a position that was undone."""
        return self._had_won_before_undo or self.position.won

    @property
    def unassisted_move_count(self) -> int:
        """How many of the first `moves` were played before the AI's first assistance."""
        move_count, index = self.position.move_count, self._first_assisted_index
        return move_count if index is None else min(index, move_count)

    @property
    def can_undo(self) -> bool:
        return not self.is_daily and self.position.move_count > 0

    @property
    def can_redo(self) -> bool:
        return self.position.move_count < len(self._moves)

    @property
    def last_turn(self) -> Turn | None:
        move_count = self.position.move_count
        if not move_count:
            return None
        previous = self._previous_positions
        before = previous[-1] if previous else self.get_position(move_count - 1)
        return Turn(before, self._moves[move_count - 1], self.position)

    def apply(self, event: str, milliseconds: int | None = None) -> bool:
        """Apply one event that took `milliseconds`. Return False, unchanged, if it is illegal."""
        if self.finished:
            return False
        if direction := self._directions.get(event):
            if not self._apply_move(direction):
                return False
        elif event == REDO and self.can_redo:
            self._redo()
        elif event == UNDO and self.can_undo:
            self._undo()
        elif event == ASSISTED and not self.is_daily:
            self.assist_flags.add(AssistFlag.AI)
            self._first_assisted_index = self.unassisted_move_count
        elif event == FINISH and self.is_daily and not self.position.over:
            self.finished = True
        else:
            return False
        if milliseconds is not None or self.timing.has_times:
            self.timing.record_event_time(milliseconds, self.position, direction is not None)
        return True

    def apply_events_until_illegal(self, events: str) -> int:
        """Apply an event text up to its first illegal event. Return the characters consumed."""
        if self.is_daily or len(strip_times(events)) == len(events):
            for index, event in enumerate(events):
                if not self.apply(event):
                    return index
            return len(events)
        index = 0
        while match := TIMED_EVENT_PATTERN.match(events, index):
            digits, event = match.groups()
            if not self.apply(event, int(digits) if digits else None):
                break
            index = match.end()
        return index

    def get_position(self, move_count: int) -> Position:
        """Return the position after the first `move_count` moves."""
        return self._list_positions_since_checkpoint(move_count)[-1]

    def get_turn(self, index: int) -> Turn:
        """Return the move at `index`, counted from 0."""
        return Turn(self.get_position(index), self._moves[index], self.get_position(index + 1))

    def count_moves_to_tile(self, tile: int) -> int:
        """Return how many moves it took to make `tile`, which the game must have reached."""
        get_tile = attrgetter("board.highest_tile")
        checkpoint_index = bisect_left(self._checkpoints, tile, key=get_tile)
        if not checkpoint_index:
            return 0
        # The tile was made after the previous checkpoint, and no later than this one.
        last_move_count = min(checkpoint_index * _CHECKPOINT_INTERVAL - 1, len(self._moves))
        positions = self._list_positions_since_checkpoint(last_move_count)
        return positions[0].move_count + bisect_left(positions, tile, key=get_tile)

    def to_json(self) -> dict[str, object]:
        """Return the public JSON form of the current position, with this game's `won`."""
        fields = self.position.to_json(self.moves) | {"won": self.won}
        return fields | {"finished": True} if self.finished else fields

    def _apply_move(self, direction: Direction) -> bool:
        before = self.position
        after = before.push(direction)
        if after is None:
            return False
        move_count = before.move_count
        if move_count < len(self._moves):
            del self._moves[move_count:]
            del self._checkpoints[move_count // _CHECKPOINT_INTERVAL + 1 :]
        self._moves.append(direction)
        if (move_count + 1) % _CHECKPOINT_INTERVAL == 0:
            self._checkpoints.append(after)
        self._previous_positions.append(before)
        self.position = after
        return True

    def _undo(self) -> None:
        self._had_won_before_undo = self.has_ever_won
        self.assist_flags.add(AssistFlag.UNDO)
        if not self._previous_positions:
            positions = self._list_positions_since_checkpoint(self.position.move_count - 1)
            self._previous_positions.extend(positions)
        self.position = self._previous_positions.pop()
        if self._first_assisted_index is not None:
            self._first_assisted_index = self.unassisted_move_count

    def _redo(self) -> None:
        self._previous_positions.append(self.position)
        self.position = self._get_position_after_recorded_move(self.position)

    def _list_positions_since_checkpoint(self, move_count: int) -> list[Position]:
        """Return the positions from the last checkpoint at or before `move_count` up to it."""
        positions = [self._checkpoints[move_count // _CHECKPOINT_INTERVAL]]
        for _ in range(positions[0].move_count, min(move_count, len(self._moves))):
            positions.append(self._get_position_after_recorded_move(positions[-1]))
        return positions

    def _get_position_after_recorded_move(self, position: Position) -> Position:
        successor = position.push(self._moves[position.move_count])
        assert successor is not None, "only legal moves are recorded"
        return successor
