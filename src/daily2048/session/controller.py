"""What both front ends do around a move: wins, game over, targets, date changes and save status."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from daily2048.engine import Direction, Turn
from daily2048.errors import Daily2048Error, format_error
from daily2048.game import clock
from daily2048.game.events import ASSISTED, REDO, UNDO
from daily2048.game.game import Game
from daily2048.session.open_games import OpenGames
from daily2048.session.session import SaveState, Session
from daily2048.session.targets import Target, TargetTracker
from daily2048.text import format_sentence


class MoveStatus(Enum):
    APPLIED = auto()
    BLOCKED = auto()
    """No tile slides in that direction."""
    REJECTED = auto()
    """The game has ended, another process holds it, or its file or the date has changed."""


class MoveResult(NamedTuple):
    status: MoveStatus
    turn: Turn | None = None
    is_new_win: bool = False
    """Whether this move made the winning tile for the first time in the game."""
    has_ended: bool = False
    """Whether this move ended the game."""
    passed_targets: Sequence[Target] = ()
    """The targets that this move overtook, highest first."""


class StatusChanges(NamedTuple):
    """What the disk, another process or the clock changed since the previous poll."""

    notices: list[str]
    """Messages about damaged files and sync conflicts."""
    is_game_replaced: bool
    """Whether the log file brought other moves, so that `GameController.game` is a new object."""
    has_opened_today: bool
    """Whether the date changed on a daily with no moves, and today's daily replaced it."""
    is_new_puzzle_ready: bool
    """Whether the date changed on a daily that has moves."""
    save_state: SaveState | None
    """The new save state, or None if it is unchanged."""


class GameController:
    """Applies a front end's commands to the current session of `games`, and reports the results."""

    targets: TargetTracker
    _reported_game: Game
    _reported_state: SaveState
    _has_reported_date_change: bool

    def __init__(self, games: OpenGames) -> None:
        self.games = games
        self._reset_targets_and_reported_state()

    @property
    def session(self) -> Session:
        return self.games.current

    @property
    def game(self) -> Game:
        return self.session.game

    def switch_to(self, session: Session) -> None:
        """Make `session` the current game. `targets` is then empty until it is loaded again."""
        self.games.switch_to(session)
        self._reset_targets_and_reported_state()

    def open_todays_daily(self) -> None:
        """Switch to today's daily. Raises Daily2048Error or OSError if its log is unreadable."""
        self.switch_to(Session(clock.today().isoformat()))

    def apply_move(self, direction: Direction) -> MoveResult:
        """Play a move and save it to the move log, in constant time."""
        game = self.game
        had_won = game.has_ever_won
        if not self.session.apply_and_save_event(direction):
            is_current = self.game is game and self.session.accepts_events and not game.ended
            return MoveResult(MoveStatus.BLOCKED if is_current else MoveStatus.REJECTED)
        turn = game.last_turn
        assert turn, "a move was just applied"
        passed_targets = self.targets.get_passed_targets(turn.before.score, turn.after.score)
        is_new_win = game.position.won and not had_won
        return MoveResult(MoveStatus.APPLIED, turn, is_new_win, game.ended, passed_targets)

    def undo(self) -> bool:
        """Take back one move of a practice game. Return False if that is not possible."""
        return self.session.apply_and_save_event(UNDO)

    def redo(self) -> bool:
        """Repeat the last undone move. Return False if that is not possible."""
        return self.session.apply_and_save_event(REDO)

    def finish_daily(self) -> bool:
        """End the daily at its current score. Return False if that is not possible."""
        return self.session.finish_daily()

    def record_ai_assist(self) -> bool:
        """Flag a practice game as assisted by the AI. Return False if that is not possible."""
        return self.session.apply_and_save_event(ASSISTED)

    def poll_changes(self) -> StatusChanges:
        """Return each status change once, and replace an expired daily with today's.

        This does not check the log file: call `OpenGames.synchronize_files` first.
        """
        has_opened_today = self.session.is_expired and self._try_open_todays_daily()
        session = self.session
        has_date_changed = session.has_date_changed
        changes = StatusChanges(
            notices=session.notices,
            is_game_replaced=session.game is not self._reported_game,
            has_opened_today=has_opened_today,
            is_new_puzzle_ready=has_date_changed and not self._has_reported_date_change,
            save_state=None if session.save_state is self._reported_state else session.save_state,
        )
        session.notices = []
        self._reported_game, self._reported_state = session.game, session.save_state
        self._has_reported_date_change = has_date_changed
        return changes

    def _try_open_todays_daily(self) -> bool:
        try:
            self.open_todays_daily()
        except (Daily2048Error, OSError) as error:
            if not self._has_reported_date_change:
                self.session.notices.append(format_sentence(format_error(error)))
            return False
        return True

    def _reset_targets_and_reported_state(self) -> None:
        self.targets = TargetTracker(self.session.id if self.game.is_daily else None)
        self._reported_game = self.game
        self._reported_state = SaveState.SAVED
        self._has_reported_date_change = False


def format_unsaved_warning(session: Session) -> str:
    """Return why `session` is not being saved, or an empty string if it is."""
    if session.save_state is SaveState.NOT_SAVED:
        return f"Not saved: {session.save_error}. Play on; we keep trying."
    if session.save_state is SaveState.LOCKED_BY_OTHER_PROCESS:
        return "This game is open in another window. Close that one to play here."
    return ""
