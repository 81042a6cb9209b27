"""Reads and writes the AI's data files: ZIP archives of arrays, with a CRC for each member."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from daily2048.errors import Daily2048Error, describe_os_error
from daily2048.storage.files import open_atomic

DATA_DIRECTORY = Path(__file__).parent / "data"

READ_ERRORS = (
    OSError,
    ValueError,
    KeyError,
    EOFError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)
"""The exceptions that a missing or damaged archive can raise."""


def read_arrays(path: Path, *names: str) -> list[NDArray[Any]]:
    """Return the arrays called `names`. Raises `Daily2048Error` if `path` cannot be read."""
    try:
        with path.open("rb") as file, np.load(file) as archive:
            return [archive[name] for name in names]
    except READ_ERRORS:
        remedy = "reinstall to restore it" if path.parent == DATA_DIRECTORY else "move it away"
        raise Daily2048Error(f"{path} is missing or damaged; {remedy}") from None


def write_arrays(path: Path, **arrays: Any) -> None:
    """Write `arrays` to `path`, compressed. Raises `Daily2048Error` on failure."""
    with open_atomic_output(path) as file:
        np.savez_compressed(file, **arrays)


@contextmanager
def open_atomic_output(path: Path) -> Iterator[IO[bytes]]:
    """Open `path` for an atomic write, and report an `OSError` as a `Daily2048Error`."""
    try:
        with open_atomic(path) as file:
            yield file
    except OSError as error:
        raise Daily2048Error(f"cannot write {path}: {describe_os_error(error)}") from error
