"""The files other than move logs that a backup contains, and how each is restored."""

import re
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Any

from daily2048.config.tile_sets import find_tile_set_files
from daily2048.errors import Daily2048Error
from daily2048.storage.files import read_optional_file, write_atomically, write_backup_copy
from daily2048.storage.paths import get_settings_path, get_tile_sets_directory
from daily2048.storage.record_store import (
    MAX_RECORD_FILE_BYTES,
    RecordStore,
    UnsupportedVersionError,
)
from daily2048.training.accuracies import (
    ACCURACY_STORE,
    LEGACY_FILE_NAME,
    convert_legacy_accuracies,
    migrate_accuracies_and_list_unmigrated,
)
from daily2048.training.drill_store import DRILL_STORE
from daily2048.training.endgame_store import ENDGAME_STORE
from daily2048.training.lesson_progress import LESSON_STORE

_RECORD_STORES: tuple[RecordStore[Any], ...] = (
    LESSON_STORE,
    DRILL_STORE,
    ENDGAME_STORE,
    ACCURACY_STORE,
)
_SETTINGS_NAME = "settings.toml"
_TILE_SET_NAME = re.compile(r'tiles/([^\x00-\x1f/\\:*?"<>|]{1,200}\.toml)', re.IGNORECASE)


class RestoreStatus(StrEnum):
    """The values are shown to the player."""

    ADDED = "added"
    MERGED = "joined with this computer's"
    UNCHANGED = "already here"
    KEPT_AS_COPY = "different here, so the backup's is kept beside it"


def update_and_list_non_log_player_files() -> dict[str, Path]:
    """Return the existing files, including conflict copies, by their names in a backup."""
    migrate_accuracies_and_list_unmigrated()
    paths = {_SETTINGS_NAME: get_settings_path()}
    for store in _RECORD_STORES:
        with suppress(Daily2048Error):
            store.load()  # Restores any records that a sync tool has overwritten.
        paths |= {path.name: path for path in (store.path, *store.find_conflict_copies())}
    paths |= {f"tiles/{path.name}": path for path in find_tile_set_files().values()}
    return {name: path for name, path in paths.items() if path.exists()}


def get_restore_path(name: str) -> Path | None:
    """Return the file into which the backup member `name` is restored, or None to ignore it.

    Only known names have a path, so a backup cannot write anywhere else.
    """
    if store := _find_record_store(name):
        return store.path
    if match := _TILE_SET_NAME.fullmatch(name):
        return get_tile_sets_directory() / match[1]
    return get_settings_path() if name == _SETTINGS_NAME else None


def restore_file_without_overwriting(name: str, path: Path, content: bytes) -> RestoreStatus:
    """Restore the backup member `name` into `path`, which is `get_restore_path(name)`.

    Record files are merged. Any other local file that differs is kept, and `content` is written
    next to it. Raises OSError or Daily2048Error if `path` cannot be read or written.
    """
    local_content = read_optional_file(path, MAX_RECORD_FILE_BYTES)
    if local_content == content:
        return RestoreStatus.UNCHANGED
    if store := _find_record_store(name):
        if name == LEGACY_FILE_NAME:
            content = convert_legacy_accuracies(content)
        with suppress(UnsupportedVersionError):
            if not store.merge_content(content):
                return RestoreStatus.UNCHANGED
            return RestoreStatus.MERGED if local_content else RestoreStatus.ADDED
    elif not local_content:
        write_atomically(path, content)
        return RestoreStatus.ADDED
    write_backup_copy(path, content, "restored")
    return RestoreStatus.KEPT_AS_COPY


def _find_record_store(name: str) -> RecordStore[Any] | None:
    if name == LEGACY_FILE_NAME:
        return ACCURACY_STORE
    for store in _RECORD_STORES:
        if name == store.file_name or store.is_conflict_copy_name(name):
            return store
    return None
