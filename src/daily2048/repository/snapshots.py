"""Local snapshots: each log as this computer last wrote it, kept where no sync tool reaches.

A snapshot detects an older or damaged version that arrives while the game is closed. Snapshots are
files, not rows of the cache database, because the daily's is read at launch.
"""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from daily2048.errors import InputError
from daily2048.formats.header import Checksum
from daily2048.formats.log import (
    ParsedLog,
    format_log,
    parse_and_replay_log,
    split_log_header_and_body,
)
from daily2048.repository.conflicts import FileResolution, resolve_file_conflict
from daily2048.repository.move_log import (
    MAX_LOG_BYTES,
    PRACTICE_PREFIX,
    get_log_path,
    parse_log_file_name,
    read_log_bytes,
)
from daily2048.storage.files import read_optional_file, write_atomically
from daily2048.storage.paths import get_cache_directory, get_games_directory

MAX_PRACTICE_SNAPSHOTS = 30

_ENDING_LENGTH = 20


def read_log_merged_with_snapshot(game_id: str) -> FileResolution:
    """Read a game's log file and merge it with its snapshot. Nothing is written.

    Raises OSError, InputError or NewerFormatError if the file cannot be read.
    """
    # Read the snapshot first, so that it cannot be ahead of a game that is being played.
    snapshot = read_snapshot(game_id)
    disk_content = read_log_bytes(game_id)
    was_deleted = not disk_content and not get_log_path(game_id).exists()
    resolution = resolve_file_conflict(game_id, b"" if was_deleted else snapshot, disk_content)
    if resolution.was_damaged and resolution.content == snapshot:
        log = parse_and_replay_log(game_id, snapshot)
        if _may_have_later_moves(disk_content, snapshot, log):
            content = format_log(log.game.header, log.events, Checksum(log.event_count + 1, 0))
            return resolution._replace(content=content)
    return resolution


def read_snapshot(game_id: str) -> bytes:
    """Return a game's snapshot, or empty bytes if it has none."""
    try:
        content = read_optional_file(_get_snapshot_path(game_id), MAX_LOG_BYTES)
    except OSError, InputError:
        return b""
    # A snapshot of a format 1 or 2 log starts with a line of digits.
    return content.lstrip(b"0123456789\n")


def list_snapshot_ids() -> set[str]:
    try:
        file_names = [path.name for path in _get_snapshot_directory().iterdir()]
    except OSError:
        return set()
    return set(filter(None, map(parse_log_file_name, file_names)))


def write_snapshot(game_id: str, content: bytes) -> None:
    """Store `content` as a game's snapshot. Errors are ignored: the log is safe without it."""
    with suppress(OSError):
        write_atomically(_get_snapshot_path(game_id), content, sync=False)
        if game_id.startswith(PRACTICE_PREFIX):
            _evict_oldest_practice_snapshots()


def _may_have_later_moves(damaged_content: bytes, snapshot: bytes, snapshot_log: ParsedLog) -> bool:
    """Compare lengths, for a damaged file that may no longer state its event count."""
    if snapshot_log.game.is_daily and snapshot_log.game.ended:
        return False
    _, body = split_log_header_and_body(damaged_content)
    if body is None:
        return len(damaged_content) > len(snapshot)
    events = snapshot_log.events
    has_same_ending = len(events) >= _ENDING_LENGTH and body.endswith(events[-_ENDING_LENGTH:])
    return len(body) > len(events) and not has_same_ending


def _evict_oldest_practice_snapshots() -> None:
    paths = _get_snapshot_directory().glob(f"{PRACTICE_PREFIX}*")
    for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns)[:-MAX_PRACTICE_SNAPSHOTS]:
        path.unlink()


def _get_snapshot_path(game_id: str) -> Path:
    return _get_snapshot_directory() / get_log_path(game_id).name


def _get_snapshot_directory() -> Path:
    # Two data directories may share one cache directory.
    return get_cache_directory() / "spares" / f"{crc32(os.fsencode(get_games_directory())):08x}"
