"""Deleted games. Moving a file back into the games directory undoes the deletion."""

from pathlib import Path

from daily2048.repository.move_log import LOG_SUFFIX, get_log_path
from daily2048.storage.files import write_backup_copy
from daily2048.storage.paths import get_trash_directory


def move_to_trash(game_id: str) -> Path:
    """Move a game's log to the trash directory, and return its new path. Raises OSError."""
    log_path, trash_path = get_log_path(game_id), _get_trash_path(game_id)
    trash_path.parent.mkdir(parents=True, exist_ok=True)
    if trash_path.exists():
        write_backup_copy(trash_path, trash_path.read_bytes(), "earlier")
    return log_path.replace(trash_path)


def restore_from_trash_if_missing(game_id: str) -> None:
    """Undo a deletion, unless the game has been imported again. Raises OSError."""
    if not (log_path := get_log_path(game_id)).exists():
        _get_trash_path(game_id).replace(log_path)


def is_in_trash(game_id: str) -> bool:
    return _get_trash_path(game_id).exists()


def _get_trash_path(game_id: str) -> Path:
    return get_trash_directory() / (game_id + LOG_SUFFIX)
