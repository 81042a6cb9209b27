"""Starting the full-screen app from a command."""

import gc
import os
import sys
from contextlib import suppress

from daily2048.errors import Daily2048Error
from daily2048.game import clock
from daily2048.session.session import Session
lazy from daily2048.ui import launch
lazy from daily2048.ui.messages import ScreenFactory

_STDIN, _STDOUT, _STDERR = range(3)
_PLAY_ALTERNATIVE = "to play in lines of text, add --plain"
_STUDY_ALTERNATIVE = "'hint --board' and 'review --json' print the AI's view as text"


def run_app(session: Session | None, first_screen: ScreenFactory | None = None) -> int:
    """Run the app on `session` (default: today's daily), and return its exit status.

    `first_screen` opens over the game. Raises Daily2048Error without a terminal that can show the
    board: a daily's moves cannot be undone, so none may be made blind.
    """
    if message := get_unusable_terminal_reason():
        alternative = _STUDY_ALTERNATIVE if first_screen else _PLAY_ALTERNATIVE
        raise Daily2048Error(f"{message}; {alternative}")
    # Start-up allocates many objects and no garbage. The app re-enables this after a frame.
    gc.disable()
    session = session or Session(clock.today().isoformat())
    return launch.run_app(session, first_screen)


def get_unusable_terminal_reason() -> str:
    """Return why the app cannot run on the standard streams, or "" if it can."""
    if os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        return "this terminal cannot draw the board"
    if not (os.isatty(_STDIN) and _has_terminal_size(_STDOUT) and _has_terminal_size(_STDERR)):
        return "the game needs a terminal"
    return ""


def redirect_piped_stdin_to_terminal() -> None:
    """Point standard input at the output's terminal, if any, once a piped game has been read."""
    if os.isatty(_STDIN) or not _has_terminal_size(_STDOUT):
        return
    with suppress(OSError):  # `run_app` then reports that it needs a terminal.
        # The device's own name, because macOS cannot poll /dev/tty.
        device = "CONIN$" if sys.platform == "win32" else os.ttyname(_STDOUT)
        descriptor = os.open(device, os.O_RDWR)
        os.dup2(descriptor, _STDIN)
        os.close(descriptor)


def _has_terminal_size(descriptor: int) -> bool:
    """Stricter than `isatty`, which on Windows is also true of the null device."""
    try:
        os.get_terminal_size(descriptor)
    except OSError, ValueError:
        return False
    return True
