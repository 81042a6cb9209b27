"""Inter-process file locks. A lock whose holder has crashed is free again."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from zlib import crc32
lazy import fcntl
lazy import platform

lazy import filelock
lazy from filelock import BaseFileLock

from daily2048.storage.paths import get_locks_directory

# What flock and fcntl fail with on NFS without a lock daemon, and on macOS network shares.
_LOCK_UNSUPPORTED_ERRNOS = {errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP}


def acquire_lock(path: Path, timeout: float = 0) -> BaseFileLock | None:
    """Lock `path`, or return None if it is still held after `timeout` seconds.

    Any thread may release the lock. Where the file system does not support flock, a PID file is
    used instead. Raises OSError if the lock file cannot be created.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        return _try_acquire(filelock.FileLock(path, thread_local=False), timeout)
    except OSError as error:
        if error.errno not in _LOCK_UNSUPPORTED_ERRNOS:
            raise
    # One PID file per host: a host cannot tell whether another host's process is still running,
    # so a shared file would stay locked for ever after a crash.
    pid_path = path.with_suffix(f".{crc32(ascii(platform.node()).encode()):08x}.pid")
    return _try_acquire(filelock.SoftFileLock(pid_path, thread_local=False), timeout)


@contextmanager
def hold_lock(path: Path, timeout: float) -> Iterator[None]:
    """Hold the lock `path` during the block. Raises TimeoutError after `timeout` seconds."""
    lock = acquire_lock(path, timeout)
    if lock is None:
        raise TimeoutError("another window is using it")
    try:
        yield
    finally:
        lock.release()


@cache
def supports_posix_locks(directory: Path) -> bool:
    """Return False if the file system of `directory` rejects fcntl locks. True on Windows."""
    if sys.platform != "win32":
        try:
            with (directory / "probe.lock").open("a+b") as file:
                fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError as error:
            return error.errno not in _LOCK_UNSUPPORTED_ERRNOS
    return True


def try_lock_game(game_id: str) -> BaseFileLock | None:
    """Lock the game `game_id`, or return None if it is locked. See `acquire_lock`."""
    return acquire_lock(_get_game_lock_path(game_id))


def is_game_locked(game_id: str) -> bool:
    """Return True if a session in any process holds the lock of `game_id`."""
    try:
        if not _get_game_lock_path(game_id).exists():
            return False
        lock = try_lock_game(game_id)
    except OSError:
        return False
    if lock:
        lock.release()
    return lock is None


def _try_acquire(lock: BaseFileLock, timeout: float) -> BaseFileLock | None:
    try:
        lock.acquire(timeout, poll_interval=0.005)
    except filelock.Timeout:
        return None
    return lock


def _get_game_lock_path(game_id: str) -> Path:
    return get_locks_directory() / f"{game_id}.lock"
