"""Move times of practice and imported games. A daily is never timed."""

import time

from daily2048.engine import Position


class Timing:
    """The times recorded with a game's events."""

    def __init__(self, allows_untimed_moves: bool) -> None:
        """Unless `allows_untimed_moves`, `tile_ms` gains no entry after an untimed move."""
        self.has_times = False
        self.total_ms = 0
        self.tile_ms: dict[int, int] = {}
        """`total_ms` at the move that first made each highest tile."""
        self._allows_untimed_moves = allows_untimed_moves
        self._ms_by_move_number: dict[int, int] = {}

    def record_event_time(
        self, milliseconds: int | None, position: Position, is_new_move: bool
    ) -> None:
        """Add an event that took `milliseconds` and led to `position`."""
        self.has_times = True
        self.total_ms += milliseconds or 0
        if not is_new_move:
            return
        if milliseconds is None:
            self._ms_by_move_number.pop(position.move_count, None)
        else:
            self._ms_by_move_number[position.move_count] = milliseconds
        if self._allows_untimed_moves or len(self._ms_by_move_number) >= position.move_count:
            self.tile_ms.setdefault(position.board.highest_tile, self.total_ms)

    def get_move_times(self, move_count: int) -> list[int | None]:
        """Return the milliseconds of each of the first `move_count` moves, None if untimed."""
        return list(map(self._ms_by_move_number.get, range(1, move_count + 1)))


class Stopwatch:
    """Measures the time between events, excluding the time for which it is paused."""

    def __init__(self) -> None:
        self._accumulated_seconds = 0.0
        self._resume_time: float | None = None

    @property
    def elapsed_ms(self) -> int:
        running_seconds = 0.0 if self._resume_time is None else time.monotonic() - self._resume_time
        return round(1000 * (self._accumulated_seconds + running_seconds))

    def resume(self) -> None:
        if self._resume_time is None:
            self._resume_time = time.monotonic()

    def pause(self) -> None:
        self._accumulated_seconds, self._resume_time = self.elapsed_ms / 1000, None

    def restart(self) -> None:
        self._accumulated_seconds, self._resume_time = 0.0, time.monotonic()


def format_duration(milliseconds: int) -> str:
    """Format a duration as 0:07, 12:34 or 1:02:03."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
