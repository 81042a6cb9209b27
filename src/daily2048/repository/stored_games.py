"""Loading and deleting stored games by id."""

from pathlib import Path

from daily2048.errors import Daily2048Error, InputError
from daily2048.formats.log import (
    REPAIR_INSTRUCTIONS,
    ParsedLog,
    parse_and_replay_log,
    parse_event_text,
    parse_log_header,
)
from daily2048.game import clock
from daily2048.game.header import Header
from daily2048.repository.move_log import get_log_path, read_log_bytes
from daily2048.repository.snapshots import read_log_merged_with_snapshot
from daily2048.repository.trash import move_to_trash
from daily2048.storage.locks import is_game_locked


def parse_game_id(text: str) -> str:
    """Normalize a typed game id, date or 'today'. Raises InputError for a malformed date."""
    game_id = text.strip().lower()
    is_date = game_id == "today" or game_id[:1].isdigit()
    return clock.parse_date_or_today(game_id).isoformat() if is_date else game_id


def load_log(game_id: str) -> ParsedLog:
    """Replay a stored game. Today's daily loads even if it has no file.

    Raises InputError if the game is missing or unreadable, NewerFormatError, or OSError.
    """
    content = read_log_merged_with_snapshot(game_id).content
    if not content and game_id != clock.today().isoformat():
        if get_log_path(game_id).exists():
            raise InputError(f"{get_log_path(game_id)} is empty. {REPAIR_INSTRUCTIONS}")
        raise InputError(f"there is no stored game {game_id}")
    return parse_and_replay_log(game_id, content)


def read_header(game_id: str) -> Header:
    """Return a stored game's header without replaying it. Raises as `load_log` does."""
    return parse_log_header(read_log_bytes(game_id))


def read_event_text(game_id: str) -> str:
    """Return a stored game's event text without replaying it. Raises OSError or InputError."""
    return parse_event_text(read_log_bytes(game_id))


def trash_game_if_deletable(game_id: str) -> Path:
    """Move a game to the trash directory, and return its path there.

    Raises InputError for an own daily or a missing game, and Daily2048Error for an open game.
    """
    if clock.parse_daily_seed_date(game_id):
        raise InputError("your own dailies cannot be deleted: a date has one attempt")
    if not get_log_path(game_id).exists():
        raise InputError(f"there is no stored game {game_id}")
    if is_game_locked(game_id):
        raise Daily2048Error(f"{game_id} is being played; leave that game first")
    return move_to_trash(game_id)
