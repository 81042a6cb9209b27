"""Text files of keyed records that several processes and synced computers can change safely.

A file has a header, a legend, a revision comment and one record per line. Reading it:

1. Parses the records. Comments and damaged lines, including undecodable bytes, are retained.
2. Merges in the snapshot of this computer's last write, if the file has another revision, because
   a sync tool may have replaced it with an older version. A manual edit keeps the revision, so a
   line that the player deleted stays deleted.
3. Merges in every conflict copy that a sync tool left next to it. The copies are never modified.

Every change takes a lock, reads in this way, and replaces the file atomically.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from daily2048.errors import Daily2048Error, InputError, describe_os_error
from daily2048.storage.cache import Cache
from daily2048.storage.files import (
    MEGABYTE,
    FileSignature,
    decode_text,
    read_optional_file,
    write_atomically,
    write_backup_copy,
)
from daily2048.storage.locks import hold_lock
from daily2048.storage.paths import get_data_directory, get_locks_directory

MAX_RECORD_FILE_BYTES = 32 * MEGABYTE
LOCK_TIMEOUT_SECONDS = 2

_MAX_MEMOIZED_LINES = 1 << 16
_REVISION = re.compile("# revision ([0-9a-f]{8})")
_SNAPSHOTS = Cache("record-snapshots", max_entries=32)


class UnsupportedVersionError(InputError):
    """A record file's header has a higher version than this release reads."""


class RecordFormat[Record](NamedTuple):
    kind: str
    """Names the file, `<kind>.txt`, and its header, `daily2048 <kind> <version>`."""
    version: int
    legends: tuple[str, ...]
    """The comment that names the columns, then its forms in earlier versions."""
    parse_record: Callable[[str], Record | None]
    """Takes a lower-case line with single spaces. Returns None if it is not a record."""
    format_record: Callable[[Record], str]
    get_key: Callable[[Record], str]
    merge_records: Callable[[Record, Record], Record]
    """Returns the more advanced of two states of one record, or their combination."""


class RecordFile[Record](NamedTuple):
    records: dict[str, Record]
    """By key, in file order."""
    other_lines: list[str]
    """Comments and damaged lines."""
    revision: str = ""
    is_lossy: bool = False
    """True if the file is invalid UTF-16, whose bytes a rewrite cannot preserve."""

    @property
    def damaged_line_count(self) -> int:
        return sum(not line.lstrip().startswith("#") for line in self.other_lines)


