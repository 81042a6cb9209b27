"""Writing the player's games and other files to a zip archive, and merging an archive back in."""

import zlib
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from daily2048.backup.player_files import (
    RestoreStatus,
    get_restore_path,
    restore_file_without_overwriting,
    update_and_list_non_log_player_files,
)
from daily2048.errors import Daily2048Error, InputError, describe_os_error, format_error
from daily2048.formats.log import parse_log_header
from daily2048.repository.move_log import (
    MAX_LOG_BYTES,
    get_log_path,
    get_log_signatures_by_id,
    parse_log_file_name,
)
from daily2048.repository.repository import GameRepository, MergeStatus
from daily2048.storage.files import MEGABYTE, decode_text, open_atomic, read_optional_file

MAX_BACKUP_BYTES = 1024 * MEGABYTE

_ARCHIVE_COMMENT = b"daily2048 backup 1"
# Zip timestamps are local and have a resolution of two seconds, too coarse to order games.
_MTIMES_NAME = "last-played.txt"


class BackupResult(NamedTuple):
    game_count: int
    other_files: list[str]
    errors: list[str]
    """A message for each file that was unreadable, and is not in the archive."""


class RestoreResult(NamedTuple):
    games: Counter[MergeStatus]
    other_files: dict[str, RestoreStatus]
    errors: list[str]
    """A message for each file that could not be restored."""


def create_backup(path: Path) -> BackupResult:
    """Write a new archive at `path`.

    Rebuild the history first, so that conflict copies of games have been merged. Raises InputError
    if `path` exists, and OSError if it cannot be written.
    """
    if path.exists():
        raise InputError(f"{path} already exists; choose another name")
    mtimes = {
        game_id: signature.modified_ns
        for game_id, signature in sorted(get_log_signatures_by_id().items())
        if signature.size
    }
    log_paths = {f"games/{log_path.name}": log_path for log_path in map(get_log_path, mtimes)}
    source_paths = log_paths | update_and_list_non_log_player_files()
    written_names, errors = [], []
    with open_atomic(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.comment = _ARCHIVE_COMMENT
        for name, source_path in source_paths.items():
            try:
                name.encode()  # A zip member's name must be valid Unicode.
                content = read_optional_file(source_path, MAX_LOG_BYTES)
            except (OSError, InputError, UnicodeError) as error:
                errors.append(format_error(error, source_path))
                continue
            archive.writestr(name, content)
            written_names.append(name)
        archive.writestr(_MTIMES_NAME, "".join(f"{key} {mtime}\n" for key, mtime in mtimes.items()))
    other_names = [name for name in written_names if name not in log_paths]
    return BackupResult(len(written_names) - len(other_names), other_names, errors)


def restore_backup(path: Path) -> RestoreResult:
    """Merge the archive at `path` into the local files, without losing any local data.

    Raises InputError, before changing anything, if the archive is unreadable or damaged.
    """
    logs, other_files = _read_archive_logs_and_other_files(path)
    words = decode_text(other_files.pop(_MTIMES_NAME, b"")).split()
    mtimes = dict(zip(words[::2], words[1::2], strict=False))
    repository, result = GameRepository(skips_open_games=True), RestoreResult(Counter(), {}, [])
    for game_id, content in sorted(logs.items()):
        try:
            merge_result = repository.merge_backup_log(game_id, content)
        except (OSError, InputError) as error:
            result.errors.append(format_error(error, get_log_path(game_id)))
            continue
        result.games[merge_result.status] += 1
        if merge_result.has_changed:
            with suppress(Daily2048Error, ValueError, OverflowError, OSError):
                # Archives from the first release have no mtimes.
                merge_result.set_mtime(int(mtimes.get(game_id) or _parse_start_time_ns(content)))
    for name, content in other_files.items():
        if target_path := get_restore_path(name):
            try:
                result.other_files[name] = restore_file_without_overwriting(
                    name, target_path, content
                )
            except (OSError, Daily2048Error) as error:
                result.errors.append(format_error(error, target_path))
    return result


def _read_archive_logs_and_other_files(path: Path) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """Return the logs by game id and the other known members by name, at any directory depth."""
    logs, other_files = {}, {}
    try:
        with ZipFile(path) as archive:
            sizes = [member.file_size for member in archive.infolist()]
            if sum(sizes) > MAX_BACKUP_BYTES or max(sizes, default=0) > MAX_LOG_BYTES:
                raise InputError(f"{path} unpacks to more than the limit of 1 GB, or 32 MB a game")
            for member_name in archive.namelist():
                *_, directory, name = ["", *member_name.replace("\\", "/").split("/")]
                if name.startswith("._"):
                    continue  # AppleDouble metadata, which macOS adds to the archives it creates.
                if directory == "tiles":
                    name = f"tiles/{name}"
                if directory == "games" and (game_id := parse_log_file_name(name)):
                    logs[game_id] = archive.read(member_name)
                elif name == _MTIMES_NAME or get_restore_path(name):
                    other_files[name] = archive.read(member_name)
            if not logs and archive.comment != _ARCHIVE_COMMENT:
                raise InputError(f"{path} holds no Daily 2048 games")
    except (BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not a whole Daily 2048 backup: {error}") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {describe_os_error(error)}") from None
    return logs, other_files


def _parse_start_time_ns(log_content: bytes) -> int:
    started = parse_log_header(log_content).started
    return int(datetime.fromisoformat(started).timestamp()) * 10**9
