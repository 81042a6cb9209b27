"""Textual's POSIX driver, with handling for invalid input, signals and a closed terminal.

The original dies on a byte that is not UTF-8, spins when the terminal closes, leaves the terminal
unrestored on SIGTERM, starts a second input thread on SIGCONT, and exits with status 0 when its
input thread crashes.
"""

import asyncio
import codecs
import os
import select
import signal
import termios
from contextlib import suppress
from io import TextIOBase
from typing import Any, cast, override

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from daily2048.ui.textual_compat.paste_detection import KeymapOwner, PasteDetectingParser
from daily2048.ui.textual_compat.protocols import (
    X10MouseTranslator,
    rewrite_kitty_request_as_disabled,
)

# `kill` sends a stopped job SIGTERM and SIGCONT, and the SIGCONT handler may run first.
_SIGNAL_GRACE_SECONDS = 0.1


class _ErrorIgnoringWriter(TextIOBase):
    """A write error would end Textual's writer thread, and its full queue would block the app."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._file.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError, ValueError):
            self._file.flush()


class PosixDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._file = _ErrorIgnoringWriter(self._file)  # type: ignore[assignment]
        self._is_in_application_mode = False
        self._resume_timer: asyncio.TimerHandle | None = None
        self._pending_messages: list[Message] = []
        self._wakeup_read_fd, self._wakeup_write_fd = os.pipe()
        # A job started in the background stops at `tcdrain`, where any signal can still end it.
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        with suppress(termios.error):
            termios.tcdrain(self.fileno)
        self._loop.add_signal_handler(signal.SIGTERM, app.exit)
        self._loop.add_signal_handler(signal.SIGINT, app.exit)
        self._loop.add_signal_handler(signal.SIGHUP, self._discard_output_and_exit_on_hangup)
        self._loop.add_signal_handler(signal.SIGTSTP, self._restore_terminal_and_suspend)
        self._loop.add_signal_handler(signal.SIGCONT, self._schedule_application_mode_restart)

    @override
    def start_application_mode(self) -> None:
        self._is_in_application_mode = True
        super().start_application_mode()  # type: ignore[no-untyped-call]

    @override
    def stop_application_mode(self) -> None:
        if self._is_in_application_mode:
            super().stop_application_mode()
            self._is_in_application_mode = False
            self.close()

    @override
    def close(self) -> None:
        super().close()
        self._writer_thread = None

    @override
    def write(self, data: str) -> None:
        if self._is_in_application_mode:
            super().write(rewrite_kitty_request_as_disabled(data))

    @override
    def disable_input(self) -> None:
        if not self._is_in_application_mode:
            return
        if self._is_in_background():
            # The shell owns the terminal's modes now, and setting them would raise SIGTTOU.
            self.attrs_before = None
            signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        if self._key_thread and self._key_thread.is_alive():
            os.write(self._wakeup_write_fd, b".")
        super().disable_input()

    @override
    def run_input_thread(self) -> None:
        parser = PasteDetectingParser(lambda: cast(KeymapOwner, self._app).keymap)
        translate = X10MouseTranslator().translate
        decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
        descriptors = [self.fileno, self._wakeup_read_fd]
        while True:
            ready = select.select(descriptors, [], [], parser.seconds_until_flush)[0]
            if self._wakeup_read_fd in ready:
                os.read(self._wakeup_read_fd, 1)
                return
            messages: list[Message] = []
            if ready:
                data = b""
                with suppress(OSError):
                    data = os.read(self.fileno, 4096)
                if not data:
                    self._loop.call_soon_threadsafe(self._discard_output_and_exit_on_hangup)
                    return
                if text := decode(translate(data)):
                    messages += parser.feed(text)
            for message in (*messages, *parser.tick()):
                self.process_message(message)
            if self._pending_messages:
                # Keys that arrive together are queued together, so that a burst paints once.
                self._loop.call_soon_threadsafe(self._post_messages, self._pending_messages)
                self._pending_messages = []

    @override
    def send_message(self, message: Message) -> None:
        self._pending_messages.append(message)

    @override
    def _run_input_thread(self) -> None:
        try:
            self.run_input_thread()
        except Exception as error:
            # Raised in the app's message loop, it prints a traceback and sets exit status 1.
            self._app.call_later(_raise_error, error)

    @override
    def _enable_mouse_pixels(self) -> None:
        """Keep mouse coordinates in cells: a terminal may report its size in pixels as 0."""

    def _post_messages(self, messages: list[Message]) -> None:
        for message in messages:
            self._app.post_message(message)

    def _restore_terminal_and_suspend(self) -> None:
        """Stop the process group. The kernel ignores this if no shell could resume the group."""
        self.stop_application_mode()
        self._loop.remove_signal_handler(signal.SIGTSTP)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        self._loop.add_signal_handler(signal.SIGTSTP, self._restore_terminal_and_suspend)
        self._schedule_resume(_SIGNAL_GRACE_SECONDS)

    def _schedule_application_mode_restart(self) -> None:
        """Restart application mode: after an uncatchable SIGSTOP, the shell resets the terminal."""
        if self._app.return_code is None:
            self.stop_application_mode()
            self._schedule_resume(_SIGNAL_GRACE_SECONDS if self._is_in_background() else 0)

    def _discard_output_and_exit_on_hangup(self) -> None:
        null_fd = os.open(os.devnull, os.O_WRONLY)
        for descriptor in (1, 2):
            if not os.isatty(descriptor):  # A closed terminal is no longer a tty.
                os.dup2(null_fd, descriptor)
        self._app.exit()

    def _schedule_resume(self, delay_seconds: float) -> None:
        if self._resume_timer:
            self._resume_timer.cancel()
        self._resume_timer = self._loop.call_later(
            delay_seconds, self._resume_if_foreground_else_suspend
        )

    def _resume_if_foreground_else_suspend(self) -> None:
        if self._app.return_code is not None:
            return
        if self._is_in_background():
            os.killpg(os.getpgrp(), signal.SIGTTIN)
        else:
            self.start_application_mode()
            self._app.refresh()

    def _is_in_background(self) -> bool:
        try:
            return os.tcgetpgrp(self.fileno) != os.getpgrp()
        except OSError:  # Not the controlling terminal, so job control does not apply.
            return False


def _raise_error(error: Exception) -> None:
    raise error
