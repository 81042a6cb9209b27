"""Chooses and verifies the directory in which Numba caches compiled kernels.

Numba invalidates a function only when its own file changes, although it inlines callees and
constants from other files. The directory is therefore named after a hash of all the sources.

Numba does not verify its cache either, and loading damaged machine code crashes the process. Each
cache file therefore gets a checksum file, and is deleted at startup unless the two match.
"""

import os
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from numba.core import event

_DIRECTORY_PREFIX = "kernels-"
_MIN_FREE_BYTES = 50_000_000
"""Numba raises from the middle of a call if it cannot save a kernel."""


def create_and_clean_kernel_cache_directory(
    source_directory: Path, parents: Iterable[Path]
) -> Path | None:
    """Return a verified cache directory for the Python files under `source_directory`.

    It is created in the first of `parents` that is writable, where it replaces the directories of
    other versions. Returns None if none is writable.
    """
    digest = sha256()
    for path in sorted(source_directory.rglob("*.py")):
        digest.update(path.read_bytes())
    for parent in parents:
        directory = parent / f"{_DIRECTORY_PREFIX}{digest.hexdigest()[:16]}"
        with suppress(OSError):
            if not directory.is_dir():
                _delete_other_versions(directory)
                directory.mkdir(parents=True, exist_ok=True)
            if os.access(directory, os.W_OK) and shutil.disk_usage(parent).free > _MIN_FREE_BYTES:
                _delete_unverified_files(directory)
                return directory
    return None


class ChecksumWriter(event.Listener):
    """Writes the checksums of new cache files whenever Numba releases its compiler lock."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._lock_depth = 0

    def on_start(self, event: object) -> None:
        self._lock_depth += 1

    def on_end(self, event: object) -> None:
        self._lock_depth -= 1
        if self._lock_depth:
            return
        for path, checksum_path in _iter_cache_files(self._directory):
            with suppress(OSError):
                if _get_mtime(checksum_path) <= _get_mtime(path):
                    checksum_path.write_bytes(_compute_checksum(path))


def _delete_other_versions(directory: Path) -> None:
    for sibling in directory.parent.glob(f"{_DIRECTORY_PREFIX}*"):
        if sibling != directory:
            shutil.rmtree(sibling, ignore_errors=True)


def _delete_unverified_files(directory: Path) -> None:
    for path, checksum_path in _iter_cache_files(directory):
        with suppress(OSError):
            if checksum_path.read_bytes() == _compute_checksum(path):
                continue
        path.unlink(missing_ok=True)


def _iter_cache_files(directory: Path) -> Iterator[tuple[Path, Path]]:
    """Yield the path of each index or code file with the path of its checksum."""
    for path in directory.glob("*/*.nb[ic]"):
        yield path, path.with_name(f"{path.name}.crc")


def _compute_checksum(path: Path) -> bytes:
    return zlib.crc32(path.read_bytes()).to_bytes(4)


def _get_mtime(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0
