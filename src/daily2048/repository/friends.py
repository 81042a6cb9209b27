"""Friends' names in the stored games."""

from collections.abc import Iterable

from daily2048.errors import InputError, quote_input
from daily2048.formats.log import format_log
from daily2048.game.game import OTHER_COMPUTER_NAME
from daily2048.game.header import parse_name
from daily2048.game.summary import GameSummary
from daily2048.repository.move_log import get_log_path, read_log_bytes
from daily2048.repository.stored_games import load_log
from daily2048.storage.files import write_atomically, write_backup_copy

DEFAULT_FRIEND_NAME = "Friend"

_RESERVED_NAMES = ("you", OTHER_COMPUTER_NAME.casefold())


def is_reserved_name(name: str) -> bool:
    """Return whether `name` is one under which the player's own games are listed."""
    return name.casefold() in _RESERVED_NAMES


def parse_friend_name(text: str) -> str:
    """Normalize a typed name. Raises InputError if it is empty, too long or reserved."""
    name = parse_name(text)
    if is_reserved_name(name):
        raise InputError(f"{quote_input(name)} is the name for your own games; choose another")
    return name


def rename_friend_and_list_game_ids(
    summaries: Iterable[GameSummary], old_name: str, new_name: str
) -> list[str]:
    """Rename a friend in their logs, and return the ids. A name in use merges the two friends.

    Each log keeps the name under which it arrived, so that later imports find the same friend.
    Raises InputError if no game has `old_name` or `new_name` is invalid, and OSError.
    """
    old_key, new_name = parse_name(old_name).casefold(), parse_friend_name(new_name)
    game_ids = [game.id for game in summaries if game.name.casefold() == old_key and not game.bot]
    if not game_ids:
        raise InputError(f"there is no friend called {quote_input(old_name)}")
    for game_id in game_ids:
        log, path = load_log(game_id), get_log_path(game_id)
        if log.damaged:
            write_backup_copy(path, read_log_bytes(game_id), "original")
        header = log.game.header
        original_name = header.original_name or header.name
        if original_name.casefold() in (new_name.casefold(), OTHER_COMPUTER_NAME.casefold()):
            original_name = ""
        header = header._replace(name=new_name, original_name=original_name)
        write_atomically(path, format_log(header, log.events, log.failed_checksum))
    return game_ids
