"""The stack of notices that a board screen shows in its message line."""

from time import monotonic

from daily2048.ui.rendering.sidebar import StyledLine

_MIN_DISPLAY_SECONDS = 4
_READING_CHARACTERS_PER_SECOND = 20


class NoticeStack:
    """Distinct notices, of which the newest is visible."""

    def __init__(self) -> None:
        self._notices: list[StyledLine] = []
        self._display_start_time = 0.0

    @property
    def current(self) -> StyledLine | None:
        return self._notices[-1] if self._notices else None

    def add(self, notice: StyledLine) -> None:
        """Show `notice`, unless it is already in the stack."""
        if notice not in self._notices:
            self._notices.append(notice)
            self._display_start_time = monotonic()

    def dismiss(self) -> None:
        """Remove the visible notice, if there is one."""
        del self._notices[-1:]
        self._display_start_time = monotonic()

    def dismiss_if_expired(self) -> None:
        """Remove the visible notice if its timeout, which grows with its length, has elapsed."""
        if notice := self.current:
            timeout = _MIN_DISPLAY_SECONDS + len(notice.text) / _READING_CHARACTERS_PER_SECOND
            if monotonic() > self._display_start_time + timeout:
                self.dismiss()

    def clear(self) -> None:
        self._notices.clear()
