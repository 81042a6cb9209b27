"""The paths of the data, configuration and cache files. No function here creates a directory."""

from pathlib import Path

import platformdirs

_DIRECTORIES = platformdirs.PlatformDirs("daily2048", appauthor=False)


def get_data_directory() -> Path:
    return _DIRECTORIES.user_data_path


def get_cache_directory() -> Path:
    return _DIRECTORIES.user_cache_path


def get_config_directory() -> Path:
    return _DIRECTORIES.user_config_path


def get_games_directory() -> Path:
    return get_data_directory() / "games"


def get_trash_directory() -> Path:
    return get_data_directory() / "trash"


def get_locks_directory() -> Path:
    return get_data_directory() / "locks"


def get_settings_path() -> Path:
    return get_config_directory() / "settings.toml"


def get_tile_sets_directory() -> Path:
    return get_config_directory() / "tiles"
