"""Move log files: their ids and paths, and the writer that appends each move."""

import os
import re
from contextlib import suppress
from pathlib import Path

from daily2048.errors import InputError, quote_input
from daily2048.formats.header import LINE_LENGTH
from daily2048.storage.files import MEGABYTE, FileSignature, read_optional_file, write_atomically
from daily2048.storage.paths import get_games_directory

MAX_LOG_BYTES = 32 * MEGABYTE
LOG_SUFFIX = ".txt"
PRACTICE_PREFIX, FRIEND_PREFIX, IMPORTED_PREFIX = "p", "f", "i"
GAME_ID_PATTERN = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[pfi][0-9a-f]{8}")


def get_log_path(game_id: str) -> Path:
    """Return the path of a game's log. Raises InputError if `game_id` is malformed."""
    if not GAME_ID_PATTERN.fullmatch(game_id):
        raise InputError(f"{quote_input(game_id)} is not 'today', a date or an id from 'history'")
    return get_games_directory() / (game_id + LOG_SUFFIX)


def parse_log_file_name(name: str) -> str | None:
    """Return the game id if `name` is exactly the file name of a log, otherwise None."""
    game_id = name.removesuffix(LOG_SUFFIX)
    return game_id if game_id != name and GAME_ID_PATTERN.fullmatch(game_id) else None


def read_log_bytes(game_id: str) -> bytes:
    """Return a log's content, or empty bytes if it is missing. Raises OSError or InputError."""
    return read_optional_file(get_log_path(game_id), MAX_LOG_BYTES)


def scan_games_directory() -> tuple[dict[str, FileSignature], dict[str, FileSignature]]:
    """Return the signatures of the logs by game id, and of other non-empty files by file name."""
    logs: dict[str, FileSignature] = {}
    untracked_files: dict[str, FileSignature] = {}
    with (
        suppress(FileNotFoundError, NotADirectoryError),
        os.scandir(get_games_directory()) as entries,
    ):
        for entry in entries:
            try:
                if not entry.is_file():
                    continue
                signature = FileSignature.from_stat(entry.stat())
            except FileNotFoundError:  # A sync tool removed its temporary file during the scan.
                continue
            if game_id := parse_log_file_name(entry.name):
                logs[game_id] = signature
            elif signature.size:
                untracked_files[entry.name] = signature
    return logs, untracked_files


def get_log_signatures_by_id() -> dict[str, FileSignature]:
    """Return the signature of each log file, by game id."""
    return scan_games_directory()[0]


class MoveLog:
    """The content that a game's log file should have, and how much of it has been written."""

    def __init__(self, game_id: str) -> None:
        self.path = get_log_path(game_id)
        self.content = bytearray()
        self.needs_fsync = False
        self._written_length: int | None = 0
        """None if the file is not a prefix of `content`, and must be replaced."""
        self._signature: FileSignature | None = None

    @property
    def is_written(self) -> bool:
        return self._written_length == len(self.content)

    def read_signature(self) -> FileSignature | None:
        """Return the file's current signature, or None if it does not exist."""
        try:
            return FileSignature.from_stat(self.path.stat())
        except FileNotFoundError, NotADirectoryError:
            return None

    def has_changed(self) -> bool:
        """Return whether another process has modified the file. This costs one `stat`."""
        return self.read_signature() != self._signature

    def reset_content(
        self, content: bytes, disk_content: bytes, signature: FileSignature | None
    ) -> None:
        """Continue from `content`. `signature` must be read before `disk_content`."""
        self.content = bytearray(content)
        self._written_length = len(disk_content) if content.startswith(disk_content) else None
        self._signature = signature

    def append_event_to_buffer(self, event: str) -> None:
        """Add `event` to `content`. `write_changes` then saves the move to the file."""
        if b"\n" not in self.content[-LINE_LENGTH:]:
            self.content += b"\n"
        self.content += event.encode()

    def write_changes(self) -> None:
        """Make the file equal to `content`, normally by one small append. Raises OSError."""
        if self._written_length is None:
            self.replace_file(bytes(self.content))
        else:
            self._append_to_file(self._written_length)
            self._update_signature_and_request_fsync()

    def replace_file(self, content: bytes) -> None:
        """Atomically replace the file, and then `content`. Raises OSError and changes neither."""
        write_atomically(self.path, content)
        self.content, self._written_length = bytearray(content), len(content)
        self._update_signature_and_request_fsync()

    def fsync(self) -> None:
        """Flush the file to the storage device. This is too slow for the key path."""
        self.needs_fsync = False
        # Windows flushes only files that are open for writing.
        with self.path.open("r+b", buffering=0) as file:
            os.fsync(file.fileno())

    def _update_signature_and_request_fsync(self) -> None:
        self.needs_fsync = True
        signature = self.read_signature()
        # A different size means that another process has already modified the file.
        if signature and signature.size == self._written_length:
            self._signature = signature

    def _append_to_file(self, offset: int) -> None:
        if not offset:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab", buffering=0) as file:
            if file.tell() != offset:
                return  # The file was just replaced. The next `has_changed` call detects that.
            while offset < len(self.content):
                self._written_length = offset = offset + file.write(self.content[offset:])
