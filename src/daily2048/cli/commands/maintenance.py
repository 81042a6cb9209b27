"""Commands that manage the player's files: `delete`, `backup`, `restore` and `paths`."""

from argparse import Namespace
lazy import json
lazy from pathlib import Path

from daily2048.cli.commands import JSON_OPTION, Argument, define_command
from daily2048.cli.streams import print_sanitized_line, print_warning
from daily2048.errors import Daily2048Error
lazy from daily2048.backup.archive import create_backup, restore_backup
lazy from daily2048.cli.inputs import load_summaries_and_warn_of_damage
lazy from daily2048.repository.repository import MergeStatus
lazy from daily2048.repository.stored_games import parse_game_id, trash_game_if_deletable
lazy from daily2048.storage import paths
lazy from daily2048.text import format_count


@define_command(
    "delete",
    "move a game to the trash folder",
    Argument("game", help="the id of a practice, friend's or imported game"),
)
def move_stored_game_to_trash(arguments: Namespace) -> None:
    trash_path = trash_game_if_deletable(parse_game_id(arguments.game))
    print_sanitized_line(f"Moved to {trash_path}")
    print_sanitized_line(f"To get it back, move that file into {paths.get_games_directory()}")


@define_command("backup", "write your games and settings to a zip file", Argument("file"))
def write_backup(arguments: Namespace) -> int:
    load_summaries_and_warn_of_damage()  # Repairs what it can, and reports damaged games.
    game_count, other_files, errors = create_backup(Path(arguments.file))
    print_sanitized_line(f"Backed up {format_count(game_count, 'game')} to {arguments.file}")
    if other_files:
        print_sanitized_line(f"With them: {', '.join(other_files)}")
    for error in errors:
        print_warning(f"not in the backup: {error}")
    return 1 if errors else 0


@define_command("restore", "merge a backup into this history", Argument("file"))
def merge_backup(arguments: Namespace) -> int:
    game_counts, file_statuses, errors = restore_backup(Path(arguments.file))
    for merge_status, count in game_counts.items():
        print(f"{format_count(count, 'game')}: {merge_status}")
    if not game_counts and not errors:
        print("The backup holds no games.")
    for name, file_status in file_statuses.items():
        print_sanitized_line(f"{name}: {file_status}")
    for error in errors:
        print_warning(f"not restored: {error}")
    if MergeStatus.BUSY in game_counts:
        raise Daily2048Error("close the game's other windows, then restore again")
    return 1 if errors else 0


@define_command("paths", "print where files live", JSON_OPTION)
def print_paths(arguments: Namespace) -> None:
    locations = {
        "data": str(paths.get_data_directory()),
        "games": str(paths.get_games_directory()),
        "settings": str(paths.get_settings_path()),
        "tiles": str(paths.get_tile_sets_directory()),
        "cache": str(paths.get_cache_directory()),
    }
    lines = (f"{name:<10}{path}" for name, path in locations.items())
    print(json.dumps(locations) if arguments.json else "\n".join(lines))
