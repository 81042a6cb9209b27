"""Runs a command in a real pseudo-terminal, with an emulator (pyte) to read its screen."""

import os
import re
import select
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pyte
import pytest

if sys.platform != "win32":
    import fcntl
    import pty
    import termios

EXECUTABLE_PATH = str(Path(sysconfig.get_path("scripts"), "daily2048"))
MOVE_KEY_SEQUENCES = dict(
    zip("UDRLIO", ("\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", ",", "."), strict=True)
)
TIMEOUT_SECONDS = 60

TERMINAL_VARIABLES = {
    *("COLUMNS", "LINES", "NO_COLOR", "STY", "TMUX", "DISPLAY", "WAYLAND_DISPLAY"),
    *("SSH_CONNECTION", "TERM_PROGRAM", "VTE_VERSION", "XTERM_VERSION"),
}
"""These describe the terminal that runs the tests, so the command does not inherit them."""

# pyte prints the end of a sequence that it does not support, such as the kitty keyboard's.
_UNSUPPORTED_SEQUENCE = re.compile(rb"\x1b\[[<>=][0-9;]*[a-z]|\x1b\[\?[0-9]+\$p")


def encode_moves(moves):
    return "".join(MOVE_KEY_SEQUENCES[move] for move in moves)


class Terminal:
    def __init__(
        self, *arguments, size=(80, 24), env=None, command=EXECUTABLE_PATH, is_controlling=True
    ):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminals")
        self.master, self.slave = pty.openpty()
        self.initial_modes = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = bytearray()
        self._emulated_length = 0
        self._set_size(*size)
        inherited = {k: v for k, v in os.environ.items() if k not in TERMINAL_VARIABLES}
        self.start_time = time.perf_counter()
        self.process = subprocess.Popen(
            [command, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", **(env or {})},
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if is_controlling else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, timeout=0.02):
        """Return the bytes of one read, or b"" after `timeout` seconds."""
        is_ready = select.select([self.master], [], [], timeout)[0]
        data = os.read(self.master, 1 << 16) if is_ready else b""
        self.output += data
        return data

    def wait_for_idle(self, idle_seconds=0.3):
        while self.read(idle_seconds):
            pass

    def update_screen(self):
        """Feed new output to the emulator. It is too slow to run on every read."""
        self.stream.feed(
            _UNSUPPORTED_SEQUENCE.sub(b"", bytes(self.output[self._emulated_length :]))
        )
        self._emulated_length = len(self.output)

    @property
    def text(self):
        self.update_screen()
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def wait_until(self, condition, description="the condition"):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"timed out on {description}:\n{self.text}"
            self.read()

    def wait_for_text(self, pattern):
        self.wait_until(lambda: re.search(pattern, self.text), pattern)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None, "the exit")
        self.wait_for_idle(0.02)
        return self.process.returncode

    def find_text(self, label):
        """Return the column and row of the first `label`, counted from 1, once it is shown."""
        self.wait_for_text(re.escape(label))
        y, line = next((y, s) for y, s in enumerate(self.text.splitlines(), 1) if label in s)
        return line.index(label) + 1, y

    def click(self, label):
        x, y = self.find_text(label)
        self.send(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    @property
    def is_restored(self):
        """Whether the line modes, the screen, mouse reporting and the cursor are as before."""
        return termios.tcgetattr(self.slave) == self.initial_modes and all(
            self.output.rfind(restore) > self.output.rfind(change)
            for change, restore in [
                (b"\x1b[?1049h", b"\x1b[?1049l"),
                (b"\x1b[?1003h", b"\x1b[?1003l"),
                (b"\x1b[?25l", b"\x1b[?25h"),
            ]
        )

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))


class Shell(Terminal):
    """An interactive shell with job control, in which `daily2048` is the installed command."""

    def __init__(self):
        path = f"{Path(EXECUTABLE_PATH).parent}{os.pathsep}{os.environ['PATH']}"
        env = {"PS1": "ready> ", "PATH": path, "HISTFILE": ""}
        super().__init__("--norc", "--noediting", "-i", command="bash", env=env)
        self.wait_for_text("ready>")

    def __exit__(self, *_):
        self.hang_up()
        super().__exit__()

    def run_command(self, line, expected_pattern):
        self.update_screen()
        self.screen.reset()
        self.send(line + "\n")
        self.wait_for_text(expected_pattern)

    @property
    def foreground_group_id(self):
        return os.tcgetpgrp(self.master)

    def wait_for_prompt(self):
        self.wait_until(lambda: self.foreground_group_id == self.process.pid, "the prompt")


@contextmanager
def run_in_multiplexer(name, *command):
    """Yield a Terminal that runs `command` in a private "tmux" or "screen" with default settings.

    Its `control(*arguments)` runs a command of the multiplexer and returns the output.
    """
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    # pytest's directories can be too long for a socket's path.
    with tempfile.TemporaryDirectory() as directory:
        env = {"SCREENDIR": directory, "LC_ALL": "C.UTF-8", "SHELL": "/bin/sh"}
        if name == "tmux":
            control_options = ["-S", f"{directory}/socket"]
            arguments = [*control_options, "-f", os.devnull, "new", shlex.join(command)]
        else:
            control_options, arguments = ["-X"], ["-c", os.devnull, "-q", *command]

        def control(*arguments):
            line = [name, *control_options, *arguments]
            return subprocess.run(line, env=os.environ | env, capture_output=True).stdout.decode()

        with Terminal(*arguments, command=name, env=env) as terminal:
            terminal.control = control
            try:
                yield terminal
            finally:
                control("kill-server" if name == "tmux" else "quit")
