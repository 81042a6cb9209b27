"""Importing a parsed game: deciding whose it is, and storing it."""

from contextlib import suppress
from copy import copy

from daily2048.errors import Daily2048Error, InputError
from daily2048.formats.export import UNKNOWN_ID
from daily2048.formats.log import ParsedLog, parse_and_replay_log
from daily2048.game import clock
from daily2048.game.events import FINISH, format_timed_events
from daily2048.game.game import Game
from daily2048.game.header import Mode
from daily2048.repository.friends import DEFAULT_FRIEND_NAME, is_reserved_name, parse_friend_name
from daily2048.repository.move_log import (
    GAME_ID_PATTERN,
    PRACTICE_PREFIX,
    get_log_path,
    read_log_bytes,
)
from daily2048.repository.repository import GameRepository, MergeResult


def import_game(
    game: Game, name: str | None, repository: GameRepository | None = None
) -> MergeResult:
    """Store a parsed `game` under the friend's `name`, or with None under the name it carries.

    Pass one `repository` for a batch of imports. Raises InputError if the game has no moves or
    `name` is invalid, and OSError.
    """
    if game.is_bare_position:
        raise InputError("this is a position, not a game: it has no moves to store")
    if not game.position.move_count:
        raise InputError("the game has no moves yet")
    header, repository = game.header, repository or GameRepository()
    if name is not None and name != header.name:
        name = parse_friend_name(name)
    elif header.name:
        name = repository.get_current_friend_name(header.name)
    elif not (header.unsaved_id or header.mode is Mode.IMPORTED):
        name = DEFAULT_FRIEND_NAME
    return repository.add_or_merge_game(convert_import_to_parsed_log(game, name))


def convert_import_to_parsed_log(game: Game, name: str | None = None) -> ParsedLog:
    """Return a parsed `game` as it would be stored, under `name` if that is given."""
    header, stored_game = game.header, copy(game)
    name = name or header.name
    if is_reserved_name(name):
        name = f"{name} (friend)"
    stored_game.header = header._replace(
        started=header.started or clock.get_timestamp(),
        name=name,
        original_name="" if header.name.casefold() == name.casefold() else header.name,
        assist_flags=frozenset(game.assist_flags),
        unsaved_id="",
    )
    is_recovery_export = header.unsaved_id and not (name or header.program)
    events = format_timed_events(game.moves, game.move_times_ms) + FINISH * game.finished
    return ParsedLog(
        _get_recovery_export_game_id(game) if is_recovery_export else "", stored_game, events
    )


def extends_own_daily(game: Game) -> bool:
    """Return whether an unsigned daily continues the player's own unfinished attempt."""
    header = game.header
    if not game.is_daily or header.name or header.unsaved_id:
        return False
    with suppress(Daily2048Error, OSError):
        if get_log_path(header.seed).exists():
            own_game = parse_and_replay_log(header.seed, read_log_bytes(header.seed)).game
            move_count = own_game.position.move_count
            is_longer = game.position.move_count > move_count and not own_game.ended
            return is_longer and game.moves[:move_count] == own_game.moves
    return False


def mark_as_own(game: Game) -> None:
    """Make `import_game` store `game` as the player's own, whatever name it carries."""
    game.header = game.header._replace(name="", unsaved_id=game.header.unsaved_id or UNKNOWN_ID)


def _get_recovery_export_game_id(game: Game) -> str:
    """Return the id of a recovered game, or an empty string if its export states none."""
    if game.is_daily:
        return game.header.seed
    game_id = game.header.unsaved_id
    is_valid = game_id.startswith(PRACTICE_PREFIX) and GAME_ID_PATTERN.fullmatch(game_id)
    return game_id if is_valid else ""
