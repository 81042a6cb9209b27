"""A game open in this process. `Session.apply_and_save_event` saves each move to its move log."""

from contextlib import suppress
from enum import Enum, auto

lazy from filelock import BaseFileLock

from daily2048.errors import Daily2048Error, describe_os_error
from daily2048.formats.log import format_log, parse_and_replay_log
from daily2048.game import clock
from daily2048.game.events import ASSISTED, FINISH, format_timed_event
from daily2048.game.game import Game
from daily2048.game.header import AssistFlag
from daily2048.game.timing import Stopwatch
from daily2048.repository.conflicts import (
    FileResolution,
    is_incoming_damaged,
    is_local_further_along,
    resolve_file_conflict,
)
from daily2048.repository.move_log import MoveLog, read_log_bytes
from daily2048.repository.snapshots import read_log_merged_with_snapshot, write_snapshot
from daily2048.storage.files import FileSignature, write_backup_copy
from daily2048.storage.locks import try_lock_game


class SaveState(Enum):
    SAVED = auto()
    NOT_SAVED = auto()
    LOCKED_BY_OTHER_PROCESS = auto()
    """This session is read-only, and follows the other process's moves."""


class Session:
    game: Game
    _events: list[str]
    """Parts of the game's event text."""
    _is_checksum_current: bool
    """Whether the checksum in `log.content` covers every event."""

    def __init__(self, game_id: str, initial_content: bytes = b"") -> None:
        """Open a stored game, or start from the log `initial_content` if there is none.

        No file is created before the first event. Raises Daily2048Error or OSError if the stored
        log is unreadable.
        """
        self.id = game_id
        self.save_state = SaveState.SAVED
        self.save_error = ""
        self.notices: list[str] = []
        """Messages for the player that have not been shown yet."""
        self.log = MoveLog(game_id)
        self.stopwatch: Stopwatch | None = None
        """Times the events of a practice game while the clock setting is on."""
        self._open_date = clock.today()
        self._lock: BaseFileLock | None = None
        self._pending_copies: dict[bytes, str] = {}
        """The suffix of each version to store beside the log file before that is written."""
        signature, resolution = self.log.read_signature(), read_log_merged_with_snapshot(game_id)
        self._load_game_and_queue_conflict_notices(
            resolution._replace(content=resolution.content or initial_content), signature
        )

    @property
    def has_unsaved_moves(self) -> bool:
        return bool(self._events or self._pending_copies) and not self.log.is_written

    @property
    def has_date_changed(self) -> bool:
        """Whether this is a daily, and the date has changed since it was opened."""
        return self.game.is_daily and clock.today() != self._open_date

    @property
    def is_expired(self) -> bool:
        """Whether this is a daily with no moves, which today's daily should replace."""
        return not self.game.position.move_count and self.has_date_changed

    @property
    def accepts_events(self) -> bool:
        return self.save_state is not SaveState.LOCKED_BY_OTHER_PROCESS and not self.is_expired

    @property
    def can_finish(self) -> bool:
        game = self.game
        is_in_progress = game.is_daily and game.position.move_count > 0 and not game.ended
        return is_in_progress and self.accepts_events

    @property
    def clock_ms(self) -> int:
        """The time on the practice clock."""
        return self.game.timing.total_ms + (self._get_ms_since_last_event() or 0)

    def run_stopwatch_if_enabled_and_visible(self, is_enabled: bool, is_visible: bool) -> None:
        """Run the practice clock only while it `is_enabled` and the game `is_visible`."""
        if self.game.is_daily or not is_enabled:
            self.stopwatch = None
            return
        self.stopwatch = self.stopwatch or Stopwatch()
        if is_visible and self.accepts_events:
            self.stopwatch.resume()
        else:
            self.stopwatch.pause()

    def apply_and_save_event(self, event: str) -> bool:
        """Apply a move or another event, and save it before returning. Return False if rejected.

        A failed write sets `save_state` and is retried; it never raises.
        """
        game = self.game
        self.synchronize_file()
        # If the file replaced the game, the event was meant for a different board.
        if self.game is not game or not self.accepts_events:
            return False
        if event == ASSISTED and AssistFlag.AI in game.assist_flags:
            return True
        milliseconds = self._get_ms_since_last_event()
        if not game.apply(event, milliseconds):
            return False
        if self.stopwatch:
            self.stopwatch.restart()
        timed_event = format_timed_event(event, milliseconds)
        self._events.append(timed_event)
        self.log.append_event_to_buffer(timed_event)
        self._is_checksum_current = False
        self.synchronize_file()
        return True

    def finish_daily(self) -> bool:
        """End a daily at its current score. Return False if it has ended or is read-only."""
        return self.apply_and_save_event(FINISH)

    def synchronize_file(self) -> None:
        """Acquire the lock if it is free, merge changes to the file, and write unsaved events."""
        try:
            held_lock = self._lock is not None
            self._lock = self._lock or try_lock_game(self.id)
            if self.log.has_changed():
                self._merge_external_file_changes(held_lock)
            needs_write = self.has_unsaved_moves
            self._write_pending_conflict_copies()
            if self._lock is None:
                self.save_state = SaveState.LOCKED_BY_OTHER_PROCESS
                return
            if needs_write:
                self.log.write_changes()
            self.save_state = SaveState.SAVED
        except OSError as error:
            self.save_state, self.save_error = SaveState.NOT_SAVED, describe_os_error(error)
        except Daily2048Error as error:
            # A later release has written the file, so this session must not continue it.
            self.release_lock()
            self.save_state, self.notices = SaveState.LOCKED_BY_OTHER_PROCESS, [str(error)]

    def rewrite_log_if_checksum_stale(self) -> None:
        """Rewrite a saved log so that its checksum covers every event. This takes linear time."""
        if self._is_checksum_current or not (self._lock and self.log.is_written):
            return
        # After an error the log is still complete, and keeps its previous checksum.
        with suppress(OSError):
            if not self.log.has_changed():
                self.log.replace_file(format_log(self.game.header, "".join(self._events)))
                self._is_checksum_current = True

    def fsync_log_and_write_snapshot(self) -> None:
        """Fsync the log and write its snapshot. This is slow, and safe to call from a thread."""
        with suppress(OSError):  # The next write reports a failing disk.
            self.log.fsync()
        write_snapshot(self.id, bytes(self.log.content))

    def close(self) -> None:
        """Save what is unsaved, update the checksum, and release the lock. Never raises."""
        if self._lock or self.has_unsaved_moves:
            self.synchronize_file()
        self.rewrite_log_if_checksum_stale()
        if self.log.needs_fsync:
            self.fsync_log_and_write_snapshot()
        self.release_lock()

    def release_lock(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def _get_ms_since_last_event(self) -> int | None:
        if self.stopwatch is None or self.game.is_daily:
            return None
        # The clock starts at the first move, and stops when the game is over.
        is_running = self._events and not self.game.position.over
        return self.stopwatch.elapsed_ms if is_running else 0

    def _write_pending_conflict_copies(self) -> None:
        for content, suffix in list(self._pending_copies.items()):
            write_backup_copy(self.log.path, content, suffix)
            del self._pending_copies[content]

    def _merge_external_file_changes(self, held_lock: bool) -> None:
        """Merge what another process or a sync tool has written to the file."""
        signature, disk_content = self.log.read_signature(), read_log_bytes(self.id)
        tie_break = is_local_further_along if held_lock else is_incoming_damaged
        resolution = resolve_file_conflict(
            self.id, bytes(self.log.content), disk_content, tie_break
        )
        if resolution.content == self.log.content and not resolution.conflict_copy:
            self.log.reset_content(resolution.content, disk_content, signature)
            return
        previous_game, previous_events = self.game, "".join(self._events)
        self._load_game_and_queue_conflict_notices(resolution, signature)
        if "".join(self._events) == previous_events:
            previous_game.header = self.game.header
            self.game = previous_game
        elif held_lock and not resolution.conflict_copy:
            self.notices.append("This game went further on another computer, and has caught up.")

    def _load_game_and_queue_conflict_notices(
        self, resolution: FileResolution, signature: FileSignature | None
    ) -> None:
        content, disk_content, conflict_copy, was_damaged = resolution
        log = parse_and_replay_log(self.id, content)
        if log.damaged:
            self._pending_copies[disk_content] = "original"
            self.notices.append(f"{log.damage_message} The original is kept beside it.")
        if conflict_copy:
            self._pending_copies[conflict_copy] = resolution.copy_suffix
        if was_damaged and not log.damaged:
            self.notices.append("This game's file was damaged, and has been written afresh.")
        elif conflict_copy and not was_damaged:
            self.notices.append("This game was also played another way. Records has them both.")
        # Events can be appended only to an intact UTF-8 log in the newest format. UTF-16 text
        # contains NUL bytes.
        needs_rewrite = log.damaged or b"\0" in content or not log.is_newest_format
        if needs_rewrite:
            content = format_log(log.game.header, log.events)
        self.game = log.game
        self._events = [log.events] if log.events else []
        self._is_checksum_current = needs_rewrite or log.stated_event_count == log.event_count
        self.log.reset_content(content, disk_content, signature)
