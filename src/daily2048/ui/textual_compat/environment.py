"""Correcting the environment variables from which Textual and Rich configure themselves."""

import io
import os
import sys
from contextlib import suppress

from textual.driver import Driver

if sys.platform == "win32":
    from daily2048.ui.textual_compat.windows_driver import ConsoleDriver as _PlatformDriver
else:
    from daily2048.ui.textual_compat.posix_driver import PosixDriver as _PlatformDriver

# Parts of TERM that imply 24-bit colour. SSH forwards TERM, but not COLORTERM.
_TRUECOLOR_TERM_PARTS = {
    "alacritty",
    "contour",
    "direct",
    "foot",
    "ghostty",
    "kitty",
    "rio",
    "wezterm",
}


def get_driver_class() -> type[Driver]:
    return _PlatformDriver


def configure_streams_and_environment() -> None:
    """Adjust the standard streams and `os.environ`. Call this before creating the app."""
    # Textual reads UTF-8 whatever the locale says, and no other encoding can draw the board.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Textual prefers these to the real size, even after a resize. A serial line has no real size.
    with suppress(OSError):
        if all(os.get_terminal_size()):
            os.environ.pop("COLUMNS", None)
            os.environ.pop("LINES", None)
    # no-color.org defines an empty NO_COLOR as unset. Textual treats it as set.
    if os.environ.get("NO_COLOR") == "":
        del os.environ["NO_COLOR"]
    if is_gnu_screen():
        # It inherits the outer terminal's COLORTERM, but does not forward 24-bit colours.
        os.environ.pop("COLORTERM", None)
    elif _TRUECOLOR_TERM_PARTS.intersection(os.environ.get("TERM", "").split("-")):
        os.environ["COLORTERM"] = "truecolor"


def is_gnu_screen() -> bool:
    """Return whether output passes through GNU screen. tmux may also set TERM to `screen`."""
    has_screen_term = os.environ.get("TERM", "").startswith("screen")
    return "STY" in os.environ or (has_screen_term and "TMUX" not in os.environ)
