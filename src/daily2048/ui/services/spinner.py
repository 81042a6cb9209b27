"""The animated status line that a screen shows while it waits for the AI."""

from time import monotonic

from textual.timer import Timer

from daily2048.ui.rendering.sidebar import StyledLine
from daily2048.ui.services.host import ServiceHost

_FRAMES = "◐◓◑◒"
_FRAME_SECONDS = 0.15
_SLOW_START_SECONDS = 2


class Spinner:
    """Refreshes `host` at each frame of the animation, between `start` and `stop`."""

    def __init__(self, host: ServiceHost) -> None:
        self._host = host
        self._start_time = 0.0
        self._timer: Timer | None = None

    @property
    def is_running(self) -> bool:
        return self._timer is not None

    @property
    def is_visible(self) -> bool:
        """False during the first frame, so that a fast reply causes no flicker."""
        return self.is_running and monotonic() - self._start_time > _FRAME_SECONDS

    @property
    def status_line(self) -> StyledLine:
        return StyledLine(format_spinner_text(monotonic() - self._start_time), "muted")

    def start(self) -> None:
        """Start the animation, or reset its elapsed time if it is running."""
        self._start_time = monotonic()
        if self._timer is None:
            self._timer = self._host.set_interval(_FRAME_SECONDS, self._host.refresh_view)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None


def format_spinner_text(elapsed_seconds: float) -> str:
    """Return the spinner's frame and caption after `elapsed_seconds` of waiting."""
    frame = _FRAMES[int(elapsed_seconds / _FRAME_SECONDS) % len(_FRAMES)]
    if elapsed_seconds < _SLOW_START_SECONDS:
        return f"{frame} Waking the AI…"
    return f"{frame} Preparing the AI, slow only the first time… {elapsed_seconds:.0f} s"
