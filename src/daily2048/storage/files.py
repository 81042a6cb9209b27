"""Atomic writes, size-limited reads and text decoding."""

import os
import stat
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO, BinaryIO, NamedTuple

from daily2048.errors import InputError

MEGABYTE = 1 << 20
MAX_EXPORT_BYTES = 4 * MEGABYTE


class FileSignature(NamedTuple):
    """Metadata that changes when a file is written or replaced, even if its mtime is restored."""

    modified_ns: int
    size: int
    changed_ns: int

    @classmethod
    def from_stat(cls, status: os.stat_result) -> FileSignature:
        return cls(status.st_mtime_ns, status.st_size, status.st_ctime_ns)


@contextmanager
def open_atomic(path: Path, sync: bool = True) -> Iterator[BinaryIO]:
    """Open a temporary file that replaces `path` when the block ends without an exception.

    A crash leaves either the old content or the new. Missing parent directories are created. If
    `path` is a symlink, its target is replaced. An existing file keeps its permissions. With
    `sync=False` there is no fsync, so a power failure can lose the content.

    Raises OSError, with `filename` set to `path`.
    """
    target = Path(os.path.realpath(path))
    # Independent of the target's name, which may already have the maximum length.
    temporary_path = target.with_name(f".daily2048-{os.urandom(8).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary_path.open("xb") as file:
            with suppress(OSError):  # The target is new, or the file system has no permissions.
                temporary_path.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            if sync:
                file.flush()
                os.fsync(file.fileno())
        temporary_path.replace(target)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            temporary_path.unlink()


def write_atomically(path: Path, content: str | bytes, sync: bool = True) -> None:
    """Replace `path` with `content`, encoding a str as UTF-8. See `open_atomic`."""
    with open_atomic(path, sync) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def write_backup_copy(path: Path, content: bytes, reason: str) -> Path:
    """Write `content` to `<path>.<reason>-<content hash>`, and return that path."""
    copy_path = path.with_name(f"{path.name}.{reason}-{sha256(content).hexdigest()[:8]}")
    write_atomically(copy_path, content)
    return copy_path


def read_with_size_limit(file: IO[bytes], limit: int, name: str) -> bytes:
    """Read all of `file`. Raises InputError, naming `name`, if it exceeds `limit` bytes."""
    content = file.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"{name} is larger than the limit of {limit // MEGABYTE} MB")
    return content


def read_optional_file(path: Path, limit: int) -> bytes:
    """Return the content of `path`, or b"" if it does not exist.

    Raises InputError if it exceeds `limit` bytes, and OSError if it is unreadable.
    """
    try:
        with path.open("rb") as file:
            return read_with_size_limit(file, limit, str(path))
    except FileNotFoundError, NotADirectoryError:
        return b""


def decode_text(content: bytes, errors: str = "replace") -> str:
    """Decode `content` as UTF-8, or as UTF-16 if it has that byte order mark.

    `errors` is the codec error handler. By default invalid bytes become U+FFFD, which the caller's
    parser reports where it matters.
    """
    encoding = "utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    return content.decode(encoding, errors)
