"""The read-and-reply loop, which runs until the player quits or the input ends."""

import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from daily2048.errors import Daily2048Error
from daily2048.formats.export import format_recovery_export
from daily2048.plain.interpreter import CommandInterpreter
from daily2048.session.controller import GameController
from daily2048.session.open_games import OpenGames
from daily2048.session.session import Session
from daily2048.storage.files import decode_text
from daily2048.text import sanitize_text

_MAX_LINE_BYTES = 100_000
_FSYNC_INTERVAL_SECONDS = 1.0


def run_plain_mode(session: Session) -> int:
    """Play `session` over the standard streams, and return the exit status 0.

    Games that could not be saved are printed as exports, and then Daily2048Error is raised.
    """
    games = OpenGames(session)
    # SIGTERM is handled like Ctrl+C, so that unsaved games are still printed.
    previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            _run_interpreter(GameController(games))
    finally:
        signal.signal(signal.SIGTERM, previous_handler)
        unsaved_sessions = games.close()
    for unsaved in unsaved_sessions:
        print(format_recovery_export(unsaved.id, unsaved.game))
    if unsaved_sessions:
        cause = unsaved_sessions[0].save_error
        raise Daily2048Error(f"the game above could not be saved: {cause}; keep its text to import")
    print("Goodbye. Every move is saved.")
    return 0


def _run_interpreter(controller: GameController) -> None:
    interpreter = CommandInterpreter(controller)
    _print_lines(interpreter.sync_and_describe_game_at_startup())
    is_interactive, last_fsync_time = sys.stdin.isatty(), time.monotonic()
    for line in _read_nonblank_stdin_lines():
        _print_lines(interpreter.handle_line(line))
        if interpreter.has_quit:
            return
        # A person may now be idle for hours, but a pipe must not wait for the disk at every move.
        is_due = is_interactive or time.monotonic() - last_fsync_time > _FSYNC_INTERVAL_SECONDS
        if is_due and controller.session.log.needs_fsync:
            controller.session.fsync_log_and_write_snapshot()
            last_fsync_time = time.monotonic()
    _print_lines(interpreter.handle_line("quit"))


def _read_nonblank_stdin_lines() -> Iterator[str]:
    """Yield the non-blank lines of standard input, skipping any longer than _MAX_LINE_BYTES."""
    while content := sys.stdin.buffer.readline(_MAX_LINE_BYTES + 1):
        if len(content) > _MAX_LINE_BYTES:
            _print_lines([f"That line is over {_MAX_LINE_BYTES:,} characters, and was ignored."])
            while content and not content.endswith(b"\n"):
                content = sys.stdin.buffer.readline(_MAX_LINE_BYTES)
            continue
        yield from filter(str.strip, decode_text(content).splitlines())


def _print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(sanitize_text(line))
    sys.stdout.flush()