class RecordStore[Record]:
    """One record file in the data directory. Records must be immutable and hashable.

    Methods raise Daily2048Error if the file is unreadable, unwritable, too large, locked for more
    than `LOCK_TIMEOUT_SECONDS` or from a newer release. The file is then unchanged.
    """

    def __init__(self, record_format: RecordFormat[Record]) -> None:
        self.file_name = f"{record_format.kind}.txt"
        self._format = record_format
        self._header_pattern = re.compile(f"daily2048 {record_format.kind} ([0-9]{{1,9}})")
        # Every change reads and writes the whole file, in which most lines are unchanged.
        self._parse_line = lru_cache(_MAX_MEMOIZED_LINES)(self._parse_keyed_record)
        self._format_record = lru_cache(_MAX_MEMOIZED_LINES)(record_format.format_record)

    @property
    def path(self) -> Path:
        return get_data_directory() / self.file_name

    def load(self) -> RecordFile[Record]:
        """Return the merged records. If the file itself lacks any of them, try to update it."""
        with self._translate_os_errors("read"):
            stored, merged = self._read_stored_and_merged_versions()
        if merged.records != stored.records:
            with suppress(Daily2048Error), self.edit():
                pass
        return merged

    @contextmanager
    def edit(self) -> Iterator[dict[str, Record]]:
        """Lock the file and yield its records by key. Changes are written when the block ends."""
        with self._lock_and_edit_file() as record_file:
            yield record_file.records

    def merge(self, records: Iterable[Record]) -> dict[str, Record]:
        """Merge `records` into the file, and return all of its records by key."""
        with self.edit() as stored_records:
            for record in records:
                self._merge_record(stored_records, self._format.get_key(record), record)
        return stored_records

    def merge_content(self, content: bytes) -> bool:
        """Merge in `content`, another version of the file. Return True if that added anything."""
        other = self._parse_file(content, "the other version")
        with self._lock_and_edit_file() as record_file:
            before = dict(record_file.records), list(record_file.other_lines)
            self._merge_file_records(record_file, other)
            record_file.other_lines[:] = dict.fromkeys(record_file.other_lines + other.other_lines)
        return (record_file.records, set(record_file.other_lines)) != (before[0], set(before[1]))

    def find_conflict_copies(self) -> list[Path]:
        """Return the conflict copies next to the file and, if it is a symlink, to its target."""
        directories = {self.path.parent.resolve(), self.path.resolve().parent}
        return sorted(
            path
            for directory in directories
            for path in directory.glob(f"{self._format.kind}*", case_sensitive=False)
            if self.is_conflict_copy_name(path.name)
            and path.is_file()
            and path.resolve() != self.path.resolve()
        )

    def is_conflict_copy_name(self, name: str) -> bool:
        """Return True for names such as `drills (1).txt` and `drills.sync-conflict-….txt`."""
        pattern = rf"{self._format.kind}(?:[ ._(-].*\.txt|\.txt[ ._(-].*conflict.*)"
        return re.fullmatch(pattern, name, re.IGNORECASE) is not None

    def get_signature(self) -> str:
        """Return a string that changes whenever the file or a conflict copy does."""
        signatures = []
        for path in (self.path, *self.find_conflict_copies()):
            with suppress(OSError):
                signatures.append((str(path), *FileSignature.from_stat(path.stat())))
        return repr(signatures)

    @contextmanager
    def _lock_and_edit_file(self) -> Iterator[RecordFile[Record]]:
        lock_path = get_locks_directory() / f"{self._format.kind}.lock"
        with self._translate_os_errors("save"), hold_lock(lock_path, LOCK_TIMEOUT_SECONDS):
            stored, merged = self._read_stored_and_merged_versions()
            yield merged
            if merged != stored:
                self._write_file_and_snapshot(merged)

    def _read_stored_and_merged_versions(self) -> tuple[RecordFile[Record], RecordFile[Record]]:
        """Return the file as it is, and a copy merged with the snapshot and conflict copies."""
        stored = self._read_file(self.path)
        merged = stored._replace(records=dict(stored.records), other_lines=[*stored.other_lines])
        # Deleting the file is how a player resets it, so a missing file ignores the snapshot.
        snapshot = _SNAPSHOTS.get(str(self.path)) if self.path.exists() else None
        if snapshot and _format_revision_comment(stored.revision).encode() not in snapshot:
            with suppress(UnsupportedVersionError):
                self._merge_file_records(merged, self._parse_file(snapshot, "the snapshot"))
        for path in self.find_conflict_copies():
            with suppress(OSError, InputError):
                self._merge_file_records(merged, self._read_file(path))
        return stored, merged

    def _merge_file_records(self, target: RecordFile[Record], source: RecordFile[Record]) -> None:
        for key, record in source.records.items():
            self._merge_record(target.records, key, record)

    def _merge_record(self, records: dict[str, Record], key: str, record: Record) -> None:
        existing = records.get(key)
        records[key] = record if existing is None else self._format.merge_records(existing, record)

    def _read_file(self, path: Path) -> RecordFile[Record]:
        return self._parse_file(read_optional_file(path, MAX_RECORD_FILE_BYTES), str(path))

    def _parse_file(self, content: bytes, source_name: str) -> RecordFile[Record]:
        """The header is optional, because each line is validated on its own."""
        try:
            text, is_lossy = decode_text(content, "surrogateescape"), False
        except UnicodeDecodeError:
            text, is_lossy = decode_text(content), True
        records: dict[str, Record] = {}
        other_lines, revision = [], ""
        for line in text.replace("\r", "\n").split("\n"):
            if keyed_record := self._parse_line(line):
                self._merge_record(records, *keyed_record)
            elif header := self._header_pattern.fullmatch(
                normalized := _lowercase_and_collapse_spaces(line)
            ):
                if int(header[1]) > self._format.version:
                    raise UnsupportedVersionError(
                        f"{source_name} was written by a newer Daily 2048: upgrade to use it"
                    )
            elif revision_comment := _REVISION.fullmatch(normalized):
                revision = revision_comment[1]
            elif normalized and normalized not in self._format.legends:
                other_lines.append(line)
        return RecordFile(records, other_lines, revision, is_lossy)

    def _parse_keyed_record(self, line: str) -> tuple[str, Record] | None:
        record = self._format.parse_record(_lowercase_and_collapse_spaces(line))
        return None if record is None else (self._format.get_key(record), record)

    def _write_file_and_snapshot(self, record_file: RecordFile[Record]) -> None:
        lines = [*map(self._format_record, record_file.records.values()), *record_file.other_lines]
        body = "\n".join([*lines, ""]).encode(errors="surrogateescape")
        head = f"daily2048 {self._format.kind} {self._format.version}\n{self._format.legends[0]}\n"
        content = (head + _format_revision_comment(f"{crc32(body):08x}")).encode() + body
        if record_file.is_lossy:
            write_backup_copy(self.path, self.path.read_bytes(), "original")
        write_atomically(self.path, content)
        _SNAPSHOTS.put(str(self.path), content)

    @contextmanager
    def _translate_os_errors(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = describe_os_error(error)
            raise Daily2048Error(f"cannot {verb} {self.path}: {cause}") from error


def _lowercase_and_collapse_spaces(line: str) -> str:
    return " ".join(line.lower().split())


def _format_revision_comment(revision: str) -> str:
    return f"# revision {revision}\n"
