"""Timing a terminal program from outside, by the bytes that it writes."""

import os
import re
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from support.terminal import Terminal, encode_moves

WINDOW_SIZE = (120, 40)


class Response(NamedTuple):
    first_byte_ms: float
    last_byte_ms: float
    output: bytes


@contextmanager
def use_temporary_home():
    """Point this process and its children at empty directories."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOME"] = home
        for kind in ("DATA", "CONFIG", "CACHE", "STATE"):
            os.environ[f"XDG_{kind}_HOME"] = f"{home}/{kind.lower()}"
        yield Path(home)


def time_until_output(terminal, pattern, start_time):
    """Return the milliseconds from `start_time` until new output matches `pattern`.

    It matches raw bytes, because the terminal emulator is too slow to run while timing.
    """
    offset = len(terminal.output)
    while not re.search(pattern, terminal.output[offset:]):
        assert terminal.read(60), terminal.text
    return (time.perf_counter() - start_time) * 1000


def launch_program(command, *arguments, ready_pattern=rb"(?i)score"):
    """Return the terminal, and the milliseconds until its output matched `ready_pattern`."""
    terminal = Terminal(*arguments, size=WINDOW_SIZE, command=command)
    return terminal, time_until_output(terminal, ready_pattern, terminal.start_time)


def time_response(terminal, keys, idle_seconds):
    """Send `keys` and read until output pauses for `idle_seconds`. Return None if none came."""
    offset, start_time = len(terminal.output), time.perf_counter()
    terminal.send(keys)
    times = []
    while terminal.read(idle_seconds):
        times.append((time.perf_counter() - start_time) * 1000)
    return Response(times[0], times[-1], bytes(terminal.output[offset:])) if times else None


def generate_move_keys(seed, count):
    """Return `count` arrow keys in rotation, which keeps a game alive and nearly always moves."""
    offset = Random(seed).randrange(4)
    return [encode_moves("LDRU"[(offset + index) % 4]) for index in range(count)]


def read_memory_megabytes(pid, field="VmRSS"):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{field}:\s+([0-9]+)", status)[1]) / 1024


def read_cpu_seconds(pid):
    paths = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in paths) / 1e9


def compute_p99(values):
    return statistics.quantiles(values, n=100, method="inclusive")[-1]
