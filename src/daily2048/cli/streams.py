"""The standard streams, which the caller may have closed or given a narrow encoding."""

import codecs
import io
import os
import sys

from daily2048.errors import Daily2048Error, InputError
lazy from daily2048.text import sanitize_text

_ERROR_HANDLER_NAME = "daily2048"
_ASCII_FALLBACKS = {"·": "-", "…": "...", "×": "x", "←": "<", "→": ">", "↑": "^", "↓": "v"}
_ASCII_FALLBACKS |= dict.fromkeys("⬜🟨🟧🟥🟪🟩🟦", "#")


class _ClosedInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        raise InputError("standard input is closed")


def configure_stdio_error_handling() -> None:
    """Make a read of closed input raise InputError, and unencodable output fall back to ASCII.

    Raises Daily2048Error if standard output is closed.
    """
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedInput()))
    if sys.stdout is None:
        raise Daily2048Error("standard output is closed")
    codecs.register_error(_ERROR_HANDLER_NAME, _replace_with_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_ERROR_HANDLER_NAME)


def flush_stdout_or_redirect_to_null() -> None:
    """Redirect output that cannot be flushed, or Python would report the error again on exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_sanitized_line(text: str) -> None:
    """Print `text`, which may contain a player's input, as one line without control characters."""
    print(sanitize_text(text))


def print_warning(message: str) -> None:
    """Print `message` as one sanitized line on standard error."""
    if sys.stderr is not None:
        print(f"daily2048: {sanitize_text(message)}", file=sys.stderr)


def _replace_with_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    characters = error.object[error.start : error.end]
    return "".join(_ASCII_FALLBACKS.get(character, "?") for character in characters), error.end
